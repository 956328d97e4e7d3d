"""The same person as in Chromium, with the little of Playwright that their turn uses."""

from selenium.common import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    NoSuchElementException,
    StaleElementReferenceException,
)
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.person import Person
from tests.support.waiting import until

NOT_YET = (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    NoSuchElementException,
    StaleElementReferenceException,
)


class Locator:
    def __init__(self, driver, query, by=By.CSS_SELECTOR):
        self.driver, self.query, self.first = driver, (by, query), self

    def count(self):
        return len(self.driver.find_elements(*self.query))

    def get_attribute(self, name):
        return self._when_ready(lambda element: element.get_attribute(name))

    def fill(self, text):
        self._when_ready(lambda element: element.send_keys(text))

    def click(self, position=None):
        self._when_ready(lambda element: self._click(element, position))

    def _click(self, element, position):
        if position is None:
            return element.click()
        box = element.rect  # WebDriver measures from the centre.
        x, y = position["x"] - box["width"] / 2, position["y"] - box["height"] / 2
        return (
            ActionChains(self.driver, 0)
            .move_to_element_with_offset(element, x, y)
            .click()
            .perform()
        )

    def _when_ready(self, use):
        wait = WebDriverWait(self.driver, 15, 0.05, NOT_YET)
        return wait.until(lambda driver: [use(driver.find_element(*self.query))], self.query[1])[0]


class DrivenPerson(Person):
    def __init__(self, driver):
        self.driver, self.page = driver, self

    @property
    def problems(self):
        return (self.evaluate("sessionStorage.errors") or "").splitlines()

    def evaluate(self, expression):
        return self.driver.execute_script(f"return ({expression})")

    def __call__(self, selector):
        return Locator(self.driver, selector)

    def go_to(self, address):
        """WebKit's driver can answer before the page has loaded."""
        self.driver.get(address)
        until(
            lambda: self.evaluate("document.readyState == 'complete' && location.href") == address
        )

    def wait_until_live(self):
        until(self("#room.is-live").count)

    def press(self, name):
        named = f'[normalize-space()="{name}" or @aria-label="{name}"]'
        Locator(self.driver, f"//button{named} | //a{named}", By.XPATH).click()

    def moves(self, press):
        seen = self("#room").get_attribute("data-seen")
        press()
        until(lambda: self("#room").get_attribute("data-seen") != seen)
