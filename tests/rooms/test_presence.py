"""The one record of who is online."""

from games.models import Presence
from games.rooms.services import presence
from tests.support.cast import table
from tests.support.waiting import until


def test_leaving_one_process_leaves_someone_present_on_another(db, clock):
    presence.report("here", {(7, 1), (7, 2)})
    presence.report("there", {(7, 1)})
    presence.report("here", set(), {(7, 1): clock.now(), (7, 2): clock.now()})
    clock.advance(presence.AWAY_AFTER + 1)
    presence.report("there", {(7, 1)})
    assert presence.present([(7, 1), (7, 2), (8, 1)]) == {(7, 1)}
    assert presence.last_seen([(7, 2)]) == {(7, 2): clock.now() - presence.AWAY_AFTER - 1}


def test_a_killed_process_s_people_go_offline_and_are_forgotten(db, clock):
    presence.report("killed", {(7, 1)})
    clock.advance(presence.KEPT_FOR + 1)
    presence.publish({("queue", 2): clock.now()})
    assert [row["user_id"] for row in presence.user_ids()] == [2]
    presence.forget_old()
    assert Presence.objects.get().user_id == 2


def test_a_crowd_is_renewed_in_as_few_queries_as_one_person(db, django_assert_max_num_queries):
    crowd = {(room, 4 * room + seat) for room in range(500) for seat in range(4)}
    presence.report("rooms", crowd)
    with django_assert_max_num_queries(4):
        presence.report("rooms", crowd)


def test_a_closed_tab_is_recorded_at_the_time_that_it_closed(open_tab, clock, mina, otto):
    room = table("boyo", mina, otto)
    clock.advance(3)
    tab = open_tab(mina, room)
    until(lambda: Presence.objects.exclude(reporter="").exists())
    tab.close()
    until(lambda: not Presence.objects.exclude(reporter="").exists())
    assert presence.last_seen([(room.pk, mina.pk)]) == {(room.pk, mina.pk): clock.now()}
