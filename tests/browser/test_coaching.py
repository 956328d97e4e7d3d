from playwright.sync_api import expect

from tests.support.cast import play, play_out, stacked, table


def test_a_hint_ignored_comes_back_in_the_review(visit, mina):
    deal = stacked("8S 3C 4C 5C", "JD 3D 4D 5D", then="8H 2S")
    played = "0 peek 0, 0 peek 1, 0 ready, 1 ready"
    room = table("boyo", mina, bots=1, deal=deal, played=played, rounds=1)
    you = visit(mina, room)
    you.press("Hint")
    you.sees("Tap spot 1", "#toast")
    play(room, "0 draw, 0 swap 2")
    play_out(room)
    you.press("Review")
    you.press("Review my play")
    you("a.remark").filter(has_text="Missed tap").click()
    you.sees("You had seen the 8 in spot 1, and could have tapped it.", "#ticker")
    expect(you.face("#spot-0-0")).to_have_accessible_name("8 of spades")
    expect(you(".moves .remarked")).not_to_have_count(0)
