import pytest

from accounts.models import ModeratorAction
from games.history.services import statistics
from games.models import Player, Rating
from tests.support.cast import play_out, table


def rated(*people):
    play_out(room := table("boyo", *people, rated=True, timer=30, rounds=1))
    return room.match


def skills():
    rows = Rating.objects.order_by("user").values_list("mu", "sigma", "matches")
    return [value for row in rows for value in row]


def points():
    return [rating.points for rating in Rating.objects.order_by("user")]


def test_voiding_puts_ratings_back_once_and_is_logged(press, mina, otto, client_of):
    rated(mina, otto)
    before, (old, _) = skills(), points()
    match = rated(mina, otto)
    moved = old - points()[0]
    assert moved
    assert "Give a reason" in press(match, "void", reason="").text
    press(match, "void", reason="Two accounts.")
    assert "counts for nothing as it is" in press(match, "void").text
    assert skills() == pytest.approx(before)
    entry = ModeratorAction.objects.get()
    assert f"Mina (user {mina.pk}) {moved:+}" in entry.wording
    assert entry.reason == "Two accounts."
    client = client_of(mina)
    for path in (match.get_absolute_url(), match.room.get_absolute_url()):
        assert "This match is void" in client.get(path).text
    assert client.get(f"{match.get_absolute_url()}replay/").status_code == 200


@pytest.mark.parametrize("is_from_first_release", [False, True])
def test_later_matches_keep_their_changes(press, mina, otto, is_from_first_release):
    first, second = rated(mina, otto), rated(mina, otto)
    if is_from_first_release:
        Player.objects.update(mu_change=None, precision_change=None)
    own = second.players.get(user=mina)
    press(first, "void")
    assert points()[0] == pytest.approx(1500 + own.rating_after - own.rating_before, abs=1)
    chart = statistics.of(mina)[0].ratings
    assert (len(chart), chart[-1].value) == (2, points()[0])
    press(second, "void")
    assert skills() == []


def test_a_deleted_account_does_not_stop_it(press, mina, otto):
    match = rated(mina, otto)
    otto.delete()
    press(match, "void")
    assert skills() == []


def test_a_moderator_cannot_void_their_own_match(press, moderator, mina):
    assert "You or your bot played in this match" in press(rated(mina, moderator), "void").text
    assert len(points()) == 2


def test_the_list_finds_matches_that_are_over(moderator, mina, otto, jo, client_of):
    match, playing = rated(mina, otto), table("boyo", mina, otto).match
    play_out(friendly := table("boyo", mina, jo, rounds=1))
    client = client_of(moderator)

    def listed(query):
        text = client.get(f"/admin/games/match/?{query}").text
        return [each for each in (match, playing, friendly.match) if each.slug in text]

    assert listed("q=mina") == [match, friendly.match]
    assert listed("rating=rated") == listed("q=Otto") == [match]
    assert client.get(f"/admin/games/match/{playing.pk}/change/").status_code == 404


def test_matches_are_filtered_only_by_the_states_that_are_listed(
    press, moderator, mina, otto, client_of
):
    finished, void = rated(mina, otto), rated(mina, otto)
    press(void, "void")
    client = client_of(moderator)
    page = client.get("/admin/games/match/").text
    assert "=playing" not in page
    for match, status in ((finished, "finished"), (void, "void")):
        assert f"?status={status}" in page
        listed = client.get("/admin/games/match/", {"status": status}).context["cl"].result_list
        assert list(listed) == [match]
