import pytest


@pytest.fixture
def press(moderator, client_of):
    def at_desk(subject, button, reason="Be nice.", **data):
        desk = f"/admin/{subject._meta.app_label}/{subject._meta.model_name}/{subject.pk}/change/"
        return client_of(moderator).post(desk, {"do": button, "reason": reason, **data})

    return at_desk
