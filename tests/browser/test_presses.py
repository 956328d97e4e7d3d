"""No press does harm, and the table never misleads."""

import pytest
from playwright.sync_api import expect

from accounts.models import SiteSwitches
from config.runtime.server import throttle
from games.live import admission
from games.models import BotProfile, Report, Room
from games.rooms.services import membership
from tests.browser.person import DESKTOP
from tests.support.cast import lobby, logged, move, play, play_out, stacked, table
from tests.support.waiting import until

HANDS = ("QC 8S AD 2C", "5D JC 4H 6S")
READY = "0 ready, 1 ready"


def boyo(mina, otto, played="", then="JH 9S 3D 4D 5S", **settings):
    deal = stacked(*HANDS, then=then)
    return table("boyo", mina, otto, deal=deal, played=f"{READY}, {played}", **settings)


def glows(person, selector):
    shadow = person(selector).evaluate("card => getComputedStyle(card).boxShadow")
    return "0px 0px 0px 2px" in shadow


def test_while_aiming_only_the_targets_glow_or_respond(visit, mina, otto):
    room = boyo(mina, otto, "0 draw")
    you = visit(mina, room)
    assert glows(you, "#spot-0-0 .card")
    you.press("Peek at a rival")
    assert not glows(you, "#spot-0-0 .card")
    for selector in ("#spot-0-0", "#act-main"):
        you(selector).click()
    you.page.keyboard.press("x")
    you.press("Cancel this move")
    assert glows(you, "#spot-0-0 .card")
    you.press("Peek at a rival")
    you.moves(you.spot(1, 2).click)
    assert logged(room)[3:] == [move("0 peek_rival 1 2")]


def test_no_move_is_made_behind_a_sheet_which_shows_the_turn(visit, mina, otto):
    room = boyo(mina, otto, "0 draw, 0 discard, 0 end_turn, 1 draw, 1 discard", timer=30)
    you = visit(mina, room, DESKTOP)
    you.page.keyboard.press("?")
    expect(you("#guide .sheet-turn")).to_be_hidden()
    you.moves(lambda: play(room, "1 end_turn, 0 draw"))
    you.sees("Your turn 30 s", "#guide")
    you.spot(0, 0).focus()
    for key in ("1", "x", "Enter"):
        you.page.keyboard.press(key)
    you.spot(0, 0).click(position={"x": 3, "y": 120}, force=True)
    you.page.keyboard.press("Escape")
    you.moves(lambda: you.page.keyboard.press("2"))
    assert logged(room)[9:] == [move("0 swap 1")]


def test_an_untimed_table_shows_no_timer_after_the_last_taps(visit, mina, otto):
    room = boyo(mina, otto, "0 call, 1 draw, 1 discard, 1 end_turn")
    you = visit(mina, room)
    expect(you("#timer")).to_be_visible()
    play(room, "reveal, 0 continue, 1 continue")
    you.sees("Round 2 of 3")
    expect(you("#timer")).to_be_hidden()


def test_marks_stay_until_a_turn_in_which_to_read_them(visit, mina, otto):
    room = boyo(mina, otto, "0 draw, 1 tap 1, 0 discard, 0 end_turn, 1 draw, 1 discard, 1 end_turn")
    you = visit(mina, room, DESKTOP)
    expect(you("#spot-1-1.tapped")).to_be_attached()
    you.sees("Otto tapped their spot 2", "#lines")
    play(room, "0 draw, 0 discard, 0 end_turn")
    expect(you("#spot-1-1.tapped")).to_have_count(0)


def test_a_peek_that_was_not_delivered_is_shown_once_on_return(visit, clock, mina, otto):
    room = boyo(mina, otto, "0 draw")
    you = visit(mina, room)
    you.page.context.set_offline(True)
    you.sees("Reconnecting")
    play(room, "0 peek_rival 1 2")
    clock.advance(5)
    you.page.context.set_offline(False)
    expect(you.face("#peeks")).to_have_accessible_name("4 of hearts")
    you.enter(room)
    expect(you.face("#peeks")).to_have_count(0)


def test_the_question_goes_with_its_turn(visit, clock, mina, otto):
    you = visit(mina, boyo(mina, otto, timer=15))
    you.press("BOYO")
    you.sees("Call BOYO?")
    clock.advance(16)
    expect(you("#confirm")).to_be_hidden()


@pytest.mark.parametrize(
    ("key", "code", "played", "made"),
    [("в", "KeyD", "", "0 draw"), ("é", "Digit2", "0 draw", "0 swap 1")],
)
def test_shortcuts_fall_back_to_the_physical_key(key, code, played, made, visit, mina, otto):
    room = boyo(mina, otto, played)
    you = visit(mina, room)
    you.moves(lambda: you("body").dispatch_event("keydown", {"key": key, "code": code}))
    assert logged(room)[-1] == move(made)


def test_a_double_click_sends_one_request(visit, mina, otto):
    room = lobby("boyo", mina, otto)
    you, posts = visit(mina, room, DESKTOP), []
    you.page.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    you("#add-bot").dblclick(delay=100)
    you.press("About Otto")
    you.page.get_by_role("button", name="Report").dblclick()
    you.sees("Thank you")
    assert (len(posts), room.seats.count(), Report.objects.count()) == (2, 3, 1)


def test_a_form_is_sent_once_however_often_it_is_pressed(visit, mina):
    you, posts = visit(), []
    you.page.goto(lobby("boyo", mina).get_absolute_url())
    you.fill("Your nickname", "Jo")
    you.page.route("**/r/*/", lambda route: posts.append(route) or route.fulfill(status=204))
    for _ in range(2):
        you.page.get_by_role("button", name="Take a seat").click(no_wait_after=True)
    you.page.evaluate("fetch('/healthz')")
    assert len(posts) == 1


def test_leave_goes_home_even_when_the_socket_closes_first(visit, mina, otto):
    room = lobby("boyo", mina, otto)
    you, held = visit(otto, room), []
    you.page.route("**/leave/", lambda route: held.append(route))
    you.press("Leave")
    membership.leave(room, otto)
    expect(you("#room.is-offline")).to_be_attached()
    held[0].continue_()
    you.sees("Deal your friends in")


def test_staff_are_asked_before_closing_a_room(visit, moderator, mina):
    room, desk = lobby("boyo", mina), visit(moderator, size=DESKTOP)
    desk.page.goto(f"/admin/games/room/{room.pk}/change/")
    desk.fill("Reason", "Spam.")
    for answer in ("Not now", "Yes"):
        assert not Room.objects.get().is_closed
        desk.press("Close the room")
        desk.press(answer)
    desk.sees("The room is closed.")


def test_the_banner_shows_at_a_table_until_it_is_put_away(visit, mina, otto):
    room = boyo(mina, otto)
    you = visit(mina, room)
    SiteSwitches(pk=1, banner="Back at nine").save()
    you.sees("Back at nine")
    you.press("OK")
    you.enter(room)
    expect(you("#banner")).to_be_hidden()


def test_only_the_chosen_games_bots_are_listed_and_the_chosen_one_is_described(visit, mina):
    BotProfile.objects.create(name="Shark", game_key="boink")  # It plays as Regular does.
    you, strongest = visit(mina), ["Casual", "Magpie", "Muddle", "Regular"]
    you.page.goto("/play/")
    expect(you("[name=profile] option")).to_have_text(["Pip", "Doze", "Dash", *strongest, "Expert"])
    you("[name=profile]").select_option("Regular")
    you.sees("Rated 1500. Forgets nothing")
    you("[value=boink]").check()
    expect(you("[name=profile] option")).to_have_text(
        ["Pip", "Doze", *strongest, "Shark", "Expert"]
    )
    you.sees("Rated 1500. Counts cards")


def test_a_browser_that_missed_the_deal_does_not_vouch_for_it(visit, mina, otto):
    room = boyo(mina, otto, rounds=1)
    play_out(room)
    you = visit(mina, room, timezone_id="America/Los_Angeles")
    you.page.goto(room.match.get_absolute_url())
    you("#proof").get_by_text("Shuffle proof", exact=True).click()
    you.sees("can’t vouch for the deal")
    you.sees("PST")


def test_the_first_page_a_browser_opens_is_in_its_zone(visit, mina, otto):
    room = boyo(mina, otto, rounds=1)
    play_out(room)
    you = visit(mina, timezone_id="Asia/Tokyo")
    you.page.goto(room.match.get_absolute_url())
    you.sees("JST")


def test_each_refusal_of_a_socket_is_put_into_words(visit, mina, monkeypatch):
    room = lobby("boyo", mina)
    monkeypatch.setattr(admission, "MAX_SOCKETS_PER_USER", 1)
    first, second = visit(mina, room), visit(mina)
    second.page.goto(room.get_absolute_url())
    second.sees("too many tables open")
    for name in ("BURST", "PATIENCE"):
        monkeypatch.setattr(throttle, name, 0)
    first.sees("too many messages")


def test_a_proxy_that_passes_no_sockets_is_named(visit, mina):
    misrouted = """window.WebSocket = class extends WebSocket {
        constructor(url) { super(String(url).replace("/ws/", "/nowhere/")); } }"""
    you = visit(mina, prepare=lambda page: page.add_init_script(misrouted))
    you.page.goto(lobby("boyo", mina).get_absolute_url())
    you.sees("may be blocking WebSockets")


def test_a_refused_wake_lock_is_asked_for_again_on_a_press(visit, mina, otto):
    refusing = "window.asked = 0; WakeLock.prototype.request = () => Promise.reject(++asked)"
    you = visit(mina, boyo(mina, otto), prepare=lambda page: page.add_init_script(refusing))
    before = until(lambda: you.page.evaluate("asked"))
    you("#progress").click()
    assert you.page.evaluate("asked") > before


def test_a_refusal_shows_though_its_button_has_gone(visit, clock, mina, otto):
    room = boyo(mina, otto, rounds=1, rated=True, timer=30)
    play_out(room)
    clock.advance(60)
    you, held = visit(mina, room), []
    you.page.route("**/rematch/", lambda route: held.append((route, route.fetch())))
    you.press("Rematch")
    you.sees("Start match")
    route, answer = until(lambda: you.page.evaluate("0") or held)[0]
    route.fulfill(response=answer)
    you.sees("is away, and a rated match needs everyone here", "#toast")


def test_the_side_panel_of_a_wide_screen_never_blocks_the_keys(visit, mina, otto):
    you = visit(mina, boyo(mina, otto), DESKTOP)
    you.page.keyboard.press("h")
    you.moves(lambda: you.page.keyboard.press("d"))
    you.sees("You drew")


def test_cards_rest_while_a_boink_match_is_paused(visit, mina, otto, jo):
    room = table("boink", mina, otto, jo, deal=stacked("5S 9D", "KS 2H", "3S 9H"))
    you = visit(mina, room)
    you("#card-5S").click(position={"x": 10, "y": 10})
    you.moves(lambda: play(room, "pause"))
    you("#card-9D").dblclick(position={"x": 10, "y": 10})
    expect(you(".fan :is(.can-play, .is-chosen)")).to_have_count(0)


def test_a_replay_lays_each_card_before_its_player(visit, mina, otto, jo):
    deal = stacked("5S 9D", "KS 2H", "3S 9H")
    room = table("boink", mina, otto, jo, deal=deal, played="0 play 5S, 1 play KS")
    play_out(room)
    you = visit(mina)
    for seat, place in ((1, "#middle"), (2, "#seat-0")):
        you.page.goto(f"/matches/{room.match.slug}/replay/?move=2&seat={seat}")
        expect(you.face(place)).to_have_accessible_name("5 of spades")


def test_a_refused_form_opens_at_its_fault(visit):
    you = visit()
    you.page.goto("/play/?game=boyo&bots=3&profile=Casual")
    you.fill("Your nickname", "Jo")
    you("summary").first.click()
    you.page.get_by_label("Number of bots").select_option("9")
    you.press("Deal the cards")
    expect(you(".errorlist")).to_be_in_viewport(ratio=1)
    expect(you.page.get_by_label("Number of bots")).to_be_focused()
