"""Inviting someone to a room, and their answer. An invitation opens no door."""

from collections.abc import Collection, Iterable
from contextlib import suppress

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.limits import Limit
from accounts.models import User
from games.catalog import GAMES
from games.errors import Refused
from games.friends import notices
from games.friends.models import Answer, Invitation
from games.friends.services import people
from games.models import Room
from games.notices import notify, withdraw
from games.rooms.services import entry, last_rules, membership, seats
from games.signals import invitation_answered

MAX_INVITED = 30  # For each room.
SENT = Limit("invitations", most=60, seconds=3600)
SENT_TO_ONE = Limit("invitations-to-one", most=10, seconds=3600)


def is_open_to_others(room: Room) -> bool:
    """Whether it is a room that people come to, and not one that was dealt to its players."""
    is_secret = room.match is not None and room.match.is_secret
    return room.host_id is not None and not room.traits.is_entered_by_parent and not is_secret


def _require_known(sender: User, recipient: User) -> None:
    people.require_not_ignoring(sender, recipient)
    if not people.may_invite(sender, recipient):
        words = _(
            "You can invite friends, clubmates and people you have played lately. "
            "Ask %(name)s to be friends first."
        )
        raise Refused(words % {"name": recipient.name})


@transaction.atomic
def invite(room: Room, sender: User, recipient: User) -> Invitation:
    _require_known(sender, recipient)
    # Not `changing`, as nothing on the room's screens changes.
    room.refresh_from_db(from_queryset=Room.objects.select_for_update(no_key=True))
    if room.is_closed:
        raise Refused(_("This room is closed."))
    if not is_open_to_others(room):
        raise Refused(_("This table is only for the players that it was dealt to."))
    if room.members.filter(user=recipient).exists():
        raise Refused(_("%(name)s is already here.") % {"name": recipient.name})
    if room.registered_only and recipient.is_guest:
        raise Refused(_("This room is for registered players."))
    # Only the host knows who is barred.
    if room.host_id == sender.pk and room.barred.contains(recipient):
        raise Refused(_("%(name)s is kept out of this room.") % {"name": recipient.name})
    return send(room, sender, recipient)


def send(room: Room, sender: User, recipient: User) -> Invitation:
    """Call with the room locked, or newly made. Sending it again does nothing."""
    current = Invitation.objects.current().filter(room=room)
    theirs = list(current.filter(recipient=recipient))
    if same := next((each for each in theirs if each.sender_id == sender.pk), None):
        return same
    if not theirs and current.values("recipient").distinct().count() >= MAX_INVITED:
        words = _("This room has invited as many people as it can (%(most)d). Share its link.")
        raise Refused(words % {"most": MAX_INVITED})
    _spend(sender, recipient)
    waiting = Invitation.objects.waiting_for(recipient).filter(room=room)
    was_told = waiting.exists()
    room.invitations.filter(sender=sender, recipient=recipient).delete()  # One that has run out.
    invitation = room.invitations.create(
        sender=sender, recipient=recipient, answer=theirs[0].answer if theirs else Answer.NONE
    )
    if not was_told and waiting.exists():
        # It has no sender, as it stands for everyone who asks them to this room.
        notify(
            notices.INVITATION,
            [recipient.pk],
            about=room.pk,
            path=room.get_absolute_url(),
            occasion=str(invitation.pk),
            expires_at=invitation.expires_at,
        )
    return invitation


def _spend(sender: User, recipient: User) -> None:
    if not SENT_TO_ONE.spend(f"{sender.pk}:{recipient.pk}"):
        words = _("You have invited %(name)s many times. Try again in an hour.")
        raise Refused(words % {"name": recipient.name})
    if not SENT.spend(sender.pk):
        raise Refused(_("You have sent a lot of invitations. Try again in an hour."))


@transaction.atomic
def open_room_for(sender: User, recipient: User) -> Room:
    """Open a room and invite them, unless the sender is in a new one that they are asked to."""
    _require_known(sender, recipient)
    people.lock(sender)
    sent = Invitation.objects.current().filter(sender=sender, recipient=recipient)
    if earlier := sent.filter(room__members__user=sender, room__matches=None).last():
        return earlier.room
    played = sender.plays.filter(match__game_key__in=GAMES).order_by("-match_id")
    key = played.values_list("match__game_key", flat=True).first() or next(iter(GAMES))
    room = membership.create(sender, GAMES[key], options_by_game=last_rules.of(sender))
    send(room, sender, recipient)
    return room


def waiting_for(user: User) -> list[Invitation]:
    """One for each room, the latest first."""
    waiting = Invitation.objects.waiting_for(user).select_related("sender", "room__match")
    return list({each.room_id: each for each in waiting.order_by("-pk")}.values())


def shown_to(room: Room, user: User) -> list[Invitation]:
    """One for each person who is invited: all of them for the host, and for others their own."""
    current = Invitation.objects.current().filter(room=room).select_related("recipient")
    shown = current if room.host_id == user.pk else current.filter(sender=user)
    return list({each.recipient_id: each for each in shown}.values())


def _reaching(user: User, code: str) -> Invitation | None:
    return Invitation.objects.current().reaching(user).filter(room__code=code).first()


def accept(user: User, code: str, former: Collection[int] = ()) -> None:
    """Say yes, and take a seat if there is one. If not, the room's door says what can be done."""
    invitation = _reaching(user, code)
    if invitation and not entry.why_no_entry(invitation.room, user, former):
        record_answer(invitation.room_id, user.pk, Answer.COMING)
        if not seats.why_no_seat(invitation.room):
            with suppress(Refused):
                membership.enter(invitation.room, user, sit=True, former=former)


def decline(user: User, code: str) -> None:
    if user.memberships.filter(room__code=code, room__is_closed=False).exists():
        raise Refused(_("You have already joined that room."))
    if invitation := _reaching(user, code):
        record_answer(invitation.room_id, user.pk, Answer.DECLINED)


@transaction.atomic
def record_answer(room_id: int, user_id: int, answer: str) -> None:
    if Invitation.objects.filter(room=room_id, recipient=user_id).update(answer=answer):
        withdraw(notices.INVITATION, about=room_id, user_ids=[user_id])
        invitation_answered.send(Room, room_id=room_id)


def invited_to(room: Room) -> set[int]:
    """The ids of those who have said yes, or may yet."""
    standing = Invitation.objects.current().filter(room=room).exclude(answer=Answer.DECLINED)
    came = room.invitations.filter(recipient__memberships__room=room)
    return {each.recipient_id for each in (*standing, *came)}


def drop(invitations: QuerySet[Invitation]) -> None:
    if ended := list(invitations.select_related("recipient")):
        invitations.delete()
    review_notices(ended)


def review_notices(invitations: Iterable[Invitation]) -> None:
    """A notice stays for as long as anyone's invitation to its room waits for an answer."""
    for room_id, user in {(each.room_id, each.recipient) for each in invitations}:
        if not Invitation.objects.waiting_for(user).filter(room=room_id).exists():
            withdraw(notices.INVITATION, about=room_id, user_ids=[user.pk])
