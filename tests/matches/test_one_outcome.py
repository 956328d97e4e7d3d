"""One match of each kind, on every page, file and total that shows it."""

import csv
import json
import re
from datetime import timedelta
from io import StringIO
from random import Random

import pytest
from django.core.exceptions import PermissionDenied
from django.utils import timezone

from accounts import moderation as sanctions
from accounts.models import User
from games.api.services import ladder, tokens
from games.catalog import GAMES
from games.clubs.services import tables as club_tables
from games.engine.acts import Act
from games.engine.moves import Move
from games.errors import Refused
from games.history.services import statistics
from games.matches.services import log, ratings
from games.models import Match, Rating, Tally
from games.moderation.services import interventions, voiding
from games.rooms.services import membership, presence, seats, starting
from games.tournaments.services import moderation, rounds
from tests.support.bots import new_bot
from tests.support.cast import moves, play, play_out, stacked, table
from tests.support.groups import club_of, guests, row, started
from tests.support.pages import press, unzipped

pytestmark = pytest.mark.slow

# Whoever is in seat 0 has the best cards, and each seat has worse ones than the last.
HANDS = "AS AH AD AC", "2S 2H 2D 2C", "3S 3H 3D 3C", "4S 4H 4D 4C"
TAGS = "absent|walked out|stand-in"


@pytest.fixture(autouse=True)
def stacked_deals(seeded_deals, monkeypatch):
    monkeypatch.setattr(log, "fresh_shuffle", lambda: stacked(*HANDS))


@pytest.fixture
def people(mina, otto):
    return [mina, otto, *map(User.objects.create_user, ("Pia", "Quin"))]


@pytest.fixture
def club(people):
    return club_of(*people)


def club_room(club, people, clock, *, rated=False):
    host, *others = people
    room = club_tables.open_table(row(club, host), host)
    for user in others:
        membership.enter(room, user, sit=True)
    seats.configure(room, host, room.game, room.options, timer=30, is_public=False, is_rated=rated)
    presence.publish({(room.pk, user.pk): clock.now() for user in people})
    starting.start(room, host)
    return room


def tagged(rows):
    """From (place, name, the rest) to {name: (place, tag)}."""
    return {
        name: (int(place) if place else None, "".join(re.findall(TAGS, rest)))
        for place, name, rest in rows
    }


def on_match_page(page):
    return tagged(re.findall(r'<th scope="row">(?:(\d)\.)? <span.*?<bdi>(\w+)(.*?)</th>', page))


def at_table(page):
    row = r'<span class="place">(?:<span.*?</span> (\d))?</span>.*?"name">(\w+)(.*?)"score"'
    return tagged(re.findall(row, page, re.DOTALL))


def tags_in_line(page):
    return dict(re.findall(rf"<bdi>(\w+)</bdi>[^·(\n]*\(({TAGS})\)", page))


def in_placings(page):
    row = r'"placed">\s*<span[^>]*></span>\s*(?:<span class="medal.*?>(\d))?.*?<bdi>(\w+)(.*?)</li>'
    return tagged(re.findall(row, page, re.DOTALL))


@pytest.fixture
def agree(club, client_of, moderator):
    """Checks every page against each seat's (place, tag) and its points in the season."""

    def check(match, expected, points):
        match.refresh_from_db()
        users = [player.user for player in match.players.all()]
        by_name = dict(zip((user.name for user in users), expected, strict=True))
        tags = {name: tag for name, (_place, tag) in by_name.items() if tag}
        winners = [name for name, (place, _tag) in by_name.items() if place == 1]
        client, address = client_of(users[1]), match.get_absolute_url()

        page = client.get(address).text
        assert on_match_page(page) == by_name
        assert ("This match is void" in page) == match.is_void
        replay = client_of(users[3]).get(f"{address}replay/").text
        assert set(re.findall(r"(\w+) wins the match", replay)) == set(winners)
        assert at_table(client.get(match.room.get_absolute_url()).text) == by_name
        record = client.get(f"{address}record.json").text
        assert record in unzipped(client.get("/matches/all.zip")).values()
        assert on_match_page(client.post("/import/", {"text": record}, follow=True).text) == by_name

        bearer = {"Authorization": f"Bearer {tokens.issue(users[1])}"}
        [listed] = client.get("/api/v1/matches", headers=bearer).json()["matches"]
        seated = [(each["place"], each["participation"] or "") for each in listed["players"]]
        assert seated == [(place, re.sub("[ -]", "_", tag)) for place, tag in expected]
        assert listed["void"] == match.is_void

        for user, (place, _tag) in zip(users, expected, strict=True):
            own = client_of(user)
            history = own.get("/matches/").text
            verdict = {1: "Won", None: "Void"}.get(place, f"Place {place}")
            assert (f'"go">{verdict}<' in history, tags_in_line(history)) == (True, tags)
            assert (match.slug in own.get("/matches/?result=won").text) == (place == 1)
            [result] = json.loads(unzipped(own.get("/my-data.zip"))["account.json"])["results"]
            assert result["place"] == place
            profile = statistics.of(user)[0]
            assert (profile.matches, profile.wins) == (bool(place), place == 1)
            ahead = sum(bool(place) and place < other for other, _ in expected)
            assert sum(rival.ahead for rival in statistics.head_to_head(user)) == ahead
            assert bool(profile.rating) == match.is_rated

        season = club.seasons.latest().get_absolute_url()
        sheet = csv.DictReader(StringIO(client.get(f"{season}standings.csv").text.lstrip("\ufeff")))
        rows = {each["Player"]: (int(each["Points"]), int(each["Wins"])) for each in sheet}
        assert rows == {
            name: (figure, name in winners) for name, figure in zip(by_name, points, strict=False)
        }
        listing = client.get(f"{season}matches/").text
        assert (in_placings(listing), ">void<" in listing) == (by_name, match.is_void)

        desk = client_of(moderator)
        assert (match.slug in desk.get("/admin/games/match/?rating=voided").text) == match.is_void
        page = desk.get(f"/admin/games/match/{match.pk}/change/").text
        assert ('value="void"' in page) == (not match.is_void)

    return check


PLAYED = [(1, ""), (2, ""), (3, ""), (4, "")]
VOID = [(None, "")] * 4


def test_one_that_was_played_out(agree, club, people, clock):
    play_out(room := club_room(club, people, clock, rated=True))
    agree(room.match, PLAYED, [100, 67, 33, 0])


@pytest.mark.parametrize("rated", [True, False])
def test_one_that_a_moderator_voided(agree, club, people, clock, moderator, client_of, rated):
    play_out(room := club_room(club, people, clock, rated=rated))
    client_of(people[3]).get(f"{room.match.get_absolute_url()}replay/")  # So that it is cached.
    voiding.void(moderator, room.match, "Two accounts.")
    agree(room.match, VOID, [])


def test_one_that_was_walked_out_of(agree, club, people, clock):
    play(room := club_room(club, people, clock, rated=True), "0 leave")
    play_out(room)
    agree(room.match, [(4, "walked out"), *PLAYED[:3]], [0, 100, 67, 33])


def test_one_that_a_stand_in_played_most_of(agree, club, people, clock):
    play(room := club_room(club, people, clock), "0 stand_in")
    play_out(room)
    agree(room.match, [(4, "absent"), *PLAYED[:3]], [0, 100, 67, 33])


def test_one_that_a_stand_in_made_a_move_in(agree, club, people, clock):
    play(room := club_room(club, people, clock), "0 stand_in")
    log.store(room.match_id, log.load(room.match).play(Move("ready", 0), clock.now(), auto=True))
    play(room, "0 back")
    play_out(room)
    agree(room.match, [(1, "stand-in"), *PLAYED[1:]], [100, 67, 33, 0])
    assert statistics.of(people[0])[0].average is None


def tournament_table(club, people, *absent):
    tournament = started(people[0], people, club=club, round_count=1)
    [played] = tournament.tables.all()
    play(played.match.room, ",".join(f"{seat} stand_in" for seat in absent))
    play_out(played.match.room)
    rounds.advance(tournament)
    return tournament, played


def podium(page):
    steps = re.findall(r'class="step place-(\d)">(.*?)</div>', page, re.DOTALL)
    return {int(place): re.findall(r"<bdi>(\w+)", step) for place, step in steps}


def test_a_no_show_whose_stand_in_scored_best(agree, club, people, client_of):
    tournament, played = tournament_table(club, people, 0)
    agree(played.match, [(4, "absent"), *PLAYED[:3]], [0, 100, 67, 33])
    no_show, *others = (player.name for player in played.match.players.all())
    page = press(client_of(people[0]), tournament).text
    assert {name: tag for name, (_place, tag) in in_placings(page).items() if tag} == {
        no_show: "absent"
    }
    assert podium(page) == {place: [name] for place, name in enumerate(others, start=1)}
    assert (
        tournament.name
        in client_of(people[0]).get(club.get_absolute_url() + "seasons/1/matches/").text
    )


@pytest.mark.parametrize("by_moderator", [True, False])
def test_a_void_tournament_table(agree, club, people, client_of, moderator, by_moderator):
    tournament, played = tournament_table(club, people)
    client = client_of(people[0])
    stamp = re.search(r'name="stamp" value="(.*?)"', press(client, tournament).text)[1]
    if by_moderator:
        voiding.void(moderator, played.match, "Two accounts.")
    else:
        press(client, tournament, f"tables/{played.pk}/void/")
    agree(played.match, VOID, [])
    page = client.get(f"{tournament.get_absolute_url()}live/", {"stamp": stamp, "round": 1}).text
    assert (">void<" in page, podium(page)) == (True, {})


@pytest.mark.parametrize("come", [0, 2])
def test_those_who_never_played_have_no_place(club, people, client_of, come):
    tournament, played = tournament_table(club, people, *range(4 - come))
    page = press(client_of(people[0]), tournament).text
    came = [player.name for player in played.match.players.all()][4 - come :]
    assert podium(page) == {place: [name] for place, name in enumerate(came, start=1)}
    assert ("wins the tournament" in page) == bool(come)


def test_two_who_are_level_on_everything_share_the_win(mina, client_of):
    tournament = started(mina, guests(8), round_count=1)
    for each in tournament.tables.all():
        play_out(each.match.room)
    rounds.advance(tournament)
    page = client_of(mina).get(tournament.get_absolute_url()).text
    assert {place: len(names) for place, names in podium(page).items()} == {1: 2, 3: 2}
    assert "2 players share the win" in page


def test_a_season_ranks_by_exact_points(club, people, clock, client_of):
    mina, otto, pia, quin = people
    for order in ([otto, mina, pia, quin], [quin, mina, otto, pia]):
        play_out(club_room(club, order, clock))
    sheet = client_of(mina).get(f"{club.seasons.latest().get_absolute_url()}standings.csv").text
    assert [line.split(",")[:3] for line in sheet.splitlines()[1:3]] == [
        ['"Otto"', "1", "133"],
        ['"Mina"', "2", "133"],
    ]


@pytest.mark.parametrize(
    ("game", "deal", "text", "feat"),
    [
        ("boyo", stacked("8S 3C 4C 5C", "8D 3D 4D 5D", "2S 2H 2D 2C", then="8H"),
         "0 ready, 1 ready, 2 ready, 0 tap 0, 1 tap 0", "tap"),
        ("boink", stacked("5S 2S", "5H 9S", "5D 4H"), "0 play 5S, 1 boink 5H, 2 boink 5D", "boink"),
    ],
)  # fmt: skip
def test_a_stand_ins_feats_are_nobodys(people, clock, game, deal, text, feat):
    room = table(game, *people[:3], deal=deal, played="1 stand_in", rounds=1)
    for each in moves(text):
        log.store(room.match_id, log.load(room.match).play(each, clock.now(), auto=each.seat == 1))
    play_out(room)
    counted = Tally.objects.filter(feat=feat).values_list("player__seat", "tries", "successes")
    assert list(counted) == [(0 if game == "boyo" else 2, 1, 1)]


@pytest.mark.parametrize("is_bot", [False, True])
def test_the_banned_are_off_the_boards_until_it_ends(mina, otto, moderator, is_bot):
    leader, other = (new_bot("Robo", mina), new_bot("Tin", otto)) if is_bot else (mina, otto)
    Rating.objects.create(user=leader, game_key="boyo", mu=40)
    Rating.objects.create(user=other, game_key="boyo")

    def board():
        return [(rank, each.user) for rank, each in ratings.leaders("boyo", bots=is_bot)]

    sanctions.sanction(moderator, mina, "ban", "Cheating.", None)
    assert board() == [(1, other)]
    mina.sanctions.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert board() == [(1, leader), (2, other)]


def test_a_bots_owner_has_a_stake_in_its_matches(moderator, otto, clock):
    bots = [new_bot("Robo", moderator), new_bot("Tin", otto)]
    room = ladder._deal(GAMES["boyo"], bots, Random(0))
    for act in (
        lambda: interventions.pause_or_resume(moderator, room, Act.PAUSE, ""),
        lambda: interventions.close(moderator, room, ""),
        lambda: interventions.remove(moderator, room, bots[1], ""),
        lambda: sanctions.sanction(moderator, otto, "ban", "Winning.", None),
    ):
        with pytest.raises((Refused, PermissionDenied), match="another moderator"):
            act()
    play_out(room)
    with pytest.raises(Refused, match="another moderator"):
        voiding.void(moderator, room.match, "")
    assert Match.objects.get().is_rated


def test_a_moderator_cannot_undo_their_own_tournament_table(moderator, mina, client_of):
    tournament = started(mina, [moderator, *guests(3)])
    [played] = tournament.tables.all()
    with pytest.raises(Refused, match="another moderator"):
        interventions.close(moderator, played.match.room, "")
    with pytest.raises(Refused, match="another moderator"):
        moderation.void_table(moderator, tournament, played.pk, "")


def test_an_opponent_named_by_punctuation_matches_nobody_else(people, client_of):
    play_out(room := table("boyo", *people, rounds=1))
    client = client_of(people[0])
    found = [room.match.slug in client.get("/matches/", {"opponent": q}).text for q in ("?", "ott")]
    assert found == [False, True]


def test_a_paused_room_is_titled_so(people, moderator, client_of):
    room = table("boyo", *people, played="pause")
    assert "BOYO, paused" in client_of(moderator).get(f"/admin/games/room/{room.pk}/change/").text


def test_the_absent_stay_off_a_matchs_podium(people, client_of):
    deal = stacked(*HANDS[:3])
    play_out(room := table("boyo", *people[:3], deal=deal, played="0 stand_in", rounds=1))
    assert podium(client_of(people[1]).get(room.get_absolute_url()).text) == {
        1: ["Otto"],
        2: ["Pia"],
    }
