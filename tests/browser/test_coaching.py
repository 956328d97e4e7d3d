from datetime import timedelta

from playwright.sync_api import expect

from games.clock import now_datetime
from games.coach.services.reviews import review_next_round
from games.models import Review
from tests.support.cast import play, play_out, stacked, table


def test_a_hint_ignored_comes_back_in_the_review(visit, mina):
    deal = stacked("8S 3C 4C 5C", "JD 3D 4D 5D", then="8H 2S")
    played = "0 peek 0, 0 peek 1, 0 ready, 1 ready"
    room = table("boyo", mina, bots=1, deal=deal, played=played, rounds=1)
    you = visit(mina, room)
    you.press("Hint")
    you.sees("Tap spot 1. You saw the 8 in spot 1, and it matches the discard.", "#toast")
    expect(you("#act-tap.is-pointed, #spot-0-0.is-pointed")).to_have_count(2)
    play(room, "0 draw, 0 swap 2")
    expect(you(".is-pointed")).to_have_count(0)
    play_out(room)
    you.press("Review")
    you.press("Review my play")
    you("a.remark").filter(has_text="Missed tap").click()
    you.sees("You saw the 8 in spot 1, and it matches the discard.", "#ticker")
    expect(you.face("#spot-0-0")).to_have_accessible_name("8 of spades")
    expect(you("#spot-0-0.is-remarked, #discard.is-remarked")).to_have_count(2)
    you.page.set_viewport_size({"width": 320, "height": 568})
    controls = you(".controls").bounding_box()
    for name in ("#spot-0-0", "#discard", "#ticker"):
        box = you(name).bounding_box()
        assert 0 <= box["y"] <= controls["y"] - box["height"], name
    expect(you(".moves .remarked")).not_to_have_count(0)
    you.press("Try from here")
    you.wait_until_live()
    expect(you.face("#discard")).to_have_accessible_name("8 of hearts")
    you.press("TAP")
    you.moves(you.spot(0, 0).click)
    you.sees("You tapped your spot 1: right")


def test_a_hint_points_through_a_rivals_move_until_ones_own(visit, mina):
    you = visit(mina, room := table("boyo", mina, bots=1))
    you.press("Hint")
    expect(you("#spot-0-0.is-pointed")).to_be_visible()
    you.moves(lambda: play(room, "1 peek 0"))
    you.page.evaluate("new Promise(requestAnimationFrame)")
    expect(you("#spot-0-0.is-pointed")).to_be_visible()
    you.moves(you.spot(0, 2).click)
    expect(you(".is-pointed")).to_have_count(0)


def test_a_remark_leads_to_the_move_that_it_is_about(visit, mina, otto):
    deal = stacked("8S 3C 4C 5C", "JD 3D 4D 5D", then="QH 2S")
    played = "0 peek 0, 0 peek 1, 0 ready, 1 ready, 0 tap 1"
    play_out(room := table("boyo", mina, otto, deal=deal, played=played, rounds=1))
    you = visit(mina)
    you.page.goto(room.match.get_absolute_url())
    you.press("Review my play")
    remark = you("a.remark").filter(has_text="Wrong tap")
    expect(remark).to_contain_text("move 4:")
    remark.click()
    you.sees("move 4 of")
    you.sees("Wrong tap", "#ticker")
    you.sees("Your move: Tap spot 2", "#ticker")
    expect(you(".moves .remarked [aria-current]")).to_have_count(1)


def test_a_review_carries_on_after_the_connection_returns(visit, mina, otto):
    play_out(room := table("boyo", mina, otto, rounds=1))
    review = Review.objects.create(player=mina.plays.get(), steps=1)
    review_next_round.using(run_after=now_datetime() + timedelta(days=1)).enqueue(review.pk)
    you = visit(mina)
    you.page.goto(room.match.get_absolute_url())
    you.sees("Thinking…")
    with you.page.expect_event("requestfailed"):
        you.page.context.set_offline(True)
    Review.objects.update(results=[{"faults": [], "credits": [], "decisions": 0, "marks": 0}])
    you.page.context.set_offline(False)
    you.sees("Well played")
    expect(you("#coach-status[role=status]")).to_have_text("The review is ready.")
    # HTMX logs each request that was lost.
    lost = ("htmx:afterRequest", "htmx:sendError")
    you.problems[:] = [problem for problem in you.problems if not problem.startswith(lost)]
