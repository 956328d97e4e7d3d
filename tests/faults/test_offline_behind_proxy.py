"""What a browser shows when Caddy is up and the site isn't."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.test_offline import ACTIVE
from tests.faults.services import Caddy
from tests.support import chromium
from tests.support.servers import Server
from tests.support.waiting import until

pytestmark = pytest.mark.faults


def test_the_offline_page_stands_in_until_the_site_is_back(tmp_path):
    server = Server(tmp_path)
    with Caddy(f"127.0.0.1:{server.port}") as proxy, sync_playwright() as playwright:
        site = f"https://localhost:{proxy.port}"
        server.variables = {"SITE_URL": site, "TRUSTED_PROXIES": "1"}
        # A worker needs this for the whole browser.
        arguments = [*chromium.FLAGS, "--ignore-certificate-errors"]
        page = playwright.chromium.launch(
            executable_path=chromium.find(), args=arguments
        ).new_page()
        assert "not answering" in page.goto(site).text()  # A first visit has no worker.
        with server:
            until(lambda: page.goto(f"{site}/rules/boyo/").ok, seconds=30)
            title = page.title()
            until(lambda: page.evaluate(ACTIVE))
        page.reload()
        expect(page.get_by_role("heading")).to_have_text("No connection")
        with server:
            expect(page).to_have_title(title, timeout=30_000)
