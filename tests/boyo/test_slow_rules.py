"""The two rulings of a slow table: it remembers for everyone, and nobody races."""

from random import Random

import pytest

from games.boyo.state import THROWS, Phase
from games.catalog import GAMES
from games.engine import playback
from games.engine.feats import own_counts
from games.engine.moves import IllegalMove
from games.engine.pace import DAY
from games.engine.playback import Perspective
from games.engine.shuffle import Shuffle
from tests.support.cast import move, moves, stacked
from tests.support.positions import after, dealt
from tests.support.slow import own_move
from tests.support.sweeps import house_rules, seeds

BOYO = GAMES["boyo"]


def settled(table):
    """The table once it has made its own moves, and those moves."""
    made = []
    while first := table.table_move:
        made.append(first)
        table = table.play(first, table.entry.at, auto=first.seat is not None)
    return table, made


def opened(*hands, then, **options):
    return settled(dealt("boyo", len(hands), stacked(*hands, then=then), DAY, **options))[0]


def taps_after(table, text):
    return settled(after(table, text))[1]


def test_the_table_peeks_at_two_cards_for_each_seat_and_keeps_showing_them():
    deal = stacked("2S 3S 4S 5S", "2H 3H 4H 5H", then="9C")
    table, made = settled(dealt("boyo", 2, deal, DAY))
    assert made == moves("0 peek 0, 0 peek 1, 0 ready, 1 peek 0, 1 peek 1, 1 ready")
    faces = playback.view(table, 1, Perspective.KNEW).faces
    assert {place: str(card) for place, card in faces.items()} == {(1, 0): "2H", (1, 1): "3H"}


def test_a_live_table_makes_no_such_move():
    assert dealt("boyo", 2, Shuffle("any"), 60).table_move is None


HANDS = "8S 2S 8C 3S", "4H 5H 6H 8H", "8D 2D 3D 4D"


def test_it_taps_clockwise_from_the_discarder_and_only_what_was_seen():
    table = opened(*HANDS, then="QC JC 8S", decks=2)
    table = after(table, "0 draw, 0 discard, 0 end_turn, 1 draw")
    assert taps_after(table, "1 discard") == moves("2 tap 0, 0 tap 0")


@pytest.mark.parametrize(("taps", "made"), [("first", "0 tap 0"), ("off", "")])
def test_house_rules_on_taps_hold(taps, made):
    table = opened(*HANDS, then="QC 8S", decks=2, taps=taps)
    assert taps_after(table, "0 draw, 0 discard") == moves(made)


def test_the_first_discard_is_tapped_from_the_first_seat():
    table = dealt("boyo", 3, stacked(*HANDS, then="8S"), DAY, decks=2)
    assert settled(table)[1][-2:] == moves("0 tap 0, 2 tap 0")


@pytest.mark.parametrize("values", ["boyo", "cambio", "high"])
def test_a_card_that_is_worth_nothing_or_less_is_kept(values):
    table = opened("KH KS 2S 3S", "KD 2H 3H 4H", then="QC KC", values=values)
    assert taps_after(table, "0 draw, 0 discard") == moves("0 tap 1")


def test_a_card_is_tapped_as_soon_as_a_power_shows_it():
    table = opened("2S 3S QS 5S", "2H 3H 4H 5H", then="QC 7C")
    assert taps_after(table, "0 draw, 0 peek_own 2") == moves("0 tap 2")


def test_a_card_that_only_a_rival_has_seen_is_not_tapped():
    table = opened("2S 3S 4S 5S", "2H 3H 9H 5H", then="QC 9C")
    assert taps_after(table, "0 draw, 0 peek_rival 1 2, 0 discard") == []


def test_a_seen_card_is_forgotten_when_it_is_swapped_away():
    table = opened("2S 3S 4S 5S", "10H 3H 4H 5H", then="QC 10C")
    assert taps_after(table, "0 draw, 0 blind_swap 3 1 0, 0 discard") == []


def test_a_locked_caller_is_left_alone_and_the_reveal_waits_for_nobody():
    table = opened("8S 3S 4S 5S", "8H 3H 4H 5H", then="QC 8C", lock_caller=True)
    table, made = settled(after(table, "0 call, 1 draw, 1 discard"))
    assert made == moves("1 tap 0")
    assert taps_after(table, "1 end_turn") == moves("reveal")


def test_a_tap_by_hand_is_for_your_own_turn_and_never_beats_the_table():
    table = opened(*HANDS, then="QC 8S", decks=2)
    assert (table.view(0).may("tap"), table.view(1).may("tap")) == (True, False)
    assert table.legal_moves(1) == []
    thrown = after(table, "0 draw, 0 discard")
    for text in ("1 tap 3", "2 tap 0", "0 tap 2", "0 end_turn"):
        with pytest.raises(IllegalMove):
            thrown.play(move(text), 0)
    assert after(settled(thrown)[0], "0 tap 2").step.event.is_right_tap


def test_three_wrong_taps_by_hand_do_not_stop_the_table():
    table = opened("2S 3S QS 5S", "2H 3H 4H 5H", then="QC 4C 5C 6C 7C")
    table = after(table, "0 tap 0, 0 tap 0, 0 tap 0, 0 draw")
    assert taps_after(table, "0 peek_own 2") == moves("0 tap 2")


def played(seed):
    """Each table of a round under random house rules."""
    random = Random(seed)
    options = house_rules(BOYO, random) | BOYO.slow_rules.FIXED | {"decks": random.randint(1, 2)}
    seats = random.randint(2, 6)
    table = dealt("boyo", seats, Shuffle(str(seed)), DAY, random.randrange(seats), **options)
    while table.match.in_round:
        yield table
        first = table.table_move
        auto = first is not None and first.seat is not None
        table = table.play(first or own_move(table, random), 1, auto=auto)
    yield table


def owed_taps(table):
    """The ruling, worked out from each seat's own screen alone."""
    throws = [each.event.move for each in table.moments(None) if each.event.move.do in THROWS]
    start, seats = throws[0].seat if throws else table.match.first, table.match.seats
    for seat in ((start + step) % seats for step in range(seats)):
        view = playback.view(table, seat, Perspective.KNEW)
        for (owner, spot), card in sorted(view.faces.items()):
            is_worth_it = card.rank == view.discard.rank and view.rules.points(card) > 0
            if owner == seat and is_worth_it and BOYO.view(table.match.state, seat).may("tap"):
                yield move(f"{seat} tap {spot}")


@pytest.mark.parametrize("seed", seeds(25, 500))
def test_under_any_rules_each_tap_follows_from_what_its_seat_has_seen(seed):
    for table in played(seed):
        if table.match.state.phase not in (Phase.PEEK, Phase.OVER):
            first = table.table_move
            assert (first if first and first.do == "tap" else None) == next(owed_taps(table), None)
        if table.entry.auto and table.entry.move.do == "tap":
            assert table.step.event.is_right_tap


@pytest.mark.parametrize("seed", seeds(25, 500))
def test_under_any_rules_the_tables_moves_count_for_nobody(seed):
    *_, end = played(seed)
    made = [each.entry for each in end.since(0) if each.step and each.entry.move.seat is not None]
    own = [entry.move for entry in made if not entry.auto or entry.move.do == "call"]
    by_seat = [[each for each in own if each.seat == seat] for seat in range(end.match.seats)]
    assert list(end.move_counts.margins) == [len(each) for each in by_seat]
    tries = sum(count.tries for count in own_counts(end) if count.feat == "tap")
    assert (tries, end.timeouts) == (sum(each.do == "tap" for each in own), ())


@pytest.mark.slow
@pytest.mark.parametrize("seed", seeds(4, 60))
def test_under_any_rules_the_coach_says_nothing_of_the_tables_moves(seed):
    *_, end = played(seed)
    history = playback.history(end, 0)
    verdicts = list(BOYO.coach.review(history, 0))
    for remark in filter(None, (each for v in verdicts for each in (v.fault, v.credit))):
        assert remark.kind != "missed_tap"
        assert not history.moves[remark.move].auto
