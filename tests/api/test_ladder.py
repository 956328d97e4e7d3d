"""The matches that the site deals among bots."""

import time
from random import Random

import pytest

from accounts.models import SiteSwitches, User
from games import capacity
from games.api.services import ladder
from games.catalog import GAMES
from games.engine.bots import LEVELS
from games.matches.services import anchors, log, ratings
from games.models import Match, Presence, Rating, Room
from games.models.rating import PROVISIONAL_MATCHES
from games.rooms.services import membership
from tests.support.bots import hasty, online_bot
from tests.support.cast import play_out
from tests.support.waiting import until


@pytest.fixture
def no_experts(monkeypatch):
    """Their searches would only slow the test down."""
    monkeypatch.setattr(ladder, "LEVELS", LEVELS[:2])


def deal(seed=0):
    return ladder.deal_if_due(Random(seed))


def outside(room):
    return {player.user for player in room.match.players.filter(is_outside_bot=True)}


def test_a_willing_bot_is_dealt_a_match_and_rated_for_it(no_experts, open_socket, robo, clock):
    waiting = open_socket(robo, query="?ladder=boink")
    [invitation] = until(lambda: waiting.read("invited"))
    waiting.close()
    assert (invitation["game"], invitation["ladder"]) == ("boink", True)
    bot = open_socket(robo, Room.objects.get(code=invitation["code"]))
    last = bot.play_out(hasty, clock)
    player = Match.objects.get(slug=last["match"]).players.get(seat=last["seat"])
    assert (player.user, player.walked_out, player.rating_before) == (robo, False, 1500)
    [rating] = Rating.objects.all()  # The marks have no rows, and so can't move.
    assert (rating.user, rating.matches, rating.points) == (robo, 1, player.rating_after)


def test_only_bots_that_are_online_and_willing_play_and_only_that_game(db):
    online_bot("Unwilling")
    Presence.objects.filter(user_id=online_bot("Offline", ladder=["boyo"]).pk).delete()
    assert deal() is None
    willing = online_bot("Willing", ladder=["boyo"])
    room = deal()
    assert (room.game_key, outside(room)) == ("boyo", {willing})
    assert deal() is None  # It plays one at a time.


def test_rivals_are_drawn_at_random_and_never_share_an_owner(mina, otto):
    owners = (mina, mina, mina, otto, otto, None, None)
    bots = {online_bot(f"Bot{n}", owner, ["boyo"]) for n, owner in enumerate(owners)}
    tables = []
    for seed in range(8):
        tables.append(seated := outside(room := deal(seed)))
        assert len({bot.owner_id or bot.pk for bot in seated}) == 3
        assert room.match.players.filter(bot__in=LEVELS).count() == 1
        Room.objects.update(is_closed=True)
    assert len(set().union(*tables)) >= len(bots) - 1


def test_nothing_is_dealt_without_capacity_to_spare(db, settings):
    for number in range(10):
        online_bot(f"Bot{number}", ladder=["boyo"])

    def load(lag):
        capacity.report(capacity.Load("elsewhere", 1, 1, 0, 0, lag, time.time()))

    load(settings.TABLE_LAG_LIMIT / 2)
    assert not capacity.is_full()
    assert deal() is None
    load(0)
    assert [bool(deal()) for _ in range(3)] == [True, True, False]


def test_a_settled_bot_rests_between_matches(db, clock):
    bot = online_bot("Robo", ladder=["boyo"])
    play_out(deal())
    play_out(deal())
    bot.ratings.update(matches=PROVISIONAL_MATCHES)
    assert deal() is None
    clock.advance(ladder.REST.total_seconds() + 1)
    assert deal()


def test_leaving_is_last_place(db):
    bot, _rival = (online_bot(name, ladder=["boyo"]) for name in ("Robo", "Rival"))
    membership.leave(room := deal(), bot)
    play_out(room)
    player = bot.plays.get()
    assert (player.place, player.walked_out) == (4, True)
    assert player.rating_after < player.rating_before


def test_going_offline_is_no_way_out(no_experts, open_socket, robo, clock):
    waiting = open_socket(robo, query="?ladder=boyo")
    until(lambda: waiting.read("invited"))
    waiting.close()
    match = Match.objects.get()
    clock.advance(ladder.ROOM_KIND.unattended_after + 1)
    until(lambda: clock.skip(60) or log.load(match).over, seconds=60)
    player = match.players.get(user=robo)
    assert (player.place, player.walked_out) == (4, True)
    clock.advance(ladder.RESULT_KEPT.total_seconds() + 1)
    until(lambda: Room.objects.get(match=match).is_closed)


def test_switching_the_api_off_ends_matches_unrated(db):
    online_bot("Robo", ladder=["boyo"])
    deal()
    SiteSwitches(pk=1, api=False).save()
    ladder.clear_up()
    assert Match.objects.get().status == Match.Status.ABANDONED
    assert (deal(), Rating.objects.count()) == (None, 0)


def test_nobody_enters_a_ladder_room_and_anyone_replays_its_match(mina, moderator, client_of):
    online_bot("Robo", mina, ["boyo"])
    room, owner = deal(), client_of(mina)
    assert "only for the players" in owner.post(room.get_absolute_url()).text
    assert not mina.memberships.exists()
    assert "Robo" in client_of(moderator).get(f"/admin/games/room/{room.pk}/change/").text
    play_out(room)
    stranger = client_of(User.objects.create_user("Pia"))
    assert "Robo" in stranger.get(f"{room.match.get_absolute_url()}replay/").text


@pytest.mark.parametrize("game", GAMES)
def test_the_ladder_is_apart_from_people_and_has_three_marks(game, robo, mina, client):
    for user in (robo, mina):
        user.ratings.create(game_key=game, mu=25.5, matches=PROVISIONAL_MATCHES)
    names = [rung.person.name or rung.person.tag for rung in ladder.rungs(GAMES[game])]
    assert names == ["expert bot", "Robo", "regular bot", "casual bot"]
    assert anchors.anchor_rating(game, "regular").points == 1500
    assert [rating.user for _rank, rating in ratings.leaders(game)] == [mina]
    page = client.get("/ladder/").text
    assert ("Robo" in page, "Otto" in page, "Mina" in page) == (True, True, False)
