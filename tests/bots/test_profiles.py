"""Opponents as profiles: installing, ordering, seating and rating them."""

from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.forms import model_to_dict

from games.bots import installing, profiles, trials, workers
from games.catalog import GAMES
from games.models import BotProfile, InstalledOpponent, Trial
from games.rooms.services import seats, snapshot, starting
from tests.bots.rounds import BOINK, BOYO
from tests.support.cast import lobby, play_out
from tests.support.tasks import thinking_here
from tests.support.upgrades import upgraded

PROFILES = "/admin/games/botprofile/"


def names(game):
    return [each.name for each in profiles.offered(game)]


def profile(name, game="boink"):
    return BotProfile.objects.get(name=name, game_key=game)


def save(admin_client, found, path, **changes):
    data = model_to_dict(found) | changes
    filled = {key: value for key, value in data.items() if value is not False and value is not None}
    return admin_client.post(f"{PROFILES}{path}/", filled)


def edit(admin_client, found, **changes):
    return save(admin_client, found, f"{found.pk}/change", **changes)


@pytest.fixture
def finish_trials(run_tasks, monkeypatch):
    monkeypatch.setattr(trials, "TRIAL_DEALS", 12)
    monkeypatch.setattr(workers, "SCOUTING_DEALS", 3)

    def finish():
        with thinking_here():
            run_tasks()

    return finish


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_site_offers_the_shipped_opponents_weakest_first(game, db):
    found = [(each.name, each.rating) for each in profiles.offered(game)]
    assert found == list(game.roster.ratings.items())
    assert [profiles.find(game, level=each).name.lower() for each in game.levels] == [*game.levels]


def test_the_api_lists_them_weakest_first_and_the_unrated_last(robo, client):
    BotProfile.objects.create(name="Aardvark", game_key="boyo", memory=0.1)
    answer = client.get("/api/v1/games", headers={"Authorization": f"Bearer {robo.secret}"})
    assert {each["key"]: each["bots"] for each in answer.json()["games"]} == {
        "boyo": [*BOYO.roster.ratings, "Aardvark"],
        "boink": [*BOINK.roster.ratings],
    }


def test_starting_again_undoes_nothing_that_an_admin_did(db):
    profile("Pip").delete()
    BotProfile.objects.filter(name="Doze").update(name="Flash", memory=0.2)
    before = list(BotProfile.objects.values())
    installing.install_opponents()
    assert list(BotProfile.objects.values()) == before


def test_a_site_that_offers_no_bots_is_offered_no_new_ones(db):
    profile("Pip").delete()
    InstalledOpponent.objects.filter(name="Pip", game_key="boink").delete()
    BotProfile.objects.update(is_offered=False)
    installing.install_opponents()
    assert not profile("Pip").is_offered


@pytest.mark.slow
def test_an_upgrade_keeps_every_stored_profile_and_its_name(tmp_path):
    changes = """
        UPDATE games_botprofile SET memory = 0.3, think_seconds = 2, is_offered = 0 WHERE id = 1;
        UPDATE games_botprofile SET name = 'Magpie' WHERE id = 2;
        INSERT INTO games_botprofile VALUES (7, 'pip', 'boyo', 'expert', 1, 0.1, 0.9, 1, 1, 50, 1);
        INSERT INTO games_botprofile VALUES (8, 'Pip II', 'boyo', 'casual', 1, 0, 0, 1, 1, 5, 1);
        INSERT INTO games_trial VALUES (1, 2, '[0.25, 0.5]', '2026-12-26', '{"level": "expert",
            "memory": 1, "mistakes": 0.1, "boldness": 0.9, "playouts": 50}', 7, 0);
    """
    with upgraded("0.2.0", changes, tmp_path) as database:
        found = database.execute(
            "SELECT name, level, memory, boldness, think_seconds, is_offered, habit, face "
            "FROM games_botprofile WHERE game_key = 'boyo' ORDER BY id"
        ).fetchall()
        tried = database.execute("SELECT profile_id, against, rounds, results FROM games_trial")
        assert tried.fetchall() == [(7, "Regular", 1, "[0.25, 0.5]")]
    assert found[:5] == [
        ("Casual", "casual", 0.3, 0.65, 2, 0, "", ""),
        ("Magpie", "regular", 1, 0.5, 1.5, 1, "", ""),
        ("Expert", "expert", 1, 0.5, 1.5, 1, "", ""),
        ("pip", "expert", 1, 0.9, 1, 1, "", ""),
        ("Pip II", "casual", 1, 0, 1, 1, "", ""),
    ]
    assert {row[0] for row in found[5:]} == {"Pip III", "Doze", "Dash", "Muddle", "Magpie II"}


def test_a_trial_from_before_matches_were_tried_opens_and_is_run_again(admin_client):
    mine = BotProfile.objects.create(name="Shark", game_key="boyo", memory=0.9)
    old = {"level": "regular", "memory": 0.9, "mistakes": 0, "boldness": 0.5, "playouts": 0}
    Trial.objects.create(profile=mine, steps=2, results=[0.25, 0.5], traits=old)
    page = admin_client.get(f"{PROFILES}{mine.pk}/trial/").text
    assert ("37.5%" in page, "three Regular" in page, "out of date" in page) == (True, True, True)
    assert profile("Shark", "boyo").rating is None
    trials.rate_the_unrated()
    assert list(Trial.objects.values_list("profile", "rounds", "results")) == [(mine.pk, 3, [])]


def test_a_new_profile_is_rated_by_a_trial_and_takes_its_place(admin_client, finish_trials):
    save(admin_client, profile("Pip"), "add", name="Tot", mistakes=0.5)
    assert (profile("Tot").rating, names(BOINK)[-1]) == (None, "Tot")
    assert "Not yet rated" in admin_client.get(PROFILES).text
    finish_trials()
    assert profile("Tot").rating < profile("Casual").rating
    assert names(BOINK).index("Tot") < names(BOINK).index("Casual")
    page = admin_client.get(f"{PROFILES}{profile('Tot').pk}/trial/").text
    assert f"rating is <strong>{profile('Tot').rating}<" in page


def test_only_a_change_to_how_it_plays_needs_a_new_trial(admin_client, finish_trials):
    edit(admin_client, profile("Regular"), own_line="Steady.", think_seconds=3, habit_rate=0.2)
    assert (profile("Regular").rating, Trial.objects.count()) == (1500, 0)
    edit(admin_client, profile("Regular"), mistakes=1)
    assert profile("Regular").rating is None
    finish_trials()
    rating = profile("Regular").rating
    assert rating < 1300
    edit(admin_client, profile("Regular"), name="Erratic", _try="on")
    assert profile("Erratic").rating == rating
    edit(admin_client, profile("Erratic"), mistakes=0)
    assert profile("Erratic").rating == 1500


def test_a_trial_is_against_a_rival_of_about_its_strength():
    assert workers.nearest_rival("boink", BOINK.roster.named("Pip").traits, 1) == "Pip"
    assert workers.nearest_rival("boink", BOINK.levels["expert"], 1) in ("Muddle", "Regular")


def test_a_habit_of_another_game_is_refused(admin_client):
    assert "another game" in edit(admin_client, profile("Pip"), habit="calls_early").text
    assert "another game" in save(admin_client, profile("Pip"), "add", game_key="boyo").text


def test_a_line_describes_the_habit_unless_an_admin_wrote_one():
    hoarder = BotProfile(game_key="boink", habit="hoards_tokens")
    assert hoarder.line.startswith("Hoards its tokens")
    hoarder.habit_rate = 0
    assert hoarder.line.startswith("Counts cards")
    hoarder.own_line = "Tight-fisted."
    assert hoarder.line == "Tight-fisted."


def test_play_vs_bots_describes_the_chosen_opponent_in_an_admins_words_as_text(client, db):
    BotProfile.objects.filter(name="Regular", game_key="boink").update(own_line='<b>"Tough"')
    page = client.get("/play/?game=boink&profile=Regular").text
    assert '_helptext">Rated 1500. &lt;b&gt;&quot;Tough&quot;<' in page
    assert '<b>"' not in page


def test_an_opponent_sits_under_its_own_name_and_keeps_its_face(mina, client_of):
    room = starting.start_practice(mina, BOINK, 3, "Pip")
    _you, *bots = snapshot.read(room.pk)[0].players
    assert [(bot.name, bot.face) for bot in bots] == [
        (name, "face-pip") for name in ("Pip", "Pip 2", "Pip 3")
    ]
    play_out(room)
    profile("Pip").delete()
    page = client_of(mina).get(room.match.get_absolute_url()).text
    assert ("face-pip" in page, "casual bot" in page) == (True, False)


def test_a_seat_is_renamed_if_the_other_game_lacks_its_opponent(mina):
    room = lobby("boink", mina)
    for name in ("Pip", "Doze"):
        seats.add_bot(room, mina, name)
    profile("Pip", "boyo").delete()
    seats.choose_game(room, mina, BOYO)
    found = room.seats.filter(user=None).values_list("bot_name", "bot_profile__name")
    assert list(found) == [("Pixel", "Casual"), ("Doze", "Doze")]


def test_casual_is_still_what_a_lobby_and_the_practice_form_propose(mina, client_of):
    for path in (lobby("boyo", mina).get_absolute_url(), "/play/"):
        assert '<option value="Casual" selected' in client_of(mina).get(path).text


def arena(*flags):
    call_command("arena", "--game", "boink", "--deals", "2", *flags, stdout=(out := StringIO()))
    return out.getvalue()


def test_the_arena_takes_a_profile_on_either_side(db):
    BotProfile.objects.create(name="My Own", game_key="boink", is_offered=False)
    named = arena("--bot", "profile:my own", "--against", "profile:Casual")
    plain = named.replace("profile:my own", "regular").replace("profile:Casual", "casual")
    assert plain == arena("--bot", "regular", "--against", "casual")
    with pytest.raises(CommandError, match=r"no profile called 'Nobody'\. It has Pip, "):
        arena("--bot", "profile:Nobody")
