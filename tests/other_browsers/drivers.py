"""Firefox and WebKit under WebDriver."""

import os
import subprocess
from contextlib import contextmanager

from selenium import webdriver

from tests.support.packages import program
from tests.support.waiting import until


class Firefox(webdriver.Firefox):
    def resize(self, size):
        self.browsing_context.set_viewport(context=self.current_window_handle, viewport=size)


class WebKit(webdriver.WebKitGTK):
    def resize(self, size):
        """Its toolbar keeps the window at least about 450 px wide."""
        frame = "return [outerWidth - innerWidth, outerHeight - innerHeight]"
        across, down = self.execute_script(frame)
        self.set_window_size(size["width"] + across, size["height"] + down)
        until(lambda: self.execute_script("return innerHeight") == size["height"])


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox-esr", conda=False)
    options.add_argument("-headless")
    options.enable_bidi = True
    # Given a driver's path, Selenium downloads nothing.
    return Firefox(options, webdriver.FirefoxService(program("geckodriver", "geckodriver")))


@contextmanager
def webkit():
    path = program("WebKitWebDriver", "webkit2gtk-driver", conda=False)
    with _display() as display:
        service = webdriver.WebKitGTKService(path, env=os.environ | {"DISPLAY": display})
        with WebKit(service=service) as driver:
            yield driver


@contextmanager
def _display():
    """WebKitGTK has no headless mode."""
    xvfb = [program("Xvfb", "xvfb", conda=False), "-displayfd", "1", "-screen", "0", "1400x1000x24"]
    with subprocess.Popen(xvfb, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()
