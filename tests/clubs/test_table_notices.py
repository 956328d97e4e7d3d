"""Members hear that a table has opened, for as long as they could sit down at it."""

import pytest

from accounts import moderation
from games.clubs.services import clubs, members, tables
from games.rooms.services import membership, seats, starting
from tests.support.friends import be_at
from tests.support.groups import row
from tests.support.notices import inbox_of, told
from tests.support.pages import press, sign_in

OPENED = "Mina has opened a table of BOYO in Tuesday Club."


def open_table(club, host):
    return tables.open_table(row(club, host), host)


def start(room, host):
    seats.add_bot(room, host, "Regular")
    starting.start(room, host)


def test_every_member_but_the_host_is_led_to_the_table(club, mina, otto, jo, moderator, client_of):
    for _sent in range(2):
        press(client_of(mina), club, "tables/new/", form_id="one")
    inboxes = [told(client_of(each)) for each in (mina, otto, jo, moderator)]
    assert inboxes == [[], [OPENED], [OPENED], []]
    assert otto.notifications.get().path == club.tables.get().room.get_absolute_url()


@pytest.mark.parametrize(
    "happen",
    [
        pytest.param(lambda club, room, mina, jo: membership.enter(room, jo, sit=True), id="sat"),
        pytest.param(lambda club, room, mina, jo: open_table(club, jo), id="own table"),
        pytest.param(lambda club, room, mina, jo: start(room, mina), id="started"),
        pytest.param(lambda club, room, mina, jo: membership.leave(room, mina), id="deserted"),
        pytest.param(lambda club, room, mina, jo: members.leave(row(club, jo)), id="left club"),
        pytest.param(lambda club, room, mina, jo: jo.ignores.create(other=mina), id="muted"),
    ],
)
def test_it_clears_once_there_is_nothing_to_do(happen, club, mina, jo, client_of):
    room = open_table(club, mina)
    assert told(client_of(jo)) == [OPENED]
    happen(club, room, mina, jo)
    assert told(client_of(jo)) == []


def test_it_gives_way_to_news_that_the_club_has_closed(club, mina, jo, client_of):
    open_table(club, mina)
    clubs.close(row(club, mina))
    [news] = told(client_of(jo))
    assert news.startswith("Tuesday Club has closed")


def test_two_tables_an_hour_are_told_and_each_lasts_an_hour(club, mina, jo, client_of, clock):
    for _table in range(3):
        open_table(club, mina)
    assert told(client_of(jo)) == [OPENED] * 2
    clock.advance(3600)
    assert told(client_of(jo)) == []
    open_table(club, mina)
    assert told(client_of(jo)) == [OPENED]


def test_someone_at_one_of_the_clubs_tables_is_left_alone(club, mina, otto, client_of):
    be_at(open_table(club, otto), otto)
    open_table(club, mina)
    assert told(client_of(otto)) == []


def test_someone_whom_the_host_blocks_is_not_called(club, mina, jo, client_of):
    mina.ignores.create(other=jo, blocks=True)
    open_table(club, mina)
    assert told(client_of(jo)) == []


def test_a_muted_host_tells_nobody_and_uses_up_no_turn(club, mina, otto, jo, moderator, client_of):
    moderation.sanction(moderator, otto, "mute", "Hush.", None)
    for host in (otto, otto, mina):
        open_table(club, host)
    assert told(client_of(jo)) == [OPENED]


def test_it_follows_a_guest_into_an_account(club, mina, jo, moderator, client_of):
    open_table(club, mina)
    sign_in(client := client_of(jo), moderator.username)
    assert inbox_of(client) == [OPENED]
