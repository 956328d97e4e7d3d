"""Making bots and tokens, and a bot's label."""

import re

import pytest
from django.core.management import CommandError
from django.db import connection
from django.urls import reverse

from accounts import moderation
from accounts.models import SiteSwitches, User
from accounts.signals import password_changed
from games.api.services import bot_accounts, tokens
from games.rooms.services import seats, starting
from tests.support.bots import new_bot
from tests.support.cast import PASSWORD, lobby, logged, move, play_out, table
from tests.support.commands import output_of
from tests.support.pages import sign_in

PAGE = "/accounts/bots/"


def shown(response):
    found = re.search(r'<code id="token"[^>]*>([\w-]+)</code>', response.text)
    return found and found[1]


def holder(client, token):
    return client.get("/api/v1/me", headers={"Authorization": f"Bearer {token}"}).json().get("name")


def test_a_token_is_shown_once_stored_hashed_replaced_and_revoked(mina, client_of):
    client = client_of(mina)
    first = shown(client.post(PAGE, {"name": " Robo "}, follow=True))
    assert holder(client, first) == "Robo"
    assert shown(client.get(PAGE)) is None
    assert first not in "".join(connection.connection.iterdump())
    bot = mina.bots.get()
    second = shown(client.post(f"/accounts/tokens/{bot.pk}/new/", follow=True))
    assert (holder(client, first), holder(client, second)) == (None, "Robo")
    for _twice in range(2):
        assert client.post(f"/accounts/tokens/{bot.pk}/revoke/").status_code == 302
    assert holder(client, second) is None


def test_five_bots_with_names_of_their_own(mina, otto, client_of):
    client = client_of(mina)
    for name in ("otto", "0tto", "two words", "", "Admin", "x" * 500):
        assert "error" in client.post(PAGE, {"name": name}).text, name
    assert not mina.bots.exists()
    for name in ("Ada", "Bea", "Cal", "Dot", "Eve"):
        client.post(PAGE, {"name": name})
    assert "can have 5 bots" in client.post(PAGE, {"name": "Fay"}).text
    client.post(f"{PAGE}{mina.bots.first().pk}/delete/")
    client.post(PAGE, {"name": "Fay"})
    assert mina.bots.count() == bot_accounts.MAX_BOTS
    assert mina.bots.filter(username="Fay").exists()


def test_with_the_api_off_a_token_can_only_be_revoked(robo, otto, client_of):
    SiteSwitches(pk=1, api=False).save()
    client = client_of(otto)
    assert "switched off" in client.post(PAGE, {"name": "Second"}).text
    assert shown(client.post(f"/accounts/tokens/{robo.pk}/new/", follow=True)) is None
    client.post(f"/accounts/tokens/{robo.pk}/revoke/")
    assert list(otto.bots.values_list("username", "token")) == [("Robo", None)]


def test_a_new_password_revokes_a_persons_token_but_not_their_bots(robo, otto, client_of):
    client = client_of(otto)
    own = shown(client.post(f"/accounts/tokens/{otto.pk}/new/", follow=True))
    assert holder(client, own) == "Otto"
    password_changed.send(User, user=otto)
    assert (holder(client, own), holder(client, robo.secret)) == (None, "Robo")


def test_a_ban_on_the_owner_unseats_their_bots_until_it_is_lifted(robo, mina, moderator, client):
    room = table("boyo", mina, robo)
    moderation.sanction(moderator, robo.owner, "ban", "Spam.", None)
    assert (logged(room), holder(client, robo.secret)) == ([move("1 leave")], None)
    robo.owner.sanctions.all().delete()
    assert holder(client, robo.secret) == "Robo"


def test_deleting_an_account_deletes_its_bots_and_keeps_their_matches(robo, otto, mina, client_of):
    play_out(finished := table("boyo", mina, robo, rounds=1))
    playing = table("boyo", mina, robo)
    client_of(otto).post("/accounts/delete/", {"password": PASSWORD})
    assert not User.objects.filter(is_bot=True).exists()
    assert logged(playing) == [move("1 leave")]
    page = client_of(mina).get(finished.match.get_absolute_url()).text
    assert ("outside bot" in page, "Otto" in page, "Robo" in page) == (True, False, False)


def test_a_bot_is_labelled_with_its_owner_wherever_it_is_named(robo, mina, jo, client_of):
    client, room = client_of(mina), lobby("boyo", mina, robo, rounds=2)
    seats.configure(hosted := lobby("boink", robo), robo, hosted.game, {}, is_public=True)
    robo.ratings.create(game_key="boyo")

    def unlabelled(*paths, client=client):
        pages = {path: re.sub("[\u2066-\u2069]", "", client.get(path).text) for path in paths}
        return [path for path, page in pages.items() if "Otto’s bot" not in page]

    here = room.get_absolute_url()
    assert unlabelled("/", here, client=client_of(jo)) == []
    assert unlabelled(here, reverse("person", args=[room.code, robo.pk])) == []
    starting.start(room, mina)
    assert unlabelled(here) == []
    play_out(room)
    match, profile = room.match.get_absolute_url(), reverse("profile", args=["Robo"])
    paths = here, match, f"{match}replay/", "/matches/", "/profile/", profile, "/ladder/"
    assert unlabelled(*paths) == []


def test_a_finished_match_never_lists_a_bot_without_its_label(robo, mina, client_of):
    client, room = client_of(mina), table("boyo", mina, robo, rounds=2)
    play_out(room)
    room.match.players.update(place=1)  # So that it is in the tally of wins.
    match = room.match.get_absolute_url()
    for path in (room.get_absolute_url(), reverse("recap", args=[room.code]), match):
        page = re.sub("[\u2066-\u2069]", "", client.get(path).text)
        following = re.findall(r"<bdi>Robo</bdi>(.{0,60})", page)
        assert following, path
        assert [each for each in following if "Otto’s bot" not in each] == [], path


def test_create_bot_prints_the_token_alone_on_its_last_line(mina, client):
    def run(*arguments):
        return output_of("create_bot", *arguments).splitlines()[-1]

    first = run("Robo", "--owner", "mina")
    assert (holder(client, first), mina.bots.get().name) == ("Robo", "Robo")
    assert holder(client, run("Robo", "--new-token")) == "Robo"
    assert holder(client, first) is None
    for arguments in (["Robo"], ["Mina", "--new-token"], ["Other", "--owner", "Robo"]):
        with pytest.raises(CommandError):
            run(*arguments)


def test_a_bot_cannot_sign_in(client, db):
    bot = new_bot("Robo")
    for password in ("", bot.secret, tokens.digest(bot.secret)):
        sign_in(client, "Robo", password)
        assert "_auth_user_id" not in client.session
