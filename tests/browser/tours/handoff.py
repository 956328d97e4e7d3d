"""The tour of continuing on another device, and of the list of devices."""

from games.handoff.models import Handoff
from tests.browser.tours.common import browse
from tests.support.cast import session_of
from tests.support.devices import IPHONE, WINDOWS, device


def handoff(visit, size, mina, otto, jo):
    first = visit(mina, size=size, user_agent=WINDOWS)
    second, member = visit(jo, size=size, user_agent=IPHONE), visit(otto, size=size)
    yield from browse(first, {"handoff-start": "/handoff/"})
    first("main .primary").click()
    first("#handoff-code").wait_for()
    yield "handoff-code", first
    link = Handoff.objects.get().get_absolute_url()
    yield from browse(member, {"handoff-member": link, "handoff-wrong-code": "/continue/A/"})
    yield from browse(second, {"handoff-type": "/continue/", "handoff-guest": link})
    second("[value=bring]").check()
    second("main .primary").click()
    second("#check").wait_for()
    yield "handoff-wait", second
    first("#check").wait_for()
    yield "handoff-check", first
    first("[name=check]").click()
    second(".home").wait_for()
    first("a[href$='#devices']").wait_for()
    yield "handoff-done", first
    device(WINDOWS, "Mina")
    for _ in range(2):
        session_of(mina)
    yield from browse(first, {"account-devices": "/accounts/"})
    yield from browse(member, {"handoff-run-out": "/handoff/code/"})
