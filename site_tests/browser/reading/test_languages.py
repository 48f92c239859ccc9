"""A book in German, with one word of its own."""

import pytest
from playwright.sync_api import expect

from site_tests.support.authoring import edit, starter

FILES = {
    "docs/glossary.md": "# Glossar\n\nÜbermut\n:   Zu viel Mut.\n\n火球\n:   Ein Feuerball.",
    "docs/index.md": "# Start\n\nAus Übermut wirfst du 3W2. 彼は火球を放つ。",
    "docs/regeln.md": "# Regeln\n\n## Würfel\n\nSechs Seiten.\n\n## Rettungswurf\n\nGegen Gift.",
    "data/waffen.csv": "Name;Gewicht\nŁuk;1,5\nCœur;2,125\nAxt;3\n",
}


@pytest.fixture(scope="module")
def german(host, tmp_path_factory):
    book = starter(tmp_path_factory.mktemp("de"), FILES)
    edit(book / "mkdocs.yml", "  name: material", "  name: material\n  language: de")
    settings = "      words: {History: Chronik}\n      collections:\n        waffen: data/waffen.csv"
    edit(book / "mkdocs.yml", "      collections:", settings)
    return host.publish(book, book / "site", "/de/")


def test_scripts_templates_styles_and_python_all_speak_the_themes_language(visit, german):
    reader = visit(german)
    page = reader.open("").page
    expect(page.locator(".rb-term")).to_have_text(["Übermut", "火球"])
    page.get_by_role("button", name="3W2").click()
    expect(page.locator(".rb-popup .rb-button")).to_have_text(["Erneut würfeln", "Chancen", "Chronik"])
    page.get_by_role("button", name="Chancen").click()
    expect(page.locator(".rb-odds")).to_contain_text("12,5%")
    expect(reader.open("monsters/").page.locator(".rb-filter [role=status]")).to_have_text("3 Zeilen")
    expect(reader.open("screen/").page.get_by_role("button", name="W6", exact=True)).to_be_visible()

    fall = reader.tool("lantern.fall", "falling/").fill(metres="viel")
    expect(fall.element.locator(".rb-error")).to_have_text("„viel“ ist keine ganze Zahl.")
    expect(fall.element.locator(".rb-foot")).to_contain_text("Link kopieren")
    said = page.evaluate("getComputedStyle(document.body).getPropertyValue('--rb-say-working')")
    assert said == '"Wird berechnet…"'


def test_a_word_is_found_however_it_is_spelt_and_inside_a_compound(visit, german):
    reader = visit(german, search=True)
    page = reader.open("").page
    page.locator('.md-header label[for="__search"]').first.click()
    for typed, title in (
        ("Wuerfel", "Würfel"),
        ("Rettung", "Rettungswurf"),
        ("wurfel", "Würfel"),
        ("swurf", "Rettungswurf"),
    ):
        page.locator(".md-search__input").fill(typed)
        expect(page.locator(".rb-hit h2").first).to_have_text(title)
    for typed, row in (("Luk", "Łuk 1,5"), ("oe", "Cœur 2,125")):
        page = reader.open("waffen/").page
        page.locator("rule-catalogue").get_by_role("searchbox").fill(typed)
        expect(page.locator("rule-catalogue tbody tr:visible")).to_have_text([row], use_inner_text=True)
