"""Par, the board, the chart, the streak and the text to share."""

import pytest
from django_tasks_db.models import DBTaskResult
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from accounts import moderation
from accounts.guests import create_guest
from games.catalog import GAMES
from games.daily import expert
from games.daily.models import Deal
from games.daily.screens.chart import LEFT, MOST_BARS, WIDTH, chart
from games.daily.services import attempts, par, standings
from games.daily.services.standings import Leaderboard
from games.engine.bots import EXPERT
from games.matches.services import log
from tests.support.clocks import DAY
from tests.support.daily import set_par, tried
from tests.support.tasks import thinking_here
from tests.support.waiting import until


def board(game, most=10, viewer=None):
    rows = Leaderboard(Deal.objects.get(game_key=game)).rows(most, viewer)
    return [(row.place, row.person.name, row.score) for row in rows]


def test_the_board_puts_the_best_first_and_ties_share_a_place(mina, otto, jo, moderator):
    for game in GAMES:
        for user, score in ((mina, 9), (otto, 4), (jo, 9), (create_guest("Jo"), 12)):
            tried(user, game, score)
    assert board("boyo") == [(1, "Otto", 4), (2, "Mina", 9), (2, "Jo", 9), (4, "Jo 2", 12)]
    assert board("boink", most=1, viewer=otto) == [(1, "Jo", 12), (4, "Otto", 4)]
    moderation.sanction(moderator, otto, "ban", "Two accounts.", None)
    jo.delete()
    assert board("boyo") == [(1, "Mina", 9), (2, "Jo", 12)]


def test_a_streak_takes_either_game_and_ends_with_a_missed_day(mina, clock):
    lengths = []
    for games in (["boyo"], ["boyo", "boink"], ["boink"], [], [], ["boyo"]):
        for game in games:
            tried(mina, game)
        lengths.append(standings.streak(mina))
        clock.advance(DAY)
    assert lengths == [1, 2, 3, 3, 0, 1]


@pytest.mark.parametrize(
    ("game", "words"), [("boyo", "🟩🟥 2 better than par"), ("boink", "🟥🟩 2 worse than par")]
)
def test_the_shared_text_sets_each_round_against_par(game, words, mina, clock, client_of):
    tried(mina, game)
    clock.advance(DAY)
    first, second = (
        row[0] for row in tried(mina, game).match.rounds.values_list("scores", flat=True)
    )
    set_par(first + 3, second - 1)
    text = client_of(mina).get(f"/daily/{game}/").context["shown"].result.shared_text()
    title = f"{GAMES[game].name} daily deal, 16 Jan 2027"
    assert text.splitlines() == [title, words, "🔥 2 days in a row", "http://testserver/daily/"]


def test_par_is_kept_from_those_who_have_yet_to_play(mina, otto, jo, clock, client_of):
    tried(mina, score=3), tried(jo, score=4)  # Enough for a chart, which marks par.
    set_par(40, 37)

    def sees_par(user):
        return "Par 77" in client_of(user).get("/daily/boyo/2027-01-15/").text

    assert (sees_par(mina), sees_par(otto)) == (True, False)
    room = attempts.start(otto, GAMES["boyo"]).match.room
    assert not sees_par(otto)
    assert client_of(otto).get(f"{room.match.get_absolute_url()}daily/result/").status_code == 204


def test_a_result_waits_for_par(mina, client_of):
    you, path = client_of(mina), f"{tried(mina, score=7).match.get_absolute_url()}daily/result/"
    assert "still playing" in you.get(path).text
    assert you.get(f"{path}?awaits_par").status_code == 204
    set_par(3, 4)
    assert "Level with par" in you.get(f"{path}?awaits_par").text


def test_par_is_queued_once_and_again_if_its_task_is_lost(mina, client_of, run_tasks):
    deal = attempts.start(mina, GAMES["boyo"]).deal
    par.ask_for(deal)
    assert DBTaskResult.objects.get().queue_name == "analysis"
    DBTaskResult.objects.all().delete()
    client_of(mina).get("/daily/")
    with thinking_here(lambda *about: [3, 4]):
        run_tasks()
    client_of(mina).get("/daily/")
    assert (Deal.objects.get().par, DBTaskResult.objects.count()) == (7, 0)


@pytest.mark.slow
def test_playing_as_the_expert_did_at_a_live_table_makes_par(site, open_tab, mina, clock):
    """So the expert met the same cards, and bots that answer in the same way."""
    attempt = attempts.start(mina, GAMES["boink"])
    deal, room = attempt.deal, attempt.match.room
    ends = expert.rounds(deal.game_key, deal.options, deal.first, deal.seed)
    played = [each.event.move for end in ends for each in reversed(list(end.moments(None)))]
    moves = (each for each in played if each.seat == expert.SEAT)
    tab = open_tab(mina, room)

    def play_on():
        table = log.load(room.match)
        if expert.SEAT not in table.waiting_for:
            clock.skip()
        elif tab.seen == table.number:
            move = next(moves).as_json() if table.match.in_round else {"do": "continue"}
            assert tab.click(**move) is None
        return table.over

    until(play_on, seconds=120)
    until(lambda: Deal.objects.get().par is not None, seconds=120)
    scores = [row[expert.SEAT] for row in log.load(room.match).match.scores]
    assert (scores, next(moves, None)) == (Deal.objects.get().par_by_round, None)
    assert mina.attempts.get().score == Deal.objects.get().par


def test_the_expert_finishes_a_match_of_boyo(monkeypatch):
    levels = GAMES["boyo"].levels
    monkeypatch.setitem(levels, EXPERT, replace(levels[EXPERT], playouts=50))
    twice = [expert.scores("boyo", {"rounds": 2, "decks": 1}, 1, "seed") for _ in range(2)]
    assert twice[0] == twice[1]
    assert len(twice[0]) == 2


SCORES = st.integers(-12, 300)


@given(st.dictionaries(SCORES, st.integers(1, 500)), st.none() | SCORES, SCORES)
def test_the_chart_holds_everyone_and_stays_in_its_frame(people, par_score, own):
    drawn = chart(people, par_score, own)
    assert len(drawn.bars) <= MOST_BARS
    for bar in drawn.bars:
        assert bar.people == sum(n for score, n in people.items() if bar.low <= score <= bar.high)
        assert (bar.height > 0) == (bar.people > 0)
    assert sum(bar.people for bar in drawn.bars) == sum(people.values())
    [own_bar] = [bar for bar in drawn.bars if bar.is_own]
    assert own_bar.x - 1 <= drawn.own_x <= own_bar.x + own_bar.width + 1
    assert LEFT <= (drawn.par_x or LEFT) <= LEFT + WIDTH


def test_one_score_makes_no_histogram(mina, otto, client_of):
    you = client_of(mina)
    tried(mina, score=3)
    assert "scores-chart" not in you.get("/daily/").text
    tried(otto, score=4)
    assert "scores-chart" in you.get("/daily/").text
