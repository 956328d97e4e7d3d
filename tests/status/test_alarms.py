import pytest

from games.notifications.models import Notification
from games.status import alarms
from tests.support.notices import inbox_of, told

NOTICE = "The site needs you. Look at “Disk” on its status page."


@pytest.fixture
def spend(disk, clock, db):
    """Minutes in which two processes look."""

    def minutes(count, *, bad):
        disk.free = 10**6 if bad else 10**11
        for _ in range(count):
            clock.advance(60)
            alarms.look()
            alarms.look()

    return minutes


def test_admins_alone_are_told_once_for_each_turn_to_bad(spend, desk, root, moderator):
    for turn in (1, 2):
        spend(5, bad=True)
        assert told(desk) == [NOTICE]
        assert list(Notification.objects.values_list("user", flat=True)) == [root.pk] * turn
        spend(11, bad=False)
        assert told(desk) == []


def test_a_moment_of_trouble_is_not_told(spend, desk):
    for _ in range(3):
        spend(1, bad=True)
        spend(3, bad=False)
    assert not Notification.objects.exists()


def test_what_comes_and_goes_is_one_notice(spend, desk):
    for _ in range(3):
        spend(3, bad=True)
        spend(5, bad=False)
    assert Notification.objects.count() == 1


def test_a_long_stop_is_no_recovery(spend, desk, clock):
    spend(3, bad=True)
    clock.advance(3600)
    spend(1, bad=False)
    spend(3, bad=True)
    assert Notification.objects.count() == 1


def test_a_former_admin_no_longer_reads_it(spend, desk, root):
    spend(3, bad=True)
    root.is_superuser = False
    root.save()
    assert inbox_of(desk) == []
