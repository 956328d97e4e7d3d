"""An organiser's announcements, which work alike in a club and in a tournament."""

import pytest

from accounts import moderation
from accounts.models import User
from games.clubs.services import members
from games.clubs.services.boards import KEPT, POSTS
from games.notifications.models import Notification
from games.tournaments.services import rounds
from tests.support.cast import PASSWORD
from tests.support.groups import club_of, row, tournament_of
from tests.support.notices import told
from tests.support.pages import press, sign_in


@pytest.fixture(params=["club", "tournament"])
def place(request, mina, otto, jo):
    if request.param == "club":
        return club_of(mina, otto, jo, name="Ours")
    return tournament_of(mina, [otto, jo], name="Ours")


@pytest.fixture
def post(place, mina, client_of):
    return lambda text: press(client_of(mina), place, "announcements/new/", text=text).text


def texts(place):
    return list(place.announcements.values_list("text", flat=True))


def test_it_is_shown_and_told_once(place, post, mina, jo, moderator, client_of):
    for _sent in range(2):
        post("Doors at 7.\r\n\r\nBring snacks.")
    assert told(client_of(jo)) == ["Mina announced in Ours: “Doors at 7. Bring snacks.”"]
    assert told(client_of(mina)) == told(client_of(moderator)) == []
    page = client_of(jo).get(jo.notifications.get().path).text
    assert page.count("Doors at 7.<br>Bring snacks.") == 1
    assert "Delete the announcement" not in page


def test_the_same_words_can_be_meant_again(place, post, clock):
    for text in ("Break", "Play", "Break"):
        post(text)
    clock.advance(300)
    post("Break")
    assert texts(place) == ["Break", "Break", "Play", "Break"]


def test_hostile_text_stays_text(post, jo, client_of):
    page = post("<script>alert(1)</script> %(name)s {{ 7|add:7 }} \u202eevil")
    assert "&lt;script&gt;alert(1)&lt;/script&gt; %(name)s {{ 7|add:7 }} evil" in page
    assert told(client_of(jo)) == [
        "Mina announced in Ours: “<script>alert(1)</script> %(name)s {{ 7|add:7 }} evil”"
    ]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("\u200b\n ", "Type a message first."),
        ("x" * 501, "at most 500"),
        ("x" * 50_000, "at most 500"),
        ("x\n" * 11, "can have 10 lines"),
    ],
    ids=["blank", "long", "huge", "lines"],
)
def test_bad_text_is_refused(text, why, place, post):
    assert why in post(text)
    assert texts(place) == []


def test_a_day_has_a_limit_and_the_latest_are_kept(place, post, mina):
    place.announcements.create(author=mina, text="Old")
    for number in range(POSTS.most):
        post(f"News {number}")
    page = post("One more")
    assert "Try again tomorrow" in page
    assert "One more</textarea>" in page
    assert texts(place) == [f"News {number}" for number in reversed(range(KEPT))]


def test_deleting_it_clears_its_notices(place, post, mina, jo, client_of):
    post("Oops")
    action = f"announcements/{place.announcements.get().pk}/delete/"
    assert "is deleted" in press(client_of(mina), place, action).text
    assert "already been deleted" in press(client_of(mina), place, action).text
    assert told(client_of(jo)) == []


def test_nobody_deletes_another_places(place, post, otto, client_of):
    post("Stay")
    for own in (club_of(otto), tournament_of(otto)):
        press(client_of(otto), own, f"announcements/{place.announcements.get().pk}/delete/")
    assert texts(place) == ["Stay"]


def test_leaving_clears_its_notice(place, post, jo, client_of):
    post("Hello")
    press(client_of(jo), place, "leave/")
    assert told(client_of(jo)) == []


def test_someone_who_mutes_its_author_sees_nothing(place, post, mina, jo, client_of):
    jo.ignores.create(other=mina)
    post("Hello there")
    assert told(client_of(jo)) == []
    assert "Hello there" not in client_of(jo).get(place.get_absolute_url()).text


@pytest.mark.parametrize("kind", ["mute", "ban"])
def test_a_sanction_stops_it(kind, place, post, mina, moderator):
    moderation.sanction(moderator, mina, kind, "Hush.", None)
    assert "Hush." in post("Hello")
    assert texts(place) == []


def test_it_goes_with_a_deleted_account(place, post, mina, client_of):
    post("Hello")
    client_of(mina).post("/accounts/delete/", {"password": PASSWORD})
    assert (texts(place), Notification.objects.count()) == ([], 0)


def test_it_follows_a_guest_into_an_account(mina, otto, jo, client_of):
    club, client = club_of(mina, otto, jo), client_of(jo)
    members.set_organiser(row(club, mina), row(club, jo).pk, organises=True)
    for place in (club, tournament_of(mina, [otto], club=club)):
        press(client, place, "announcements/new/", text="Hello")
    sign_in(client, User.objects.create_user("Pia", password=PASSWORD).username)
    assert told(client_of(otto)) == [
        "Pia announced in Winter Cup: “Hello”",
        "Pia announced in Tuesday Club: “Hello”",
    ]


def test_a_finished_tournament_takes_none(mina, client_of):
    rounds.end(tournament := tournament_of(mina))
    assert "is over" in press(client_of(mina), tournament, "announcements/new/", text="Hi").text
    assert texts(tournament) == []
