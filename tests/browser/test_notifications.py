from games.notifications.models import Preferences
from games.rooms.services import after_match
from tests.browser.fit import clashes
from tests.support.cast import play_out, table
from tests.support.notices import confirm_address


def test_the_bell_leads_to_a_rematch_and_the_pages_fit(visit, mina, otto, settings):
    settings.EMAIL_ENABLED = True
    mina.username = "Maximiliana_Augusta"
    confirm_address(mina)
    Preferences.objects.create(user=mina, quiet_from="22:00", quiet_until="08:00")
    play_out(room := table("boyo", otto, mina, rounds=1))
    after_match.ask_for_rematch(room, otto, wanted=True)
    you = visit(mina)
    you.page.goto("/notifications/preferences/")
    assert you(".masthead").bounding_box()["height"] < 60  # One row, with the name shortened.
    assert clashes(you, "main") == []
    you.page.get_by_role("link", name="Notifications 1").click()
    you.sees("Otto wants a rematch")
    assert clashes(you, "main") == []
    you(".inbox a").click()
    you.wait_until_live()
    you.page.goto("/")
    assert you("#inbox-count").is_hidden()
