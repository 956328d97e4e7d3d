"""Scores: the running sheet, and what is shown when a round or the match ends."""

from games.catalog import GAMES
from games.engine.acts import Act
from games.engine.board import Board, Names, button
from games.engine.parts import Part, group, part
from games.engine.table import Table
from games.live.screens.look import Look
from games.models import Room
from games.models.choices import UNRATED
from games.services.play.matches import HELD


def score_sheet(look: Look, table: Table) -> Part:
    match = table.match
    rows = tuple(
        (person, tuple(row[seat] for row in match.scores), total)
        for seat, (person, total) in enumerate(zip(look.room.players, match.totals, strict=True))
    )
    proofs = (
        part(
            f"proof-{number}",
            "games/table/proof.html",
            number=number,
            commitment=shuffle.commitment,
            in_play=number > len(match.scores) and not table.over,
            seed=shuffle.seed if table.over else "",
        )
        for number, shuffle in enumerate(match.shuffles, start=1)
    )
    figures = part(
        "figures",
        "games/table/figures.html",
        rows=rows,
        rounds=len(match.scores),
        goal=match.game.goal,
    )
    return part("score-sheet", "games/table/score_sheet.html", proofs, figures=figures)


def result(look: Look, table: Table, board: Board) -> Part:
    match = table.match
    if match.in_round and not table.over:
        return group("result", "", ())
    outcome, totals, changes = table.outcome, match.totals, look.room.rating_changes
    winners = outcome.winners if outcome else ()
    places = outcome.places if outcome else match.places()
    is_online = look.room.kind == Room.Kind.ONLINE
    rows = (
        part(
            f"standing-{seat}",
            "games/table/standing.html",
            person=look.room.players[seat],
            colour=seat,
            is_you=seat == look.seat,
            place=places[seat] if places else None,
            won=seat in winners,
            walked_out=bool(outcome and seat in outcome.walked_out),
            change=changes[seat] if changes else None,
            score=None if match.in_round else match.scores[-1][seat],
            total=totals[seat] if match.rounds > 1 else None,
            showdown=board.showdown[seat] if board.showdown else None,
        )
        for seat in sorted(range(match.seats), key=(places or match.places()).__getitem__)
    )
    return part(
        "result",
        "games/table/result.html",
        headline=_headline(table, look.names),
        finished=bool(winners),
        closed=table.closed,
        you_won=look.seat in winners,
        unrated=UNRATED.get(look.room.unrated) if table.over and is_online else None,
        goal=match.game.goal,
        several_rounds=match.rounds > 1,
        standings=group("standings", "standings", rows),
        onward=_rematch(look, table) if table.over else _continue(look, table),
    )


def _headline(table: Table, names: Names) -> str:
    winners = table.outcome.winners if table.outcome else ()
    match winners:
        case [] if table.over:
            return "The match was ended early" if table.closed else "Everyone walked out"
        case []:
            return f"Round {len(table.match.scores)} of {table.match.rounds}"
        case [winner]:
            return f"{names.does(winner, 'win')}!"
    *others, last = winners
    first = ", ".join([names.who(others[0]), *map(names.whom, others[1:])])
    return f"{first} and {names.whom(last)} share the win!"


def _continue(look: Look, table: Table) -> Part:
    control = None
    if look.seat in table.stand_ins:
        control = button("act-return", "I’m back", Act.BACK, look="primary")
    elif look.seat in table.waiting_for:
        control = button("act-continue", "Continue", Act.CONTINUE, key="c", look="primary")
    return part(
        "onward",
        "games/table/continue.html",
        control=control,
        waiting=", ".join(look.names.whom(seat) for seat in table.waiting_for),
        paused=table.paused,
        deadline=None if table.deadline is None else f"{table.deadline:.2f}",
    )


def _rematch(look: Look, table: Table) -> Part:
    return part(
        "onward",
        "games/table/rematch.html",
        code=look.room.code,
        is_host=look.is_host,
        host=look.host_name,
        can_sit=all(who.user_id != look.user_id for who in look.room.seats.values()),
        is_queued=look.user_id in look.room.queue,
        waiting=look.waiting(),
        held=HELD if look.room.is_held else "",
        game=table.game,
        others=tuple(game for game in GAMES.values() if game is not table.game),
        slug=look.room.match_slug if look.seat is not None else "",
        after_lesson=look.room.kind == Room.Kind.LESSON,
    )
