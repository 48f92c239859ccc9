"""Whoever rolls their own dice can type them without scrolling, in every book."""

import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize(
    ("tool_id", "label", "boxes"),
    [
        ("artifact.scene", "Exchange", 2),
        ("slicing.encounter", "Access System", 6),
        ("netrunning.netrun", "Hammer", 3),
        ("matrix.run", "Attack(M)-5", 2),
    ],
)
def test_the_boxes_and_the_odds_are_in_view_on_a_phone(reader, tool_id, label, boxes):
    reader.page.set_viewport_size({"width": 360, "height": 800})
    tool = reader.tool(tool_id, f"rulebooks/{tool_id.partition('.')[0]}/play/").press("Play mode")
    if tool_id == "matrix.run":
        tool.tap(2, 4)
    form = tool.press(label).element.locator(".rb-action")
    dice = form.locator(".rb-own-dice input")
    expect(dice).to_have_count(boxes)
    for each in (*dice.all(), form.locator(".rb-headline").first, form.locator('[data-do="submit"]')):
        expect(each).to_be_in_viewport(ratio=0.95)
