from playwright.sync_api import expect

from tests.browser.tours.second_factor import with_passkeys
from tests.support.cast import PASSWORD, lobby, session_of


def test_a_passkey_signs_in_by_itself_and_after_a_password(visit, mina, otto, jo):
    person, room = visit(), lobby("boyo", otto, jo)
    page, site = person.page, with_passkeys(person, mina)
    page.goto(f"{site}/accounts/2fa/passkeys/add/")
    person.press("Make the passkey")
    page.wait_for_url("**/codes/")
    page.goto(f"{site}/accounts/2fa/passkeys/add/")
    person.press("Make the passkey")
    person.sees("This device already has a passkey")

    page.context.add_cookies([{"name": "sessionid", "value": session_of(jo), "url": site}])
    page.goto(f"{site}/accounts/login/?next=/accounts/2fa/")
    person.press("Sign in with a passkey")
    person.sees("Last used on")
    assert room.seats.filter(user=mina).exists()

    page.context.clear_cookies()
    page.goto(f"{site}/accounts/2fa/")
    person("[name=login]").fill("Mina")
    person("[name=password]").fill(PASSWORD)
    person("[name=password]").press("Enter")
    page.wait_for_url("**/authenticate/")
    person.press("Use your passkey")
    expect(page).to_have_url(f"{site}/accounts/2fa/")
