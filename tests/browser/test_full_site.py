"""The page that says that the site is full."""

from playwright.sync_api import expect

from config.runtime import turning_away
from config.runtime.page_queue import Lane, page_queue


def test_it_tries_again_even_at_an_address_with_an_anchor(visit, monkeypatch):
    refusals = iter([False])
    monkeypatch.setattr(turning_away, "RETRY_SECONDS", (1, 1))
    monkeypatch.setattr(
        page_queue, "_has_room", lambda lane: lane is not Lane.VISIT or next(refusals, True)
    )
    person = visit()
    assert person.page.goto("/learn/#anywhere").status == 503
    expect(person.page).to_have_title("Learn · BOYO & Boink")
    assert ["503" in each for each in person.problems] == [True]
    person.problems.clear()
