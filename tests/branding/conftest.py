import pytest

from tests.support.branding import PAGE, upload


@pytest.fixture
def save(admin_client, django_capture_on_commit_callbacks):
    def post(**fields):
        with django_capture_on_commit_callbacks(execute=True):
            return admin_client.post(PAGE, fields)

    return post


@pytest.fixture
def branded(save):
    assert save(logo=upload(), accent="navy", welcome="Hello <b>all</b>").status_code == 302
