import json

import pytest
from playwright.sync_api import expect

from games.notices import NOTICE_KINDS
from games.notifications.models import PushSubscription
from games.notifications.push import keys
from tests.browser.push import IPHONE, running, subscribing_as
from tests.support.notices import NEWS, OUTDATED, tell
from tests.support.push import PushService
from tests.support.waiting import until

INBOX, PREFERENCES = "/notifications/", "/notifications/preferences/"
OFFER = "[data-push=offer]"
ACTIVE = "async () => (await navigator.serviceWorker.ready).active.state === 'activated'"
SHOWN = """async () => (await registration.getNotifications()).map(
    ({ title, body, lang, renotify }) => ({ title, body, lang, renotify }))"""
COUNT_SHOWINGS = """() => {
    const show = ServiceWorkerRegistration.prototype.showNotification.bind(registration);
    self.showings = 0;
    registration.showNotification = (...details) => show(...details).then(() => self.showings++);
}"""
# No test can press what the system shows, so these give the worker the events that a browser would.
DISPATCH = """const dispatch = (type, details) => new Promise((done) => {
    dispatchEvent(Object.assign(new Event(type), details, { waitUntil: done }));
});"""
CLICK = f"""async () => {{
    {DISPATCH}
    let opened = null;
    clients.openWindow = async (url) => {{ opened = url; }};
    const [notification] = await registration.getNotifications();
    await dispatch("notificationclick", {{ notification }});
    return opened;
}}"""
CHANGE = f"""async ([subscription, isGiven]) => {{
    {DISPATCH}
    let key = null;
    const made = {{ toJSON: () => subscription, unsubscribe: () => {{ key = "ended"; }} }};
    PushManager.prototype.subscribe = async (options) => {{
        key = options.applicationServerKey;
        return made;
    }};
    await dispatch("pushsubscriptionchange", {{ newSubscription: isGiven ? made : null }});
    return key;
}}"""


@pytest.fixture
def service(settings, monkeypatch):
    monkeypatch.setattr(NOTICE_KINDS, "_answers", [*NOTICE_KINDS, [NEWS]])
    OUTDATED.clear()
    with PushService() as started:
        settings.PUSH_SERVICES = [started.origin]
        yield started


@pytest.fixture
def subscribed(visit, service, mina):
    """Mina's browser, with push on, and the devices that it subscribes as in turn."""
    devices = service.device(), service.device()
    prepare = subscribing_as(*devices)
    you = visit(mina, worker=True, prepare=prepare, permissions=["notifications"])
    you.page.goto(PREFERENCES)
    you.press("Notify me")
    you.sees("They are on")
    until(lambda: you.page.evaluate(ACTIVE))
    return you, *devices


def kept(person, name):
    return person.page.evaluate(f"localStorage.{name}")


def worker_of(person):
    until(lambda: person.page.evaluate("true") and person.page.context.service_workers)
    return person.page.context.service_workers[0]


def deliver(person, site, message):
    """Waits until it is shown. Chromium may forget a notification that is listed any sooner."""
    (worker := worker_of(person)).evaluate(COUNT_SHOWINGS)
    session, found = person.page.context.new_cdp_session(person.page), []
    session.on(
        "ServiceWorker.workerRegistrationUpdated", lambda e: found.extend(e["registrations"])
    )
    session.send("ServiceWorker.enable")
    until(lambda: person.page.evaluate("true") and found)
    to = {"origin": site, "registrationId": found[0]["registrationId"]}
    session.send("ServiceWorker.deliverPushMessage", to | {"data": json.dumps(message)})
    until(lambda: worker.evaluate("showings"))


def receive(person, site, device, count=1):
    """Pass on what the server sent, and wait for it to be shown."""
    until(lambda: len(device.posts) == count)
    deliver(person, site, message := device.messages[-1])
    assert message["body"] in str(worker_of(person).evaluate(SHOWN))
    return message


def test_a_message_is_shown_once_and_opens_its_place(subscribed, site, mina):
    you, device, _ = subscribed
    worker = worker_of(you)
    mina.language = "de"
    mina.save()
    tell(mina, text="<b>Komm</b> spielen!", path="/learn/")
    message = receive(you, site, device)
    shown = {"title": "BOYO & Boink", "body": "<b>Komm</b> spielen!", "lang": "de"}
    assert worker.evaluate(SHOWN) == [shown | {"renotify": True}]
    deliver(you, site, message)
    until(lambda: worker.evaluate(SHOWN) == [shown | {"renotify": False}])

    assert worker.evaluate(CLICK) == message["url"]
    until(lambda: worker.evaluate(SHOWN) == [])
    expect(you.page).to_have_url(PREFERENCES)

    # Hidden, as nothing is pushed about a page that is being looked at.
    you.page.add_init_script("Object.defineProperty(document, 'hidden', { value: true })")
    you.page.goto("/learn/")
    tell(mina, about=2, text="Noch einmal", path="/learn/")
    receive(you, site, device, count=2)
    assert worker.evaluate(CLICK) is None  # The tab that is there is used.
    until(lambda: mina.notifications.get(about=2).read_at)


def test_the_offer_asks_only_when_pressed(visit, service, mina):
    you = visit(mina, worker=True, prepare=subscribing_as(device := service.device()))
    tell(mina)
    you.page.goto(INBOX)
    expect(you(OFFER)).to_be_visible()
    assert kept(you, "permission") is None
    you.press("Notify me")
    you.sees("Notifications are on for this device.")
    expect(you(OFFER)).to_be_hidden()
    assert (kept(you, "key"), kept(you, "permission")) == (keys.public_key(), "granted")
    assert mina.push_subscriptions.get().endpoint == device.endpoint

    you.page.goto(PREFERENCES)
    you.press("Turn off")
    you.sees("They are off")
    expect(you("[data-push-do=turnOn]")).to_be_focused()
    assert (kept(you, "subscription"), mina.push_subscriptions.count()) == (None, 0)


def test_not_now_is_remembered(visit, service, mina):
    you = visit(mina, worker=True, prepare=subscribing_as())
    tell(mina)
    you.page.goto(INBOX)
    you.press("Not now")
    expect(you(OFFER)).to_be_hidden()
    you.page.reload()
    expect(you(f"{OFFER}[data-state=off]")).to_be_attached()
    expect(you(OFFER)).to_be_hidden()
    assert kept(you, "permission") is None
    you.page.goto(PREFERENCES)
    you.sees("Notify me")


def test_a_refusal_is_explained_and_leaves_nothing(visit, service, mina, otto, settings):
    settings.PUSH_SERVICES = []
    you = visit(mina, worker=True, prepare=subscribing_as(service.device()))
    you.page.goto(PREFERENCES)
    you.press("Notify me")
    you.sees("This site doesn’t send to your browser’s push service.")
    assert kept(you, "subscription") is None

    other = visit(otto, worker=True, prepare=subscribing_as(answer="denied"))
    other.page.goto(PREFERENCES)
    other.press("Notify me")
    other.sees("Your browser blocks them.")


@pytest.mark.parametrize(
    ("script", "words", "is_offered"),
    [
        (IPHONE, "add this site to your Home Screen", True),
        ("delete window.PushManager", "This browser can’t show them.", False),
        ("Object.defineProperty(window, 'isSecureContext', {value: false})", "https", False),
    ],
    ids=["iphone", "unsupported", "plain-http"],
)
def test_where_push_cant_work(script, words, is_offered, visit, service, mina):
    you = visit(mina, prepare=running(script))
    tell(mina)
    you.page.goto(INBOX)
    expect(you(f"{OFFER}[data-state]")).to_be_attached()
    expect(you(OFFER)).to_be_visible(visible=is_offered)
    expect(you("[data-push-do=turnOn]")).to_be_hidden()
    you.page.goto(PREFERENCES)
    you.sees(words, "[data-push]")
    expect(you("[data-push] button:visible")).to_have_count(0)


def test_signing_out_ends_the_browsers_side_too(subscribed, site, mina):
    you, device, _ = subscribed
    tell(mina)
    receive(you, site, device)
    you.page.goto("/accounts/logout/")
    with you.page.expect_navigation():
        you("main form button").click()
    until(lambda: "push=" not in you.page.evaluate("document.cookie"))
    assert (kept(you, "subscription"), PushSubscription.objects.count()) == (None, 0)
    until(lambda: worker_of(you).evaluate(SHOWN) == [])


def test_the_next_page_renews_a_subscription_that_was_lost(subscribed, mina):
    you, lost, new = subscribed
    lost.answers = [(410, {})]
    tell(mina)
    until(lambda: not mina.push_subscriptions.exists())
    you.page.goto("/")
    until(lambda: you.page.evaluate("true") and mina.push_subscriptions.exists())
    tell(mina, about=2, text="Again")
    until(lambda: new.sentences == ["Again"])


def test_the_worker_passes_on_a_changed_subscription(subscribed, service, mina):
    you, *_ = subscribed
    worker, given, made, late = worker_of(you), *(service.device() for _ in range(3))
    assert worker.evaluate(CHANGE, [given.subscription, True]) is None
    assert worker.evaluate(CHANGE, [made.subscription, False]) == keys.public_key()
    tell(mina, text="Still here")
    until(lambda: given.sentences == made.sentences == ["Still here"])
    you.press("Turn off")
    you.sees("They are off")
    assert worker.evaluate(CHANGE, [late.subscription, True]) == "ended"
    assert not PushSubscription.objects.exists()
