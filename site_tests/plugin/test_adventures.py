"""An author's own adventures and ready GM screens, in a book that has no Python."""

import json
import re

import pytest
from markdown import Markdown

from rulebook_macros.commands.new import write_starter
from rulebook_macros.compiler import compile_site
from rulebook_macros.markdown.directives.adventures.briefs import brief_html
from rulebook_macros.project import Project
from rules_core.api.tools import Tracker
from rules_core.engine.saves.links import read_link
from rules_core.engine.saves.save import Save
from site_tests.support.authoring import MANUAL, edit, write
from site_tests.support.drivers import book_with, parse_html

SAMPLES = re.findall(r"```(?:yaml|text)\n(.*?)```", (MANUAL / "adventures.md").read_text("utf-8"), re.S)
GALLERY, PAGE, _, SCREEN = SAMPLES


@pytest.fixture
def book(tmp_path, monkeypatch):
    write_starter(folder := tmp_path / "book", python=False)
    write(folder, {"docs/gallery.yaml": GALLERY, "docs/index.md": PAGE})
    monkeypatch.chdir(folder)
    return folder


def ready(page):
    return {each.text: json.loads(each.attrs["data-pins"]) for each in page.having("data-pins")}


def test_the_manuals_adventure_opens_with_its_secrets_and_prints_its_cast(book):
    page = parse_html(Markdown(extensions=["admonition", "rulebook"]).convert(PAGE))
    save = json.loads(read_link(page.having("data-primary")[0].attrs["href"]).saves[""])
    assert save["state"]["name"] == "The flooded gallery"
    assert [each["lurking"] for each in save["state"]["foes"]] == [False, True]
    assert [(each["name"], each["shown"]) for each in save["marks"]["notes"]] == [("Blind hound 2", False)]

    scene, ash = (each.text for each in page.of_class("rb-brief"))
    hound = "Health 5 Armour 11 Level 1 Damage d6"
    assert scene == f"Blind hound {hound} Blind hound 2 {hound} It waits under the water until someone wades in."
    assert ash == "Ash Trade Pump hand Might 2 Wits 1 Health 8 Dread 0 Armour 12"


def test_a_python_sheet_with_no_brief_of_its_own_lists_its_fields():
    tool = book_with("matrix").tools["decker"]
    plain = Tracker(tool.function, tool.title, "sheet", tool.example, tool.blank, ())
    text = parse_html(brief_html(Save("matrix.decker", plain, tool.example), "brief")).text
    assert text.startswith("Phul Throttle Computer skill 6 Quickness 4 Intelligence 6 Utilities Attack(M)-5, Armor-4")


def test_its_file_is_not_published(book):
    site = compile_site(Project.from_config(book / "mkdocs.yml"))
    assert [site.withholds(name, book / "docs" / name) for name in ("gallery.yaml", "other.yaml")] == [True, False]


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("lantern.fight", "lantern.fihgt", "gallery.yaml:1: There is no tool “lantern.fihgt”. Did you mean"),
        ("lantern.fight", "lantern.delver", "gallery.yaml:1: “lantern.delver” is a sheet."),
        ("name: The flooded gallery", "name: " + "x" * 99, "gallery.yaml:2: “name”: Name:"),
        ("delver:", "delvers:", "gallery.yaml:4: “sheets” has no key “delvers”."),
        ("might: 2", "might: 20", "gallery.yaml:5: “might”:"),
        ("might: 2", "mihgt: 2", "gallery.yaml:5: This sheet has no field “mihgt”. Did you mean “might”?"),
        ("Add to the party", "Add to the parti", "gallery.yaml:7: There is no button “Add to the parti”"),
        ("sheet: Ash", "sheet: Elm", "gallery.yaml:7: “Elm” is not on offer."),
        ("Blind hound 2:", "Blind hound 3:", "gallery.yaml:11: The scene has nobody and nothing named"),
        ("notes:", "note:", "gallery.yaml:10: “gallery.yaml” has no key “note”."),
    ],
)
def test_a_mistake_in_the_file_is_reported_with_its_line(book, rulebook, right, wrong, message):
    edit(book / "docs/gallery.yaml", right, wrong)
    status, _, errors = rulebook("check")
    assert (status, message in errors) == (1, True), errors


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (":: adventure galery.yaml", "There is no file “galery.yaml” beside this page. Did you mean “gallery.yaml”?"),
        (":: adventure gallery.yaml\n    show: Asj", "This adventure has no sheet named “Asj”."),
        (":: screen\n    lantern.fight", "Start a ready screen with its name"),
        (":: screen\n    A: lantern.fihgt", "There is no tool “lantern.fihgt”."),
        (":: screen\n    A: fightin.md", "There is no page “fightin.md”. Did you mean “fighting.md”?"),
        (":: screen\n    A: fighting.md#nowhere", "“fighting.md” has no heading or table “nowhere”."),
    ],
)
def test_a_mistake_on_the_page_is_reported(book, rulebook, text, message):
    write(book, {"docs/index.md": text})
    status, _, errors = rulebook("check")
    assert (status, "docs/index.md:" in errors, message in errors) == (1, True, True), errors


def test_the_manuals_screen_pins_a_sheet_a_page_and_a_fight(convert):
    assert ready(convert(SCREEN)) == {
        "Delving": [
            {"address": "delvers/#lantern.delver", "title": "Delver", "wide": False},
            {"address": "fighting/#fighting", "title": "Fighting"},
            {"address": "fighting/#lantern.fight", "title": "Fight", "wide": True},
        ]
    }


def test_a_screen_goes_on_over_lines_and_leaves_out_drafts_and_locked_pages(book, convert):
    pages = {
        "docs/lore.md": "# Lore\n\n## The *old* way\n\n## Ghosts {#dead}\n",
        "docs/draft.md": "---\ndraft: true\n---\n# Unfinished",
        "docs/locked.md": "---\npassword: x\n---\n# The traitor",
    }
    write(book, pages)
    page = convert(":: screen\n    A: lore.md#the-old-way, draft.md,\n        lore.md#dead\n    B: locked.md")
    assert ready(page) == {
        "A": [{"address": "lore/#the-old-way", "title": "The old way"}, {"address": "lore/#dead", "title": "Ghosts"}]
    }
