"""The coach's panel, for reviews stored by this release and by earlier ones."""

import json
from importlib import import_module

import msgspec
import pytest
from django.utils.module_loading import import_string
from django_tasks_db.models import DBTaskResult

from games.bots import jobs, trials
from games.coach.screens.advice import word_remark
from games.coach.services import reviews
from games.coach.services.reviews import Findings
from games.matches.services import log
from games.models import BotProfile, Review, Trial
from games.rooms.services import directing
from tests.support.cast import move, play_out, stacked, table
from tests.support.pages import review_page
from tests.support.tasks import thinking_here
from tests.support.upgrades import upgraded
from tests.support.waiting import until

upgrade = import_module("games.migrations.0028_one_shape_of_review")


def prose(**facts):
    return {"round": 0, "move": 3, "title": "Old title", "cost": 1.0} | facts


def panel(client, room):
    return client.get(f"{room.match.get_absolute_url()}review/").text


def assessed(*faults, decisions=0, marks=0):
    return {"faults": list(faults), "credits": [], "decisions": decisions, "marks": marks}


def test_a_stored_sentence_is_shown(mina, otto, client_of):
    remark = prose(unit="points", better="Swap your spot 1 with seat 2’s spot 3", reason="Why.")
    match = reviewed(mina, otto, [upgrade.convert_round([remark])], is_outdated=True)
    page = client_of(mina).get(match.get_absolute_url()).text
    assert ("Round 1, move 4:" in page, "Review again" in page) == (True, True)
    for shown in (page, client_of(mina).get(f"{match.get_absolute_url()}replay/?move=4").text):
        assert "Old title · about 1 point<" in shown
        assert "Why." in shown
        assert "Better: Swap your spot 1 with Otto’s spot 3" in shown


@pytest.mark.parametrize("game", ["boyo", "boink"])
def test_every_kind_that_was_stored_as_facts_is_still_worded(game):
    made = msgspec.to_builtins(move("0 swap 1" if game == "boyo" else "0 play 9S"))
    facts = {"played": made, "better": made, "round": 0, "move": 3, "cost": 2.0}
    if game == "boyo":
        facts |= {"card": {"rank": "8", "suit": "S"}, "spot": 1, "rival": 1, "rival_spot": 0}
        facts |= {"estimate": 3, "rival_estimate": 9}
    kinds = getattr(upgrade, game.upper())
    stored = upgrade.convert_round(assessed(*(facts | {"kind": kind} for kind in kinds)))
    worded = [word_remark(game, each, ["Al", "Jo"]) for each in Findings.of([stored]).faults]
    assert [bool(each.reason) for each in worded] == [bool(new[1]) for new in kinds.values()]
    assert all(" · about 2 " in each.heading and "None" not in each.reason for each in worded)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("release", "pk", "accuracy", "heading", "reason"),
    [
        ("0.1.0", 2, None, "Exposed card · about 0.4 tricks", "A rival could still beat the king"),
        ("0.2.0", 1, 91, "Missed Boink · about 1 trick", "Nobody can answer a Boink with the king"),
    ],
)
def test_a_released_review_is_kept_and_outdated(release, pk, accuracy, heading, reason, tmp_path):
    with upgraded(release, "", tmp_path) as database:
        query = "SELECT results, is_outdated FROM games_review WHERE id = ?"
        results, is_outdated = database.execute(query, [pk]).fetchone()
    findings = Findings.of(json.loads(results))
    advice = word_remark("boink", findings.faults[0], [])
    assert (is_outdated, findings.accuracy, advice.heading) == (True, accuracy, heading)
    assert advice.reason.startswith(reason)


@pytest.mark.slow
def test_an_upgrade_corrects_a_misleading_sentence(tmp_path):
    def results(play, boink):
        reasons = [("Play it", play), ("Boink with it", boink), ("Play it", "It was safe.")]
        return [[prose(better=better, reason=reason) for better, reason in reasons], []]

    old = "You could have spared the king of diamonds, and kept the 2 of clubs for a later trick."
    new = "It was better to {} the king of diamonds, and keep the 2 of clubs for a later trick."
    change = f"UPDATE games_review SET results = '{json.dumps(results(old, old))}' WHERE id = 1"
    with upgraded("0.1.0", change, tmp_path) as database:
        [stored] = database.execute("SELECT results FROM games_review WHERE id = 1").fetchone()
    assert [fault.prose.reason for fault in Findings.of(json.loads(stored)).faults] == [
        new.format("play"),
        new.format("Boink with"),
        "It was safe.",
    ]


@pytest.mark.slow
def test_a_review_that_an_upgrade_interrupts_starts_again(tmp_path):
    change = "UPDATE games_review SET results = '[[]]' WHERE id = 1"
    with upgraded("0.1.0", change, tmp_path) as database:
        stored = database.execute("SELECT results, is_outdated FROM games_review WHERE id = 1")
        assert stored.fetchone() == ("[]", False)


@pytest.mark.parametrize(("auto", "praised"), [(False, True), (True, False)])
def test_only_play_of_ones_own_is_praised(auto, praised, mina, otto, client_of):
    deal = stacked("8S 3C 4C 5C", "8D 3D 4D 5D")
    room = table("boyo", mina, otto, deal=deal, played="0 peek 0, 0 peek 1, 0 ready, 1 ready")
    current = log.load(room.match)
    log.store(room.match_id, current.play(move("0 draw"), current.entry.at, auto=auto))
    directing.direct(room, move("close"), host=mina)
    Review.objects.create(player=mina.plays.get(), steps=1, results=[assessed()])
    page = panel(client_of(mina), room)
    assert ("Well played" in page, "no turn of your own" in page) == (praised, not praised)


def test_jobs_that_were_queued_before_a_start_go_on_unasked(open_tab, mina, otto):
    play_out(room := table("boyo", mina, otto, rounds=2))
    reviews.start_review(mina.plays.get())
    profile = BotProfile.objects.first()
    trial = Trial.objects.create(
        profile=profile, traits=msgspec.to_builtins(profile.traits), steps=2
    )
    trials.play_next_deal.enqueue(trial.pk)
    open_tab(mina, room)  # The test server starts its background work with its first socket.
    until(lambda: not DBTaskResult.objects.exists(), seconds=60)
    assert (len(Review.objects.get().results), len(Trial.objects.get().results)) == (2, 2)


def test_a_long_review_takes_turns_with_a_short_one(run_tasks, mina, otto, jo):
    play_out(table("boyo", mina, jo, rounds=3))
    play_out(table("boyo", jo, otto, rounds=1))
    for user in (mina, mina, otto):
        reviews.start_review(user.plays.get())
    steps = []
    with thinking_here(lambda record, seat, index: steps.append((seat, index))):
        run_tasks()
    assert steps == [(0, 0), (1, 0), (0, 1), (0, 2)]


def test_a_step_that_ran_twice_is_kept_once(mina, otto):
    play_out(table("boyo", mina, otto, rounds=2))
    review = Review.objects.create(player=mina.plays.get(), steps=2)
    for result in ("first", "second"):
        jobs.save_step(review, result, reviews.review_next_round)
    assert (Review.objects.get().results, DBTaskResult.objects.count()) == (["first"], 1)


def test_a_review_that_is_deleted_on_the_way_ends_quietly(run_tasks, mina, otto):
    play_out(table("boyo", mina, otto, rounds=2))
    for user in (mina, otto):
        reviews.start_review(user.plays.get())
    with thinking_here(lambda *about: Review.objects.all().delete()):
        run_tasks()
    assert (Review.objects.count(), DBTaskResult.objects.count()) == (0, 0)


@pytest.mark.parametrize(("release", "flag"), [("0.1.0", ""), ("0.2.0", ", is_running = 1")])
@pytest.mark.slow
def test_an_upgrade_queues_the_jobs_that_were_left_unfinished(release, flag, tmp_path):
    columns, values = (", is_running", ", 1") if flag else ("", "")
    changes = f"""
        UPDATE games_review SET results = '[]'{flag} WHERE id = 1;
        INSERT INTO games_trial (id, steps, results, touched_at, traits, profile_id{columns})
            VALUES (7, 2, '[0.5]', '2026-12-25', '{{}}', 1{values});
    """
    with upgraded(release, changes, tmp_path) as database:
        rows = database.execute(f"SELECT task_path, args_kwargs FROM {DBTaskResult._meta.db_table}")
        queued = {import_string(path): json.loads(given)["args"] for path, given in rows}
    assert queued == {reviews.review_next_round: [1], trials.play_next_deal: [7]}


def reviewed(mina, otto, results, is_outdated=False):
    play_out(room := table("boyo", mina, otto, rounds=1))
    player = room.match.players.get(user=mina)
    Review.objects.create(player=player, steps=1, results=results, is_outdated=is_outdated)
    return room.match


def test_a_profile_charts_the_accuracy_of_reviewed_matches(mina, otto, client_of):
    for marks in (2, 3.5):
        reviewed(mina, otto, [assessed(decisions=4, marks=marks)])
    reviewed(mina, otto, [assessed()])
    assert "coach reviewed: from 50 to 87" in client_of(mina).get("/profile/").text


def test_an_outdated_review_is_made_again_once(run_tasks, mina, otto, client_of):
    match, client = reviewed(mina, otto, [assessed()], is_outdated=True), client_of(mina)
    address = f"{match.get_absolute_url()}review/"
    assert "Review again" in client.get(address).text
    for _ in range(2):
        client.post(address)
    assert ("Thinking" in client.get(address).text, DBTaskResult.objects.count()) == (True, 1)
    with thinking_here():
        run_tasks()
    page = client.post(address, follow=True).text
    assert ("Unused peek · chance of winning" in page, "Review again" in page) == (True, False)


def test_a_remark_shows_its_cards_in_any_view(mina, client_of):
    deal = stacked("8S 3C 4C 5C", "JD 3D 4D 5D", then="8H 2S")
    played = "0 peek 0, 0 peek 1, 0 ready, 1 ready, 0 draw, 0 swap 2, close"
    room, client = table("boyo", mina, bots=1, deal=deal, played=played), client_of(mina)
    assert "replay/?round=1&amp;move=4&amp;view=knew" in review_page(client, room)
    at_it, before = (client.get(f"{room.match.get_absolute_url()}replay/?move={n}") for n in (4, 3))
    assert 'data-about="discard spot-0-0"' in at_it.text
    assert ["Spot 1, 8 of spades" in page.text for page in (at_it, before)] == [True, False]
