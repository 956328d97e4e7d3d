"""Re-deal the cards that a viewer can't know, replay the same moves, and they get the same."""

import json
import re
from functools import partial
from random import Random

import pytest
from msgspec.structs import replace

from games.catalog import GAMES
from games.engine.moves import IllegalMove
from games.engine.shuffle import Shuffle
from games.matches.services import log
from games.models import Match
from games.rooms.services import membership
from tests.contract.ledgers import LEDGERS
from tests.support.bots import new_bot
from tests.support.cast import table
from tests.support.positions import dealt
from tests.support.sweeps import house_rules, preset, seeds
from tests.support.tv import attached

BOYO = GAMES["boyo"]
SEED = "a-live-seed-that-must-stay-secret"
PLAYED = {"boyo": 60, "boink": 17}


def some_play(game, options, random):
    """A full stack and legal moves on it, short of the reveal."""
    current = dealt(game.key, 3, Shuffle(SEED), **options)
    stack = list(LEDGERS[game.key](current.match).pack)
    random.shuffle(stack)
    current, played = opening(game, options, stack), []
    while len(played) < PLAYED[game.key]:
        state = current.match.state
        legal = [move for seat in range(3) for move in game.rules.legal_moves(state, seat)]
        kinds = sorted({move.do for move in legal} - {"call"})
        [do] = random.choices(kinds, [0.2 if kind.startswith("tap") else 1 for kind in kinds])
        move = random.choice([move for move in legal if move.do == do])
        try:
            current = current.play(move, 0)
        except IllegalMove:  # Too many wrong taps.
            continue
        played.append(move)
    return stack, played


def opening(game, options, stack):
    return dealt(game.key, 3, Shuffle(SEED, tuple(stack)), **options)


def facts(game, options, stack, played, seat):
    """What the rules let this seat learn, read from the states and not from any view."""
    current, learned = opening(game, options, stack), []
    for move in played:
        before, current = current.match.state, current.play(move, 0)
        after = current.match.state
        if game.key == "boink":
            learned.append(None if seat is None else set(before.hands[seat]))
            continue
        learned += [before.discards[-1], after.discards[-1], list(map(len, after.hands))]
        learned.append([[card is None for card in hand] for hand in after.hands])
        if move.seat == seat and move.do in ("draw", "peek", "peek_own", "peek_rival"):
            owner, spot = (seat, move.spot) if move.rival is None else (move.rival, move.rival_spot)
            learned.append(after.drawn if spot is None else after.hands[owner][spot])
    return learned


def redeal(game, options, stack, played, seat, random):
    known, other = facts(game, options, stack, played, seat), list(stack)
    for _ in range(250):
        trial, (a, b) = list(other), random.sample(range(len(stack)), 2)
        trial[a], trial[b] = trial[b], trial[a]
        try:
            if facts(game, options, trial, played, seat) == known:
                other = trial
        except IllegalMove:
            pass
    return other


@pytest.mark.parametrize("seed", seeds(quick=3, long=150))
def test_views_and_events_do_not_depend_on_unseen_cards_under_any_rules(seed):
    game, random, seat = BOYO, Random(seed), (0, 1, None)[seed % 3]
    options = house_rules(game, random)
    stack, played = some_play(game, options, random)
    played = played[:36]  # Much more, and the seat may have learned every card that was dealt.
    other = redeal(game, options, stack, played, seat, random)
    one, two = opening(game, options, stack), opening(game, options, other)
    assert one.match.state.hands != two.match.state.hands
    for move in played:
        one, two = one.play(move, 0), two.play(move, 0)
        assert (one.view(seat), one.witnessed(seat)) == (two.view(seat), two.witnessed(seat))


@pytest.mark.parametrize("seat", [0, 1, None], ids=["host", "player", "spectator"])
@pytest.mark.parametrize(
    ("game", "options"),
    [
        *(pytest.param(game, {}, id=key) for key, game in GAMES.items()),
        pytest.param(BOYO, preset(BOYO, "cambio"), id="cambio", marks=pytest.mark.slow),
        *(
            pytest.param(BOYO, house_rules(BOYO, Random(n)), id=f"mix-{n}", marks=pytest.mark.sweep)
            for n in range(8)
        ),
    ],
)
def test_pages_and_frames_do_not_depend_on_unseen_cards(
    game, options, seat, open_tab, client_of, mina, otto, jo, django_user_model
):
    random = Random(f"{game.key}{seat}")
    stack, played = some_play(game, options, random)
    other = redeal(game, options, stack, played, seat, random)
    states = [opening(game, options, each).match.state for each in (stack, other)]
    assert states[0].hands != states[1].hands
    watcher = django_user_model.objects.create_superuser("Staff")

    def received(cards):
        deal = Shuffle(SEED, tuple(cards))
        room = table(game.key, mina, otto, jo, deal=deal, timer=30, **options)
        membership.enter(room, watcher, sit=False)
        tabs = {n: open_tab(user, room) for n, user in enumerate((mina, otto, jo))}
        tabs[None] = open_tab(watcher, room)
        client, texts = client_of(watcher if seat is None else (mina, otto)[seat]), []
        for number, move in enumerate(played, start=1):
            keys = replace(move, seat=None).as_json()
            assert tabs[move.seat].click(seen=number, **keys) is None
            if number % 4 == 0:
                texts.append(client.get(room.get_absolute_url()).text)
        tabs[seat].read()
        assert log.load(Match.objects.get(pk=room.match_id)).number == len(played) + 1
        text = "\n".join(texts + tabs[seat].frames)
        return re.sub(
            r'(data-(csrf|match)|token" value)="\w+"', "", text.replace(room.code, "CODE")
        )

    first = received(stack)
    assert first == received(other)
    assert SEED not in first
    assert Shuffle(SEED).commitment in first


@pytest.mark.parametrize(
    ("game", "options"),
    [
        *(pytest.param(game, {}, id=key) for key, game in GAMES.items()),
        pytest.param(GAMES["boyo"], preset(GAMES["boyo"], "cambio"), id="cambio"),
        *(
            pytest.param(
                GAMES["boyo"], house_rules(GAMES["boyo"], Random(n)), marks=pytest.mark.sweep
            )
            for n in range(8)
        ),
    ],
)
def test_what_an_outside_bot_is_sent_does_not_depend_on_unseen_cards(game, options, open_socket):
    random, bots = Random(f"{game.key}{options}"), [new_bot(name) for name in ("Ada", "Bea", "Cy")]
    stack, played = some_play(game, options, random)
    played, seat = played[:36], random.randrange(3)
    other = redeal(game, options, stack, played, seat, random)
    states = [opening(game, options, each).match.state for each in (stack, other)]
    assert states[0].hands != states[1].hands

    def received(cards):
        room = table(game.key, *bots, deal=Shuffle(SEED, tuple(cards)), timer=30, **options)
        sockets = [open_socket(bot, room) for bot in bots]
        own = sockets[seat]
        for number, move in enumerate(played, start=1):
            # A refusal could give a card away too, so the bot tries a rival's move.
            keys = replace(move, seat=None).as_json()
            if keys not in (state := own.state(number=number))["legal"]:
                own.refusal_of(partial(own.move, state=state, **keys))
            sockets[move.seat].move(state=sockets[move.seat].state(number=number), **keys)
        own.state(number=len(played) + 1)
        again = open_socket(bots[seat], room).state()
        return json.dumps([*own.messages, again]).replace(room.match.slug, "KEY")

    first = received(stack)
    assert first == received(other)
    assert SEED not in first
    assert Shuffle(SEED).commitment in first


@pytest.mark.parametrize(
    ("game", "options"),
    [
        *(pytest.param(game, {}, id=key) for key, game in GAMES.items()),
        pytest.param(BOYO, preset(BOYO, "cambio"), id="cambio", marks=pytest.mark.slow),
        *(
            pytest.param(BOYO, house_rules(BOYO, Random(n)), id=f"mix-{n}", marks=pytest.mark.sweep)
            for n in range(8)
        ),
    ],
)
def test_what_a_television_is_sent_does_not_depend_on_cards_that_a_watcher_has_not_seen(
    game, options, open_tab, tune_in, client_of, mina, otto, jo
):
    """Its browser is also signed in as the first player, which must make no difference."""
    random = Random(f"{game.key} television")
    stack, played = some_play(game, options, random)
    played = played[:36]
    other = redeal(game, options, stack, played, None, random)
    states = [opening(game, options, each).match.state for each in (stack, other)]
    assert states[0].hands[0] != states[1].hands[0]

    def received(cards):
        deal = Shuffle(SEED, tuple(cards))
        room = table(game.key, mina, otto, jo, deal=deal, timer=30, **options)
        television, texts = attached(room, client_of(mina)), []
        tabs = [open_tab(user, room) for user in (mina, otto, jo)]
        own = tune_in(television, also=f"sessionid={tabs[0].session}")
        for number, move in enumerate(played, start=1):
            assert tabs[move.seat].click(seen=number, **replace(move, seat=None).as_json()) is None
            if number % 4 == 0:
                texts.append(television.page.text)
        assert own.seen == len(played) + 1
        text = "\n".join(texts + own.frames).replace(room.code, "CODE")
        return re.sub(r'(data-(csrf|match)|token" value|form_id" value)="\w+"', "", text)

    first = received(stack)
    assert first == received(other)
    assert SEED not in first
