"""The steps of a handoff. Each is one conditional update, so only one of a race goes through."""

import secrets
from collections.abc import Collection, Set
from datetime import timedelta

from django.utils.translation import gettext as _

from accounts.limits import Limit
from accounts.models import User
from games import clock, codes
from games.errors import Refused
from games.handoff.models import OPEN, Handoff, Stage
from games.rooms.services import sessions
from games.watches import Watch

CODE_LENGTH = 8
GOOD_FOR = timedelta(minutes=2)
KEPT_FOR = timedelta(hours=1)  # So that both devices can still say how it ended.
OFFERS = Limit("handoffs", most=10, seconds=600)


def stage_of(handoff: Handoff | None) -> str:
    return _stages([handoff])[handoff.pk] if handoff else Stage.LAPSED


def _stages(handoffs: Collection[Handoff]) -> dict[int, str]:
    """A sign-out, ban or new password ends what the first device had begun."""
    claims = {each.pk: (each.user_id, each.first_session) for each in handoffs}
    lapsed, cutoff = sessions.lapsed(set(claims.values())), clock.now_datetime() - GOOD_FOR
    return {
        each.pk: Stage.LAPSED.value
        if each.stage in OPEN and (each.created_at <= cutoff or claims[each.pk] in lapsed)
        else each.stage
        for each in handoffs
    }


def _stamps(ids: Set[int]) -> dict[int, str]:
    return _stages(list(Handoff.objects.filter(pk__in=ids)))


WATCH = Watch("handoff", _stamps)


def _advance(handoff: Handoff, since: Collection[str], to: Stage, **changes: object) -> bool:
    if stage_of(handoff) not in since:
        return False
    moved = Handoff.objects.filter(pk=handoff.pk, stage__in=since).update(stage=to, **changes)
    WATCH.changed()
    return bool(moved)


def offer(user: User, session_key: str, room_code: str) -> Handoff:
    """Make a code, in place of any that this device showed before."""
    if not OFFERS.spend(user.pk):
        raise Refused(_("That’s a lot of codes. Try again in ten minutes."))
    user.handoffs.filter(first_session=session_key, stage__in=OPEN).update(stage=Stage.CANCELLED)
    code = "".join(secrets.choice(codes.ALPHABET) for _place in range(CODE_LENGTH))
    return user.handoffs.create(code=code, first_session=session_key, room_code=room_code)


def ask(handoff: Handoff, session_key: str, agent: dict[str, str], guest: User | None) -> None:
    """If two devices ask, one of them is a stranger's, and it may have been the quicker."""
    asker = {"second_session": session_key, "second_agent": agent, "guest": guest}
    check = f"{secrets.randbelow(10_000):04}"
    if _advance(handoff, [Stage.OFFERED], Stage.ASKED, check_digits=check, **asker):
        return
    latest = Handoff.objects.filter(pk=handoff.pk).first()
    if latest and latest.second_session == session_key:  # A second press.
        return
    if latest and _advance(latest, [Stage.ASKED, Stage.CONFIRMED], Stage.CONTESTED):
        raise Refused(_("Two devices tried the same code, so neither was signed in."))
    raise Refused(_("That code has run out or been used. Show a new one on your other device."))


def confirm(handoff: Handoff, check: str) -> None:
    """`check` is what the first device's page showed, so it confirms only what was seen."""
    if check == handoff.check_digits:
        _advance(handoff, [Stage.ASKED], Stage.CONFIRMED)


def cancel(handoff: Handoff) -> None:
    _advance(handoff, OPEN, Stage.CANCELLED)


def redeem(handoff: Handoff) -> bool:
    """Whether the second device may sign in now. This is true only once."""
    return _advance(handoff, [Stage.CONFIRMED], Stage.DONE)


def forget_old() -> None:
    if (old := Handoff.objects.filter(created_at__lt=clock.now_datetime() - KEPT_FOR)).exists():
        old.delete()
