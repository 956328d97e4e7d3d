"""What players of slow games are told. No sentence says anything about the cards."""

from collections.abc import Collection

from django.db.models import F, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.dates import spell_out
from accounts.models import User
from games.engine.pace import SLOW_FROM
from games.language import listed
from games.models import Match, Player, Room
from games.notices import Notice, NoticeKind, Topic, notify, withdraw
from games.person import Person
from games.rooms.services import presence
from games.slow.models import Progress


def _at_table(match_id: int) -> QuerySet[Player]:
    """Its players who have not left the room."""
    return Player.objects.filter(match=match_id, match__room__members__user=F("user"))


def _own(notice: Notice) -> tuple[Player | None, Progress | None]:
    player = _at_table(notice.about).filter(user=notice.user).select_related("match").first()
    return player, Progress.objects.filter(pk=notice.about).first()


def _about(player: Player) -> dict[str, str]:
    rivals = player.match.players.exclude(pk=player.pk).select_related("user__owner")
    names = listed(Person.playing(each).in_sentence for each in rivals)
    return {"game": player.match.game.name, "names": names}


def _word_turn(notice: Notice, words: str) -> str | None:
    player, progress = _own(notice)
    if not (player and progress and progress.deadline and progress.seat == player.seat):
        return None
    return words % (_about(player) | {"when": spell_out(progress.deadline)})


def _turn(notice: Notice) -> str | None:
    return _word_turn(notice, _("It’s your turn in %(game)s with %(names)s, until %(when)s."))


def _reminder(notice: Notice) -> str | None:
    return _word_turn(notice, _("Your turn in %(game)s with %(names)s runs out on %(when)s."))


def _missed(notice: Notice) -> str | None:
    player, progress = _own(notice)
    if not (player and progress) or player.seat in progress.stand_ins:
        return None
    words = _("You missed a turn in %(game)s with %(names)s, so a stand-in played it.")
    return words % _about(player)


def _stand_in(notice: Notice) -> str | None:
    player, progress = _own(notice)
    if not (player and progress and player.seat in progress.stand_ins):
        return None
    words = _("A stand-in has your seat in %(game)s with %(names)s, until you take it back.")
    return words % _about(player)


def _unseated(notice: Notice) -> str | None:
    match, (player, _progress) = Match.objects.filter(pk=notice.about).first(), _own(notice)
    if match is None or player:
        return None
    return _("You no longer have a seat in your slow game of %(game)s.") % {"game": match.game.name}


def _end(notice: Notice) -> str | None:
    player, _progress = _own(notice)
    words = _("Your slow game of %(game)s with %(names)s is over.")
    return words % _about(player) if player else None


def _host(notice: Notice) -> str | None:
    room = notice.user.hosted_rooms.filter(pk=notice.about, is_closed=False).first()
    words = _("You are now the host of a slow game of %(game)s.")
    return words % {"game": room.game.name} if room else None


def _plays_slow_games(user: User) -> bool:
    in_a_lobby = user.memberships.filter(room__timer__gte=SLOW_FROM)
    return in_a_lobby.exists() or user.plays.filter(match__timer__gte=SLOW_FROM).exists()


_TURNS = Topic(
    "slow_turns", gettext_lazy("Your turn in a slow game"), push=True, concerns=_plays_slow_games
)
_REMINDERS = Topic(
    "slow_reminders",
    gettext_lazy("Slow turns that are running out"),
    push=True,
    mail=True,
    concerns=_plays_slow_games,
)
_ENDS = Topic("slow_ends", gettext_lazy("Slow games that have ended"), concerns=_plays_slow_games)

# Each is about the match.
TURN = NoticeKind("slow_turn", _TURNS, _turn, is_urgent=True)
REMINDER = NoticeKind("slow_reminder", _REMINDERS, _reminder)
MISSED = NoticeKind("slow_missed", _REMINDERS, _missed)
STAND_IN = NoticeKind("slow_stand_in", _REMINDERS, _stand_in)
UNSEATED = NoticeKind("slow_unseated", _ENDS, _unseated)
END = NoticeKind("slow_end", _ENDS, _end)
# This one is about the room.
HOST = NoticeKind("slow_host", _TURNS, _host)
KINDS = [TURN, REMINDER, MISSED, STAND_IN, UNSEATED, END, HOST]


def _tell(kind: NoticeKind, match_id: int, players: QuerySet[Player], occasion: int = 0) -> None:
    if rows := list(players.values_list("user", "match__room__code")):
        path = reverse("room", args=[rows[0][1]])
        notify(kind, [pk for pk, _code in rows], about=match_id, path=path, occasion=str(occasion))


def _seats(match_id: int, seats: Collection[int]) -> QuerySet[Player]:
    return _at_table(match_id).filter(seat__in=seats)


def moved_on(before: Progress, after: Progress, *, is_awaited: bool) -> None:
    match_id = after.pk
    # Within a turn, the table may take a moment for a tap of its own.
    if before.turn != after.turn or after.is_paused or before.seat in after.stand_ins:
        withdraw(TURN, REMINDER, about=match_id)
    if (
        is_awaited
        and after.seat is not None
        and (before.seat, before.turn) != (after.seat, after.turn)
    ):
        _tell(TURN, match_id, _seats(match_id, [after.seat]), after.turn)
    if missed := set(after.misses[len(before.misses) :]) - set(after.stand_ins):
        _tell(MISSED, match_id, _seats(match_id, missed), len(after.misses))
    if gone := set(after.stand_ins) - set(before.stand_ins):
        players = Player.objects.filter(match=match_id, seat__in=gone)  # They may have left.
        withdraw(MISSED, about=match_id, user_ids=list(players.values_list("user", flat=True)))
        _tell(STAND_IN, match_id, _seats(match_id, gone), after.turn)
    if back := set(before.stand_ins) - set(after.stand_ins):
        user_ids = list(_seats(match_id, back).values_list("user", flat=True))
        withdraw(STAND_IN, about=match_id, user_ids=user_ids)


def remind(match_id: int, seat: int, *, turn: int) -> None:
    withdraw(TURN, about=match_id)
    _tell(REMINDER, match_id, _seats(match_id, [seat]), turn)


def unseated(player: Player) -> None:
    if player.user_id and player.match.is_slow:
        withdraw(MISSED, STAND_IN, about=player.match_id, user_ids=[player.user_id])
        notify(UNSEATED, [player.user_id], about=player.match_id, path=reverse("home"))


def new_host(room: Room) -> None:
    """The others may be waiting for them to start or resume. A table tells whoever is at it."""
    withdraw(HOST, about=room.pk)
    if room.is_slow and room.host_id and not presence.is_present(room.pk, room.host_id):
        path = room.get_absolute_url()
        notify(HOST, [room.host_id], about=room.pk, path=path, occasion=str(room.version))


def ended(match_id: int) -> None:
    withdraw(TURN, REMINDER, MISSED, STAND_IN, about=match_id)
    here = presence.present(_at_table(match_id).values_list("match__room", "user"))
    away = _at_table(match_id).exclude(user__in=[pk for _room, pk in here])
    path = Match.objects.get(pk=match_id).get_absolute_url()  # The room may go on to a rematch.
    notify(END, list(away.values_list("user", flat=True)), about=match_id, path=path)


def caught_up(player: Player) -> None:
    """The room shows the result too."""
    if player.user_id and player.match.ended_at:
        withdraw(END, about=player.match_id, user_ids=[player.user_id])
