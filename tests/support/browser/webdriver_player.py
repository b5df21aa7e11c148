"""Plays at the table through Selenium, with real clicks on what is named as a person sees it."""

from contextlib import suppress

from selenium.common import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
    TimeoutException,
)
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.browser.engines import PATIENCE_S
from tests.support.browser.layout import SCRIPT

_NOT_YET = (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
)
_NAMED = """return [...document.querySelectorAll("a, summary, :is(button, input):enabled")].find(
    (it) => it.checkVisibility() && [it.ariaLabel, it.dataset.name, ...[it, ...it.children].map(
        (part) => part.textContent.trim())].includes(arguments[0]))"""
_SHOWN = "return [...document.querySelectorAll(arguments[0])].find((it) => it.checkVisibility())"
_READ = """return [...document.querySelectorAll(arguments[0])].map(
    (it) => it.dataset.card ?? it.textContent.trim().replace(/\\s+/g, " "))"""


class WebDriverPlayer:
    def __init__(self, driver, casino):
        self.driver = driver
        self.casino = casino

    def resize(self, size):
        """The page's size, which is less than the window's."""
        inner = "return { width: innerWidth, height: innerHeight }"
        bars = self.driver.execute_script("return outerHeight - innerHeight")
        self.driver.set_window_rect(width=size["width"], height=size["height"] + bars)
        self._until(lambda: self.driver.execute_script(inner) == size, f"the page is not {size}")
        return self

    def open(self, path=""):
        self.driver.get(self.casino.url + path)
        return self

    def sit(self, game):
        return self.open(f"play/{game}").wait()

    def reload(self):
        self.driver.refresh()
        return self.wait()

    def enter_frame(self):
        self._use(_SHOWN, "iframe", self.driver.switch_to.frame)
        return self

    def leave_frame(self):
        self.driver.switch_to.default_content()
        return self

    def reload_frame(self):
        """WebDriver's own refresh is of the whole tab."""
        self.driver.execute_script("document.querySelector('#dock').remove(); location.reload()")
        return self.leave_frame().enter_frame().wait()

    def wait(self):
        self._until(lambda: self.read("#dock[aria-busy=false]"), "the table stays busy")
        return self

    def click(self, *names):
        for name in names:
            self._use(_NAMED, name, WebElement.click)
        return self

    def press(self, *names):
        for name in names:
            self.click(name).wait()
        return self

    def fill(self, selector, text):
        self._use(_SHOWN, selector, WebElement.clear).send_keys(str(text))
        return self

    def bet(self, chip, *spots):
        return self.click(f"{chip} chip", *spots)

    def deal(self, shoe, reveal=""):
        self.casino.shuffler.stack(shoe, reveal)
        return self.press("Deal")

    def read(self, selector):
        """The text of each match, or a card's name. A face-down card is empty."""
        return self.driver.execute_script(_READ, selector)

    def sees(self, selector, *texts):
        with suppress(TimeoutException):
            self._until(lambda: self.read(selector) == list(texts))
        assert self.read(selector) == list(texts), f"{selector} is {self.read(selector)}"
        return self

    @property
    def layout_faults(self):
        return self.driver.execute_script(f"return (\n{SCRIPT})()")

    def _use(self, finder, name, act):
        def used():
            if target := self.driver.execute_script(finder, name):
                act(target)
            return target

        return self._until(used, f"cannot use {name}")

    def _until(self, condition, message=""):
        return WebDriverWait(None, PATIENCE_S, 0.05, _NOT_YET).until(lambda _: condition(), message)
