"""Runs the manual's Python as a reader would: each whole example is pasted into a book of its own."""

import sys

import pytest

from site_tests.support.authoring import manual_examples
from site_tests.support.drivers import BOOKS, Widget, book_with

PAGES = ("api", "blocks", "checks", "rulings", "trackers", "scenes", "seats", "data", "fight")


@pytest.fixture(scope="module", autouse=True)
def books(tmp_path_factory):
    folder = tmp_path_factory.mktemp("manual")
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        for page in PAGES:
            (book := folder / f"manual_{page}").mkdir()
            (book / "__init__.py").write_text('from rules_core import Book\nbook = Book("Manual")\n')
            # The fight's second file needs a collection, and has tests of its own.
            for number, code in enumerate(manual_examples(page)[: 1 if page == "fight" else None]):
                (book / f"example_{number}.py").write_text(code, "utf-8")
            patch.setitem(BOOKS, book.name, book.name)
        yield
    for name in [name for name in sys.modules if name.startswith("manual_")]:
        del sys.modules[name]


@pytest.mark.parametrize(
    ("tool", "words"),
    [
        ("api.fall_damage", "7 damage"),
        ("blocks.alarm", "3 guards"),
        ("checks.leap", "58.3% to get across"),
        ("rulings.splash", "3"),
        ("trackers.ascent", "12 m up"),
        ("trackers.abseil", "25 m at a time"),
        ("scenes.chase", "Thief"),
        ("scenes.steps", "0 1 2 1 2 2"),
        ("data.grade", "Hard"),
    ],
)
def test_an_example_is_whole_and_gives_its_answer(tool, words):
    assert words in Widget(f"manual_{tool}").text


def test_the_example_of_a_request_runs():
    exec(*manual_examples("architecture"), names := {})
    assert names["response"]["values"] == {"squares": 20}


@pytest.fixture
def fight():
    """Brann has initiative 15, and Brann 2 has 7."""
    fight = Widget("manual_fight.fight").act("Add a fighter", initiative=15).act("Add a fighter", initiative=7)
    return fight.press("Next round")


def test_the_fight_is_sixty_lines_at_most():
    assert len(manual_examples("fight")[0].splitlines()) <= 60
    assert list(book_with("manual_fight").tools) == ["hero", "fight"]


def test_an_attack_shows_its_odds_takes_typed_dice_and_passes_the_turn(fight):
    assert "40.0% to hit" in fight.press("Attack").text
    fight.fill(to_hit=13, damage=5).do("submit")
    assert fight.log[-1] == "Brann attacks Brann 2: 5 damage (rolled 13, then 5). Brann 2's turn."
    assert "Brann 2 7 hp" in fight.text


def test_a_heavy_blow_dazes_until_the_end_of_the_next_round(fight):
    fight.act("Attack", to_hit=20, damage=6)
    for dazed in (True, True, False):
        assert ("20.0% to hit" in fight.press("Attack").text) is dazed
        fight.press("End turn").press("End turn")


def test_a_fallen_fighter_is_passed_over(fight):
    fight.act("Attack", to_hit=20, damage=8).press("End turn").act("Attack", to_hit=20, damage=4)
    assert (fight.headline, fight.state["round"], "Attack" in fight.labels) == ("Brann", 3, False)


def test_a_fighter_comes_from_the_readers_sheet_and_follows_its_edits():
    sheet = Widget("manual_fight.hero").do("new").fill(name="Isa", health=20)
    fight = Widget("manual_fight.fight", saves=sheet.saves).act("Add a fighter")
    sheet.fill(name="Isa the Bold", health=25)
    assert "Isa 25 hp" in fight.send().press("Update Isa").text
