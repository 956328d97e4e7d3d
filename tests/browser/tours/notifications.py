"""The tour's inbox, and the choice of how to be told."""

from django.test import override_settings

from games.moderation.services import reports
from games.notifications import core_kinds
from games.notifications.models import Preferences
from games.rooms.services import after_match, starting
from tests.browser.tours.common import browse
from tests.support.cast import play_out, table
from tests.support.notices import confirm_address


def inbox(visit, size, mina, otto, jo):
    you = visit(mina, size=size)
    yield from browse(you, {"inbox-empty": "/notifications/"})

    play_out(begun := table("boink", otto, mina, jo, rounds=1))
    report = reports.file(begun, mina, jo, "name", "", None)
    report.outcome = reports.DISMISSED
    report.save()
    core_kinds.report_resolved(report, otto)
    mina.notifications.mark_read()
    starting.rematch(begun, otto, begun.game)
    play_out(asked := table("boyo", jo, mina, rounds=1))
    after_match.ask_for_rematch(asked, jo, wanted=True)
    yield from browse(you, {"inbox": "/notifications/"})
    you(".inbox .cross").first.click()
    you.sees("1", "#inbox-count")

    confirm_address(mina)
    with override_settings(EMAIL_ENABLED=True):
        you.page.goto("/notifications/preferences/")
        you("[name=is_quiet]").check()
        yield "notification-preferences", you
        you("form.parts > .primary").click()
        you(".note.success").wait_for()
    link = f"/notifications/unsubscribe/{Preferences.objects.get(user=mina).unsubscribe_key}/"
    yield from browse(you, {"unsubscribe": link})
    you("main .primary").click()
    you("main a.button").wait_for()
    yield "unsubscribed", you
