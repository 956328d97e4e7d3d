"""Learn's chapters."""

from django.urls import reverse

from games.catalog import GAMES
from games.coach.services import lessons
from tests.support.cast import newest_room, play
from tests.support.pages import act, review_page

BOYO = GAMES["boyo"]


def test_a_chapter_is_ticked_by_its_last_move(mina, client_of):
    client = client_of(mina)
    client.post("/learn/boyo/", {"chapter": "wrong-tap"})
    play(room := newest_room(), "0 tap 1, pause, resume, 0 draw, 0 discard")
    assert lessons.finished(mina, BOYO) == set()
    play(room, "0 tap 0")
    assert (lessons.finished(mina, BOYO), lessons.finished(None, BOYO)) == ({"wrong-tap"}, set())
    assert client.get("/learn/boyo/").context["course"].upcoming == "first-round"
    assert "no further chapter" in act(client, room, "next-chapter").text
    assert "no such chapter" in client.post("/learn/boyo/", {"chapter": "overtaking"}).text


def test_next_chapter_from_an_old_page_skips_none(mina, client_of):
    room = lessons.start(mina, BOYO)
    shown = {"Shown-Match": str(room.match_id)}
    for _ in range(2):
        client_of(mina).post(reverse("next_chapter", args=[room.code]), headers=shown)
    assert newest_room().match.chapter == "discard"


def test_the_coach_does_not_judge_what_a_chapter_asked_for(mina, client_of):
    room = lessons.start(mina, BOYO, "wrong-tap")
    play(room, "0 tap 1, 0 draw, 0 discard, 0 tap 0, close")
    page = review_page(client_of(mina), room)
    assert "Wrong tap" not in page
    assert "nothing to judge" in page
