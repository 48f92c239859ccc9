"""Any answer in two taps."""

import pytest
import yaml
from playwright.sync_api import expect

from site_tests.support.drivers import SHIPPED, tools_of_kind
from site_tests.support.hosting import STARTER
from site_tests.support.reading import SAVE_DATA

SCREEN = {"width": 390, "height": 800}


@pytest.fixture
def reader(reader):
    reader.add_script(SAVE_DATA)
    reader.page.set_viewport_size(SCREEN)
    return reader


def test_two_taps_open_any_tool_and_those_used_last_come_first(reader):
    page = reader.open("manual/dice/").page
    page.get_by_label("Tools", exact=True).first.tap()
    starter = yaml.safe_load((STARTER / "no-python/rules/lantern.yaml").read_bytes())
    tools = [*tools_of_kind("calculator", "sheet", "tracker")]
    tools += [name for kind in ("calculators", "sheets", "encounters") for name in starter[kind]]
    expect(page.locator(".rb-tiles a")).to_have_count(len(tools))
    page.get_by_role("dialog").get_by_role("link", name="Program cost").tap()
    cost = reader.widget("netrunning.program_cost")
    expect(cost.headline).to_be_in_viewport(ratio=1)
    cost.element.locator("[data-step]").first.tap()
    reader.open("").page.get_by_label("Tools", exact=True).first.tap()
    expect(page.get_by_role("region", name="Recent").get_by_role("link")).to_contain_text(["Program cost"])


@pytest.mark.parametrize(
    ("link", "tool_id", "inputs"),
    [
        ("Node area", "matrix.node_area", ["colour", "rating"]),
        ("Attack staging", "matrix.attack_staging", ["attacker", "defender"]),
        ("Program cost", "netrunning.program_cost", ["functions", "strength"]),
        ("Symbol spending", "slicing.symbol_spending", ["advantage", "threat"]),
    ],
)
def test_one_tap_from_home_shows_an_answer_and_its_main_inputs(reader, link, tool_id, inputs):
    reader.open("").page.get_by_role("link", name=link, exact=True).tap()
    reader.page.wait_for_url(f"**#{tool_id}")
    tool = reader.widget(tool_id)
    for part in (tool.headline, *(tool.control(name).first for name in inputs)):
        expect(part).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("book", SHIPPED)
def test_a_page_of_tools_is_at_most_three_screens(reader, book):
    page = reader.open(f"rulebooks/{book}/tools/").page
    assert page.evaluate("document.documentElement.scrollHeight") <= 3 * SCREEN["height"]


@pytest.mark.parametrize("fragment", ["node-area", "matrix.node_area", "matrix.node_area?rating=3"])
def test_an_old_address_unfolds_its_tool(reader, fragment):
    reader.open(f"rulebooks/matrix/tools/#{fragment}")
    expect(reader.widget("matrix.node_area").headline).to_be_in_viewport()


def test_a_rulings_mark_explains_itself(reader):
    page = reader.open("rulebooks/artifact/vehicles/").page
    page.get_by_role("button", name="Our ruling").first.tap()
    expect(page.locator(".rb-popup")).to_contain_text("it is our own reading")
