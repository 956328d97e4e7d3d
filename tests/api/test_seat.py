"""An outside bot at a table."""

import asyncio
import json
from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from django.db import OperationalError, transaction
from websockets.exceptions import ConnectionClosed

from accounts import moderation
from accounts.models import SiteSwitches
from config.runtime.server import close_codes, throttle
from games import broadcast
from games.api.services import tokens
from games.catalog import GAMES
from games.engine.acts import Act
from games.engine.bots import Tempo
from games.live import pacing
from games.live.driver import SILENCE_SECONDS
from games.live.hub import hub
from games.matches.services import log, records
from games.rooms.services import membership, starting
from tests.support.bots import hasty, new_bot
from tests.support.cast import lobby, logged, move, play, play_out, stacked, table
from tests.support.sweeps import preset
from tests.support.waiting import until

EIGHTS = stacked("8S 3C 4C 5C", "8D 3D 4D 5D", then="8H KS")
RULES = [("boink", {}), *(("boyo", dict(each.options)) for each in GAMES["boyo"].presets)]


@pytest.fixture
def settled(daphne):
    """Waits until the server has done whatever was due."""

    async def idle():
        await asyncio.sleep(0)
        for room in list(hub.rooms.values()):
            await room.refresh()

    return lambda: asyncio.run_coroutine_threadsafe(idle(), daphne.loop).result(10)


@pytest.mark.parametrize(("game", "options"), RULES)
def test_a_match_among_bots_needs_no_time_and_its_events_are_the_record(
    game, options, open_socket, robo, clock, monkeypatch
):
    monkeypatch.setattr(pacing, "UNWATCHED_MOVES_PER_SECOND", 10_000)
    room, random = lobby(game, robo, bots=2, **options | {"rounds": 2}), Random(1)
    bot = open_socket(robo, room)
    assert bot.state(match=None)["players"][1] == {"name": "Pixel", "bot": True}
    began = clock.now()
    starting.start(room, robo)

    def choose(state):
        legal = state["legal"]
        return random.choice(legal) if legal and random.random() < 0.1 else hasty(state)

    last = bot.play_out(lambda state: state["waiting"] and choose(state), clock)
    assert clock.now() - began < 3  # Only the last taps take any.
    room.match.refresh_from_db()
    recorded = [
        (index, {key: value for key, value in each.items() if key not in ("at", "auto")})
        for index, played in enumerate(records.record_of(room.match).rounds)
        for each in played.moves
    ]
    events = [event for state in bot.read("state") for event in state["events"]]
    assert [(event["round"], event["move"]) for event in events] == recorded
    assert not any(event.get("auto") for event in events if event["move"].get("seat") == 0)
    assert all(event["move"]["seat"] == 0 for event in events if "seen" in event)
    assert last["totals"] == [player.total for player in room.match.players.all()]


def test_a_new_socket_gets_the_whole_round(open_socket, robo, mina):
    played = "0 peek 0, 1 peek 1, 0 ready, 1 ready, 0 draw"
    state = open_socket(robo, table("boyo", robo, mina, deal=EIGHTS, played=played)).state()
    assert [event.get("seen") for event in state["events"]] == ["8S", None, None, None, "KS"]
    assert state["view"]["drawn"] == "KS"
    assert (state["waiting"], state["seconds_left"]) == (True, SILENCE_SECONDS)
    assert state["legal"][0] == {"do": "swap", "spot": 0}


def test_rounds_that_another_process_played_through_are_not_skipped(open_socket, robo, mina):
    room = table("boyo", robo, mina, rounds=3)
    bot, first = open_socket(robo, room), room.match
    bot.state()
    with transaction.atomic():  # So that this process learns of it all at once.
        play_out(room)
        starting.start(room, robo)
    bot.state(match=room.match.slug)
    states = bot.read("state")
    assert [(each["round"], each["over"]) for each in states[1:]] == [
        (0, False),
        (1, False),
        (2, True),
        (0, False),
    ]
    rounds = records.record_of(first).rounds
    assert [len(each["events"]) for each in states[1:4]] == [len(each.moves) for each in rounds]


def test_with_a_person_there_a_tap_waits_as_long_as_ours(
    open_socket, open_tab, robo, mina, clock, settled
):
    room = table("boyo", mina, robo, deal=EIGHTS, played="0 ready, 1 ready", taps="first")
    bot, tab = open_socket(robo, room), open_tab(mina, room)
    bot.move("tap", spot=0)
    until(lambda: any(each.when - clock.now() < 2 for each in clock._alarms if not each.cancelled))
    clock.advance(Tempo().tap - 0.01)
    settled()
    assert tab.click("tap", spot=0) is None
    assert "late" in bot.refusal_of(lambda: clock.advance(0.5))
    assert logged(room)[2:] == [move("0 tap 0")]


def test_a_watcher_slows_a_table_of_bots_only_while_there(open_socket, open_tab, robo, jo, clock):
    room = table("boyo", robo, bots=1, played="1 ready")
    membership.enter(room, jo, sit=False)
    tab, bot = open_tab(jo, room), open_socket(robo, room)
    bot.state()
    assert hub.rooms[room.pk].pace == pacing.FOR_PEOPLE
    tab.close()
    until(lambda: jo.pk not in hub.rooms[room.pk].attendance.connected)
    clock.advance(7)
    until(lambda: hub.rooms[room.pk].pace == pacing.FLAT_OUT)


def test_a_watcher_sees_a_stand_in_take_over_from_a_bot_that_has_gone(open_tab, robo, jo, clock):
    room = table("boyo", robo, bots=1, timer=30, played="0 ready, 1 ready")
    membership.enter(room, jo, sit=False)
    clock.advance(100)  # Nobody was there, so this doesn't count.
    open_tab(jo, room)
    assert until(lambda: logged(room)[2:]) == [move("wake")]
    until(lambda: clock.skip(30) or move("0 stand_in") in logged(room))


def test_a_bot_never_presses_continue(open_socket, open_tab, robo, mina):
    played = "0 ready, 1 ready, 0 call, 1 draw, 1 discard, 1 end_turn, reveal"
    room = table("boyo", mina, robo, played=played)
    bot, tab = open_socket(robo, room), open_tab(mina, room)
    assert not bot.state()["waiting"]
    assert tab.click("continue") is None
    assert bot.state(round=1)["waiting"]


@pytest.mark.parametrize(("timer", "patience"), [(0, SILENCE_SECONDS), (15, 15), (60, 60)])
@pytest.mark.parametrize("returns", ["moving", "connecting"])
def test_a_silent_bot_gets_a_stand_in_and_then_its_seat_back(
    timer, patience, returns, open_socket, robo, mina, clock, settled
):
    room = table("boyo", robo, mina, timer=timer, played="0 ready, 1 ready")
    bot = open_socket(robo, room)
    assert bot.state()["seconds_left"] == patience
    clock.advance(patience - 1)
    play(room, "1 tap 0")  # Someone else's move buys it no time.
    settled()
    assert not bot.state(number=4)["stand_in"]
    clock.advance(1)
    until(lambda: any(e.get("auto") for state in bot.read("state") for e in state["events"]))
    state = bot.state(stand_in=True, waiting=not timer)  # A timer finishes the turn at once.
    assert (state["seconds_left"] is None) == (not timer)
    if returns == "moving":
        bot.move("ready")
    else:
        open_socket(robo, room)
    assert bot.state(stand_in=False)


def test_a_restart_or_a_pause_is_not_held_against_a_bot(open_socket, robo, mina, clock):
    room = table("boyo", robo, mina, played="0 ready, 1 ready")
    clock.advance(100)
    bot = open_socket(robo, room)
    assert bot.state()["seconds_left"] == SILENCE_SECONDS
    play(room, "pause")
    assert bot.state(paused=True, waiting=False, legal=[], seconds_left=None)
    clock.advance(100)
    play(room, "resume")
    assert bot.state(paused=False, stand_in=False, seconds_left=SILENCE_SECONDS)


def test_bad_messages_are_refused_and_change_nothing(open_socket, robo):
    room = table("boyo", robo, new_bot("Rival"))
    bot = open_socket(robo, room)
    good = {"match": bot.state()["match"], "seen": 1, "move": {"do": "ready"}}
    for message, words in [
        ("ping", "such as"),
        (b"{}", "text message"),
        ("[" * 1000, "such as"),
        ("x" * 2000, "1,024"),
        (good | {"sean": 1}, "sean"),
        (good | {"move": {"do": "ready", "sopt": 1}}, "sopt"),
        (good | {"seen": "1"}, "seen"),
        (good | {"seen": 10**30}, "Too late"),
        (good | {"match": "another"}, "Too late"),
        (good | {"move": {"do": "reveal"}}, "not a move"),
        (good | {"move": {"do": Act.BACK}}, "not a move"),
        (good | {"move": {"do": "peek", "spot": -1}}, "whole number"),
        (good | {"move": {"do": "peek", "spot": 99}}, "no card"),
        (good | {"move": {"do": "draw"}}, "everyone is ready"),
    ]:
        text = json.dumps(message) if isinstance(message, dict) else message
        assert words in bot.refusal_of(lambda: bot.socket.send(text)), message  # noqa: B023
    assert logged(room) == []
    bot.socket.send(json.dumps(good | {"move": {"do": "ready", "seat": 1, "auto": True}}))
    bot.state(number=2)
    assert "already" in bot.refusal_of(lambda: bot.socket.send(json.dumps(good)))
    assert logged(room) == [move("0 ready")]


def test_a_quick_bot_is_no_flood_but_a_flood_is(open_socket, robo, monkeypatch):
    monkeypatch.setattr(throttle, "PER_SECOND", 0)
    monkeypatch.setattr(throttle, "BURST", 3)
    bot = open_socket(robo, table("boink", robo, bots=2, rounds=1))
    bot.play_out(hasty)
    assert bot.read("refused") == []
    for _ in range(throttle.PATIENCE + 5):
        bot.socket.send("{}")
    assert bot.wait_until_closed() == close_codes.TOO_MANY_MESSAGES
    assert "too many" in bot.read("refused")[-1]["error"]


@pytest.mark.parametrize(
    ("messages", "compression", "code", "words"),
    [
        (["x" * 5000], None, close_codes.MESSAGE_TOO_LONG, "1,024"),
        (["x" * 300_000], None, close_codes.MESSAGE_TOO_LONG, "1,024"),
        (["x" * 3_000_000], "deflate", close_codes.MESSAGE_TOO_LONG, "1,024"),
        (["{}"] * 3000, None, close_codes.TOO_MANY_MESSAGES, "too many"),
    ],
    ids=["long", "huge", "packed", "flood"],
)
def test_too_much_is_told_why_and_the_table_goes_on(
    messages, compression, code, words, open_socket, robo
):
    room = table("boyo", robo, rival := new_bot("Rival"))
    noisy, quiet = open_socket(robo, room, compression=compression), open_socket(rival, room)
    noisy.state()
    with suppress(ConnectionClosed):
        for message in messages:
            noisy.socket.send(message)
    quiet.move("ready")
    assert quiet.state(number=2)
    assert noisy.wait_until_closed() == code
    assert words in noisy.read("refused")[-1]["error"]
    assert logged(room) == [move("1 ready")]
    assert open_socket(robo, room).state(number=2, waiting=True)


def test_a_bot_taps_a_rivals_card(open_socket, robo):
    rival, played = new_bot("Rival"), "0 ready, 1 ready"
    room = table("boyo", robo, rival, deal=EIGHTS, played=played, **preset(GAMES["boyo"], "cambio"))
    bot, other = open_socket(robo, room), open_socket(rival, room)
    tap = {"do": "tap_rival", "spot": 3, "rival": 1, "rival_spot": 0}
    before, seen_by_other = bot.state(), other.state()
    assert tap in before["legal"]
    assert before["options"]["tap_rivals"]
    bot.move(**tap)
    after = other.state(number=before["number"] + 1)
    assert after["events"] == [
        {"round": 0, "move": tap | {"seat": 0}, "discarded": "8D", "changed": [[0, 3], [1, 0]]}
    ]
    assert after["view"]["spots"] == [[True, True, True, False], [True] * 4]
    assert after["legal"] == []  # Only the first tap counts.
    assert "Too late" in other.refusal_of(lambda: other.move("tap", seen_by_other, spot=1))


def test_the_longest_list_of_moves_reaches_a_bot(open_socket, robo):
    rivals = [new_bot(f"Rival{number}") for number in range(7)]
    ready = ",".join(f"{seat} ready" for seat in range(8))
    deal = stacked(*["2C 3C 4C 5C"] * 4, *["2D 3D 4D 5D"] * 4, then="9H KS")
    room = table(
        "boyo", robo, *rivals, deal=deal, played=f"{ready}, 0 draw", decks=4, tap_rivals=True
    )
    kinds = Counter(each["do"] for each in open_socket(robo, room).state()["legal"])
    assert kinds["tap_rival"] == kinds["blind_swap"] == 4 * 7 * 4


def test_a_move_that_was_not_stored_is_asked_for_again(open_socket, robo, monkeypatch):
    bot = open_socket(robo, table("boyo", robo, new_bot("Rival")))

    def full(*arguments):
        raise OperationalError

    with monkeypatch.context() as patch:
        patch.setattr(log, "store_together", full)
        assert "couldn’t be saved" in bot.refusal_of(lambda: bot.move("ready"))
    assert until(lambda: bot.read("state")[1:])[0]["waiting"]


def test_only_a_bot_in_the_room_gets_its_socket(open_socket, robo, mina):
    room = table("boyo", mina, robo)
    for token in ("", "wrong", tokens.issue(mina), new_bot("Outsider").secret):
        turned_away = open_socket(token, room)
        assert turned_away.wait_until_closed() == close_codes.NOT_ALLOWED
        assert [message["type"] for message in turned_away.messages] == ["refused"]


def test_a_socket_at_a_wrong_address_is_told_the_right_ones(open_socket, robo):
    lost = open_socket(robo, query="/")
    assert lost.wait_until_closed() == close_codes.NO_SUCH_SOCKET
    [refusal] = lost.messages
    assert "no slash at the end" in refusal["error"]


@pytest.mark.parametrize(
    ("cause", "news_arrives"),
    [("revoked", True), ("revoked", False), ("owner banned", False), ("switched off", True)],
)
def test_losing_the_right_closes_every_socket(
    cause, news_arrives, open_socket, robo, mina, moderator, monkeypatch
):
    room = table("boyo", mina, robo)
    sockets = open_socket(robo, room), open_socket(robo)
    sockets[0].state()
    if news_arrives:
        monkeypatch.setattr("games.live.hub.POLLS_PER_SESSION_CHECK", 10**6)
    else:
        monkeypatch.setattr(broadcast, "send_on_commit", lambda *args, **about: None)
    if cause == "revoked":
        tokens.revoke(robo)
    elif cause == "owner banned":
        moderation.sanction(moderator, robo.owner, "ban", "Spam.", None)
    else:
        SiteSwitches(pk=1, api=False).save()
    assert all(each.wait_until_closed() for each in sockets)
    assert open_socket(robo, room).wait_until_closed() == close_codes.NOT_ALLOWED


def test_a_bot_makes_a_match_unrated(robo, mina):
    room = lobby("boyo", mina, robo, timer=30, rated=True)
    assert starting.start(room, mina).unrated_because == "unregistered"
