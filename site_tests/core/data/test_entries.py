"""A collection's entries in rules: typed rows, the picker, saves, and rich text."""

import sys
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

import pytest

from rules_core import Entry, Facts, Note, Table, Text, read_collection
from rules_core.api.data import collections
from rules_core.api.errors import AuthorError
from rules_core.api.words import number_in
from rules_core.dice.prose.meanings import Meanings
from rules_core.render.blocks import Renderer
from rules_core.render.rich_text import Page
from site_tests.support.authoring import many_monsters, write_fight
from site_tests.support.drivers import BOOKS, Widget, parse_html


@pytest.fixture
def serve(monkeypatch):
    def serve(entries):
        listed = [
            {
                "id": each["id"],
                "name": each["name"],
                "_address": f"m/{each['id']}/",
                "_summary": "A foe",
                "fields": each,
            }
            for each in entries
        ]
        monkeypatch.setattr(collections, "source", [lambda name: {"file": "m.json", "entries": listed}])

    return serve


@pytest.fixture
def edition(serve, tmp_path, monkeypatch):
    """Loads the manual's fight afresh with these monsters, as a new build of the site would."""
    write_fight(tmp_path / "brawling")
    (tmp_path / "brawling/__init__.py").write_text('from rules_core import Book\nbook = Book("Brawl")\n')
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setitem(BOOKS, "brawling", "brawling")

    def forget():
        for name in [name for name in sys.modules if name.startswith("brawling")]:
            del sys.modules[name]

    def edition(monsters, old=None):
        forget()
        serve(monsters)
        brawl = Widget("brawling.brawl", saves=old and old.saves)
        return brawl.fill(save=old.ui["save"]) if old else brawl

    yield edition
    forget()


@dataclass(frozen=True)
class Bite:
    name: str
    dice: str = "d4"


@dataclass(frozen=True)
class Beast(Entry):
    level: Fraction
    hide: Annotated[int, "armour.value"]
    haunts: Annotated[tuple[str, ...], "places.name"]
    bites: tuple[Bite, ...]
    tame: bool | None


MOTH = {"id": "moth", "name": "Moth", "Level": "1/4", "armour": {"value": "1,200"}, "tame": "yes"}
WIGHT = {"id": "w", "name": "Wight", "Level": "0.5", "armour": [{"value": 9}], "places": [{"name": "Pit"}]}
WIGHT["bites"] = [{"name": "Claw", "dice": "d8"}, {"name": "Nip"}]


def test_entries_are_read_as_typed_rows(serve):
    serve([MOTH, WIGHT])
    moth, wight = beasts = read_collection("m", Beast)
    assert (moth.level, moth.hide, moth.haunts, moth.tame) == (Fraction(1, 4), 1200, (), True)
    assert (wight.level, wight.haunts, wight.tame) == (Fraction(1, 2), ("Pit",), None)
    assert wight.bites == (Bite("Claw", "d8"), Bite("Nip", "d4"))
    assert beasts["w"] is beasts["wight"] is beasts[1]


@pytest.mark.parametrize(
    ("moth", "message"),
    [
        ({"Level": "2d6"}, "“Moth”: Field “Level”: “2d6” is not a number"),
        ({"Level": "3 or 4"}, "is not a number"),
        ({"armour": None}, "Field “armour.value”: It is missing"),
        ({"armour": [{"value": 1}, {"value": 2}]}, "It has 2 values. Make “hide” a tuple"),
    ],
)
def test_an_entry_that_does_not_fit_its_row_is_named(serve, moth, message):
    serve([{**MOTH, **moth}, WIGHT])
    with pytest.raises(AuthorError, match=message):
        read_collection("m", Beast)


def test_a_null_keeps_its_place_in_a_list(serve):
    @dataclass(frozen=True)
    class Saver(Entry):
        saves: tuple[int | None, ...]

    serve([{"id": "a", "name": "A", "saves": [1, None, 3]}])
    assert read_collection("m", Saver)[0].saves == (1, None, 3)


def test_a_member_that_no_entry_has_is_offered_the_nearest_field(serve):
    serve([{**WIGHT, "tamed": True}])
    with pytest.raises(AuthorError, match="No entry has a field “tame”"):
        read_collection("m", Beast)


def test_hundreds_of_entries_are_searched_and_the_choice_stays_on_show(edition):
    def offered():
        return [each.parent.text for each in brawl.page.find_all(lambda each: each.attrs.get("name") == "kind")]

    brawl = edition(many_monsters()).press("Add a monster")
    assert len(offered()) == 8
    brawl.fill({"kind.search": "elan 29"})
    assert offered()[:3] == ["Wolf 0", "Élan 29", "Élan 291"]
    brawl.fill(kind="m129").fill({"kind.search": "no such"})
    assert offered() == ["Élan 129"]
    assert brawl.fill(initiative=9).do("submit").log == ["Élan 129 joins."]


def test_a_save_holds_the_entrys_id_and_opens_after_it_has_changed_or_gone(edition):
    wight = {"id": "w", "name": "Wight", "health": 16, "armour": 15}
    brawl = edition([wight]).act("Add a monster", initiative=9).act("Add a fighter", initiative=12).press("Next round")
    assert "30.0% to hit" in brawl.press("Attack").text
    assert brawl.fill(to_hit=15, damage=3).do("submit").state["foes"][0]["sheet"] == "w"
    assert "Wight 17 hp" in edition([{**wight, "name": "Barrow wight", "health": 20}], brawl).text

    without = edition([{**wight, "id": "other"}], brawl)
    assert "The book no longer has “w”" in without.text
    without.overrule("Wight", damage=4)
    assert "Wight 12 hp" in edition([wight], without).text


def test_rich_text_is_built_from_parts_and_a_readers_words_stay_text(serve):
    serve([MOTH, WIGHT])
    moth, typed = read_collection("m", Beast)[0], "<b>Al</b> *x* [[Moth]] 1d4"
    text = Text(Text.strong(typed), " ", Text.link("falls", rule="fall"), " on ", moth, ": ", Text.dice("2d6"), 1200)
    assert text == f"{typed} falls on Moth: 2d61,200"
    renderer = Renderer(Page("x", {"/": "../", "fall": "../#fall"}, Meanings({})), {})
    for block in (Note(text), Facts({"Blow": text}), Table(["Blow"], [[text]])):
        page = parse_html(renderer.block(block))
        parts = page.find_all(lambda each: each.tag in ("strong", "a", "button", "b", "em"))
        assert [(each.tag, each.text, each.attrs.get("href")) for each in parts] == [
            ("strong", typed, None),
            ("a", "falls", "../#fall"),
            ("a", "Moth", "../m/moth/"),
            ("button", "2d6", None),
        ]


@pytest.mark.parametrize(
    ("text", "number"),
    [
        *[(text, 1200) for text in ("1,200", "1\u00a0200 gp", "１２００", "1.2E+03", "$1,200.00")],
        *[(text, Fraction(2469, 2)) for text in ("1,234.5", "1.234,5", "1 234,5")],
        *[(text, Fraction(1, 8)) for text in ("1/8", "⅛", "0.125", "0,125")],
        *[
            ("−1½", Fraction(-3, 2)),
            ("1.200.000", 1_200_000),
            ("20/60", 20),
            (".25", Fraction(1, 4)),
            ("2d6", None),
            ("varies", None),
            ("–1", -1),
            ("2k¥", 2000),
            ("2 km", 2),
            ("3M¥", None),
        ],
    ],
)
def test_a_cell_sorts_by_the_number_that_it_starts_with(text, number):
    assert number_in(text) == number
