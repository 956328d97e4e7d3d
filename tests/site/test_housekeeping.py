from datetime import timedelta

from django.core.management import call_command

from accounts.guests import create_guest
from accounts.models import User
from games import clock as table_clock
from games.models import Room
from games.rooms.services import membership
from tests.support.cast import lobby, play_out, table
from tests.support.clocks import DAY


def test_clearing_keeps_what_people_can_come_back_to(clock, mina, jo, client_of, capsys):
    User.objects.update(date_joined=table_clock.now_datetime())
    old = table("boyo", mina, jo)
    play_out(old)
    clock.advance(timedelta(days=358).total_seconds())
    recent_guest = create_guest("Pia")
    User.objects.filter(pk=recent_guest.pk).update(date_joined=table_clock.now_datetime())
    waiting, emptied = lobby("boyo", mina), lobby("boyo", recent_guest)
    membership.leave(emptied, recent_guest)
    clock.advance(8 * DAY)

    call_command("clear_stale", dry_run=True)
    assert (capsys.readouterr().out, Room.objects.count()) == (
        "Would clear guests: 1, rooms: 2.\n",
        3,
    )
    call_command("clear_stale")
    assert (list(Room.objects.all()), set(User.objects.all())) == ([waiting], {mina, recent_guest})
    assert ">Jo<" in client_of(mina).get(f"{old.match.get_absolute_url()}replay/").text


def test_an_unused_room_stays_while_its_host_still_comes(clock, mina, otto, jo):
    kept, _of_an_absent_host = lobby("boyo", mina), lobby("boyo", otto)
    Room.objects.filter(pk=lobby("boyo", jo).pk).update(host=None)
    clock.advance(91 * DAY)
    User.objects.filter(pk=mina.pk).update(last_visit=table_clock.now_datetime())
    call_command("clear_stale")
    assert list(Room.objects.all()) == [kept]
