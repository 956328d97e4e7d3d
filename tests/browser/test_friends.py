"""Asking, inviting and answering, in pages that are left open."""

from playwright.sync_api import expect

from games.friends.services import candidates, whereabouts
from tests.browser.fit import clashes
from tests.browser.person import PHONE
from tests.browser.tours.friends import friends
from tests.support.cast import lobby
from tests.support.friends import befriend
from tests.support.groups import club_of, guests


def test_a_host_invites_two_friends_and_sees_each_answer(visit, mina, otto, jo):
    befriend(mina, otto, jo)
    host, comer, stayer = visit(mina), visit(otto), visit(jo)
    host.enter(room := lobby("boyo", mina))
    host.press("Invite people")
    for friend in (otto, jo):
        host(f"#invite-{friend.pk}").click()
        expect(host(f"#invite-{friend.pk}")).to_have_text("Invited")
        expect(host(f"#invite-{friend.pk}")).to_be_focused()
    expect(host("#answers .is-none")).to_have_count(2)

    comer.page.goto("/")
    comer.press("Join")
    comer.wait_until_live()
    expect(host("#answers .is-coming")).to_contain_text("Otto")
    host.sees("Jo", "#people")  # The new seat has been drawn under the open sheet.
    stayer.page.goto(room.get_absolute_url())
    stayer.press("Decline")
    stayer.sees("You have declined")
    expect(host("#answers .is-declined")).to_contain_text("Jo")


def test_a_clubmate_is_found_by_name(visit, mina, monkeypatch):
    monkeypatch.setattr(candidates, "SHOWN", 2)
    club_of(mina, *guests(4))
    (host := visit(mina)).enter(lobby("boyo", mina))
    host.press("Invite people")
    host.fill("Find by name", "dev")
    expect(host("#candidates bdi")).to_have_text(["Dev"])
    host("#candidates button").click()
    expect(host("#answers")).to_contain_text("Dev")


def test_two_at_a_table_become_friends_and_part(visit, mina, jo):
    guest, you = visit(jo), visit(mina)
    guest.enter(lobby("boyo", mina, jo))
    guest.press("About Mina")
    guest.press("Ask to be friends")
    guest.sees("You have asked Mina", "#toast")
    you.page.goto("/friends/")
    you.press("Accept")
    you.sees("You and Jo are friends now.")
    you("#offline").check()
    you.sees("now see you as offline", "#toast")
    assert whereabouts.appears_offline(mina)
    you.press("Remove Jo")
    you("#confirm-yes").click()
    you.sees("People you play appear here")


def test_the_pages_fit_the_smallest_screens(visit, mina, otto, jo):
    for name, you in friends(visit, PHONE, mina, otto, jo):
        if not name.startswith("lobby"):  # The tour does those.
            assert clashes(you, "main") == [], name
