"""The guided rounds, and whole rounds by keyboard."""

import pytest
from playwright.sync_api import expect

from games.catalog import GAMES
from games.coach.services import lessons
from games.models import Room
from tests.browser.person import hurry
from tests.support.cast import logged, newest_room, play, stacked, table


def follow_the_tip(person):
    """Press what is lit up, in order. After the last tip, play on."""
    # Read together, or a turn that arrives with its tip could be taken for one with none.
    lit, seen, is_awaited = person.page.evaluate("""[
        document.querySelector(".tip")?.dataset.point,
        room.dataset.seen,
        document.querySelector("#prompt.yours, #act-continue") !== null,
    ]""")
    if not lit:
        return is_awaited and person.take_turn()
    for control in lit.split():
        person(f"#{control}.is-pointed").click(position={"x": 12, "y": 12})
    if person("#confirm[open]").count():
        person("#confirm-yes").click()
    expect(person("#room")).not_to_have_attribute("data-seen", seen)
    return True


@pytest.mark.parametrize(
    ("game", "taught"), [("boyo", {"peek_own", "tap", "call"}), ("boink", {"boink", "play"})]
)
def test_a_newcomer_is_guided_through_a_round(game, taught, visit):
    you = visit()
    you.page.goto("/")
    you.press(f"Learn {GAMES[game].name}")
    you.fill("Your nickname", "Jo")
    you.press("Start the lesson")
    you.wait_until_live()
    hurry(you(".result.final").count, you, turn=follow_the_tip)
    assert taught <= {move.do for move in logged(Room.objects.get()) if move.seat == 0}
    you.press("Play a real match")
    expect(you(".tip")).to_have_count(0)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_later_chapters_lead_on_to_each_other_and_are_ticked(game, visit, mina):
    _first, *later = game.lessons
    you = visit(mina, lessons.start(mina, game, later[0]))
    for chapter in later:
        hurry(
            you(".tip .mark").count,
            you,
            turn=lambda person: person(".is-pointed").count() and follow_the_tip(person),
        )
        if chapter != later[-1]:
            you.press("Next chapter")
            expect(you(".tip .mark")).to_have_count(0)
    you.page.goto(f"/learn/{game.key}/")
    expect(you.page.get_by_role("img", name="Done")).to_have_count(len(later))


def test_a_lesson_holds_the_learner_to_its_steps_and_can_be_skipped(visit, mina):
    you = visit(mina)
    you.page.goto("/learn/boyo/")
    you.press("Start the lesson")
    you.wait_until_live()
    you.press("READY")
    you.sees("follow the tip", "#toast")
    tip = you(".tip p").inner_text()
    you.press("Skip")
    expect(you(".tip p")).not_to_have_text(tip)
    assert newest_room().match.chapter == "discard"


def test_the_last_chapter_offers_a_real_match_by_that_name(visit, mina):
    you = visit(mina, lessons.start(mina, GAMES["boyo"], [*GAMES["boyo"].lessons][-1]))
    you.press("Real match")
    you.sees("Round 1 of 3")


def test_a_chapters_last_tip_is_read_out(visit, mina):
    room = lessons.start(mina, GAMES["boyo"], "wrong-tap")
    play(room, "0 tap 1, 0 draw, 0 discard")
    follow_the_tip(you := visit(mina, room))
    you.hears("tap only what you remember")
    you.hears("Chapter done")


def type_keys(person, *keys):
    person.moves(lambda: [person.page.keyboard.press(key) for key in keys])


def test_a_round_of_boyo_by_keyboard(visit, mina):
    deal = stacked("8S 3C 4C 5C", "JD JH QD QH", "JS JC QS QC", then="8H KS")
    room = table("boyo", mina, bots=2, deal=deal, rounds=1)
    you = visit(mina, room)
    for keys in ("1", "2", "r"):
        type_keys(you, *keys)
    hurry(lambda: you.can("#deck"))
    for keys in ("t1", "d", "p3", "v21", ["s", "2", "Enter", "ArrowRight", "Enter"], "4"):
        type_keys(you, *keys)
    type_keys(you, "b", "Tab", "Enter")
    hurry(you(".result.final").count)
    expect(you("#headline")).to_be_focused()
    made = [move.do for move in logged(room) if move.seat == 0]
    assert made[3:] == ["tap", "draw", "peek_own", "peek_rival", "blind_swap", "swap", "call"]


def test_a_round_of_boink_by_keyboard(visit, mina):
    room = table("boink", mina, bots=7)
    you = visit(mina, room)

    def by_keys(person):
        if not person.can("#prompt.yours"):
            return False
        while not person.can("#act-play") and not person.can("#act-boink"):
            person.page.keyboard.press("ArrowRight")
        type_keys(person, "b" if person.can("#act-boink") else "p")
        assert person.page.evaluate("document.activeElement !== document.body || felt.inert")
        return True

    hurry(you(".result.final").count, you, turn=by_keys)
    assert sum(move.seat == 0 for move in logged(room)) == 7
