import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from django.core.management import call_command
from django.test import Client
from hypothesis import example, given, settings
from hypothesis import strategies as st

from accounts import names
from accounts.guests import create_guest
from accounts.likeness import name_key, shape_key
from accounts.models import User
from accounts.names import MAX_CODE_POINTS
from accounts.text import tidy
from games.models import Player, Report
from tests.support.cast import PASSWORD, lobby, play_out, table
from tests.support.pages import sign_in
from tests.support.servers import manage


def flag(region):
    return "🏴" + "".join(chr(0xE0000 + ord(letter)) for letter in region) + "\U000e007f"


SCOTLAND, WALES = flag("gbsct"), flag("gbwls")
FAMILY, RAINBOW = "👨\u200d👩\u200d👧", "🏳\ufe0f\u200d🌈"
PERSIAN, SINHALA = "علی\u200cرضا", "ශ්\u200dරී"
BLANKS = [
    *"\u034f\ufe0f\U000e0100\u180b\u0301\u20dd\u17b4\u115f\u3164\uffa0\u2800\U0001d159\u200d",
    "\u200c \u034f \ufe0f\u0301",
    "\u3164\u0301",
    SCOTLAND[1:],
]


def play_as(name):
    return Client().post("/new/", {"nickname": name, "game": "boyo"})


def sign_up(name):
    return Client().post("/accounts/signup/", {"username": name, "password1": PASSWORD})


def signs_in(name):
    client = Client()
    sign_in(client, name)
    return client.get("/").context["user"].username


@pytest.fixture
def rename(moderator, otto, client_of):
    data = {"do": "rename", "reason": "Asked to"}
    page = f"/admin/accounts/user/{otto.pk}/change/"
    return lambda name: client_of(moderator).post(page, data | {"text": name})


@pytest.fixture
def is_refused(rename):
    """By each of the three ways to get a name."""
    return lambda name: all(way(name).status_code == 200 for way in (play_as, sign_up, rename))


@pytest.mark.parametrize("blank", BLANKS, ids=ascii)
def test_what_is_blank_to_the_eye_is_neither_a_name_nor_a_message(
    blank, is_refused, mina, client_of
):
    assert is_refused(blank)
    room = lobby("boyo", mina)
    said = client_of(mina).post(f"{room.get_absolute_url()}say/", {"text": blank})
    assert said.text == "Type a message first."


@pytest.mark.parametrize(
    ("registered", "copy"),
    [
        ("Marco", "M\u0430rco"),
        ("Marco", "\u039c\u0391RC\u039f"),
        ("Marco", "Marco\u034f"),
        ("Marco", "Mar\ufe0fco\U000e0100"),
        ("Marco", "\u0301Marco"),
        ("Marco", "ｍａｒｃｏ"),
        ("Marco", "𝐌𝐚𝐫𝐜𝐨"),
        ("Marco", "Marc0"),
        ("Nina", "\u039d\u0399\u039d\u0391"),
        ("Nina", "Ni\u0307na"),
        ("Nina", "NlNA"),
        ("Nina", "N1na"),
        ("Alex", "AIex"),
        ("Ian", "lan"),
        ("Emma", "Ernma"),
        ("Zoë", "Zoe\u0308"),
        ("Вера", "Bepa"),
        ("Νίκος", "ΝΊΚΟΣ"),
    ],
    ids=ascii,
)
def test_a_name_that_looks_like_a_registered_one_is_refused(registered, copy, is_refused):
    User.objects.create_user(registered)
    assert is_refused(copy)


@pytest.mark.parametrize(
    "name",
    [
        *("Moderator", "M\u043ederator", "M0derator", "Moderator_2", "ADMIN", "Adrnin", "ADMlN"),
        *("\u0391D\u039c\u0399\u039d", "Site-Admin", "Staff", "Anonymous", "Y\u043eu\u034f"),
    ],
    ids=ascii,
)
def test_a_name_that_looks_like_staff_or_a_placeholder_is_refused(name, is_refused):
    assert is_refused(name)


@pytest.mark.parametrize(
    ("registered", "other"),
    [
        *(("Ali", "All"), ("Ian", "Lan"), ("Zoë", "Zoe"), ("Marco", "Marco2"), ("Нина", "Nina")),
        *(("राम", "रमा"), ("שירה", "שרה"), ("ノア", "ア"), ("Pia", "Badminton"), ("Pia", "Young")),
        *(("Ai", "Al"), ("Sami", "Sam1")),
    ],
)
def test_plainly_different_names_do_not_collide(db, registered, other):
    assert sign_up(registered).status_code == sign_up(other).status_code == 302


def test_two_flags_are_two_names():
    assert name_key(SCOTLAND) != name_key(WALES)
    assert shape_key(SCOTLAND) != shape_key(WALES)


@pytest.mark.parametrize("name", ["राहुल", PERSIAN, SINHALA, "น้ำฝน", "தமிழ்", "葛\U000e0100城"])
def test_an_account_can_be_named_in_any_script(name, rename, client):
    assert sign_up(name).url == "/"
    assert signs_in(name) == name
    assert name in client.get(f"/players/{name}/").text
    assert rename(f"{name}2").status_code == 302
    assert signs_in(f"{name}2") == f"{name}2"


@pytest.mark.parametrize(
    ("chosen", "typed"),
    [("Zoe\u0308", "Zoe\u0308"), ("Вера", "вера"), (PERSIAN, PERSIAN.replace("\u200c", ""))],
)
def test_signing_in_forgives_how_a_keyboard_spells_the_name(db, chosen, typed):
    sign_up(chosen)
    assert signs_in(typed) == User.objects.get().username


@pytest.mark.parametrize("name", ["Jo Jo", "Jo/Jo", "Jo🎈", "Jo?"])
def test_a_username_still_fits_in_an_address(db, name):
    assert "Use letters and digits" in sign_up(name).text


def test_a_guest_is_offered_their_own_name_with_its_marks(db, client_of):
    page = client_of(create_guest("राहुल जी")).get("/accounts/signup/")
    assert page.context["form"]["username"].initial == "राहुल_जी"


@pytest.mark.parametrize("emoji", [SCOTLAND, FAMILY, RAINBOW, "🇳🇿", "1\ufe0f\u20e3", "👍🏽"])
def test_an_emoji_is_kept_whole_and_counts_as_one(emoji, mina, client_of):
    name = "x" * 19 + emoji
    assert "this has 21" in play_as(f"x{name}").text
    play_as(name)
    assert User.objects.get(is_guest=True).name == name
    room = lobby("boyo", mina)
    client_of(mina).post(f"{room.get_absolute_url()}say/", {"text": f"Go {emoji}{emoji}"})
    assert room.chat.get().text == f"Go {emoji}{emoji}"


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        (flag("secret"), "🏴"),
        ("Jo" + SCOTLAND[1:], "Jo"),
        (SCOTLAND + WALES[1:], SCOTLAND),
        ("Jo\u200d \u200b Jo\ufe01\ufe02", "Jo Jo"),
    ],
    ids=ascii,
)
def test_nothing_hidden_rides_along(text, kept):
    assert tidy(text) == kept


@settings(derandomize=True, deadline=None)
@given(st.text(st.characters() | st.sampled_from("".join(BLANKS) + "a 🏴")))
@example("a" + "\u0301\u0316" * 50)
def test_tidy_text_starts_with_something_to_see(text):
    tidied = tidy(text)
    assert tidied == " ".join(tidied.split())
    assert not tidied or tidy(tidied[0])
    assert tidied.count("\u0316") <= 10


def test_the_longest_name_fits_every_column_that_takes_one(db):
    assert "use a shorter name" in play_as(SCOTLAND * 6).text
    for column in (User.nickname, User.username, Player.label, Report.accused_name):
        assert column.field.max_length >= MAX_CODE_POINTS


@pytest.mark.parametrize("way", [play_as, sign_up])
def test_a_huge_name_is_refused_unread(db, way, monkeypatch):
    for reader in ("tidy", "graphemes", "name_key"):
        monkeypatch.setattr(names, reader, None)
    assert "at most 20" in way("x" * 90_000).text
    assert way("x" * 7_000_000).status_code == 413


def test_stored_names_that_would_now_be_refused_go_on_working(db, client):
    stored = ["Marco", "M\u0430rco", "Mod", "Anonymous"]
    for name in stored:
        User.objects.create_user(name, password=PASSWORD).full_clean()
    for name in stored:
        assert signs_in(name) == name
        assert client.get(f"/players/{name}/").context["person"].name == name


def test_the_host_can_still_call_their_account_admin(db, monkeypatch):
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", PASSWORD)
    call_command("createsuperuser", "--username", "admin", "--noinput", verbosity=0)
    assert signs_in("admin") == "admin"


@pytest.mark.parametrize(("typed", "found"), [("ИРИ", 1), ("рина", 1), ("MI", 1), ("Вера", 0)])
def test_history_is_searched_by_part_of_a_name(typed, found, mina, client_of):
    room = table("boyo", mina, create_guest("Ирина Mills"), rounds=1, decks=1)
    play_out(room)
    page = client_of(mina).get("/matches/", {"opponent": typed}).text
    assert (room.match.slug in page) == found


@pytest.mark.slow
def test_an_upgrade_recomputes_the_keys(tmp_path):
    """If the library's data moves these keys, stored ones need another migration."""
    released = Path(__file__).parents[1] / "fixtures/0.1.0/database.sql"
    with closing(sqlite3.connect(tmp_path / "db.sqlite3")) as database:
        database.executescript(released.read_text())
        with database:
            database.execute("UPDATE accounts_user SET nickname = 'Lia\u034f' WHERE is_guest")
            database.execute("UPDATE accounts_user SET username = 'I\u0430n' WHERE username='Mina'")
        assert manage(tmp_path, "migrate").returncode == 0
        keys = set(database.execute("SELECT name_key, shape_key FROM accounts_user"))
    assert keys >= {("ian", "lan"), ("lia", "Lia")}
