"""Signing out, signing in, resetting a password, and sending a form twice."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.test import Client

from accounts import moderation
from accounts.models import Sanction, User
from games.models import Room
from tests.support.cast import PASSWORD, lobby, play_out, table
from tests.support.pages import sign_in
from tests.support.visitors import Visitor

NEW = {"nickname": "Jojo", "game": "boyo"}


def test_a_guest_who_resets_a_password_brings_seat_and_matches(
    moderator, mina, otto, jo, client_of
):
    play_out(table("boyo", mina, jo))
    room, client = table("boyo", mina, jo), client_of(jo)
    form = client.get(moderation.reset_path(moderator, otto, "")).url
    assert "come with you" in client.get(form).text
    assert "data-own" in client.get(room.get_absolute_url()).text
    client.post(form, {"password1": "two red kings", "password2": "two red kings"})
    assert (client.get("/").context["user"], otto.plays.count()) == (otto, 2)
    assert "data-own" in client.get(room.get_absolute_url()).text


@pytest.mark.parametrize("way_out", ["/accounts/logout/", "/accounts/delete/"])
@pytest.mark.parametrize(
    ("path", "data"),
    [("/new/", NEW), ("/accounts/signup/", {"username": "Jojo", "password1": PASSWORD})],
)
def test_a_mute_stays_with_the_browser_until_lifted(way_out, path, data, moderator, jo, client_of):
    mute, client = moderation.sanction(moderator, jo, "mute", "Hush.", None), client_of(jo)
    client.post(way_out)
    client.post(path, data)
    assert "You are muted" in client.get("/").text
    moderation.lift(moderator, Sanction.objects.get(pk=mute.pk), "")
    assert "You are muted" not in client.get("/").text


def test_a_ban_stays_with_a_shared_browser_but_not_on_others_accounts(
    moderator, mina, jo, client_of
):
    moderation.sanction(moderator, jo, "ban", "Spam.", None)
    client = client_of(jo)
    assert 'href="/accounts/logout/"' in client.get("/").text
    client.post("/accounts/logout/")
    for path in ("/new/", "/accounts/signup/"):
        assert "You are banned" in client.post(path, NEW).text
    sign_in(client, "Mina")
    assert client.get("/").status_code == 200


def test_a_visitors_double_tap_seats_one_guest_whom_both_answers_sign_in(site, mina):
    room, first = lobby("boyo", mina), Visitor(site)
    taps = [first, Visitor(site)]
    taps[1].share_cookies_of(first)
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda tap: tap.post(room.get_absolute_url(), nickname="Jo"), taps))
    assert [seat.name for seat in room.seats.all()] == ["Mina", "Jo"]
    assert taps[0].cookie("sessionid") == taps[1].cookie("sessionid")
    assert User.objects.filter(is_guest=True).count() == 1


def test_one_drawing_of_a_form_is_carried_out_once(mina, client_of):
    client = client_of(mina)
    for drawings in (1, 2):
        form_id = re.search(r'name="form_id" value="(\w+)"', client.get("/new/").text)[1]
        answers = [client.post("/new/", {"game": "boyo", "form_id": form_id}) for _ in range(2)]
        assert (answers[0].url, Room.objects.count()) == (answers[1].url, drawings)


def test_a_form_that_was_refused_can_be_sent_again(mina):
    client, form = Client(), {"login": "Mina", "password": "two red kings", "form_id": "x"}
    assert client.post("/accounts/login/", form).status_code == 200
    mina.set_password("two red kings")
    mina.save()
    assert client.post("/accounts/login/", form).url == "/"


def test_anothers_mute_does_not_follow_a_guest_into_their_account(moderator, mina, otto, client_of):
    moderation.sanction(moderator, otto, "mute", "Hush.", None)
    client = client_of(otto)
    client.post("/accounts/logout/")
    client.post("/new/", NEW)
    sign_in(client, "Mina")
    assert (mina.hosted_rooms.count(), mina.sanctions.count()) == (1, 0)


def test_signing_out_first_does_not_dodge_a_ban(moderator, jo, client_of):
    client = client_of(jo)
    client.post("/accounts/logout/")
    client.post("/new/", NEW)
    moderation.sanction(moderator, jo, "ban", "Spam.", None)
    assert "You are banned" in client.get("/").text
    assert Room.objects.get().is_closed


def test_a_press_that_is_sent_again_is_carried_out_once(mina, client_of):
    room, client = lobby("boyo", mina), client_of(mina)
    for press in "aab":
        answer = client.post(f"{room.get_absolute_url()}bots/add/", headers={"Press-Id": press})
        assert answer.status_code == 204
    assert room.seats.count() == 3


def test_a_block_outlasts_a_guests_signing_in(mina, otto, jo, client_of):
    for own, blocks in ((mina, False), (jo, True)):
        own.ignores.create(other=otto, blocks=blocks)
        otto.ignores.create(other=own, blocks=blocks)
    sign_in(client_of(jo), "Mina")
    assert (mina.ignores.get().blocks, otto.ignores.get().blocks) == (True, True)
