"""How the solo rating moves, and how it follows accounts and voided matches."""

import json

import pytest

from accounts.models import User
from games.climb.models import Challenge, SoloRating
from games.climb.services import rating
from games.moderation.services import voiding
from games.rooms.services import housekeeping, membership
from tests.bots.rounds import BOINK
from tests.support.cast import PASSWORD
from tests.support.climb import begun, finish, played, solo
from tests.support.pages import sign_in, unzipped


def gain(name, places):
    user = User.objects.create_user(f"Player{User.objects.count()}")
    return finish(begun(user, name), places).gain


def chain(user):
    return list(user.challenges.counted().values_list("rating_before", "rating_after"))


def test_it_starts_level_with_the_first_opponent_and_each_game_has_its_own(mina):
    assert played(mina).rating_before == BOINK.roster.ratings["Pip"]
    assert (str(solo(mina))[-1], solo(mina, "boyo")) == ("?", None)


def test_a_better_place_pays_more_and_a_tie_is_between(db):
    orders = (1, 2, 3, 4), (1, 1, 3, 4), (2, 1, 3, 4), (3, 1, 1, 3), (4, 1, 2, 3)
    gains = [gain("Pip", places) for places in orders]
    assert gains == sorted(set(gains), reverse=True)
    assert gains[0] > 0 > gains[-1]


def test_a_stronger_opponent_pays_more_and_costs_less(db):
    for places in ((1, 2, 3, 4), (4, 1, 2, 3)):
        assert gain("Regular", places) > gain("Pip", places)
    assert gain("Expert", (4, 1, 2, 3)) <= 0


def test_a_shared_win_never_costs_and_there_is_a_floor(mina, otto):
    for user, points in ((mina, 2000), (otto, rating.FLOOR + 1)):
        user.solo_ratings.create(game_key="boink", rating=points, deviation=250)
    assert finish(begun(mina), (1, 1, 1, 4)).gain == 0
    assert played(otto, place=4).rating_after == rating.FLOOR


def test_a_guest_keeps_it_on_signing_up(jo, client_of):
    points = played(jo).rating_after
    client_of(jo).post("/accounts/signup/", {"username": "Joanna", "password1": PASSWORD})
    assert solo(User.objects.get(username="Joanna")).points == points


def test_signing_in_gives_the_rating_of_having_played_them_all(jo, mina, otto, client_of, clock):
    for user, name, place in ((mina, "Pip", 1), (jo, "Casual", 3), (mina, "Doze", 2)):
        clock.advance(600)
        for each in (user, otto):
            played(each, name, place=place)
    sign_in(client_of(jo), "Mina")
    assert chain(mina) == chain(otto)
    assert (solo(mina).rating, solo(mina).challenges) == (solo(otto).rating, 3)
    assert SoloRating.objects.count() == 2


def test_signing_in_midway_keeps_the_challenge_beside_the_accounts_own(jo, mina, client_of):
    both = begun(jo), begun(mina, "Doze")
    sign_in(client_of(jo), "Mina")
    assert [finish(each).user for each in both] == [mina, mina]
    assert solo(mina).challenges == 2


def test_the_export_has_it(mina, client_of):
    challenge = played(mina)
    account = json.loads(unzipped(client_of(mina).get("/my-data.zip"))["account.json"])
    [exported], [rated] = account["challenges"], account["solo_ratings"]
    assert (exported["match__slug"], exported["place"]) == (challenge.match.slug, 1)
    assert round(rated["rating"]) == exported["rating_after"] == solo(mina).points


def test_it_goes_with_an_account_that_is_deleted_midway(mina, client_of):
    played(mina)
    begun(mina)
    client_of(mina).post("/accounts/delete/", {"password": PASSWORD})
    assert (User.objects.count(), Challenge.objects.count(), SoloRating.objects.count()) == (0,) * 3


def test_it_goes_with_an_expired_guest(jo, clock):
    played(jo)
    clock.advance(2 * 366 * 86400)
    housekeeping.clear_stale()
    assert (Challenge.objects.count(), SoloRating.objects.count()) == (0, 0)


def test_a_voided_match_is_as_if_never_played(mina, otto, moderator, client_of):
    voided = played(mina, "Expert")
    for user in (mina, otto):
        played(user, place=2)
    voiding.void(moderator, voided.match, "")
    assert (chain(mina), solo(mina).rating) == (chain(otto), solo(otto).rating)
    client = client_of(mina)
    assert "doesn’t count" in client.get(voided.match.get_absolute_url()).text
    assert "Strongest opponent beaten" not in client.get("/profile/").text


def test_a_moderator_can_void_a_challenge_that_was_given_up(mina, admin_client, client_of):
    match = begun(mina).match
    membership.leave(match.room, mina)
    path = f"/admin/games/match/{match.pk}/change/"
    assert "Void the result" in admin_client.get(path).text
    admin_client.post(path, {"do": "void", "reason": "The site was down"})
    assert (solo(mina), "Void the result" in admin_client.get(path).text) == (None, False)
    client = client_of(mina)
    assert "doesn’t count" in client.get(match.get_absolute_url()).text
    assert "counted as last" not in client.get("/matches/").text


@pytest.mark.parametrize("state", ["finished", "given up", "in play"])
def test_voiding_the_only_one_leaves_no_rating(state, mina):
    challenge = begun(mina)
    if state == "finished":
        finish(challenge)
    elif state == "given up":
        membership.leave(challenge.match.room, mina)
    voiding.make_void(challenge.match)
    assert (solo(mina), Challenge.objects.get().gain) == (None, None)
