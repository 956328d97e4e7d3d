"""A page's one live connection: who may hold it, what it hears, and what it says of them."""

import pytest
from django.contrib.sessions.models import Session
from django.db import connection
from django.test.utils import CaptureQueriesContext
from websockets.exceptions import InvalidStatus

from accounts import moderation
from games import broadcast, watches
from games.friends.services import whereabouts
from games.live import page_admission, page_socket
from games.live.hub import hub
from games.matchmaking.models import PLACE, Call, Ticket
from games.matchmaking.services import crowd, tickets
from games.notifications.services import looking
from games.rooms.services import membership, presence
from games.tournaments.services import entrants, rounds
from tests.support.cast import lobby, table
from tests.support.friends import befriend
from tests.support.groups import club_of, club_table, finish_round, guests, rooms, tournament_of
from tests.support.notices import tell
from tests.support.sockets import report, room_socket
from tests.support.waiting import until

UNREAD, QUEUE = watches.token("unread"), watches.token("queue")


@pytest.fixture
def no_news(monkeypatch):
    """As when Redis is down."""
    monkeypatch.setattr(broadcast, "send_on_commit", lambda kind, **about: None)


@pytest.fixture
def no_polls(settings, site):
    settings.TABLE_POLL_SECONDS = 600


@pytest.fixture(params=["no_news", "no_polls"])
def either_alone(request):
    request.getfixturevalue(request.param)


def test_a_page_catches_up_and_then_hears_only_of_its_own(either_alone, mina, otto, open_page):
    tell(mina, about=1)
    hers, his = open_page(mina, [UNREAD]), open_page(otto, [UNREAD])
    hers.wait_for(UNREAD, "1")
    his.wait_for(UNREAD, "")
    tell(mina, about=2)
    hers.wait_for(UNREAD, "2")
    assert (len(hers.frames), his.read()) == (2, "")


def test_the_count_falls_when_notices_are_read_or_run_out(mina, open_page, clock):
    tell(mina, about=1)
    tell(mina, about=2)
    page = open_page(mina, [UNREAD])
    page.wait_for(UNREAD, "2")
    mina.notifications.filter(about=1).mark_read()
    page.wait_for(UNREAD, "1")
    clock.advance(31 * 24 * 3600)
    page.wait_for(UNREAD, "")


def test_a_look_takes_as_many_queries_for_many_as_for_one(mina):
    people = guests(6)
    tell(*people)
    club_table(club_of(mina), mina, bots=1)
    rounds.start_next(tournament_of(mina, people), 0)
    for each in people[:3]:
        tickets.join(each, ["boyo"], [])

    def queries(watch, ids):
        with CaptureQueriesContext(connection) as made:
            watch.stamps(ids)
        return len(made)

    for watch in watches.all_watches().values():
        many = {*range(1, 50), *(each.pk for each in people)}
        assert queries(watch, many) == queries(watch, {people[0].pk}), watch.name


def test_another_origin_is_refused(mina, open_page):
    with pytest.raises(InvalidStatus):
        open_page(mina, origin="http://elsewhere.example")


@pytest.mark.parametrize(
    "text",
    [
        "hello",
        b"page",
        "page [",
        report([UNREAD] * 9),
        report(looking_for=61),
        report(path="x" * 1024),
    ],
    ids=["words", "bytes", "broken", "many watches", "long look", "long"],
)
def test_anything_but_a_report_closes_it(text, mina, open_page):
    page = open_page(mina)
    page.socket.send(text)
    assert page.wait_until_closed() == 4403
    assert not hub.open_pages.pages


def test_one_that_never_reports_is_closed(site, monkeypatch):
    monkeypatch.setattr(page_socket, "SILENT_SECONDS", 0)
    with room_socket(site, "/page/", "none") as socket:
        until(lambda: socket.close_code == 4000)


def test_signing_out_ends_that_browsers_alone(either_alone, mina, open_page):
    here, elsewhere = open_page(mina), open_page(mina)
    Session.objects.get(pk=here.session).delete()
    assert here.wait_until_closed() == 4000
    assert open_page(mina, [UNREAD], session=here.session).wait_until_closed() == 4403
    assert (elsewhere.read(), elsewhere.close_code) == ("", None)


def test_a_ban_ends_it(either_alone, mina, moderator, open_page):
    page = open_page(mina, [UNREAD])
    moderation.sanction(moderator, mina, "ban", "Spam", None)
    assert page.wait_until_closed() == 4000
    assert open_page(mina, [UNREAD], session=page.session).wait_until_closed() == 4403


def test_every_session_has_its_turn_to_be_checked(no_news, mina, open_page, monkeypatch):
    monkeypatch.setattr(page_admission, "CHECKED_IN_A_POLL", 1)
    *_others, last = (open_page(mina) for _ in range(3))
    Session.objects.get(pk=last.session).delete()
    assert last.wait_until_closed() == 4000


def test_pages_are_limited_apart_from_tables(mina, otto, jo, open_page, open_tab, monkeypatch):
    for name, most in (("MOST_FOR_A_USER", 2), ("MOST_FOR_VISITORS", 1), ("MOST_SOCKETS", 4)):
        monkeypatch.setattr(page_admission, name, most)
    assert [open_page(mina).close_code for _ in range(2)] == [None, None]
    given = [watches.token("tournament", 1)]
    assert [open_page(None, given).close_code for _ in range(2)] == [None, 4000]
    assert [open_page(user).close_code for user in (otto, jo)] == [None, 4000]
    assert open_tab(mina, lobby("boyo", mina)).close_code is None
    assert hub.admission.sockets.total() == 1


def test_one_page_too_many_replaces_the_oldest(mina, open_page, monkeypatch):
    monkeypatch.setattr(page_admission, "MOST_FOR_A_USER", 2)
    oldest, *newer = (open_page(mina) for _ in range(3))
    assert oldest.wait_until_closed() == 4429
    assert [(page.read(), page.close_code) for page in newer] == [("", None)] * 2


def test_looking_ends_on_hiding_closing_and_by_itself(mina, open_page, clock):
    def is_looking():
        return looking.is_looking(mina.pk, "/clubs/café/")

    page, look = open_page(mina), report(path="/clubs/caf%C3%A9/", looking_for=60)
    hide = report(path="/clubs/caf%C3%A9/")
    for end in (lambda: page.send(hide), lambda: clock.advance(60), page.close):
        page.send(look)
        until(is_looking)
        end()
        until(lambda: not is_looking())


def test_a_rooms_page_uses_its_tables_socket(mina, open_tab):
    room = table("boyo", mina, bots=1)
    tab, path = open_tab(mina, room), room.get_absolute_url()
    until(lambda: presence.is_present(room.pk, mina.pk))
    assert not looking.is_looking(mina.pk, path)
    tab.send(report([UNREAD], path, looking_for=60))
    until(lambda: looking.is_looking(mina.pk, path))
    tell(mina)
    tab.wait_for(f'"{UNREAD}": "1"')
    tab.close()
    until(lambda: not looking.is_looking(mina.pk, path))


def test_any_page_shows_a_friend_online_but_joins_no_crowd(mina, otto, open_page, clock):
    befriend(mina, otto)
    page = open_page(otto, looking_for=60)
    until(lambda: whereabouts.online(mina) == {otto.pk})
    assert crowd.count(mina).online == 1
    clock.advance(120)
    until(lambda: whereabouts.online(mina) == {otto.pk})
    page.close()
    until(lambda: not hub.open_pages.pages)
    clock.advance(31)
    until(lambda: not whereabouts.online(mina))


def test_watching_the_queue_keeps_a_place_and_brings_the_call(mina, otto, jo, open_page, clock):
    for user in (mina, otto, jo):
        tickets.join(user, ["boyo"], [])
    page, _his = open_page(mina, [QUEUE]), open_page(otto, [QUEUE])
    open_page(jo)

    def wait_ten_seconds():
        clock.advance(10)
        until(lambda: presence.user_ids(PLACE, within=0).count() == 2)

    wait_ten_seconds()
    page.hears_of(QUEUE, wait_ten_seconds)
    until(Call.objects.exists)
    assert {each.user for each in Ticket.objects.all()} == {mina, otto}
    page.hears_of(QUEUE, lambda: tickets.accept(mina, Call.objects.get().pk))


def test_a_tournament_tells_its_watchers_and_calls_its_entrants(mina, otto, jo, open_page):
    tournament = tournament_of(mina, [otto, *guests(2)])
    standings, call = watches.token("tournament", tournament.pk), watches.token("tournament_call")
    screen, his = open_page(None, [standings]), open_page(otto, [call])
    screen.hears_of(standings, lambda: entrants.enter(tournament, jo))
    his.hears_of(call, lambda: rounds.start_next(tournament, 0))
    his.hears_of(call, lambda: membership.leave(rooms(tournament)[0], otto))
    screen.hears_of(standings, lambda: finish_round(tournament))
    rounds.end(tournament)
    his.wait_for(call, "")
