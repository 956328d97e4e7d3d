"""The suggestion, the records and the bests, and the pages that show them."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.climb.models import Challenge, SoloRating
from games.climb.services.progress import Progress
from games.models import BotProfile
from games.models.rating import PROVISIONAL_MATCHES
from games.rooms.services import membership
from tests.bots.rounds import BOINK, BOYO
from tests.support.climb import begun, opponent, played, solo

FIRST, SECOND, THIRD, *_ = BOINK.roster.ratings


def suggested(user):
    return Progress(BOINK, user).suggestion.opponent.name


def test_the_suggestion_is_the_step_above_the_highest_beaten(mina):
    assert suggested(None) == suggested(mina) == FIRST
    played(mina, FIRST, place=2)
    assert suggested(mina) == FIRST
    played(mina, SECOND)
    assert suggested(mina) == THIRD
    played(mina, "Expert")
    assert suggested(mina) == "Expert"


def test_three_losses_in_a_row_bring_a_fairer_match(mina):
    played(mina, "Regular")
    for _ in range(3):
        assert suggested(mina) == "Expert"
        played(mina, "Expert", place=4)
    assert suggested(mina) in (FIRST, SECOND, THIRD)


def test_the_climb_goes_round_a_withdrawn_or_unrated_opponent(mina):
    played(mina, FIRST)
    BotProfile.objects.filter(name=SECOND).update(is_offered=False)
    assert suggested(mina) == THIRD
    BotProfile.objects.filter(name=THIRD).update(memory=0.01)
    assert THIRD not in [step.opponent.name for step in Progress(BOINK, mina).steps]


@pytest.mark.parametrize("change", [{"is_offered": False}, {"memory": 0.01}, None])
def test_a_win_still_leads_on_when_its_opponent_is_withdrawn_retuned_or_deleted(change, mina):
    played(mina, SECOND)
    beaten = BotProfile.objects.filter(name=SECOND)
    if change:
        beaten.update(**change)
    else:
        beaten.delete()
    assert suggested(mina) == THIRD


def test_records_bests_and_history(mina):
    results = [played(mina, name, place=place) for name, place in RESULTS]
    membership.leave(begun(mina, SECOND).match.room, mina)
    progress = Progress(BOINK, mina)
    assert [step.record for step in progress.steps[:3]] == [(2, 1), (2, 1), (1, 1)]
    highest, best = (max(getattr(e, key) for e in results) for key in ("rating_after", "score"))
    assert progress.bests == (highest, THIRD, best, 2)
    assert [point.value for point in progress.history] == [
        BOINK.roster.ratings[FIRST],
        *(each.rating_after for each in results),
        solo(mina).points,
    ]


RESULTS = (FIRST, 1), (FIRST, 3), (THIRD, 1), (SECOND, 1)


def test_the_highest_rating_is_the_top_of_the_chart_after_a_first_loss(mina):
    lost = played(mina, place=4)
    assert Progress(BOINK, mina).bests.rating == lost.rating_before > lost.rating_after


def test_the_best_score_in_boyo_is_the_lowest(mina):
    for score in (12, 40):
        Challenge.objects.filter(pk=played(mina, game="boyo").pk).update(score=score)
    assert Progress(BOYO, mina).bests.score == 12


def test_home_suggests_the_next_opponent_in_the_game_last_climbed(mina, client, client_of):
    assert "Can you beat <bdi>Pip</bdi> at BOYO?" in client.get("/").text
    played(mina)
    home = client_of(mina).get("/").text
    assert f"Can you beat <bdi>{SECOND}</bdi> at Boink?" in home
    assert f'action="/climb/boink/{opponent(SECOND).pk}/"' in home
    room = begun(mina, SECOND).match.room
    home = client_of(mina).get("/").text
    assert ("Can you beat" in home, room.get_absolute_url() in home) == (False, True)


def test_every_page_agrees_on_the_rating(mina, client, client_of):
    match = played(mina).match.get_absolute_url()
    for path in ("/", "/climb/", "/profile/", match, f"{match}challenge/"):
        assert str(solo(mina).points) in client_of(mina).get(path).text, path
    assert "The Boink climb" in client.get("/players/Mina/").text
    assert "Mina" not in client.get("/leaderboard/").text
    assert '<span class="tag">Challenge</span>' in client_of(mina).get("/matches/").text


def test_the_question_mark_is_explained_while_it_shows(mina, client_of):
    played(mina)
    client = client_of(mina)
    assert "The ? means" in client.get("/climb/").text
    SoloRating.objects.update(challenges=PROVISIONAL_MATCHES)
    assert "The ? means" not in client.get("/climb/").text


def test_a_site_without_bots_suggests_none(mina, client_of):
    played(mina)
    BotProfile.objects.all().delete()
    client = client_of(mina)
    assert "Can you beat" not in client.get("/").text
    assert "offers no opponents" in client.get("/climb/").text


def test_an_admins_words_stay_text(mina, client_of):
    BotProfile.objects.filter(name="Pip").update(name="<i>%(x)s", own_line="<i>100%")
    match = played(mina, "<i>%(x)s", place=2).match.get_absolute_url()
    challenge = f"/climb/boink/{opponent('<i>%(x)s').pk}/"
    for path in ("/", "/climb/", challenge, "/profile/"):
        text = client_of(mina).get(path).text
        assert ("<i>%" in text, "<i>100" in text, "&lt;i&gt;%(x)s" in text) == (False, False, True)
    played(mina, SECOND, place=2)
    assert "<i>%" not in client_of(mina).get(f"{match}challenge/").text


def test_a_longer_climb_costs_no_more_queries(mina, client_of):
    def queries():
        with CaptureQueriesContext(connection) as made:
            client.get("/climb/")
        return len(made)

    client = client_of(mina)
    played(mina)
    queries()
    before = queries()
    for name in (SECOND, THIRD):
        played(mina, name)
    assert queries() == before


def test_a_profile_counts_a_challenge_given_up_but_not_as_a_finished_match(mina, client_of):
    membership.leave(begun(mina).match.room, mina)
    profile = client_of(mina).get("/profile/").text
    assert "<dt>Finished matches</dt><dd>0</dd>" in profile
    assert "<td>1</td>" in profile.partition('<th scope="col">Challenges</th>')[2]
