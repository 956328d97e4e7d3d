"""Searching bots, profiles, hints and the coach, as the site runs them."""

import multiprocessing
import os

import pytest
from django.forms import model_to_dict

from accounts.models import ModeratorAction
from games.bots import trials, workers
from games.catalog import GAMES
from games.coach.services.reviews import Findings
from games.errors import Refused
from games.matches.services import log
from games.models import BotProfile, Review, Trial
from games.rooms.services import seats, starting
from tests.support.cast import lobby, logged, play, play_out, stacked, table
from tests.support.tasks import thinking_here
from tests.support.waiting import until


def edit(admin_client, name, game="boyo", **changes):
    profile = BotProfile.objects.get(name=name, game_key=game)
    page = f"/admin/games/botprofile/{profile.pk}/change/"
    data = {
        key: value
        for key, value in (model_to_dict(profile) | changes).items()
        if value is not False and value is not None
    }
    return admin_client.post(page, data)


@pytest.fixture
def experts_to_move(site, mina):
    room = starting.start_practice(mina, GAMES["boink"], 2, "Expert")
    current = log.load(room.match)
    log.append(room.match, current.game.table_rules.timeout_move(current.match.state))
    return room


def play_until(clock, room, moves):
    until(lambda: clock.skip() or len(logged(room)) >= moves, seconds=60)


def test_an_expert_searches_in_another_process(experts_to_move, open_tab, clock, mina, caplog):
    open_tab(mina, experts_to_move)
    play_until(clock, experts_to_move, 3)
    assert multiprocessing.active_children()
    assert [player.bot for player in experts_to_move.match.players.all()] == [
        "",
        "expert",
        "expert",
    ]
    assert "search failed" not in caplog.text


def test_a_quick_move_is_played_if_the_worker_fails(
    experts_to_move, open_tab, clock, mina, monkeypatch, caplog
):
    monkeypatch.setattr(workers, "search", lambda *question: workers.searches.submit(os._exit, 1))
    open_tab(mina, experts_to_move)
    play_until(clock, experts_to_move, 3)
    assert "BrokenProcessPool" in caplog.text


def test_a_pool_starts_again_after_its_worker_dies():
    pool = workers.Pool(size=1, niceness=0)
    assert pool.submit(os._exit, 1).exception(30)
    assert pool.submit(abs, -1).result(30) == 1


def test_editing_a_profile_changes_play_at_a_running_table(open_tab, clock, admin_client, mina):
    deal = stacked("2C 3C 4C 5C", "5D 4D 6H 6S", then="QH JS JD QS QD")
    room = table("boyo", mina, bots=1, deal=deal, played="1 peek 0, 1 peek 1, 0 ready, 1 ready")
    tab = open_tab(mina, room)

    def bots_turn():
        play(room, "0 draw, 0 discard, 0 end_turn")
        before, started = len(logged(room)), clock.now()
        until(lambda: clock.skip() or log.load(room.match).waiting_for == (0,))
        return logged(room)[before:], clock.now() - started

    moves, seconds = bots_turn()
    assert (moves[-1].do, seconds < 5) == ("end_turn", True)
    edit(admin_client, "Regular", think_seconds=5)
    tab.click("tap", spot=99)  # A refusal makes the table catch up.
    assert bots_turn()[1] > 5


def test_a_profile_is_validated_and_only_offered_ones_can_be_seated(admin_client, mina, client_of):
    assert "less than or equal to 1" in edit(admin_client, "Casual", memory=2).text
    edit(admin_client, "Casual", is_offered=False)
    room = lobby("boyo", mina)
    assert ">Casual<" not in client_of(mina).get(room.get_absolute_url()).text
    seats.add_bot(room, mina, "Expert")
    with pytest.raises(Refused, match="isn’t on offer"):
        seats.add_bot(room, mina, "Casual")
    seats.add_bot(room, mina)
    seats.choose_game(room, mina, GAMES["boink"])
    players = starting.start(room, mina).players.exclude(bot="")
    assert [str(player.bot_profile) for player in players] == ["Expert (Boink)", "Regular (Boink)"]


def test_trying_a_profile_shows_that_an_edit_changed_its_strength(
    run_tasks, admin_client, monkeypatch
):
    def rating(**changes):
        page = edit(admin_client, "Regular", "boink", _try="on", **changes).url
        with thinking_here():
            run_tasks()
        assert "It won" in admin_client.get(page).text
        return Trial.objects.get().rating

    monkeypatch.setattr(trials, "TRIAL_DEALS", 30)
    assert rating(mistakes=1) < 1340 < rating(mistakes=0)  # 15% against three regular bots.


def test_trying_a_profile_is_logged_only_if_it_was_edited(db, admin_client, monkeypatch):
    monkeypatch.setattr(trials, "start_trial", lambda profile: None)
    edit(admin_client, "Regular", _try="on")
    assert not ModeratorAction.objects.exists()
    edit(admin_client, "Regular", _try="on", mistakes=1)
    assert "Changed Mistake rate" in ModeratorAction.objects.get().wording


def test_hints_are_for_practice_only(mina, otto, client_of):
    deal = stacked("8S 3C 4C 5C", "8D 3D 4D 5D", then="8H")
    played = "0 peek 0, 0 ready, 1 ready"
    practice = table("boyo", mina, bots=1, deal=deal, played=played)
    client = client_of(mina)
    assert (
        client.post(f"{practice.get_absolute_url()}hint/").text
        == "Hint: Tap spot 1. You saw the 8 in spot 1, and it matches the discard."
    )
    friendly = table("boyo", mina, otto, bots=1)
    assert client.post(f"{friendly.get_absolute_url()}hint/").status_code == 409
    shown = [
        'id="hint"' in client.get(room.get_absolute_url()).text for room in (practice, friendly)
    ]
    assert shown == [True, False]


def test_a_review_that_lost_its_task_goes_on_and_is_kept(run_tasks, mina, otto, client_of):
    deal = stacked("8S 3C 4C 5C", "8D 3D 4D 5D", then="8H 2S")
    played = "0 peek 0, 0 peek 1, 0 ready, 1 ready, 0 draw, 0 swap 2"
    room = table("boyo", mina, otto, deal=deal, played=played, rounds=1)
    client, page = client_of(mina), f"{room.match.get_absolute_url()}review/"
    assert client.post(page).status_code == 403
    play_out(room)
    Review.objects.create(player=mina.plays.get(), steps=1)
    assert "Thinking" in client.get(page).text
    with thinking_here():
        run_tasks()
    assert "and it matches the discard" in client.get(page).text
    client.post(page)
    assert Findings.of(Review.objects.get().results).faults
    assert "Review my play" in client_of(otto).get(page).text
