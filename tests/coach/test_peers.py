"""A review's accuracy stands beside that of the nearest opponents."""

import re

import pytest

from games.catalog import GAMES
from games.coach import accuracies
from games.coach.services import peers
from games.models import BotProfile, Review
from tests.support.cast import play_out, table

BOYO = GAMES["boyo"]


@pytest.fixture(autouse=True)
def measured(db, monkeypatch):
    figures = {"Pip": 50.9, "Casual": 70.2, "Regular": 95.0, "Expert": 99.1}
    by_traits = {BOYO.roster.named(name).traits: figure for name, figure in figures.items()}
    monkeypatch.setattr(accuracies, "of_game", lambda key: by_traits)


def names_beside(accuracy):
    return " ".join(
        row.opponent.name if row.opponent else "me" for row in peers.beside(BOYO, accuracy)
    )


@pytest.mark.parametrize(
    ("accuracy", "names"),
    [
        (83, "Regular me Casual"),
        (70, "Regular me Casual"),
        (10, "Casual Pip me"),
        (100, "me Expert Regular"),
    ],
)
def test_a_player_stands_between_the_nearest_two(accuracy, names):
    assert names_beside(accuracy) == names


def test_a_profile_that_is_retuned_or_withdrawn_is_not_compared_with():
    BotProfile.objects.filter(name="Casual").update(memory=0.2)
    BotProfile.objects.filter(name="Regular").update(is_offered=False)
    assert names_beside(83) == "Expert me Pip"
    BotProfile.objects.filter(name="Expert").delete()
    assert names_beside(83) == "me Pip"
    BotProfile.objects.update(is_offered=False)
    assert names_beside(83) == ""


@pytest.mark.parametrize(("is_outdated", "figures"), [(False, ["95", "75", "70"]), (True, [])])
def test_only_todays_accuracy_is_compared(is_outdated, figures, mina, otto, client_of):
    play_out(room := table("boyo", mina, otto, rounds=1))
    results = [{"faults": [], "credits": [], "decisions": 4, "marks": 3}]
    Review.objects.create(
        player=mina.plays.get(), steps=1, results=results, is_outdated=is_outdated
    )
    page = client_of(mina).get(room.match.get_absolute_url()).text
    assert 'id="accuracy">75%' in page
    assert re.findall(r"<td><strong>(\d+)%", page) == figures
