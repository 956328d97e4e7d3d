import pytest

from games.oidc import links
from tests.support.oidc import scripted_provider


@pytest.fixture
def provider(db):
    with scripted_provider() as running:
        yield running


@pytest.fixture
def pia(provider, django_user_model):
    """A member with no password, whom the provider knows."""
    links.link(user := django_user_model.objects.create_user("Pia"), provider.person["sub"])
    return user
