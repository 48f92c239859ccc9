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

    browser.get(f"{site}rulebooks/matrix/nodes/")
    live("matrix.node_area", '[value="red"]').click()
    live("matrix.node_area", '[name="rating"]').send_keys(Keys.END, Keys.BACKSPACE, "7")
    assert live("matrix.node_area", "[data-headline]").text == "28 squares"

    browser.get(f"{site}rulebooks/slicing/play/")
    live("slicing.encounter", '[aria-expanded="false"]').click()
    live("slicing.encounter", '[data-do="submit"]').click()
    rolled = live("slicing.encounter", ".rb-latest > p").text
    assert "Access System" in rolled
    browser.refresh()
    assert live("slicing.encounter", ".rb-latest > p").text == rolled
