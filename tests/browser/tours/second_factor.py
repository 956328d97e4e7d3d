"""The tour of two-step sign-in."""

from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from accounts import sessions
from tests.browser.tours.common import browse
from tests.support.cast import PASSWORD, session_of
from tests.support.factors import app_code

AUTHENTICATOR = {
    "protocol": "ctap2",
    "transport": "internal",
    "hasResidentKey": True,
    "hasUserVerification": True,
    "isUserVerified": True,
}


def with_passkeys(person, user):
    """Moves them to localhost, as passkeys need a host name, and returns its address."""
    page = person.page
    page.goto("/conduct/")
    site = page.url.removesuffix("/conduct/").replace("127.0.0.1", "localhost")
    page.context.add_cookies([{"name": "sessionid", "value": session_of(user), "url": site}])
    devtools = page.context.new_cdp_session(page)
    devtools.send("WebAuthn.enable")
    devtools.send("WebAuthn.addVirtualAuthenticator", {"options": AUTHENTICATOR})
    return site


def _as_if_handed_off():
    for row in Session.objects.all():
        session = sessions.SessionStore(row.session_key)
        session[sessions.BY_OTHER_DEVICE] = True
        session.save()


def second_factor(visit, size, mina, otto, jo):
    member = visit(size=size)
    site = with_passkeys(member, mina)
    _as_if_handed_off()
    pages = f"{site}/accounts/2fa/"
    yield from browse(member, {"two-step-off": "", "password-again": "app/add/"}, pages)
    member("[name=password]").fill(PASSWORD)
    member("[name=password]").press("Enter")
    member("#app-key").wait_for()
    yield "add-app", member
    member("[name=code]").fill(app_code(member("#app-key").inner_text()))
    member("[name=code]").press("Enter")
    member(".recovery-codes").wait_for()
    yield "recovery-codes", member
    yield from browse(member, {"add-passkey": "passkeys/add/"}, pages)
    member("[data-passkey]").click()
    expect(member.page).to_have_url(pages)
    yield "two-step-on", member
    member.page.goto(site + member("[href*=passkeys][href*=remove]").get_attribute("href"))
    yield "remove-passkey", member
    yield from browse(member, {"new-codes": "codes/new/", "confirm": "reauthenticate/"}, pages)

    member.page.context.clear_cookies(name="sessionid")
    yield from browse(member, {"sign-in-by-passkey": "/accounts/login/"}, site)
    member("[name=login]").fill("Mina")
    member("[name=password]").fill(PASSWORD)
    member("[name=password]").press("Enter")
    member("[name=code]").wait_for()
    yield "second-step", member
    yield from browse(visit(otto, size=size), {"no-password": "/accounts/password/none/"})
