import re

import pytest
from playwright.sync_api import expect

from games.models import Match
from tests.browser.person import DESKTOP, hurry
from tests.support.cast import play, play_out, stacked, table


def faces(person):
    """Every face that shows in a spot, by the spot's id."""
    return person.page.evaluate("""Object.fromEntries(
        [...document.querySelectorAll(".spot .card:not(.back)")].map(
            (card) => [card.parentElement.id, card.ariaLabel]))""")


def test_play_replay_download_and_import(visit, mina, otto, tmp_path):
    deal = stacked("QC 8S AD 2C", "5D JC 4H 6S", then="JH 3D 10H")
    room = table("boyo", mina, otto, deal=deal, rounds=1)
    you = visit(mina, room, DESKTOP)
    for spot in (0, 1):
        you.moves(you.spot(0, spot).click)
    you.moves(you("#act-main").click)
    you.moves(lambda: play(room, "1 ready"))
    for control in ("#act-main", "#spot-0-0", "#act-main"):
        you.moves(you(control).click)
    play(room, "1 draw, 1 blind_swap 3 0 1, 1 discard, 1 call")
    hurry(you(".result.final").count, you)

    you.page.goto("/matches/")
    you(".list a").click()
    scores = you("#standings td").all_inner_texts()
    you("#proof").get_by_text("✓ Fair shuffle").click()
    you.sees("Your browser finds that the seed gives this fingerprint. It is the one")
    you.press("Watch the replay")
    you.press("Otto swapped their spot 4 with your spot 2")
    you.sees("move 9 of")
    assert faces(you) == {}
    you.press("What I knew")
    you.sees("move 9 of")
    assert faces(you) == {"spot-0-0": "3 of diamonds", "spot-1-3": "8 of spades"}
    you.page.keyboard.press("ArrowLeft")
    you.sees("move 8 of")
    assert faces(you) == {"spot-0-0": "3 of diamonds", "spot-0-1": "8 of spades"}
    you.page.reload()
    you.sees("move 8 of")
    you.press("Otto")
    expect(you.face("#drawn")).to_have_accessible_name("10 of hearts")
    assert faces(you) == {}
    you.press("All cards")
    expect(you.face(".spot")).to_have_count(8)
    assert faces(you)["spot-1-3"] == "6 of spades"
    you("#scrubber").fill("0")
    you.sees("The cards are dealt", "#ticker")
    you("#speed").dblclick()
    you.press("Play")
    you.sees("turned every card over", "#ticker")

    you.press("Close the replay")
    with you.page.expect_download() as download:
        you.press("Download")
    download.value.save_as(tmp_path / "match.json")
    you.page.goto("/import/")
    you.page.get_by_label("A record file").set_input_files(tmp_path / "match.json")
    you.press("Import")
    you.sees("Imported.")
    assert you("#standings td").all_inner_texts() == scores


@pytest.fixture
def match(site, mina, otto):
    play_out(room := table("boyo", mina, otto, rounds=1))
    return room.match


def watch(person, match):
    person.page.goto(f"{match.get_absolute_url()}replay/")
    return person


def step(person, key="ArrowRight"):
    person.moves(lambda: person.page.keyboard.press(key))


def test_a_position_is_shared_until_the_link_is_revoked(visit, match, mina):
    def plain_http(page):
        page.add_init_script(
            "delete Navigator.prototype.share; delete Navigator.prototype.clipboard"
        )

    you = watch(visit(mina, prepare=plain_http), match)
    step(you)
    step(you)
    you.press("Share")
    you.sees("Anyone with this link")
    you.page.evaluate("fetch('/healthz')")
    assert not Match.objects.get().share_key
    you.press("Make a share link")
    you.press("Share the link")
    you.sees("Link copied", "#toast")
    friend = visit()
    friend.page.goto(you("#share-link").input_value())
    friend.sees("move 2 of")

    you.page.goto(match.get_absolute_url())
    you.press("Revoke it")
    you.sees("Only its players can open this match.")
    friend.press("Step forward")
    friend.sees("This share link was revoked", "#toast")
    assert friend.page.reload().status == 404
    friend.sees("This share link was revoked")


@pytest.mark.parametrize("opener", ["Share", "Moves, rounds and seats"])
def test_keys_do_not_step_behind_a_sheet(opener, visit, match, mina):
    you, steps = watch(visit(mina), match), []
    you.page.on(
        "request", lambda request: steps.extend(re.findall(r"move=(\d+).*from", request.url))
    )
    you.press(opener)
    you.page.keyboard.press("End")
    you.page.keyboard.press("Escape")
    step(you)
    assert steps == ["1"]


def test_a_run_of_steps_seldom_changes_the_address(visit, match, mina):
    you = visit(mina)
    you.page.clock.install(time=0)
    watch(you, match).page.clock.pause_at(3600)
    for _ in range(4):
        step(you)
    assert "move=1&" in you.page.evaluate("location.search")
    you.page.clock.run_for(1000)
    assert "move=4&" in you.page.evaluate("location.search")


def test_on_a_phone_a_key_moment_is_jumped_to_and_the_moves_open_there(visit, mina, otto, jo):
    play_out(room := table("boink", mina, otto, jo))
    you = watch(visit(mina), room.match)
    you.sees("It is level at the top", "#lead-now")
    you.press("Key moments")
    you("#moments li").last.click()
    you.sees("move 52 of 52")
    expect(you("#moments")).to_be_hidden()
    expect(you("#lead-now")).to_contain_text(re.compile(r"leads? by \d"))

    track = you("#scrubber").bounding_box()
    you.page.mouse.click(track["x"] + track["width"] / 2, track["y"] + 10)
    you.sees("move 26 of 52")
    you.press("Moves, rounds and seats")
    expect(you("#move-26 [aria-current]")).to_be_in_viewport(ratio=1)


def test_a_step_back_is_spoken_and_the_slider_names_its_move(visit, match, mina):
    step(you := watch(visit(mina), match))
    expect(you("#scrubber")).to_have_attribute("aria-valuetext", re.compile(r"^1: You.*ready"))
    step(you, "ArrowLeft")
    you.hears("0: The cards are dealt")


def test_a_seed_that_fails_its_proof_is_not_folded_away(visit, mina, otto):
    room = table("boyo", mina, otto, rounds=1)
    you = visit(mina, room)
    play_out(room)
    you.page.evaluate(
        "deal => localStorage.setItem('commitments', JSON.stringify([[deal, 'another']]))",
        f"{room.match_id}-1",
    )
    you.page.goto(room.match.get_absolute_url())
    you.sees("A shuffle doesn’t match its proof")
    you.sees("The seed does not give the fingerprint")
