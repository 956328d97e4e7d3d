import re

import pytest

from games.catalog import GAMES
from games.coach.services import lessons
from tests.support.cast import play

SHOWN = [
    "/",
    "/daily/",
    "/learn/",
    "/clubs/",
    "/leaderboard/",
    "/matches/",
    "/friends/",
    "/tv/",
    "/climb/",
]
PLACES = [path for path in SHOWN if path != "/tv/"]  # A television's page has no navigation.


def links(page):
    """Each link of the navigation, and whether it is marked as where the reader is."""
    [nav] = re.findall(r'<nav class="site-nav".*?</nav>', page.text, re.S)
    found = re.findall(r'<a href="([^"]+)"([^>]*)>', nav)
    return {path: "aria-current" in rest for path, rest in found}


@pytest.mark.parametrize("path", [*PLACES, "/rules/boyo/", "/accounts/", "/import/", "/nowhere/"])
def test_every_page_leads_to_every_place(path, jo, client_of):
    assert [*links(client_of(jo).get(path))] == [*SHOWN, "/profile/", "/accounts/", "/handoff/"]


def test_a_visitor_can_open_every_link_that_they_are_shown(db, client):
    shown = [*links(client.get("/"))]
    assert (shown, {client.get(path).status_code for path in shown}) == (SHOWN, {200})


@pytest.mark.parametrize(
    ("path", "marked"),
    [("/play/", "/"), ("/rules/boink/", "/learn/"), ("/tournaments/", "/clubs/"), ("/", "/")],
)
def test_only_the_readers_part_of_the_site_is_marked(path, marked, db, client):
    assert [each for each, is_marked in links(client.get(path)).items() if is_marked] == [marked]


def test_learn_shows_the_progress_in_both_games(mina, client_of):
    room = lessons.start(mina, GAMES["boyo"], "wrong-tap")
    play(room, "0 tap 1, 0 draw, 0 discard, 0 tap 0")
    page = client_of(mina).get("/learn/").text
    assert re.findall(r'<progress value="(\d)" max="(\d)"', page) == [("1", "5"), ("0", "3")]


def test_the_chapter_that_a_visitor_picks_is_the_one_that_starts(db, client):
    link = re.findall(r'href="(/learn/boyo/\?chapter=[\w-]+)"', client.get("/learn/").text)[-1]
    first_button = re.search(r'name="chapter" value="([\w-]+)"', client.get(link).text)[1]
    assert first_button == "wrong-tap"
