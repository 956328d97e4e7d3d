from playwright.sync_api import expect

from tests.browser.person import DESKTOP
from tests.support.cast import table


def test_a_guest_takes_their_seat_to_another_device(visit, mina, jo):
    room = table("boyo", mina, jo)
    phone, laptop = visit(jo, room), visit(size=DESKTOP)
    phone.press("Menu")
    phone.press("Continue on another device")
    phone.press("Show the code")
    code = phone("#handoff-code").bounding_box()
    bar = phone("nav a[href='/learn/']:visible").bounding_box()
    assert code["y"] + code["height"] <= bar["y"]
    laptop.page.goto("/continue/")
    laptop.fill("The code that it shows", phone("#handoff-code").inner_text())
    laptop.press("Continue")
    laptop.press("Yes, that’s me")
    expect(phone("#check")).to_have_text(laptop("#check").inner_text())
    phone.press("Yes, sign it in")
    laptop.wait_until_live()
    expect(laptop("[data-own]").first).to_be_attached()
    phone.press("Your devices")
    phone("#devices button").click()
    phone.sees("That device is signed out.")
    expect(laptop("#room.is-live")).not_to_be_attached()
