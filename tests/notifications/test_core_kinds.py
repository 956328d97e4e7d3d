"""A rematch, a finished review and a moderator's answer."""

import pytest

from games.coach.services import reviews
from games.engine.coach import Assessment
from games.models import Review
from games.moderation.services import reports
from games.notifications.models import Notification
from games.rooms.services import membership, presence
from tests.support.cast import lobby, play_out, table
from tests.support.notices import count_on, inbox_of
from tests.support.pages import act, page
from tests.support.tasks import thinking_here


@pytest.fixture
def room(mina, otto, jo, clock):
    """After a match. Otto has gone to another page."""
    play_out(room := table("boyo", mina, otto, jo, rounds=1))
    presence.publish({(room.pk, user.pk): clock.now() for user in (mina, jo)})
    return room


def test_a_rematch_calls_back_only_the_players_who_are_away(room, mina, otto, jo, client_of):
    you = client_of(otto)
    assert not Notification.objects.exists()
    for asker in (jo, jo, mina):
        act(client_of(asker), room, "ask-rematch", wanted="on")
    assert inbox_of(you) == ["Jo wants a rematch of BOYO."]
    act(client_of(jo), room, "ask-rematch")
    assert inbox_of(you) == ["Your table wants a rematch of BOYO."]
    act(client_of(mina), room, "rematch", game="boink")
    assert count_on(you) == "1"
    assert inbox_of(you) == ["A rematch of Boink has begun, and you have a seat."]
    assert {each.user for each in Notification.objects.all()} == {otto}
    page(you, room)
    assert count_on(you) == "0"


def test_a_request_that_is_taken_back_clears_and_cannot_nag(room, otto, jo, client_of):
    for data, count in (({"wanted": "on"}, "1"), ({}, "0"), ({"wanted": "on"}, "0")):
        act(client_of(jo), room, "ask-rematch", **data)
        assert count_on(client_of(otto)) == count


def test_a_request_lapses_when_the_asker_leaves(room, otto, jo, client_of):
    act(client_of(jo), room, "ask-rematch", wanted="on")
    membership.leave(room, jo)
    assert inbox_of(client_of(otto)) == []


def test_a_rematch_that_is_over_calls_nobody(room, mina, otto, client_of):
    act(client_of(mina), room, "rematch", game="boyo")
    assert count_on(client_of(otto)) == "1"
    room.refresh_from_db()
    play_out(room)
    assert count_on(client_of(otto)) == "0"


def test_a_review_is_told_when_done_and_read_by_the_page_that_waits(room, otto, client_of):
    you, review = client_of(otto), Review.objects.create(player=otto.plays.get(), steps=2)
    counts = []
    for _step in range(2):
        with thinking_here(lambda *about: Assessment.of([])):
            reviews.review_next_round.call(review.pk)
        counts.append(count_on(you))
    assert counts == ["0", "1"]
    assert inbox_of(you) == ["The coach’s review of your BOYO match is ready."]
    assert otto.notifications.get().path == f"{room.match.get_absolute_url()}#coach"
    you.get(f"{room.match.get_absolute_url()}review/", headers={"HX-Request": "true"})
    assert count_on(you) == "0"


@pytest.mark.parametrize("outcome", ["dismissed", "warning", "mute", "ban"])
def test_a_reporter_learns_only_whether_a_moderator_acted(outcome, mina, jo, moderator, client_of):
    report = reports.file(lobby("boyo", mina, jo), mina, jo, "name", "", None)
    reports.resolve(moderator, report, outcome, "A private reason.", None)
    assert inbox_of(you := client_of(mina)) == [
        "A moderator has read your report on Jo, and has closed it."
        if outcome == "dismissed"
        else "A moderator has acted on your report on Jo. Thank you."
    ]
    told = Notification.objects.get()
    assert (told.sender, told.facts) == (None, {})
    assert "Answers to your reports" in you.get("/notifications/preferences/").text
