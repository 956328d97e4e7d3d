from unittest.mock import Mock

from django.db import OperationalError
from playwright.sync_api import expect

from games.pages import offline
from games.rooms.services import listing
from tests.support.waiting import until

STORED = """async () => {
    const stores = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
    const requests = await Promise.all(stores.map((store) => store.keys()));
    return requests.flat().map((request) => new URL(request.url).pathname);
}"""
ACTIVE = "async () => (await navigator.serviceWorker.ready).active.state === 'activated'"


def test_with_no_network_the_site_shows_its_own_page_and_then_carries_on(visit, mina):
    you, failed = visit(mina, worker=True), []
    network = you.page.context
    you.page.clock.install()
    you.page.goto("/matches/")
    until(lambda: you.page.evaluate(ACTIVE))
    you.page.reload()
    files = {f"/static/{name}" for name in offline.FILES}
    assert set(you.page.evaluate(STORED)) == {"/offline/", *files}

    network.new_cdp_session(you.page).send("Network.clearBrowserCache")
    network.set_offline(True)
    you.page.on("requestfailed", lambda request: failed.append(request))
    you.page.reload()
    you.sees("No connection")
    you.page.evaluate("document.fonts.ready")
    assert "Mina" not in you.page.content()
    lost = [each.url for each in failed if "ABORTED" not in each.failure]  # By the reload.
    assert [url for url in lost if "/static/" in url] == []
    network.set_offline(False)
    you.page.clock.run_for(3000)
    you.sees("Mina")
    expect(you.page).to_have_url("/matches/")

    you.page.goto("/")
    you.press("Play Boink")
    you.sees("Trick 1 of 13")
    you.page.goto("/")
    network.set_offline(True)
    until(lambda: not you.page.evaluate("navigator.onLine"))
    you.press("Play BOYO")
    you.sees("No connection")
    assert mina.plays.get().match.game_key == "boink"


def test_the_sites_own_trouble_is_not_taken_for_being_offline(visit, mina, monkeypatch, caplog):
    you = visit(mina, worker=True)
    you.page.goto("/matches/")
    until(lambda: you.page.evaluate(ACTIVE))
    caplog.set_level("CRITICAL", "django.request")
    monkeypatch.setattr(listing, "public_rooms", Mock(side_effect=OperationalError))
    you.page.goto("/")
    you.sees("The site is having trouble")
    you.problems = [problem for problem in you.problems if "status of 503" not in problem]
