"""Each book can be learnt from one short page."""

import pytest
from playwright.sync_api import expect

from site_tests.support.drivers import tools_of_kind


@pytest.mark.parametrize("tool_id", [tool_id for tool_id, _ in tools_of_kind("tracker")])
def test_a_quick_start_fits_six_screens_and_its_last_step_opens_on_the_page(reader, tool_id):
    address = f"rulebooks/{tool_id.partition('.')[0]}/quick-start/"
    page = reader.open(address).page
    assert page.locator("article").bounding_box()["height"] <= 6 * 640

    page.locator(".rb-step a").last.tap()
    tracker = reader.widget(tool_id)
    expect(tracker.element).to_contain_text("(from a link)")
    expect(tracker.element.locator("button[data-landed]")).to_be_in_viewport()
    assert address in page.url
