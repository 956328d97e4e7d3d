"""An expert searches unless an admin says otherwise."""

import pytest

from accounts.models import ModeratorAction
from games.catalog import GAMES
from games.models import BotProfile
from tests.support.upgrades import upgraded

PROFILES = "/admin/games/botprofile/"


def as_offered(client, path):
    form = client.get(path).context["adminform"].form
    return {field.name: field.value() for field in form if field.value() is not None}


@pytest.mark.parametrize("game", GAMES)
def test_a_new_expert_has_the_games_usual_budget(game, admin_client):
    form = as_offered(admin_client, f"{PROFILES}add/")
    admin_client.post(
        f"{PROFILES}add/", form | {"name": "Ace", "game_key": game, "level": "expert"}
    )
    assert BotProfile.objects.get(name="Ace").traits == GAMES[game].levels["expert"]


@pytest.mark.parametrize(("typed", "searches"), [({}, True), ({"playouts": 0}, False)])
def test_a_profile_that_is_made_an_expert(typed, searches, admin_client):
    profile = BotProfile.objects.get(game_key="boyo", name="Regular")
    path = f"{PROFILES}{profile.pk}/change/"
    admin_client.post(path, as_offered(admin_client, path) | {"level": "expert", **typed})
    profile.refresh_from_db()
    assert (profile.level, profile.traits.searches) == ("expert", searches)


@pytest.mark.slow
def test_an_upgrade_empties_the_budgets_that_nobody_chose(tmp_path):
    changes = """
        UPDATE games_botprofile SET name = 'Ace', level = 'expert' WHERE id = 2;
        UPDATE games_botprofile SET playouts = 0 WHERE id = 3;
        UPDATE games_botprofile SET name = 'Tamed', level = 'expert' WHERE id = 5;
        INSERT INTO django_admin_log
            (object_id, object_repr, action_flag, change_message, content_type_id, user_id,
             action_time)
        SELECT '5', 'Tamed', 2, '[{"changed": {"fields": ["Search budget"]}}]', id, 1, '2026-12-26'
        FROM django_content_type WHERE model = 'botprofile';
    """
    with upgraded("0.2.0", changes, tmp_path) as database:
        stored = "SELECT name, playouts FROM games_botprofile WHERE id <= 6 ORDER BY id"
        found = database.execute(stored)  # The upgrade adds the newer opponents after them.
        assert found.fetchall() == [
            ("Casual", None),
            ("Ace", None),
            ("Expert", 0),
            ("Casual", None),
            ("Tamed", 0),
            ("Expert", 4000),
        ]


def test_the_log_shows_an_emptied_budget_as_empty(admin_client):
    profile = BotProfile.objects.get(game_key="boyo", name="Expert")
    BotProfile.objects.update(playouts=50)
    path = f"{PROFILES}{profile.pk}/change/"
    admin_client.post(path, as_offered(admin_client, path) | {"playouts": ""})
    assert "Search budget: “”" in ModeratorAction.objects.get().wording
