import pytest


@pytest.fixture(autouse=True)
def public_site(settings):
    """Behind a proxy that doesn't pass the site's name on."""
    settings.SITE_URL = "https://cards.example.org"
    settings.SECURE_PROXY_SSL_HEADER = ("SERVER_NAME", "testserver")


@pytest.fixture
def later(settings):
    """Makes whatever a session has shown so far too old to count as just now."""
    return lambda: setattr(settings, "ACCOUNT_REAUTHENTICATION_TIMEOUT", 0)
