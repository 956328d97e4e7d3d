import pytest

from games.models import Room


@pytest.fixture
def press(moderator, client_of):
    def at_desk(subject, button, reason="Be nice.", **data):
        desk = f"/admin/{subject._meta.app_label}/{subject._meta.model_name}/{subject.pk}/change/"
        client = client_of(moderator)
        if isinstance(subject, Room) and button.startswith("bot:"):
            data.setdefault("stamp", client.get(desk).context["stamp"])
        return client.post(desk, {"do": button, "reason": reason, **data})

    return at_desk
