import pytest

from games.engine.table import Act
from games.models import Rating
from games.services import log, matches, rooms
from games.services.errors import Refused
from tests.support.cast import move, play_out, stacked, table

LOW_AND_HIGH = stacked("AS AH 8S AC", "KS QS JS 10S")
RATED = {"rated": True, "timer": 30, "rounds": 1, "deal": LOW_AND_HIGH}


def points():
    return {rating.user.name: rating.points for rating in Rating.objects.all()}


def test_a_rated_match_counts_once_and_shows_each_change(mina, otto, client_of):
    room = table("boyo", mina, otto, **RATED)
    ended = play_out(room)
    with pytest.raises(log.Conflict):
        log.store(room.match_id, ended)
    with pytest.raises(Refused, match="over"):
        log.append(room.match, move(Act.CLOSE))
    assert points() == {"Mina": 1579, "Otto": 1421}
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
        ({"rated": False}, "friendly match"),
        ({"bots": 1}, "registered person"),
        ({"timer": 0}, "turn timer"),
    ],
)
def test_an_unrated_match_says_why(changes, reason, mina, otto, client_of):
    room = table("boyo", mina, otto, **(RATED | changes))
    play_out(room)
    assert points() == {}
    assert reason in client_of(mina).get(room.get_absolute_url()).text


def test_a_guest_makes_it_unrated(mina, jo):
    assert not table("boyo", mina, jo, **RATED).match.is_rated


def test_someone_who_walks_out_places_last_whatever_their_cards(mina, otto):
    room = table("boyo", mina, otto, **RATED)
    rooms.leave(room, mina)
    current = log.load(room.match)
    for text in ("0 ready", "1 ready", "0 call", "1 draw", "1 discard", "1 end_turn", "reveal"):
        current = current.play(move(text), 0, auto=text[0] == "0")
        log.store(room.match_id, current)
    assert [(player.total, player.place) for player in room.match.players.all()] == [
        (11, 2),
        (40, 1),
    ]
    assert points()["Otto"] > 1500


def test_the_last_one_left_need_not_play_the_bots_to_win(mina, otto):
    room = table("boyo", mina, otto, **RATED)
    rooms.leave(room, mina)
    rooms.leave(room, otto)
    assert points() == {"Mina": 1421, "Otto": 1579}


def test_the_host_cannot_get_out_of_losing(mina, otto):
    room = table("boyo", mina, otto, **RATED)
    for attempt in (
        lambda: matches.direct(room, move("close"), host=mina),
        lambda: matches.direct(room, move("1 stand_in"), host=mina),
        lambda: rooms.remove(room, otto, host=mina),
    ):
        with pytest.raises(Refused, match="rated match"):
            attempt()


def test_established_ratings_lead_provisional_ones(mina, otto, client):
    Rating.objects.create(user=mina, game_key="boyo", mu=40, matches=9)
    Rating.objects.create(user=otto, game_key="boyo", mu=20, matches=10)
    leaders = client.get("/leaderboard/").context["boards"][0][1]
    assert [str(rating) for rating in leaders] == ["1350", "1950?"]
