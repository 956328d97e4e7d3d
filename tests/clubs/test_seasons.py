"""A club's tables, standings and spreadsheet."""

import csv
import re
from io import StringIO

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.guests import create_guest
from accounts.models import User
from games.clubs.models import Answer, Member, Result, Score
from games.clubs.services import members, spreadsheet
from games.engine.moves import Move
from games.models import Match, Player, Room
from games.rooms.services import directing, starting
from tests.support.cast import play_out, table
from tests.support.groups import club_match, club_table, night_of, points, row, tournament_of
from tests.support.pages import press


def test_one_press_opens_a_table_with_the_usual_rules_and_one_joins_it(club, mina, jo, client_of):
    settings = {"name": "Cambio Club", "game": "boyo", "preset": "cambio", "timer": 60}
    assert "aren’t on offer" in press(client_of(mina), club, "settings/", **settings, decks=9).text
    press(client_of(mina), club, "settings/", **settings)
    assert "the club’s season" in press(client_of(jo), club, "tables/new/").text
    room = Room.objects.get()
    assert (room.host, room.timer, room.game.preset_of(room.options).key) == (jo, 60, "cambio")
    client = client_of(mina)
    code = re.search(r'name="code" value="(\w+)"', client.get(club.get_absolute_url()).text)[1]
    client.post("/join/", {"code": code})
    assert [seat.user for seat in room.seats.all()] == [jo, mina]
    leaving = client.post(f"{room.get_absolute_url()}leave/", headers={"HX-Request": "true"})
    assert leaving["HX-Redirect"] == club.get_absolute_url()


def test_a_match_counts_by_place_among_the_people(club, mina, otto, jo, client_of):
    match = club_match(club, mina, jo, visitor := create_guest("Sam"), bots=2)
    order = [each.name for each in match.players.exclude(user=None).order_by("place")]
    assert points(club) == dict(zip(order, (100, 50, 0), strict=True))
    assert "visitor" in client_of(otto).get(club.get_absolute_url()).text
    assert client_of(visitor).get(club.get_absolute_url()).status_code == 403
    members.join(club, visitor)
    assert list(points(club)) == order


def test_other_rooms_and_unfinished_matches_do_not_count(club, mina, otto):
    play_out(table("boyo", mina, otto, rounds=1))
    directing.direct(club_table(club, mina, otto), Move("close"), host=mina)
    assert not Result.objects.exists()


def test_a_rematch_of_the_other_game_counts(club, mina, otto, jo):
    play_out(room := club_table(club, mina, otto, jo))
    starting.rematch(room, mina, Room(game_key="boink").game)
    play_out(room)
    assert sum(points(club).values()) == 300


def test_members_can_open_a_match_once_it_is_over(club, mina, otto, jo, client_of):
    room, member = club_table(club, mina, otto), client_of(jo)
    replay = f"{room.match.get_absolute_url()}replay/"
    assert member.get(replay).status_code == 403
    play_out(room)
    assert member.get(replay).status_code == 200
    members.leave(row(club, jo))
    assert member.get(replay).status_code == 403


def test_striking_and_new_seasons(club, mina, otto, client_of):
    result, owner = club_match(club, mina, otto).club_result, client_of(mina)
    before, strike = points(club), f"seasons/1/matches/{result.pk}/strike/"
    for _twice in range(2):
        assert "struck</span>" in press(owner, club, strike).text
    assert points(club) == {}
    press(owner, club, strike, undo="")
    room = club_table(club, mina, otto)
    press(owner, club, "seasons/new/", after=1, name="Spring")
    assert "already begun" in press(owner, club, "seasons/new/", after=1).text
    assert (points(club), club.seasons.count()) == ({}, 2)
    play_out(room)
    assert (sum(points(club).values()), points(club, 1)) == (100, before)
    assert "Spring" in owner.get(f"{club.get_absolute_url()}seasons/1/").text


def test_the_spreadsheet(club, mina, client_of):
    club.name = 'Café "7"; x'
    club.save()
    names = ['=1+1,"x"', "Zoë"]
    club_match(club, mina, *map(create_guest, names))
    response = client_of(mina).get(f"{club.get_absolute_url()}seasons/1/standings.csv")
    assert response["Content-Disposition"] == "attachment; filename*=utf-8''caf%C3%A9-7-x-1.csv"
    assert response.content.startswith(b'\xef\xbb\xbf"Player"')
    rows = list(csv.DictReader(StringIO(response.content.decode("utf-8-sig"))))
    assert {each["Player"] for each in rows} == {"Mina", "Zoë", f"'{names[0]}"}
    assert [int(each["Points"]) for each in rows] == list(points(club).values())


def test_names_stay_text_in_a_spreadsheet():
    risky = [
        "=A1",
        "+1",
        "-1",
        "@SUM(1)",
        "＝1",
        "\u200f=1",
        "007",
        "1e5",
        "1/2",
        ".5",
        "(3)",
        "$4",
    ]
    risky += ["true", "May 4", "sept-2", "#N/A", "'x"]
    assert [name for name in risky if spreadsheet.as_text(name) != f"'{name}"] == []
    plain = ["Mina", "May", "Trueman", "R2D2", "سارة", "🦊", "Sam 2"]
    assert list(map(spreadsheet.as_text, plain)) == plain


def grow(club, size, played):
    """Rows alone, as the pages read no match's log."""
    new = [User(username=f"user{n}") for n in range(size - club.members.count())]
    Member.objects.bulk_create(Member(club=club, user=u) for u in User.objects.bulk_create(new))
    everyone, season, first = list(club.members.all()), club.seasons.get(), Match.objects.first()
    same = {"game_key": "boyo", "options": {}, "timer": 0, "first": 0, "status": "finished"}
    added = Match.objects.bulk_create(
        Match(slug=f"m{n}", ended_at=first.ended_at, **same) for n in range(played - 1)
    )
    results = Result.objects.bulk_create(Result(season=season, match=each) for each in added)
    seats = [
        (result, seat, everyone[(n + 7 * seat) % size])
        for n, result in enumerate(results)
        for seat in range(2)
    ]
    players = Player.objects.bulk_create(
        Player(match_id=result.match_id, seat=seat, user_id=member.user_id, place=seat + 1)
        for result, seat, member in seats
    )
    Score.objects.bulk_create(
        Score(
            result=result,
            member=member,
            player=player,
            half_wins=2 * (1 - seat),
            rivals=1,
            is_win=not seat,
        )
        for (result, seat, member), player in zip(seats, players, strict=True)
    )
    night = club.nights.get()
    Answer.objects.bulk_create(
        Answer(night=night, member=each, day=night.day, is_coming=True)
        for each in everyone
        if not each.owns
    )


@pytest.mark.parametrize(
    ("size", "played"), [(60, 100), pytest.param(500, 10_000, marks=pytest.mark.sweep)]
)
def test_a_large_club_opens_in_the_queries_of_a_small_one(size, played, club, mina, jo, client_of):
    client, pages = client_of(mina), ["", "tables/", "members/", "seasons/1/"]
    pages += ["seasons/1/matches/", "seasons/1/standings.csv", "tournaments/"]

    def queries():
        for page in pages:
            with CaptureQueriesContext(connection) as made:
                assert client.get(club.get_absolute_url() + page).status_code == 200
            yield page, len(made)

    club_match(club, mina, jo)
    night = night_of(club, mina)
    night.answers.create(member=row(club, mina), day=night.day, is_coming=True)
    tournament_of(mina, club=club)
    small = dict(queries())
    grow(club, size, played)
    for _ in range(3):
        club_table(club, mina, jo, bots=1)
        night_of(club, mina)
        tournament_of(mina, club=club)
    assert dict(queries()) == small
    assert (len(points(club)), Result.objects.count()) == (size, played)
