import re

import pytest
from django.conf import settings as site_settings
from django.core import mail
from django.test import Client
from django.utils import translation

from games.rooms.services import chat
from tests.support.cast import play_out, stacked, table
from tests.support.pages import sign_in


def language_of(answer):
    return re.search(r'<html lang="(.*?)"', answer.text)[1]


def choose(client, language, **fields):
    return client.post("/accounts/language/", {"language": language, **fields})


@pytest.mark.parametrize(
    ("asked", "given"),
    [("de-AT,en;q=0.5", "de"), ("pt-PT", "pt-br"), ("zh-CN", "zh-hans"), ("nl,fr;q=0.8", "fr"),
     ("nl", "en"), ("", "en")],
)  # fmt: skip
def test_the_browsers_language_is_the_default(asked, given, client, db):
    assert language_of(client.get("/", headers={"Accept-Language": asked})) == given


def test_a_visitors_choice_wins_and_leads_back_to_their_page(client, db):
    assert choose(client, "es", next="/rules/boyo/?a=1").url == "/rules/boyo/?a=1"
    assert language_of(client.get("/", headers={"Accept-Language": "de"})) == "es"
    assert choose(client, "es", next="https://elsewhere.example/").url == "/"


def test_a_language_that_is_not_offered_changes_nothing(mina, client_of):
    choose(client := client_of(mina), "fr")
    choose(client, "nl")
    mina.refresh_from_db()
    assert (mina.language, language_of(client.get("/"))) == ("fr", "fr")


def test_the_choice_follows_the_account_to_its_other_browsers_and_their_sockets(mina, client_of):
    phone, laptop = client_of(mina), client_of(mina)
    choose(laptop, "de")
    choose(phone, "fr")
    assert language_of(laptop.get("/")) == "fr"
    assert laptop.cookies["django_language"].value == "fr"
    choose(laptop, "en")
    assert laptop.cookies["django_language"].value == "en"


def test_signing_in_keeps_the_accounts_language_or_else_gives_it_the_browsers(mina):
    for chosen in ("de", "es"):
        choose(client := Client(), chosen)
        sign_in(client, "Mina")
        assert language_of(client.get("/")) == "de"


def test_allauths_words_are_the_sites_own(db, client):
    choose(client, "fr")
    page = sign_in(client, "Nobody")
    assert "Identifiant ou mot de passe incorrect." in page.text


def test_someone_banned_can_choose_the_language_of_their_ban(otto, client_of):
    otto.sanctions.create(kind="ban", reason="Out.")
    choose(client := client_of(otto), "de")
    answer = client.get("/")
    assert (answer.status_code, language_of(answer)) == (403, "de")


def test_the_offline_page_is_kept_in_the_chosen_language(client, db):
    choose(client, "de")
    [address] = re.findall(r'"page": "(.*?)"', client.get("/service-worker.js").text)
    assert language_of(Client().get(address)) == "de"


@pytest.mark.parametrize(("own", "word"), [("", "Passwort"), ("fr", "mot de passe")])
def test_mail_is_in_the_accounts_language_or_else_the_askers(
    own, word, mina, client, settings, run_tasks
):
    settings.EMAIL_ENABLED, mina.email, mina.language = True, "mina@example.com", own
    mina.save()
    choose(client, "de")
    client.post("/accounts/password/reset/", {"email": mina.email})
    run_tasks()
    assert word in mail.outbox[0].subject


def test_a_gap_in_djangos_own_words_is_filled(db, client):
    choose(client, "zh-hans")
    page = client.post("/accounts/signup/", {"username": "Pia", "password1": "qz7x"})
    assert "密码太短，至少需要8个字符。" in page.text


def test_each_seat_reads_its_own_cards_and_quick_phrases(open_tab, mina, otto):
    room = table("boyo", mina, otto, deal=stacked("2C 3C 4C 5C", "2D 3D 4D 5D", then="QH"))
    german, french = open_tab(mina, room, language="de"), open_tab(otto, room, language="fr")
    assert "<b>D</b>" in german.frames[0]
    chat.say(room, mina, "Thanks!")
    german.wait_for("Danke")
    french.wait_for("Merci")


def test_a_deleted_player_is_named_in_the_readers_language_but_not_in_a_record(
    mina, otto, client_of, open_tab
):
    play_out(room := table("boyo", mina, otto))
    otto.delete()
    assert "Anónimo" in open_tab(mina, room, language="es").frames[0]
    choose(client := client_of(mina), "es")
    assert "Anónimo" in client.get(room.match.get_absolute_url()).text
    assert '"Anonymous"' in client.get(f"{room.match.get_absolute_url()}record.json").text


@pytest.mark.parametrize("language", [code for code, _name in site_settings.LANGUAGES])
def test_no_languages_word_for_you_a_deleted_account_or_staff_can_be_a_name(language, client, db):
    with translation.override(language):
        words = list(map(translation.gettext, ("You", "Anonymous", "Moderator")))
    for word in words:
        page = client.post("/new/", {"nickname": word, "game": "boyo"})
        assert "choose another name" in page.text, word
