"""A slow table on a running site, with and without people connected."""

from games.engine.pace import DAY
from games.live.hub import hub
from games.models import Room
from tests.support.cast import lobby, logged, moves, stacked, table
from tests.support.clocks import START
from tests.support.slow import now
from tests.support.visitors import Visitor
from tests.support.waiting import until

DEAL = stacked("2S 3S 4S 5S", "JH 3H 4H 5H", then="QC JC 6D 6H 6S")


def test_the_site_plays_it_with_nobody_there_and_holds_no_table(site, mina, otto, clock):
    Visitor(site)
    room = table("boyo", mina, otto, bots=1, timer=DAY)
    until(lambda: now(room).waiting_for == (0,))
    clock.advance(DAY)
    until(lambda: now(room).waiting_for == (1,))
    assert (now(room).timeouts, hub.rooms) == ((0,), {})


def test_with_everyone_there_it_plays_like_a_live_game(open_tab, mina, otto, clock):
    room = table("boyo", mina, otto, timer=DAY, deal=DEAL, rounds=2)
    first, second = open_tab(mina, room), open_tab(otto, room)
    first.wait_for("Your turn: DRAW")
    assert second.click("tap", spot=2).startswith("The table taps for you")
    assert [first.click(do) for do in ("draw", "discard")] == [None, None]
    until(lambda: logged(room)[-1:] == moves("1 tap 0"))
    assert first.click("call") is None
    assert [second.click(do) for do in ("draw", "discard", "end_turn")] == [None] * 3
    first.wait_for("Next round in")
    assert "act-continue" not in "".join(first.frames)
    clock.advance(10)
    second.wait_for("Round 2 is dealt")
    until(lambda: now(room).waiting_for == (1,))


def test_a_bot_takes_its_usual_moment_in_front_of_a_player(open_tab, mina, clock):
    room = table("boyo", mina, bots=1, timer=DAY, deal=DEAL)
    tab = open_tab(mina, room)
    tab.wait_for("Your turn: DRAW")
    assert tab.click("draw") is None
    assert tab.click("swap", spot=2) is None
    assert tab.click("end_turn") is None
    until(lambda: clock.skip() or now(room).waiting_for == (0,))
    assert START < now(room).entry.at < START + 30


def test_coming_to_the_table_changes_no_deadline_seat_or_host(open_tab, mina, otto, clock):
    room, waiting = table("boyo", mina, otto, timer=DAY), lobby("boyo", mina, otto, timer=DAY)
    open_tab(otto, waiting)
    until(lambda: now(room).waiting_for == (0,))
    clock.advance(3600)
    tab = open_tab(otto, room)
    clock.advance(3600)
    for each in (room, waiting):
        live = hub.rooms[each.pk]
        until(lambda live=live: live.away and not live.needs_poll(live.position))
    assert (now(room).deadline, now(room).stand_ins) == (START + DAY, set())
    assert {each.host for each in Room.objects.all()} == {mina}
    assert ">away<" not in "".join(tab.frames)


def test_a_turn_runs_out_in_front_of_someone_too(open_tab, mina, otto, clock):
    room = table("boyo", mina, otto, timer=DAY, deal=DEAL)
    tab = open_tab(otto, room)
    until(lambda: now(room).waiting_for == (0,))
    clock.advance(DAY)
    tab.wait_for("Your turn: DRAW")


def test_a_host_who_never_comes_back_from_a_pause_is_replaced(open_tab, mina, otto, clock):
    room = table("boyo", mina, otto, timer=DAY, played="pause")
    open_tab(otto, room)
    clock.advance(31 * DAY)
    until(lambda: Room.objects.get().host == otto)


def test_an_outside_bot_has_the_whole_turn_and_is_peeked_for(open_socket, robo, mina, clock):
    room = table("boyo", robo, mina, timer=DAY, deal=DEAL)
    bot = open_socket(robo, room)
    state = bot.state(waiting=True)
    events = [event for each in bot.read("state") for event in each["events"]]
    peeks = [(each["seen"], each["auto"]) for each in events if each.get("seen")]
    assert (peeks, state["seconds_left"]) == ([("2S", True), ("3S", True)], DAY)
    bot.move("call")
    until(lambda: clock.skip() or now(room).waiting_for == (1,))
    assert bot.state(number=now(room).number)["legal"] == []
