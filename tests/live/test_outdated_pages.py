"""A table's page that was loaded before an upgrade."""

import pytest
from websockets.exceptions import ConnectionClosed

from config.runtime.server.close_codes import NOT_ALLOWED
from config.runtime.static_files import static_version
from tests.support.cast import lobby, session_of
from tests.support.sockets import room_socket


def test_only_a_page_with_other_static_files_is_made_to_reload(site, mina):
    path, session = lobby("boyo", mina).get_absolute_url(), session_of(mina)
    with room_socket(site, f"{path}?static={static_version()}", session) as current:
        assert 'id="screen"' in current.recv(10)
    with (
        room_socket(site, f"{path}?static=older", session) as outdated,
        pytest.raises(ConnectionClosed) as closed,
    ):
        outdated.recv(10)
    assert closed.value.rcvd.code == NOT_ALLOWED  # On which the page's script reloads.
