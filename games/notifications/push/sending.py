"""Delivers notifications to their readers' devices, with one task for each message."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from django_tasks import task

from config.runtime.tasks.queue import GiveUp
from config.runtime.tasks.worker import FIRST_RETRY
from config.runtime.waiting import giving_way, release_slot_and_connection
from games import clock
from games.notifications import kinds
from games.notifications.models import Notification, Preferences, PushSubscription, Way
from games.notifications.push import endpoints, keys, subscriptions, transport
from games.notifications.push.messages import Message, message_for

LONGEST_WAIT = timedelta(days=3)  # About as long as the worker goes on trying.


class _Post(NamedTuple):
    notification: Notification
    device: PushSubscription
    endpoint: endpoints.Endpoint
    headers: dict[str, str]
    body: bytes


def queue(notifications: Sequence[Notification]) -> None:
    """Call this once for each, in the transaction that records that it was pushed."""
    readers = {each.user_id for each in notifications}
    devices = defaultdict(list)
    for pk, user_id in PushSubscription.objects.filter(user__in=readers).values_list("pk", "user"):
        devices[user_id].append(pk)
    for each in notifications:
        for device_id in devices[each.user_id]:
            deliver.using(priority=_priority(each)).enqueue(each.pk, device_id)


def _priority(notification: Notification) -> int:
    return 1 if notification.kind in kinds.urgent_keys() else 0


@task(queue_name="push")
def deliver(notification_id: int, device_id: int) -> None:
    with giving_way():
        post = _prepare(notification_id, device_id)
        release_slot_and_connection()
    if post:
        answer = transport.post(post.endpoint, post.headers, post.body)
        _heed(answer, post.notification, post.device)


def _prepare(notification_id: int, device_id: int) -> _Post | None:
    """Each try checks afresh that the device is still theirs, and the notice still of use."""
    notification = Notification.objects.with_people().filter(pk=notification_id).first()
    device = PushSubscription.objects.filter(pk=device_id).first()
    if not (notification and device and device.user_id == notification.user_id):
        return None
    endpoint = endpoints.allowed(device.endpoint)
    if endpoint is None or subscriptions.has_lapsed(device):
        subscriptions.drop(device)
    elif kinds.is_wanted(notification, Way.PUSH) and (message := message_for(notification)):
        now = clock.now_datetime()
        if (chance := Preferences.of(notification.user).first_chance(now)) <= now:
            body = keys.encrypt(message.content, device.p256dh, device.auth)
            return _Post(notification, device, endpoint, _headers(message, endpoint), body)
        _put_off(notification, device, chance)
    return None


def _headers(message: Message, endpoint: endpoints.Endpoint) -> dict[str, str]:
    return message.headers | {
        "Authorization": keys.authorization(endpoint.origin),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
    }


def _heed(answer: transport.Answer, notification: Notification, device: PushSubscription) -> None:
    status, said = answer.status, f"{device.service} answered {answer.status}."
    wait = timedelta(seconds=min(answer.retry_after, LONGEST_WAIT.total_seconds()))
    if 200 <= status < 300:
        return
    if status in (404, 410):
        subscriptions.drop(device)
    elif (status != 429 and status < 500) or wait == LONGEST_WAIT:
        raise GiveUp(said)
    elif wait <= FIRST_RETRY:
        raise transport.NotSent(said)
    else:
        _put_off(notification, device, clock.now_datetime() + wait)


def _put_off(notification: Notification, device: PushSubscription, until: datetime) -> None:
    if until < notification.expires_at:
        later = deliver.using(run_after=until, priority=_priority(notification))
        later.enqueue(notification.pk, device.pk)
