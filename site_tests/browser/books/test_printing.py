"""What the browser prints: sheets, maps and quick references."""

import re

import pytest

from site_tests.support.drivers import SHIPPED, book_with
from site_tests.support.reading import SAVE_DATA
from site_tests.support.sweeps import sweep

COUNT_PRINTS = "window.prints = 0; window.print = () => { window.prints++ }"
SMALLEST_TYPE = """Math.min(...[...document.querySelectorAll(".rb-printout *")]
    .filter((each) => [...each.childNodes].some((node) => node.data?.trim()))
    .map((each) => parseFloat(getComputedStyle(each).fontSize))) * 0.75"""
SHEETS = {"artifact": 2, "matrix": 1, "netrunning": 2, "slicing": 1}


def leaves(page):
    """How many it takes of A4, and of Letter."""
    return [len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) for paper in ("A4", "Letter")]


def on_paper(page):
    page.emulate_media(media="print")
    text = " ".join(page.locator("body").inner_text().split())
    page.emulate_media(media="null")
    return text


def print_with(tool, copy):
    page = tool.element.page
    before = page.evaluate("window.prints")
    tool.element.locator(f'[data-print="{copy}"]').click()
    page.wait_for_function(f"window.prints > {before}")
    return on_paper(page)


def test_a_sheet_prints_as_it_stands_by_its_button_or_with_its_page_and_also_blank(climber):
    climber.add_script(COUNT_PRINTS)
    sheet = climber.tool("cliff.climber", "climber/").fill(name="Bo", length=70)
    whole = print_with(sheet, "whole")
    assert whole.endswith("Climber Name Bo Grip 4 Rope Length 70 Grip 4")
    assert print_with(sheet, "blank").endswith("Climber Name Grip Rope Length")
    assert leaves(climber.page) == [1, 1]
    climber.page.keyboard.press("Shift")
    leaves(climber.page)
    assert whole in on_paper(climber.page)


def test_the_players_map_is_all_that_is_printed_even_after_the_game_masters(reader):
    reader.add_script(COUNT_PRINTS)
    run = reader.tool("matrix.run", "rulebooks/matrix/play/")
    assert "night guards" in print_with(run, "whole")
    theirs = print_with(run, "players")
    assert theirs.startswith("Matrix Matrix run For the players") and "night guards" not in theirs
    assert leaves(reader.page) == [1, 1]


@pytest.mark.parametrize("book_id", sweep(SHIPPED))
def test_a_page_of_sheets_takes_one_leaf_for_each(reader, book_id):
    reader.add_script(SAVE_DATA)
    page = reader.open(f"rulebooks/{book_id}/sheets/").page
    page.wait_for_function("Boolean(customElements.get('rule-widget'))")
    assert leaves(page) == [SHEETS[book_id]] * 2


@pytest.mark.parametrize("book_id", sweep(SHIPPED))
def test_a_quick_reference_names_its_game_and_has_no_type_below_eight_points(reader, book_id):
    reader.add_script(SAVE_DATA)
    page = reader.open(f"rulebooks/{book_id}/quick-reference/").page
    page.wait_for_function("dispatchEvent(new Event('beforeprint')) && document.querySelector('.rb-printout')")
    assert max(leaves(page)) <= 2
    assert on_paper(page).startswith(f"{book_with(book_id).title} Quick reference")
    assert round(page.evaluate(SMALLEST_TYPE), 2) >= 8
