"""The table before a match."""

import pytest
from playwright.sync_api import expect

from accounts.guests import create_guest
from games.catalog import GAMES
from games.models import Match, Room
from games.rooms.services import membership, seats
from tests.browser.fit import clashes
from tests.browser.person import DESKTOP, PHONE, settle
from tests.support.bots import online_bot
from tests.support.cast import lobby
from tests.support.waiting import until

# What lies outside the screen, or behind the bar that holds Start.
OUT_OF_SIGHT = """() => {
    const bar = document.getElementById("start");
    const wanted = `#seats .person, #room-code, #match-summary, #invite-friends, #show-qr,
        #start > :not(:empty)`;
    return [...document.querySelectorAll(wanted)].filter((each) => {
        const { left, right, top, bottom, height } = each.getBoundingClientRect();
        const floor = bar.contains(each) ? innerHeight : bar.getBoundingClientRect().top;
        return !height || left < 0 || right > innerWidth || top < 0 || bottom > floor;
    }).map((each) => each.id || each.textContent);
}"""


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize(("key", "rules"), [("boyo", {"values": "high"}), ("boink", {})])
def test_the_first_screen_has_everyone_the_invitation_the_rules_and_start(
    key, rules, language, visit, mina
):
    most = GAMES[key].max_seats
    host, *others = (create_guest(f"Wilhelmina_Mowbray_{n}") for n in range(most - 1))
    room = lobby(key, host, *others, bots=1, timer=30, **rules)
    membership.enter(room, mina, sit=False)  # She is registered, so each guest is tagged.
    seats.choose_starter(room, host, room.seats.get(user=host).pk)
    Room.objects.update(is_rated=True)  # The bar then says why it won't be.
    for user in (host, others[0], mina):
        you = visit(user, room, locale=language, reduced_motion="reduce")
        expect(you("#seats .person")).to_have_count(most)
        expect(you("#start-match")).to_have_count(int(user == host))
        for size in (PHONE, DESKTOP):
            you.page.set_viewport_size(size)
            settle(you)
            assert you.page.evaluate(OUT_OF_SIGHT) == [], (user, size)


def test_one_press_makes_the_qr_code_large(visit, mina):
    you = visit(mina, lobby("boyo", mina))
    you.press("Enlarge the QR code")
    code = you.page.get_by_alt_text("QR code of the invitation link")
    expect(code).to_be_in_viewport(ratio=1)
    assert code.bounding_box()["width"] >= 280


def test_the_settings_stay_open_through_a_change_of_game_and_others_see_it(visit, mina, jo):
    room = lobby("boink", mina, jo, timer=30)
    host, guest = visit(mina, room), visit(jo, room)
    host("#match-summary").click()
    host.page.get_by_role("radio", name="BOYO").check()
    host.press("Cambio")
    guest.sees("BOYO · Cambio", "#match-summary")
    guest.sees("30 seconds a turn", "#match-summary")
    guest.sees("The caller’s cards are locked.", "#differences")


def test_guests_are_tagged_only_while_someone_is_registered(visit, mina, jo):
    room = lobby("boyo", jo, bots=1)
    membership.enter(room, create_guest("Sam"), sit=False)
    you = visit(jo, room)
    tags = you(".lobby-plate").get_by_text("guest", exact=True)
    expect(tags).to_have_count(0)
    membership.enter(room, mina, sit=True)
    expect(tags).to_have_count(2)


def test_the_button_for_outside_bots_comes_when_one_is_online(visit, mina, otto):
    you = visit(mina, prepare=lambda page: page.clock.install())
    with you.page.expect_response("**/bots/offer/") as asked:
        you.enter(lobby("boyo", mina))
    assert "button" not in asked.value.text()
    expect(you("#outside-bots-offer.htmx-request")).to_have_count(0)
    online_bot("Robo", otto, [])
    you.page.clock.fast_forward(15_000)
    you.press("Outside bots")
    you.sees("Robo", "#person")


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_full_table_of_long_names_fits(game, visit):
    host, watcher, *others = (
        create_guest(f"Wilhelmina_Mowbray_{n}") for n in range(game.max_seats)
    )
    room = lobby(game.key, host, *others, bots=1, timer=30)
    membership.enter(room, watcher, sit=False)
    seats.choose_starter(room, host, room.seats.get(user=others[0]).pk)
    you = visit(host, room, reduced_motion="reduce")
    assert clashes(you, "header, main") == []
    for sheet in ("avatar", "invitation", "match-settings"):
        you(f"[popovertarget={sheet}]").first.click()
        assert clashes(you, f"#{sheet}") == []
        you.page.keyboard.press("Escape")
    seats.sit(room, watcher)
    membership.leave(room, host)
    assert clashes(visit(others[-1], room, reduced_motion="reduce")) == []


def test_empty_chairs_avatars_and_the_starter_reach_everyone(visit, mina, jo):
    room = lobby("boink", mina)
    membership.enter(room, jo, sit=False)
    host, guest = visit(mina, room), visit(jo, room)
    guest.press("Sit here")
    expect(guest("#seats .you")).to_be_visible()
    guest.press("Change your avatar")
    guest.press("Penguin")
    expect(host("#seats .face-penguin")).to_be_visible()
    expect(guest("#faces [aria-pressed=true]")).to_have_attribute("value", "penguin")

    host.page.get_by_label("Kind of bot").select_option("Expert")
    host("#seats .is-free button").nth(3).click()
    expect(guest("#seats .face-expert")).to_be_visible()
    host("#match-summary").click()
    host.page.get_by_label("Who starts").select_option("Jo")
    guest.sees("starts", "#seats .you")
    host.page.get_by_role("switch", name="Lock the room").click()
    until(lambda: Room.objects.get().is_locked)
    host.press("Close")
    host.press("Start match")
    assert until(Match.objects.first).first == 1


def test_arrivals_and_changed_settings_are_spoken(visit, mina, jo):
    host = visit(mina, room := lobby("boyo", mina))
    membership.enter(room, jo, sit=True)
    host.hears("At the table: Mina and Jo")
    host.hears("The match can start.")
    guest = visit(jo, room)
    host("#match-summary").click()
    host.page.get_by_label("Rounds").select_option("5")
    expect(guest("#announcer p")).to_have_text(["Rounds: 5"])
