"""Reloads, lost connections and pauses."""

import pytest
from django.contrib.staticfiles.storage import staticfiles_storage
from playwright.sync_api import expect

from games.matches.services import log
from games.models import Match, Room
from games.rooms.services import changes, chat, membership
from tests.browser.person import hurry
from tests.support.cast import lobby, logged, moves, play, play_out, stacked, table
from tests.support.waiting import until

DEAL = stacked("8S 3C 4C 5C", "8D 3D 4D 5D", then="8H KS 2H")


@pytest.fixture
def room(site, mina, otto):
    return table("boyo", mina, otto, deal=DEAL, played="0 ready, 1 ready", timer=30)


def cuttable(page):
    """With `cut` set, sockets look open but carry nothing, as on a phone back from another app."""
    page.add_init_script("""{
        window.cut = false;
        window.WebSocket = class extends WebSocket {
            constructor(url) {
                super(url);
                this.addEventListener("message", (e) => cut && e.stopImmediatePropagation());
            }
            send(data) { if (!cut) super.send(data); }
        };
    }""")


def test_a_reload_in_the_middle_of_a_black_king(visit, room, mina, clock):
    you = visit(mina, room)
    play(room, "0 draw, 0 peek_own 1")
    expect(you.face("#peeks")).to_have_count(1)
    deadline = you("#timer").get_attribute("data-deadline")
    clock.advance(5)
    you.enter(room)
    expect(you.face("#drawn")).to_have_accessible_name("king of spades")
    expect(you("#powers .button:not([aria-disabled])")).to_have_text(
        ["Peek at a rival", "Blind swap"]
    )
    expect(you("#timer")).to_have_attribute("data-deadline", deadline)
    expect(you.face("#peeks")).to_have_count(0)


def test_offline_clicks_are_dropped_and_the_table_catches_up(visit, room, otto):
    you = visit(otto, room)
    you.page.context.set_offline(True)
    you.sees("Reconnecting")
    you.press("TAP")
    you.spot(1, 0).click()
    you.sees("wasn’t played", "#toast")
    play(room, "0 draw, 0 blind_swap 0 1 2")
    you.page.context.set_offline(False)
    expect(you.spot(1, 2)).to_have_accessible_name("Spot 3, face down, traded")
    expect(you("#connection")).to_be_empty()
    assert logged(room)[2:] == moves("0 draw, 0 blind_swap 0 1 2")


def test_nothing_is_sent_down_a_socket_that_is_closing(visit, room, mina):
    keep = """window.WebSocket = class extends WebSocket {
        constructor(url) { window.latest = super(url); }
    }"""
    you = visit(mina, room, prepare=lambda page: page.add_init_script(keep))
    said = you.page.evaluate("""() => {
        latest.close();
        dispatchEvent(new Event("online"));
        document.querySelector("#deck").click();
        return document.querySelector("#toast").textContent;
    }""")
    assert ("wasn’t played" in said, you.problems) == (True, [])
    you.sees("Reconnecting")
    you.wait_until_live()
    assert logged(room)[2:] == []


def test_a_silent_socket_is_noticed_shown_and_mended(visit, room, otto):
    you = visit(otto, room, prepare=lambda page: (page.clock.install(), cuttable(page)))
    you.page.evaluate("cut = true")
    play(room, "0 draw")
    you.page.clock.run_for(5000)
    assert you("#connection").inner_text() == "Connection lost. Reconnecting…"
    you.page.evaluate("cut = false")
    you.sees("Mina drew a card", "#ticker")
    expect(you("#connection")).to_be_empty()


def test_a_pause_survives_a_wait_and_a_reload(visit, room, mina, otto, clock):
    host, other = visit(mina, room), visit(otto, room)
    clock.advance(10)
    host.press("Menu")
    host.press("Pause")
    expect(other("#act-tap")).to_have_attribute("title", "Paused by the host")
    clock.advance(200)
    host.enter(room)
    expect(host("#timer")).to_have_text("20 s left")
    host.moves(host("#resume").click)
    assert log.load(room.match).deadline == clock.now() + 20


def test_one_press_takes_the_seat_back_from_a_stand_in(visit, mina, otto, clock):
    room = table("boyo", mina, otto, timer=15, played="1 ready")
    you = visit(mina, room)
    you.moves(lambda: clock.advance(30))
    clock.advance(15)
    you.press("I’m back")
    expect(you("#act-tap")).to_be_visible()
    assert logged(room)[-2:] == moves("0 stand_in, 0 back")


def test_the_host_gives_a_seat_back_to_someone_on_a_new_device(visit, mina, otto, jo):
    room = table("boyo", mina, otto, deal=DEAL, played="1 peek 0")
    membership.enter(room, jo, sit=False)
    host, returned = visit(mina, room), visit(jo, room)
    host.press("Menu")
    host.press("Let a bot play for Otto")
    host.press("Give this seat to Jo")
    host.press("Yes")
    expect(returned.face(".own")).to_have_accessible_name("8 of diamonds")


def test_reloading_the_results_before_and_after_a_rematch(visit, room, mina, otto):
    play_out(room)
    host, other = visit(mina, room), visit(otto, room)
    other.press("Ask for a rematch")
    host.sees("Ready for a rematch: Otto.")
    host.press("Rematch")
    hurry(lambda: not other(".result").count())
    other.enter(room)
    other.sees("Peek at two of your cards")


def test_signing_out_reaches_the_other_tab(visit, room, mina):
    you = visit(mina, room)
    second = you.page.context.new_page()
    second.goto("/accounts/logout/")
    second.get_by_role("button", name="Sign out").click()
    you.sees("Your nickname")


def test_a_setting_changed_while_the_last_is_still_being_saved_is_kept(visit, mina):
    room, held = lobby("boyo", mina), []
    host = visit(mina, room)
    host.page.route("**/settings/", lambda route: held.append(route), times=1)
    host("#match-summary").click()
    host.page.get_by_label("Rounds").select_option("5")
    host.page.get_by_label("Decks").select_option("2")
    response = until(lambda: host.can("#settings") and held)[0].fetch()
    chat.say(room, mina, "This comes after the first change.")
    host.sees("after the first change", "#said")
    held[0].fulfill(response=response)
    until(lambda: host.can("#settings") and Room.objects.get().options == {"rounds": 5, "decks": 2})
    expect(host.page.get_by_label("Decks")).to_have_value("2")


def test_a_damaged_match_sends_its_players_to_a_page_that_they_can_leave(visit, mina, otto):
    you = visit(mina, room := table("boyo", mina, otto))
    Match.objects.update(status=Match.Status.FINISHED)
    changes.redraw(room)
    you.sees("This match can’t go on")
    Match.objects.update(status=Match.Status.PLAYING, options=[])
    you.page.get_by_role("button", name="Leave").click()
    until(lambda: not room.members.filter(user=mina).exists())


def test_a_table_from_before_an_upgrade_reloads_once(visit, mina, otto, monkeypatch):
    you = visit(mina, table("boyo", mina, otto))
    monkeypatch.setattr(staticfiles_storage, "manifest_hash", "upgraded", raising=False)
    loads = []
    you.page.on("load", lambda page: loads.append(page.url))
    you("#chat-text").evaluate("field => field.value = 'Half a mess'")
    you.page.evaluate("dispatchEvent(new Event('offline'))")
    expect(you("#room")).to_have_attribute("data-static", "upgraded")
    you.wait_until_live()
    expect(you("#chat-text")).to_have_value("Half a mess")
    you.press("READY")
    you.sees("Waiting for READY")
    assert len(loads) == 1
