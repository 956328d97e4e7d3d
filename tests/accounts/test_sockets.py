"""A table's socket agrees with the pages on who is signed in."""

from accounts.models import User
from config.runtime.server import close_codes
from tests.support.cast import lobby, session_of


def test_a_password_changed_by_another_process_closes_the_socket(open_tab, mina):
    tab = open_tab(mina, lobby("boyo", mina))
    User.objects.update(password="another")
    assert tab.wait_until_closed() == close_codes.TRY_AGAIN


def test_a_guests_table_reconnects_under_a_new_key(open_tab, mina, jo, settings):
    room, sessions = lobby("boyo", mina, jo), {user: session_of(user) for user in (jo, mina)}
    settings.SECRET_KEY = "another key"
    codes = [open_tab(user, room, session=key).close_code for user, key in sessions.items()]
    assert codes == [None, close_codes.NOT_ALLOWED]
