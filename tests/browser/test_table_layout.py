"""Where things lie at a table: nothing that matters moves, merges or is covered."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from games.catalog import GAMES
from games.engine.moves import Move
from games.matches.services import log
from tests.browser.fit import CLASHES, clashes
from tests.browser.person import DESKTOP, PHONE, SIDEWAYS, settle
from tests.browser.tours.common import BOYO_HANDS
from tests.support.cast import lobby, play, play_out, stacked, table
from tests.support.sweeps import preset

SMALL = {"width": 320, "height": 568}
SMALL_SIDEWAYS = {"width": 568, "height": 320}
SIZES = [PHONE, SMALL, SIDEWAYS, SMALL_SIDEWAYS, {"width": 768, "height": 1024}, DESKTOP]

CAMBIO = preset(GAMES["boyo"], "cambio")
HANDS = (*BOYO_HANDS, "2D 3D 4D 6D", "2S 3S 4S 5S", "9S 9H 9C 10S", "AS AH AC 10H")

PAINTED = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
BOXES = """(selector) => [...document.querySelectorAll(selector)]
    .filter((each) => each.checkVisibility({ visibilityProperty: true }))
    .map((each) => [each.id || each.className, each.getBoundingClientRect().toJSON()])"""


def boyo(you, seats, **rules):
    """A match against bots, at the first turn. No first card matches the discard."""
    ready = ",".join(f"{seat} ready" for seat in range(seats))
    deal = stacked(*HANDS[:seats], then="JH KS 5C")
    return table("boyo", you, bots=seats - 1, deal=deal, played=ready, **rules)


def each_size(person):
    for size in SIZES:
        person.page.set_viewport_size(size)
        person.page.evaluate(PAINTED)
        yield f"{size['width']}x{size['height']}"


def boxes(person, selector):
    return person.page.evaluate(BOXES, selector)


def distance(a, b):
    """Less than nothing if they overlap."""
    across = max(a["left"], b["left"]) - min(a["right"], b["right"])
    return max(across, max(a["top"], b["top"]) - min(a["bottom"], b["bottom"]))


def covered(person, cover, things):
    [(_name, over)] = boxes(person, cover)
    under = boxes(person, things)
    assert under
    return [name for name, box in under if distance(over, box) < -1]


def places(person):
    """Every spot's box, at every size."""
    settle(person)
    return {
        (size, name): [box[side] for side in ("left", "top", "width", "height")]
        for size in each_size(person)
        for name, box in boxes(person, ".seat .spot")
    }


def moved(before, after):
    return {
        key: (box, after[key])
        for key, box in before.items()
        if after[key] != pytest.approx(box, abs=1)
    }


def wrong_taps(seats, times):
    return ",".join(f"{seat} tap 0" for seat in seats for _ in range(times))


def test_the_lobby_and_the_table_name_the_rule_set_and_show_its_values(visit, mina, otto):
    room = lobby("boyo", mina, otto)
    host, guest = visit(mina, room), visit(otto, room)
    king = guest(".lobby-centre .rK i")
    expect(king).to_have_text("−2")
    host("#match-summary").click()
    host.press("Cambio")
    host.press("Close")
    expect(guest("h1")).to_contain_text("Cambio")
    expect(king).to_have_text("−1")
    for shown in (guest("h1"), king):
        expect(shown).to_be_in_viewport(ratio=1)
    host.press("Start match")
    expect(guest(".bar h1")).to_have_text("BOYO: Cambio")
    for size in each_size(guest):
        [(_name, title)] = boxes(guest, ".bar h1")
        assert title["width"] > 40, size
        assert guest.page.evaluate(CLASHES, ".bar") == [], size


def test_single_house_rules_are_named_too(visit, mina, otto):
    you = visit(mina, lobby("boyo", mina, otto, values="high"))
    expect(you("h1")).to_contain_text("BOYO room House rules")
    expect(you(".lobby-centre .rK i")).to_have_text("0")
    you.press("Start match")
    expect(you(".bar h1")).to_have_text("BOYO: House rules")


@pytest.mark.parametrize("seats", [2, 3, 4, 5, 6, 7, 8])
def test_penalties_move_no_spot(seats, visit, mina):
    room = boyo(mina, seats)
    you = visit(mina, room, reduced_motion="reduce")
    before = places(you)
    for spot in (4, 5):
        play(room, wrong_taps(range(seats), 1))
        expect(you.spot(seats - 1, spot)).to_be_attached()
        after = places(you)
        assert moved(before, after) == {}
        before = after
    assert clashes(you, "#room") == []


def test_a_very_large_hand_moves_no_spot_and_each_can_be_pressed(visit, mina):
    room = table("boyo", mina, bots=1, deal=stacked("JOKER 3C 4C 5C", "2D 3D 4D 5D", then="JOKER"))
    wrong = "0 tap 1, 0 tap 1, 0 tap 1, 1 tap 1, 1 tap 1, 1 tap 1"
    play(room, "0 ready, 1 ready")
    you = visit(mina, room, reduced_motion="reduce")
    before = places(you)
    for last in (9, 15):
        play(room, f"0 take 0, {wrong}, 0 end_turn, 1 take 0, {wrong}, 1 end_turn")
        expect(you.spot(1, last)).to_be_attached()
        after = places(you)
        assert moved(before, after) == {}
        before = after
    own = [box for (_size, name), box in before.items() if name.startswith("spot-0")]
    assert min(min(box[2:]) for box in own) > 43.5
    you.page.set_viewport_size(PHONE)
    you.moves(you("#act-main").click)
    you.moves(you.spot(0, 15).click)
    assert log.load(room.match).entry.move == Move("swap", 0, 15)


@pytest.mark.parametrize("seats", [2, 3, 4, 5, 6, 8])
def test_penalties_move_no_spot_in_a_replay(seats, visit, mina):
    room = boyo(mina, seats, rounds=1)
    play(room, wrong_taps(range(seats), 2))
    play_out(room)
    you = visit(mina, reduced_motion="reduce")
    replay = f"{room.match.get_absolute_url()}replay/?view=all&move="
    you.page.goto(f"{replay}{seats}")
    before = places(you)
    you.page.goto(f"{replay}{3 * seats}")
    expect(you.spot(seats - 1, 5)).to_be_attached()
    assert moved(before, places(you)) == {}


@pytest.mark.parametrize(("seats", "narrowest"), [(3, 38), (4, 28), (5, 24)])
def test_rivals_hands_lie_apart_on_a_phone(seats, narrowest, visit, mina):
    you = visit(mina, boyo(mina, seats), reduced_motion="reduce")
    assert min(box["width"] for _name, box in boxes(you, ".rivals .spot")) >= narrowest
    for size in (PHONE, SMALL, {"width": 390, "height": 844}):
        you.page.set_viewport_size(size)
        hands = [box for _name, box in boxes(you, ".rivals .spots")]
        for a, b in combinations(hands, 2):
            if a["top"] == b["top"]:
                assert distance(a, b) >= (24 if seats == 3 else 11), size


def test_a_toast_covers_no_card_and_not_the_way_out(visit, mina):
    you = visit(mina, boyo(mina, 3), reduced_motion="reduce")
    you.press("TAP")
    for size in each_size(you):
        you("#zoom-1").click()
        you.sees("Finish this move first", "#toast")
        you.page.evaluate(PAINTED)
        assert covered(you, "#toast", ".spot, .slot, .plate, .prompt, #cancel-aim") == [], size


@pytest.mark.parametrize("game", ["boyo", "boink"])
def test_a_hint_covers_no_card_and_nothing_that_it_points_at(game, visit, mina):
    if game == "boyo":
        play(room := boyo(mina, 4), "0 draw")
    else:
        room = table("boink", mina, bots=3, deal=stacked("AS 9D", "KS 2H", "3S 9H", "4S 3H"))
        play(room, "0 play AS, 1 play KS, 2 play 3S, 3 play 4S")
    you = visit(mina, room, reduced_motion="reduce")
    you.page.evaluate("window.setTimeout = () => 0; null")  # The toast stays until it is measured.
    you.press("Hint")
    you.sees("Hint:", "#toast")
    for size in each_size(you):
        expect(you("#toast")).to_be_in_viewport(ratio=1)
        assert covered(you, "#toast", ".table .card, .is-pointed") == [], size
    you.page.set_viewport_size(PHONE)
    you("#toast").evaluate(
        "toast => toast.textContent = 'A long reason, in long words. '.repeat(7)"
    )
    you.page.evaluate(PAINTED)
    assert covered(you, "#toast", ".table .card, .is-pointed") == []


@pytest.mark.parametrize("seats", [2, 3, 8])
def test_the_piles_stay_in_view_while_a_rivals_card_is_picked(seats, visit, mina):
    play(room := boyo(mina, seats, **CAMBIO), "0 draw")
    you = visit(mina, room, reduced_motion="reduce")

    def check(cover):
        for size in each_size(you):
            assert covered(you, cover, "#discard .card, #drawn .card, .own .spot") == [], size
            expect(you("#discard .card")).to_be_in_viewport(ratio=1)

    you.press("TAP RIVAL")
    check("#targets")
    before = boxes(you, ".target .spot")
    you.moves(lambda: play(room, "1 tap 0"))
    assert [each for each in before if each not in boxes(you, ".target .spot")] == []
    for key in ("Escape", "g", "1")[: 2 if seats == 2 else 3]:  # A lone rival needs no picking.
        you.page.keyboard.press(key)
    check(".is-zoomed .seat-body")


@pytest.mark.parametrize("rounds", [1, 2], ids=["match", "round"])
def test_your_own_row_is_in_view_and_a_long_list_says_that_it_scrolls(rounds, visit, mina):
    hands = ("QC QD KS KC", *(f"{rank}S {rank}H {rank}D {rank}C" for rank in "2345678"))
    room = table("boyo", mina, bots=7, deal=stacked(*hands), rounds=rounds)
    last_turns = (f"{seat} draw, {seat} discard, {seat} end_turn" for seat in range(1, 8))
    play(room, ",".join(f"{seat} ready" for seat in range(8)))
    play(room, f"0 draw, 0 discard, 0 call, {','.join(last_turns)}, reveal")
    you = visit(mina, room, reduced_motion="reduce")
    if rounds == 1:
        you.sees("Wins here")
    settle(you)
    for _size in each_size(you):
        expect(you(".standing.you")).to_be_in_viewport(ratio=0.99)
    you.page.set_viewport_size(PHONE)
    rows = you(".result .scroll")
    expect(rows).to_have_attribute("data-more", "below")
    assert "svg" in rows.evaluate("list => getComputedStyle(list).backgroundImage")
    rows.evaluate("list => list.scrollTo(0, list.scrollHeight)")
    expect(rows).to_have_attribute("data-more", "above")
    assert covered(you, ".standing.you", ".standing:not(.you)") == []
    you.page.set_viewport_size({"width": 768, "height": 1400})
    expect(you("[data-more]")).to_have_count(0)


@pytest.mark.parametrize("seats", [3, 4, 5, 7, 10])
def test_boink_shows_running_totals_from_the_second_round(seats, visit, mina):
    room = table("boink", mina, bots=seats - 1, rounds=2)
    current = log.load(room.match)
    while not current.match.scores or not current.match.in_round:
        if current.match.in_round:
            move = current.game.table_rules.timeout_move(current.match.state)
            current = current.play(move, current.entry.at + 1)
        else:
            current = current.play(
                Move("deal"), current.entry.at, shuffle=log.next_shuffle(current)
            )
        log.store(room.match_id, current)
    you = visit(mina, room, reduced_motion="reduce")
    for seat, total in enumerate(current.match.totals):
        expect(you(f"#status-{seat}")).to_contain_text(f"{total} in match")
        expect(you(f"#won-{seat}")).to_have_accessible_name("0 tricks")
    assert min(box["width"] for _name, box in boxes(you, ".status [id]")) > 20
    assert clashes(you, "#room") == []


@pytest.mark.parametrize(
    ("hand", "badge", "score"),
    [("KS KC QC JC", "BOYO! +10", "50"), ("AS AC 2C 3C", "BOYO! −7", "0")],
    ids=["lost", "won"],
)
def test_a_replay_shows_the_stake_beside_the_callers_score(hand, badge, score, visit, mina):
    deal = stacked(hand, "5D 6D 7D 8D")
    room = table("boyo", mina, bots=1, deal=deal, rounds=1, call_stakes=True)
    play(room, "0 ready, 1 ready, 0 draw, 0 discard, 0 call, 1 draw, 1 discard, 1 end_turn, reveal")
    you = visit(mina)
    for seat in (1, 2):
        you.page.goto(f"{room.match.get_absolute_url()}replay/?move=9&seat={seat}")
        expect(you("#plate-0 strong")).to_have_text(badge)
        expect(you("#plate-0 .count")).to_have_text(score)
        expect(you(".bar h1")).to_have_text("BOYO: House rules")
        assert clashes(you, ".felt") == []


FIGURES = """(seat) => [...seat.querySelectorAll(".seat-body :not(.card, .card *)")]
    .filter((each) => each.checkVisibility() && !each.children.length)
    .filter((each) => /\\d/.test(each.textContent))
    .map((each) => [parseFloat(getComputedStyle(each).fontSize), each.parentElement.id])
    .sort(([a], [b]) => b - a)"""


@pytest.mark.parametrize("seats", [3, 5, 10])
def test_tricks_are_the_largest_figure_on_a_seat_and_the_others_are_named(seats, visit, mina):
    you = visit(mina, table("boink", mina, bots=seats - 1), reduced_motion="reduce")
    for size in each_size(you):
        for seat in (0, 1):
            (largest, owner), (second, _owner), *_ = you(f"#seat-{seat}").evaluate(FIGURES)
            assert (owner, largest > 1.4 * second) == (f"won-{seat}", True), size
        you.sees("3 tokens", "#seat-0")
        you.sees("tricks", "#seat-0")
    for size in (PHONE, DESKTOP):
        you.page.set_viewport_size(size)
        for word in ("cards", "3 tokens", "tricks"):
            you.sees(word, "#seat-1")
