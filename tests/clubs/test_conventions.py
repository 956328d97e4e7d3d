"""Feeds, files and lists follow their reader's language."""

import csv
import re

import pytest
from django.utils import translation

from accounts.guests import create_guest
from accounts.languages import keep_with_account
from games.clubs.services import spreadsheet
from games.language import alphabetical
from tests.support.groups import club_match, club_of, night_of


def test_a_feed_is_in_the_language_of_its_page_or_else_its_account(club, mina, client_of, client):
    night_of(club, mina)
    page = client_of(mina).get(club.get_absolute_url(), headers={"Accept-Language": "de"}).text
    address = re.search(r'id="calendar-link" value="([^"]+)"', page)[1]
    assert "Spieleabend" in client.get(address).text
    assert "Game night" in client.get(f"{address}../nonsense").text
    keep_with_account(mina, "fr")
    assert "Soirée jeux" in client.get(address).text


def test_members_and_clubs_are_in_alphabetical_order(mina, client_of):
    club = club_of(mina, *map(create_guest, ["Zoe", "Émile", "adam"]), name="Zebras")
    page = client_of(mina).get(f"{club.get_absolute_url()}members/").context["page"]
    assert [person.name for _member, person in page] == ["Mina", "adam", "Émile", "Zoe"]
    club_of(mina, name="Échecs")
    listed = client_of(mina).get("/clubs/").text
    assert re.findall("Échecs|Zebras", listed) == ["Échecs", "Zebras"]


@pytest.mark.parametrize(
    ("language", "names"),
    [
        ("de", ["Ärne", "Axel", "Łukasz", "Ñandú", "Nuria", "Ørjan", "Zoe", "Zoë"]),
        ("es", ["Nuria", "Ñandú", "Óscar"]),
        ("zh-hans", ["陈", "李", "王", "张"]),
    ],
)
def test_the_order_of_names(language, names):
    backwards = names[::-1]
    with translation.override(language):
        assert sorted(backwards, key=alphabetical) == names


def test_names_stay_text_in_a_spreadsheet_of_any_language():
    risky = ["WAHR", "Vrai", "falso", "Mai 4", "Okt-3", "févr. 2", "ene 1", "dez/9"]
    assert [name for name in risky if spreadsheet.as_text(name) != f"'{name}"] == []


@pytest.mark.parametrize(
    ("language", "separator"),
    [("en", ","), ("de", ";"), ("es", ";"), ("fr", ";"), ("pt-br", ";"), ("zh-hans", ",")],
)
def test_a_spreadsheet_splits_the_download(language, separator, club, mina, jo, client_of):
    club_match(club, mina, jo)
    keep_with_account(mina, language)
    you = client_of(mina)
    link = re.search(
        r'href="([^"]+\.csv)([^"]*)"', you.get(f"{club.get_absolute_url()}seasons/1/").text
    )
    for address, delimiter in ((link[1] + link[2], separator), (link[1], ",")):
        lines = you.get(address).content.decode("utf-8-sig").splitlines()
        assert [len(each) for each in csv.reader(lines, delimiter=delimiter)] == [6, 6, 6]
