"""The coach's panel, for reviews stored by this release and by earlier ones."""

from concurrent.futures import Future
from datetime import timedelta

import msgspec
import pytest
from django.utils import timezone

from games.bots import jobs, workers
from games.coach.services import reviews
from games.matches.services import log
from games.models import BotProfile, Review, Trial
from games.rooms.services import directing
from tests.support.cast import move, play_out, stacked, table
from tests.support.waiting import until


def prose(**facts):
    return {"round": 0, "move": 3, "title": "Old title", "cost": 1.0} | facts


def panel(client, room):
    return client.get(f"{room.match.get_absolute_url()}review/").text


def test_a_stored_sentence_is_corrected_as_it_is_shown(mina, otto, jo, client_of):
    play_out(room := table("boink", mina, otto, jo))
    remark = prose(
        unit="tricks",
        better="Play the king of diamonds",
        reason="You could have spared the king of diamonds, "
        "and kept the 2 of clubs for a later trick.",
    )
    Review.objects.create(player=mina.plays.get(), steps=1, results=[[remark]])
    page = panel(client_of(mina), room)
    assert "Old title · about 1 trick<" in page
    assert "It was better to play the king of diamonds, and keep the 2 of clubs" in page
    assert "Round 1, move 4:" in page


def test_a_review_begun_in_prose_is_finished_in_facts(site, mina, otto, client_of):
    play_out(room := table("boyo", mina, otto, rounds=2))
    remark = prose(unit="points", better="Swap your spot 1 with seat 2’s spot 3", reason="Why.")
    long_ago = timezone.now() - timedelta(minutes=5)
    Review.objects.create(player=mina.plays.get(), steps=2, results=[[remark]], touched_at=long_ago)
    client = client_of(mina)
    until(lambda: "Unused peek" in panel(client, room), seconds=60)
    for page in (
        panel(client, room),
        client.get(f"{room.match.get_absolute_url()}replay/?move=4").text,
    ):
        assert "Better: Swap your spot 1 with Otto’s spot 3" in page


@pytest.mark.parametrize(("auto", "praised"), [(False, True), (True, False)])
def test_only_play_of_ones_own_is_praised(auto, praised, mina, otto, client_of):
    deal = stacked("8S 3C 4C 5C", "8D 3D 4D 5D")
    room = table("boyo", mina, otto, deal=deal, played="0 peek 0, 0 peek 1, 0 ready, 1 ready")
    current = log.load(room.match)
    log.store(room.match_id, current.play(move("0 draw"), current.entry.at, auto=auto))
    directing.direct(room, move("close"), host=mina)
    Review.objects.create(player=mina.plays.get(), steps=1, results=[[]])
    page = panel(client_of(mina), room)
    assert ("Well played" in page, "no turn of your own" in page) == (praised, not praised)


def test_jobs_whose_process_died_go_on_unasked(open_tab, mina, otto):
    play_out(room := table("boyo", mina, otto, rounds=2))
    long_ago, profile = timezone.now() - timedelta(minutes=5), BotProfile.objects.first()
    Review.objects.create(player=mina.plays.get(), steps=2, results=[[]], touched_at=long_ago)
    traits = msgspec.to_builtins(profile.traits)
    Trial.objects.create(profile=profile, traits=traits, steps=1, touched_at=long_ago)
    elsewhere = Review.objects.create(player=otto.plays.get(), steps=2)
    open_tab(mina, room)  # The test server starts its background work with its first socket.
    until(lambda: Review.objects.first().is_done and Trial.objects.get().is_done, seconds=60)
    assert list(Review.objects.filter(is_running=True, results=[])) == [elsewhere]
    assert not Trial.objects.get().is_running


@pytest.mark.parametrize("is_own_fault", [False, True])
def test_only_a_job_that_fails_by_itself_is_not_resumed(is_own_fault, mina, otto, monkeypatch):
    def submit(*args):
        if not is_own_fault:
            raise RuntimeError("cannot schedule new futures after shutdown")
        (failed := Future()).set_exception(RuntimeError("A bug in the coach."))
        return failed

    play_out(table("boyo", mina, otto, rounds=1))
    review = Review.objects.create(player=mina.plays.get(), steps=1)
    monkeypatch.setattr(workers.long_jobs, "submit", submit)
    with pytest.raises(RuntimeError):
        jobs._advance(Review, review.pk, reviews._review_step)
    assert Review.objects.get().is_running != is_own_fault


def reviewed(mina, otto, results):
    play_out(room := table("boyo", mina, otto, rounds=1))
    player = room.match.players.get(user=mina)
    Review.objects.create(player=player, steps=1, results=results, is_running=False)
    return room.match


def test_a_profile_charts_the_accuracy_of_reviewed_matches(mina, otto, client_of):
    for marks in (2, 3.5):
        reviewed(mina, otto, [{"faults": [], "credits": [], "decisions": 4, "marks": marks}])
    reviewed(mina, otto, [[]])
    assert "coach reviewed: from 50 to 87" in client_of(mina).get("/profile/").text


def test_a_review_from_before_accuracy_can_be_made_again(mina, otto, client_of):
    address, client = f"{reviewed(mina, otto, [[]]).get_absolute_url()}review/", client_of(mina)
    assert "Review again" in client.get(address).text
    client.post(address)
    assert "Thinking" in client.get(address).text
