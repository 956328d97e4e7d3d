import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect


@pytest.mark.parametrize("path", ["/ws/r/ABC234/", "/api/v1/invitations"])
def test_a_socket_through_an_undeclared_proxy_is_refused(path, site, settings, caplog):
    def knock():
        address, headers = site.replace("http", "ws") + path, {"X-Forwarded-For": "192.0.2.1"}
        with connect(address, origin=site, additional_headers=headers, proxy=None) as socket:
            return socket.response.status_code

    with pytest.raises(InvalidStatus, match="403"):
        knock()
    assert "set TRUSTED_PROXIES" in caplog.text
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = 1
    assert knock() == 101
