"""Finds a Chromium for the browser tests. Run as a module, it installs one if there is none."""

import os
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support.packages import apt_install

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")

# Each window would otherwise start a process to draw an address bar that nobody sees.
_ADDRESS_BAR = "WebUIOmniboxPopup,WebUIOmniboxAimPopup"
# Chromium reads only the last such list, so ours has to repeat Playwright's.
_PLAYWRIGHTS = (
    "AimEnabled,AvoidCorsURLLoaderRestartOnRedirect,AvoidUnnecessaryBeforeUnloadCheckSync,"
    "DestroyProfileOnBrowserClose,HttpsFirstBalancedModeAutoEnable,HttpsUpgrades,LensOverlay,"
    "MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,PreconnectToSearch,"
    "SuppressFullscreenFromUnfocusedView,ThirdPartyStoragePartitioning"
)
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    f"--disable-features={_ADDRESS_BAR},{_PLAYWRIGHTS}",
]


def find():
    """The CHROMIUM setting, or one on PATH. `None` leaves it to Playwright's own build."""
    if named := os.environ.get("CHROMIUM"):
        return shutil.which(named) or sys.exit(f"CHROMIUM is {named}, which is not a program.")
    return next(filter(None, map(shutil.which, NAMES)), None)


@cache
def require_chinese_font():
    fonts = subprocess.run(["fc-list", ":lang=zh-cn"], capture_output=True, check=True).stdout
    assert fonts or apt_install("fonts-wqy-microhei"), "This needs a font with Chinese letters."


def _playwright_has_one():
    with sync_playwright() as playwright:
        return Path(playwright.chromium.executable_path).exists()


def main():
    if find() or _playwright_has_one() or (apt_install("chromium") and find()):
        return
    if subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"]).returncode:
        sys.exit("No Chromium could be installed. Install one, or name it with CHROMIUM=.")


if __name__ == "__main__":
    main()
