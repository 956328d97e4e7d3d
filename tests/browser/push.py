"""A browser whose push service is the test's own, as a real subscription would go to Google."""

import json

# Keeps its subscription and the answer about permission in localStorage.
_STAND_IN = """
const held = () => localStorage.subscription ? {
    toJSON: () => JSON.parse(localStorage.subscription),
    unsubscribe: async () => delete localStorage.subscription,
} : null;
PushManager.prototype.getSubscription = async () => held();
PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    const count = Number(localStorage.subscribed ?? 0);
    Object.assign(localStorage, { subscribed: count + 1, key: applicationServerKey });
    localStorage.subscription = JSON.stringify(SUBSCRIPTIONS[count]);
    return held();
};
const permission = () => localStorage.permission ?? "default";
Object.defineProperty(Notification, "permission", { get: permission });
Notification.requestPermission = async () => (localStorage.permission = ANSWER);
"""
IPHONE = """
delete window.PushManager;
Object.defineProperties(navigator, { standalone: { value: false }, maxTouchPoints: { value: 5 } });
"""


def subscribing_as(*devices, answer="granted"):
    """For `visit`'s `prepare`. Each subscription is the next device's."""
    subscriptions = json.dumps([each.subscription for each in devices])
    script = _STAND_IN.replace("SUBSCRIPTIONS", subscriptions).replace("ANSWER", repr(answer))
    return running(script)


def running(script):
    return lambda page: page.context.add_init_script(f"{{{script}}}")
