"""A book in German, with one word of its own."""

from playwright.sync_api import expect

from site_tests.authoring import edit, starter


def test_scripts_templates_styles_and_python_all_speak_the_themes_language(visit, host, tmp_path):
    pages = {"docs/glossary.md": "# Glossar\n\nÜbermut\n:   Zu viel Mut.\n\n火球\n:   Ein Feuerball."}
    book = starter(tmp_path, {**pages, "docs/index.md": "# Start\n\nAus Übermut wirfst du 3W2. 彼は火球を放つ。"})
    edit(book / "mkdocs.yml", "  name: material", "  name: material\n  language: de")
    edit(book / "mkdocs.yml", "      collections:", "      words: {History: Chronik}\n      collections:")
    reader = visit(host.publish(book, tmp_path / "site", "/de/"))
    page = reader.open("").page
    expect(page.locator(".rb-term")).to_have_text(["Übermut", "火球"])
    page.get_by_role("button", name="3W2").click()
    expect(page.locator(".rb-popup .rb-button")).to_have_text(["Erneut würfeln", "Chancen", "Chronik"])
    page.get_by_role("button", name="Chancen").click()
    expect(page.locator(".rb-odds")).to_contain_text("12,5%")
    expect(reader.open("monsters/").page.locator(".rb-filter [role=status]")).to_have_text("3 Zeilen")

    fall = reader.tool("lantern.fall", "falling/").fill(metres="viel")
    expect(fall.element.locator(".rb-error")).to_have_text("„viel“ ist keine ganze Zahl.")
    expect(fall.element.locator(".rb-foot")).to_contain_text("Link kopieren")
    said = page.evaluate("getComputedStyle(document.body).getPropertyValue('--rb-say-working')")
    assert said == '"Wird berechnet…"'
