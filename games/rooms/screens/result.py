"""Scores: the running sheet, and what is shown when a round or the match ends."""

from collections.abc import Hashable

from msgspec import Struct
from msgspec.structs import replace

from games.catalog import GAMES
from games.engine.game import chapter_after
from games.engine.outcome import Outcome, Participation
from games.engine.table import Table
from games.language import gettext as _
from games.language import listed, signed, translate
from games.models import kinds
from games.models.choices import PARTICIPATION, UNRATED
from games.person import Person
from games.rooms.screens.viewer import Viewer
from games.rooms.services.after_match import keeps_host
from games.rooms.services.directing import HELD
from games.screens.board import Board, Names
from games.screens.house_rules import HouseRules
from games.screens.outcome import reason_for, why_closed
from games.screens.regions import Region, region

PODIUM = (1, 2, 3)


class Row(Struct, frozen=True, kw_only=True):
    seat: int
    person: Person
    place: int | None
    won: bool
    on_podium: bool
    participation: str  # In words.
    rating_change: str
    score: int | None  # For the round that has just ended.
    total: int
    showdown: Region | None


def score_sheet(viewer: Viewer, table: Table) -> Region:
    match, over = table.match, table.over
    is_stacked = viewer.room.chapter or viewer.room.origin  # Then its seed proves nothing.
    shuffles = () if is_stacked else match.shuffles
    shows_seeds = over and viewer.now >= (viewer.room.secret_until or 0)
    return region(
        "rooms/score_sheet.html",
        goal=match.game.goal,
        rules=HouseRules.of(match.game, match.options),
        players=viewer.room.players,
        scores=match.scores,
        totals=match.totals,
        commitments=tuple(shuffle.commitment for shuffle in shuffles),
        seeds=tuple(shuffle.seed for shuffle in shuffles) if shows_seeds else (),
        in_play=match.in_round and not over,
    )


def result(viewer: Viewer, table: Table, board: Board) -> Region:
    room, match, outcome = viewer.room, table.match, _outcome(viewer, table)
    if match.in_round and outcome is None:
        return region("rooms/play.html#no_result")
    shows_why_unrated = outcome and not outcome.is_void and room.kind == kinds.ONLINE
    return region(
        "rooms/result.html",
        game=table.game,
        headline=_headline(table, outcome, viewer.names),
        rows=_rows(viewer, table, board),
        own=viewer.seat,
        winners=outcome.winners if outcome else (),
        several_rounds=match.rounds > 1,
        reason=reason_for(outcome) or why_closed(table, room.outside_bots) if outcome else "",
        unrated=translate(UNRATED.get(room.unrated, "")) if shows_why_unrated else "",
        ending=_comparison(viewer, table) or board.ending,
        verdict=board.verdict,
        over=table.over,
        recap=room.kind.recap if viewer.seat is not None else "",
        **_after_match(viewer, table) if outcome else _after_round(viewer, table),
    )


def _outcome(viewer: Viewer, table: Table) -> Outcome | None:
    """The stored one. The table's own serves only until the room has been read again."""
    return (viewer.room.outcome or table.outcome) if table.over else None


def _rows(viewer: Viewer, table: Table, board: Board) -> tuple[Row, ...]:
    match, totals = table.match, table.match.totals
    so_far = _outcome(viewer, table) or Outcome(match.places(), (Participation.FULL,) * match.seats)
    return tuple(
        Row(
            seat=seat,
            person=viewer.room.players[seat],
            place=so_far.place(seat),
            won=table.over and seat in so_far.winners,
            on_podium=so_far.place(seat) in PODIUM and seat not in so_far.placed_last,
            participation=translate(PARTICIPATION.get(so_far.participation[seat], "")),
            rating_change=viewer.room.rating_changes[seat],
            score=None if match.in_round else match.scores[-1][seat],
            total=totals[seat],
            showdown=board.showdowns[seat] if board.showdowns else None,
        )
        for seat in sorted(range(match.seats), key=(so_far.places or match.places()).__getitem__)
    )


def _headline(table: Table, outcome: Outcome | None, names: Names) -> str:
    if outcome is None:
        rounds = {"round": len(table.match.scores), "rounds": table.match.rounds}
        return _("Round %(round)d of %(rounds)d") % rounds
    winners = outcome.winners
    others = {"names": listed(names[seat] for seat in winners if seat != names.viewer)}
    if not winners:
        if table.closed:
            return _("The match was ended early")
        is_deserted = set(outcome.participation) == {Participation.WALKED_OUT}
        return _("Everyone walked out") if is_deserted else _("Nobody wins")
    if names.viewer in winners:
        return _("You share the win with %(names)s!") % others if winners[1:] else _("You win!")
    if winners[1:]:
        return _("%(names)s share the win!") % others
    return _("%(name)s wins!") % {"name": names[winners[0]]}


def _comparison(viewer: Viewer, table: Table) -> str:
    """Another try at a position, beside how its round really went."""
    origin, match = viewer.room.origin, table.match
    if origin is None or not origin.scores or match.in_round:
        return ""
    first, seat = replace(match, scores=(origin.scores,)), origin.seat
    words = _(
        "This try: a score of %(score)s, and place %(place)d. The first time: %(old_score)s, and "
        "place %(old_place)d. The unseen cards were different."
    )
    return words % {
        "score": signed(match.totals[seat]),
        "place": match.places()[seat],
        "old_score": signed(first.totals[seat]),
        "old_place": first.places()[seat],
    }


def _after_round(viewer: Viewer, table: Table) -> dict[str, Hashable]:
    waiting = table.waiting_for
    return {
        "is_stood_in": viewer.seat in table.stand_ins,
        "is_awaited": viewer.seat in waiting,
        "waiting": listed(viewer.room.names[seat] for seat in waiting if seat != viewer.seat),
        "paused": table.paused,
        "deadline": table.deadline,
    }


def _after_match(viewer: Viewer, table: Table) -> dict[str, Hashable]:
    room = viewer.room
    seated = {who.user_id for who in room.seats.values()}
    host_is_away = viewer.host_is_away and not keeps_host(room)
    return {
        "code": room.code,
        "match_id": room.match_id,
        "parent_path": viewer.parent_path,
        "onward": room.kind.onward,
        "is_slow": table.is_slow,
        "has_asked": viewer.user_id in room.rematch_askers,
        "askers": listed(room.members[user_id].in_sentence for user_id in room.rematch_askers),
        "shared_text": _text_to_share(viewer, table),
        "is_host": viewer.is_host,
        "host": viewer.host_name,
        "host_is_away": host_is_away,
        "needs_host": host_is_away and room.is_rated and room.host_id in seated,
        "has_seat": viewer.user_id in seated,
        "is_queued": viewer.user_id in room.queue,
        "waiting": listed(room.members[n].in_sentence for n in room.queue if n not in viewer.away),
        "waiting_away": listed(room.members[n].in_sentence for n in room.queue if n in viewer.away),
        "held": HELD if room.is_held else "",
        "others": tuple(game for game in GAMES.values() if game is not table.game),
        "slug": room.match_slug if viewer.seat is not None else "",
        "after_lesson": room.kind == kinds.LESSON,
        "has_next_chapter": bool(chapter_after(table.game, room.chapter)),
        "origin": room.origin if viewer.seat is not None else None,
    }


def _text_to_share(viewer: Viewer, table: Table) -> str:
    """For a chat. It links to the site, as the match may be private."""
    outcome, room = _outcome(viewer, table), viewer.room
    if outcome is None or not outcome.winners or room.origin:
        return ""
    totals, medals = table.match.totals, dict(enumerate("🥇🥈🥉", start=1))
    ranked = sorted(zip(outcome.places, room.names, totals, strict=True), key=lambda row: row[0])
    return "\n".join(
        (
            f"{table.game.name} · {_headline(table, outcome, Names(room.names, None))}",
            *(
                f"{medals.get(place, f'{place}.')} {name} · {total}"
                for place, name, total in ranked
            ),
            viewer.origin,
        )
    )
