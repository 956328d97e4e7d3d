"""One result, with its reason, at the table, on the pages, in the record and in the ratings."""

import json
import re

import pytest
from django.core.exceptions import PermissionDenied

from accounts import moderation as sanctions
from accounts.models import User
from games.clock import as_datetime
from games.engine.acts import Act
from games.matches.services import log
from games.models import Rating
from games.moderation.services import interventions
from games.rooms.services import directing, due, membership
from tests.support.cast import move, play, play_out, ratings_by_name, stacked, table
from tests.support.clocks import START
from tests.support.servers import manage
from tests.support.waiting import until

DEAL = stacked("AS AH 8S AC", "KS QS JS 10S", "9S 9H 9D 9C")
RATED = {"rated": True, "timer": 30, "rounds": 1, "deal": DEAL}


@pytest.fixture
def pia(db):
    return User.objects.create_user("Pia")


@pytest.fixture
def room(mina, otto, pia):
    return table("boyo", mina, otto, pia, **RATED)


def results(room):
    return [(player.place, player.walked_out) for player in room.match.players.all()]


def standings(page):
    """Each row of a match's page, as (place, name, whether it says that they walked out)."""
    rows = re.findall(r'<th scope="row">(?:(\d)\.)? <span.*?<bdi>(\w+)(.*?)</th>', page.text)
    return [(place, name, "walked out" in rest) for place, name, rest in rows]


def test_the_last_one_left_is_told_that_they_won_and_it_counts(open_tab, room, mina, otto, pia):
    tab = open_tab(pia, room)
    membership.leave(room, mina)
    membership.leave(room, otto)
    tab.wait_for("You win!")
    assert results(room) == [(2, True), (2, True), (1, False)]
    points = ratings_by_name()
    assert points["Pia"] > 1500 > points["Mina"] == points["Otto"]


def test_leaving_is_no_escape_while_the_rival_is_briefly_away(mina, otto):
    room = table("boyo", mina, otto, played="1 stand_in", **RATED)
    membership.leave(room, mina)
    assert results(room) == [(2, True), (1, False)]


def test_a_table_ends_by_itself_once_only_one_player_is_left_in_it(open_tab, room, pia):
    play(room, "0 leave, 1 leave")
    open_tab(pia, room).wait_for("You win!")
    until(ratings_by_name)


def test_a_walk_out_places_last_everywhere_and_says_so(room, mina, otto, client_of, tmp_path):
    membership.leave(room, mina)
    membership.enter(room, mina, sit=True)
    play_out(room)
    client, expected = client_of(otto), [("1", "Pia", False), ("2", "Otto", False)]
    expected.append(("3", "Mina", True))
    assert standings(client.get(room.match.get_absolute_url())) == expected
    assert "11 (walked out)" in client.get("/matches/").text
    assert "Pia wins!" in client.get(room.get_absolute_url()).text
    record = client.get(f"/matches/{room.match.slug}/record.json").text
    assert standings(client.post("/import/", {"text": record}, follow=True)) == expected
    assert json.loads(manage(tmp_path, "verify", "-", stdin=record).stdout)["winners"] == [2]


def test_a_walkover_imports_with_its_winner(mina, otto, client_of):
    room, client = table("boyo", mina, otto, **RATED), client_of(otto)
    membership.leave(room, mina)
    record = client.get(f"/matches/{room.match.slug}/record.json").text
    page = client.post("/import/", {"text": record}, follow=True)
    assert standings(page) == [("1", "Otto", False), ("2", "Mina", True)]
    assert "Not finished" not in page.text


def test_a_deserted_match_is_still_deserted_after_a_reload(mina, otto, client_of):
    room = table("boyo", mina, otto, played="0 leave, 0 back, 1 leave, 1 back", **RATED)
    assert play_out(room).outcome == log.load(room.match).outcome
    assert "Everyone walked out" in client_of(mina).get(room.get_absolute_url()).text
    assert (ratings_by_name(), results(room)) == ({}, [(None, True)] * 2)


def put_a_bot_in_and_close(moderator, room, user):
    interventions.seat_bot(moderator, room, user.plays.get(), "")
    interventions.close(moderator, room, "")


def pause_until_a_player_gives_up(moderator, room, user):
    interventions.pause_or_resume(moderator, room, Act.PAUSE, "")
    membership.leave(room, user)


def pause_and_forget(moderator, room, user):
    play(room, "0 stand_in")
    interventions.pause_or_resume(moderator, room, Act.PAUSE, "")


@pytest.mark.parametrize(
    "act",
    [
        put_a_bot_in_and_close,
        pause_and_forget,
        pause_until_a_player_gives_up,
        lambda moderator, room, user: interventions.remove(moderator, room, user, ""),
        lambda moderator, room, user: sanctions.sanction(moderator, user, "ban", "Spam.", None),
    ],
)
def test_staff_cost_nobody_a_rating(act, run_tasks, moderator, mina, otto, client_of, clock):
    room = table("boyo", mina, otto, **RATED)
    desk = client_of(moderator).get(f"/admin/games/room/{room.pk}/change/")
    assert "This match is rated" in desk.text
    act(moderator, room, mina)
    clock.advance(2 * 24 * 3600)
    due.sweep(up_since=as_datetime(START))
    run_tasks()
    assert ratings_by_name() == {}
    assert "a moderator stepped in" in client_of(otto).get(room.match.get_absolute_url()).text


def test_a_match_ended_early_has_no_places(mina, otto, client_of):
    room = table("boyo", mina, otto)
    directing.direct(room, move("close"), host=mina)
    page = client_of(mina).get(room.get_absolute_url()).text
    assert "ended early" in page
    assert ">Place<" not in page


def test_a_changed_seed_is_noticed(mina, otto, client_of):
    room, client = table("boyo", mina, otto, rounds=1), client_of(mina)
    play_out(room)
    record = client.get(f"/matches/{room.match.slug}/record.json").text
    page = client.post("/import/", {"text": record.replace("test-seed", "best-seed")}).text
    assert "Round 1 plays out to the scores" in page


def test_walking_out_never_pays(room, mina, otto, pia):
    for user, mu in ((mina, 15), (otto, 27), (pia, 33)):
        Rating.objects.create(user=user, game_key="boyo", mu=mu)
    for user in (mina, otto):
        membership.leave(room, user)
    assert Rating.objects.get(user=mina).mu <= 15


def test_a_moderator_cannot_ban_their_way_out_of_a_rated_match(moderator, otto):
    room = table("boyo", moderator, otto, **RATED)
    with pytest.raises(PermissionDenied, match="another moderator"):
        sanctions.sanction(moderator, otto, "ban", "Winning.", None)
    assert (otto.sanctions.count(), log.load(room.match).stakes.rated) == (0, True)
