"""Scores: the running sheet, and what is shown when a round or the match ends."""

from games.catalog import GAMES
from games.engine.board import Board, Names, button
from games.engine.match import Match
from games.engine.parts import Part, group, part
from games.engine.table import Act, Table
from games.live.screens.look import Look
from games.models import Room


def score_sheet(look: Look, table: Table) -> Part:
    match = table.match
    return part(
        "score-sheet",
        "games/table/score_sheet.html",
        rows=tuple(
            (person, tuple(row[seat] for row in match.scores), match.totals[seat])
            for seat, person in enumerate(look.room.players)
        ),
        scores=match.scores,
        lowest_wins=match.game.lowest_wins,
        proofs=tuple((s.commitment, s.seed if table.over else "") for s in match.shuffles),
    )


def result(look: Look, table: Table, board: Board) -> Part:
    match = table.match
    if match.in_round and not table.over:
        return group("result", "", ())
    places, totals = match.places, match.totals
    rows = (
        part(
            f"standing-{seat}",
            "games/table/standing.html",
            person=look.room.players[seat],
            colour=seat,
            is_you=seat == look.seat,
            place=places[seat],
            won=seat in match.winners,
            score=None if match.in_round else match.scores[-1][seat],
            total=totals[seat] if match.rounds > 1 else None,
            showdown=board.showdown[seat] if board.showdown else None,
        )
        for seat in sorted(range(match.seats), key=places.__getitem__)
    )
    return part(
        "result",
        "games/table/result.html",
        headline=headline(match, look.names, closed=table.closed),
        finished=match.finished,
        closed=table.closed,
        you_won=look.seat in match.winners,
        lowest_wins=match.game.lowest_wins,
        several_rounds=match.rounds > 1,
        standings=group("standings", "standings", rows),
        onward=_rematch(look, table) if table.over else _continue(look, table),
    )


def headline(match: Match, names: Names, *, closed: bool = False) -> str:
    if closed:
        return "The match was ended early"
    match match.winners:
        case []:
            return f"Round {len(match.scores)} of {match.rounds}"
        case [winner]:
            return f"{names.does(winner, 'win')}!"
    *others, last = match.winners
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
        game=table.game,
        others=tuple(game for game in GAMES.values() if game is not table.game),
        after_lesson=look.room.kind == Room.Kind.LESSON,
    )
