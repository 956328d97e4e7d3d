import re
from itertools import pairwise, product
from random import Random

import pytest
from msgspec.structs import replace

from games import clock
from games.catalog import GAMES
from games.coach.services import lessons
from games.engine.acts import Act
from games.engine.outcome import Stakes
from games.errors import Refused
from games.matches.services import log, ratings
from games.models import Rating
from games.moderation.services import interventions
from games.rooms.services import directing, membership, presence, starting
from tests.support.cast import lobby, move, play_out, ratings_by_name, stacked, table
from tests.support.positions import after, dealt

LOW_AND_HIGH = stacked("AS AH 8S AC", "KS QS JS 10S")
RATED = {"rated": True, "timer": 30, "rounds": 1, "deal": LOW_AND_HIGH}


def test_a_rated_match_counts_once_and_shows_each_change(mina, otto, client_of):
    room = table("boyo", mina, otto, **RATED)
    ended = play_out(room)
    with pytest.raises(log.Conflict):
        log.store(room.match_id, ended)
    with pytest.raises(Refused, match="over"):
        log.append(room.match, move(Act.CLOSE))
    assert ratings_by_name() == {"Mina": 1579, "Otto": 1421}
    assert [rating.matches for rating in Rating.objects.all()] == [1, 1]
    for path in (room.get_absolute_url(), room.match.get_absolute_url()):
        page = client_of(otto).get(path).text
        assert "1579 (+79)" in page
        assert "1421 (−79)" in page
    assert "1579?" in client_of(otto).get("/leaderboard/").text


def test_the_last_move_at_a_live_table_brings_the_new_ratings(open_tab, clock, mina, otto):
    played = "0 ready, 1 ready, 0 call, 1 draw, 1 discard, 1 end_turn"
    tab = open_tab(mina, table("boyo", mina, otto, played=played, **RATED))
    clock.advance(3)
    tab.wait_for("1579 (+79)")


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"rated": False}, "set up as a rated match"),
        ({"bots": 1}, "registered person"),
        ({"timer": 0}, "turn timer"),
        ({"call_stakes": True}, "only the rulebook’s game"),
    ],
)
def test_an_unrated_match_says_why(changes, reason, mina, otto, client_of):
    room = table("boyo", mina, otto, **(RATED | changes))
    play_out(room)
    assert ratings_by_name() == {}
    assert reason in client_of(mina).get(room.get_absolute_url()).text


def test_a_guest_makes_it_unrated(mina, jo):
    assert not table("boyo", mina, jo, **RATED).match.is_rated


def test_the_host_cannot_get_out_of_losing(mina, otto):
    room = table("boyo", mina, otto, **RATED)
    for attempt in (
        lambda: directing.direct(room, move("close"), host=mina),
        lambda: directing.direct(room, move("1 stand_in"), host=mina),
        lambda: directing.direct(room, move("pause"), host=mina),
        lambda: membership.remove(room, otto, host=mina),
    ):
        with pytest.raises(Refused, match="rated match"):
            attempt()


def test_established_ratings_lead_provisional_ones(mina, otto, client):
    Rating.objects.create(user=mina, game_key="boyo", mu=40, matches=9)
    Rating.objects.create(user=otto, game_key="boyo", mu=20, matches=10)
    leaders = client.get("/leaderboard/").context["boards"][0][1]
    assert [str(rating) for _, rating in leaders] == ["1350", "1950?"]


@pytest.mark.parametrize(("turns", "winners"), [(4, (0,)), (5, (1,))])
def test_a_stand_in_may_cover_a_short_absence_only(turns, winners):
    current = after(
        replace(dealt("boyo", 2, LOW_AND_HIGH, rounds=1), stakes=Stakes(rated=True)),
        "0 ready, 1 ready, 0 stand_in",
    )
    for _ in range(turns):
        current = after(current, "0 draw, 0 discard, 0 end_turn", auto=True)
        current = after(current, "1 draw, 1 discard, 1 end_turn")
    assert (
        after(current, "0 back, 0 call, 1 draw, 1 discard, 1 end_turn, reveal").outcome.winners
        == winners
    )


def test_nobody_is_drawn_into_a_rated_match_while_away(mina, otto):
    room = lobby("boyo", mina, otto, rated=True, timer=30)
    presence.publish({(room.pk, mina.pk): clock.now()})
    with pytest.raises(Refused, match="Otto is away"):
        starting.start(room, mina)


def test_a_lessons_known_deal_is_never_played_again(mina):
    room = lessons.start(mina, GAMES["boyo"])
    directing.direct(room, move("close"), host=mina)
    assert not starting.start(room, mina).is_lesson


def test_a_moderator_cannot_settle_their_own_match_nor_a_host_undo_their_pause(
    moderator, mina, otto
):
    with pytest.raises(Refused, match="another moderator"):
        interventions.close(moderator, table("boyo", mina, moderator, **RATED), "")
    room = table("boyo", mina, otto)
    interventions.pause_or_resume(moderator, room, Act.PAUSE, "")
    with pytest.raises(Refused, match="only a moderator"):
        directing.direct(room, move("resume"), host=mina)


def test_equal_ratings_share_a_rank(mina, otto, moderator, client):
    for user, mu in ((mina, 30), (otto, 30.001), (moderator, 20)):
        Rating.objects.create(user=user, game_key="boyo", mu=mu)
    assert re.findall(r'"rank">(\d)<', client.get("/leaderboard/").text) == ["1", "1", "3"]


def every_finish(seats):
    """The places for every way that so many seats can tie."""
    for ties in product((True, False), repeat=seats - 1):
        places = [1]
        for tied in ties:
            places.append(places[-1] if tied else len(places) + 1)
        yield places


@pytest.mark.parametrize("seats", range(2, 11))
def test_among_equals_a_better_place_always_pays_more_and_a_tie_the_same(seats):
    for places in every_finish(seats):
        Random(seats).shuffle(places)
        skills = ratings.updated([(25, 25 / 3)] * seats, places)
        paid = sorted(
            {(place, round(mu, 6)) for place, (mu, _) in zip(places, skills, strict=True)}
        )
        assert len(paid) == len(set(places))
        assert all(better > worse for (_, better), (_, worse) in pairwise(paid))
