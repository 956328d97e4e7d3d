"""`make measure-history` prints what pages cost as a history, or a match, grows."""

import json
import time
import tracemalloc
from statistics import median

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from games.history.services import imports
from games.models import Match, Player, Tally


def add_matches(user, rivals, count):
    ended = {"status": "finished", "options": {}, "timer": 0, "first": 0, "rounds_played": 3}
    games = (("boyo", "boink")[n % 2] for n in range(count))
    matches = Match.objects.bulk_create(Match(game_key=game, **ended) for game in games)
    players = Player.objects.bulk_create(
        Player(
            match=match,
            seat=seat,
            user=who,
            total=n % 40,
            place=1 + (n + seat) % 4,
            rating_before=1500,
            rating_after=1500 + n % 9,
        )
        for n, match in enumerate(matches)
        for seat, who in enumerate((user, *(rivals[(n + k) % len(rivals)] for k in range(3))))
    )
    Tally.objects.bulk_create(
        Tally(player=each, feat="tap", tries=3, successes=2) for each in players
    )


def cost(client, path):
    def milliseconds():
        start = time.perf_counter()
        assert client.get(path).status_code == 200
        return 1000 * (time.perf_counter() - start)

    took = median(milliseconds() for _ in range(7))
    tracemalloc.start()
    with CaptureQueriesContext(connection) as queries:
        client.get(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return len(queries), round(took), peak // 1024


@pytest.mark.measurement
def test_queries_and_memory_do_not_grow_with_history(mina, client_of, capsys):
    rivals = [User.objects.create_user(f"Rival{n}") for n in range(30)]
    client, costs = client_of(mina), {}
    for added in (1_000, 9_000):
        add_matches(mina, rivals, added)
        for path in ("/matches/", "/matches/?opponent=rival7&result=won", "/profile/"):
            costs.setdefault(path, []).append(cost(client, path))
    with capsys.disabled():
        print("\n(queries, ms, peak KB) at 1,000 and 10,000 matches:", *costs.items(), sep="\n")  # noqa: T201
    for (queries, _, peak), (later_queries, _, later_peak) in costs.values():
        assert later_queries == queries
        assert later_peak < 1.5 * peak


def round_of(turns, first):
    """Two seats draw and discard, and then one calls."""
    steps = ("draw", "discard", "end_turn")
    moves = [{"seat": seat, "do": "ready"} for seat in (0, 1)]
    moves += [{"seat": (first + n) % 2, "do": do} for n in range(turns) for do in steps]
    moves += [{"seat": first, "do": "call"}, *({"seat": 1 - first, "do": do} for do in steps)]
    return {"seed": "long", "moves": [*moves, {"do": "reveal"}]}


@pytest.mark.measurement
def test_a_step_of_a_replay_takes_as_many_queries_in_any_match(mina, client_of, capsys):
    client, costs = client_of(mina), {}
    for rounds, turns, view in (
        (1, 20, "saw"),
        (20, 20, "saw"),
        (20, 830, "saw"),
        (20, 830, "knew"),
    ):
        record = {"format": 1, "game": "boyo", "options": {"rounds": rounds}}
        record["players"] = [{"name": "North"}, {"name": "South"}]
        record["rounds"] = [round_of(turns, n % 2) for n in range(rounds)]
        page = imports.keep(mina, imports.check(json.dumps(record).encode())).get_absolute_url()
        step = f"round={rounds}&view={view}&from={3 * turns - 1}&move={3 * turns}"
        costs[rounds, 3 * turns, view] = cost(client, f"{page}replay/?{step}")
    with capsys.disabled():
        print("\n(queries, ms, peak KB) by (round, move, view):", *costs.items(), sep="\n")  # noqa: T201
    assert len({queries for queries, _ms, _peak in costs.values()}) == 1
