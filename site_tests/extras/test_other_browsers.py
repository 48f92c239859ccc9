"""Start-up, one calculator and one tracker, in Firefox and WebKit. Run by .ci/run, under a virtual display."""

import os
import shutil

import pytest
from selenium import webdriver
from selenium.common.exceptions import NoSuchElementException, StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait


def firefox():
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
    return webdriver.Firefox(options, webdriver.FirefoxService(os.environ["GECKODRIVER"]))


def webkit():
    return webdriver.WebKitGTK(
        webdriver.WebKitGTKOptions(), webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"))
    )


@pytest.fixture(params=[firefox, webkit])
def browser(request):
    with request.param() as driver:
        driver.set_window_size(900, 1000)
        yield driver


def test_a_calculator_and_a_tracker_work_before_and_after_a_reload(browser, site):
    wait = WebDriverWait(browser, 90, 0.1, (NoSuchElementException, StaleElementReferenceException))

    def find(selector):
        element = wait.until(lambda _: browser.find_element(By.CSS_SELECTOR, selector))
        browser.execute_script("arguments[0].scrollIntoView({ block: 'center' })", element)
        return element

    def live(tool_id, selector):
        find(f'[tool="{tool_id}"]')
        return find(f'[tool="{tool_id}"][data-state="ready"]:not([aria-busy]) {selector}')

    # WebKit's driver returns from a click before the page has it, and finds no `text` in a box that scrolls.
    def once_it_has(words, tool_id, selector):
        def text(_):
            found = live(tool_id, selector).get_property("textContent")
            return words in found and found

        return wait.until(text)

    browser.get(f"{site}rulebooks/matrix/nodes/")
    live("matrix.node_area", '[value="red"]').click()
    live("matrix.node_area", '[name="rating"]').send_keys(Keys.END, Keys.BACKSPACE, "7")
    assert once_it_has("28", "matrix.node_area", "[data-headline]") == "28 squares"

    browser.get(f"{site}rulebooks/slicing/play/")
    live("slicing.encounter", '[aria-expanded="false"]').click()
    live("slicing.encounter", '[data-do="submit"]').click()
    rolled = once_it_has("Access System", "slicing.encounter", ".rb-latest > p")
    browser.refresh()
    assert once_it_has("Access System", "slicing.encounter", ".rb-latest > p") == rolled
