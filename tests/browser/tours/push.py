"""The tour's offer of push, and its switch for one device."""

from django.test import override_settings

from games.rooms.services import after_match
from tests.browser.push import IPHONE, running, subscribing_as
from tests.support.cast import play_out, table
from tests.support.push import PushService


def push(visit, size, mina, otto, jo):
    play_out(room := table("boyo", otto, mina, rounds=1))
    after_match.ask_for_rematch(room, otto, wanted=True)

    iphone = visit(mina, size=size, prepare=running(IPHONE))
    iphone.page.goto("/notifications/")
    iphone("[data-push=offer]").wait_for()
    yield "push-offer-iphone", iphone

    with PushService() as service, override_settings(PUSH_SERVICES=[service.origin]):
        you = visit(mina, size=size, worker=True, prepare=subscribing_as(service.device()))
        you.page.goto("/notifications/")
        you("[data-push=offer]").wait_for()
        yield "push-offer", you
        you("[data-push-do=turnOn]").click()
        you("[data-push=offer]").wait_for(state="hidden")
        you.page.goto("/notifications/preferences/")
        you("[data-push-do=turnOff]").wait_for()
        yield "push-on", you
