"""Terms, catalogues and search."""

from playwright.sync_api import expect

from site_tests.reading import DESK

PROGRAMS = "rulebooks/netrunning/programs/"


def test_a_term_shows_its_own_books_meaning_on_tap_and_on_hover(reader, visit, site):
    reader.open("rulebooks/matrix/combat/").page.locator('[data-term="Armor"]').first.tap()
    popup = reader.page.locator(".rb-popup")
    expect(popup).to_contain_text("Bod")
    expect(popup).to_be_in_viewport(ratio=1)
    popup.get_by_role("link").tap()
    expect(reader.page.locator("#term-armor")).to_be_in_viewport()
    expect(popup).to_be_hidden()

    page = visit(site, **DESK).open("rulebooks/netrunning/combat/").page
    page.locator('[data-term="Armor"]').first.hover()
    expect(page.locator(".rb-popup")).to_contain_text("Protection")
    page.keyboard.press("Escape")
    expect(page.locator(".rb-popup")).to_be_hidden()


def test_a_step_links_to_its_rule(reader):
    reader.tool("matrix.attack_staging", "").result.get_by_role("link", name="Staging").click()
    expect(reader.page.locator("h2#staging")).to_be_in_viewport()


def test_the_catalogue_filters_and_sorts_without_python(visit, site):
    reader = visit(site, **DESK).open(PROGRAMS)
    page = reader.page
    catalogue = page.locator("rule-catalogue").first
    names = catalogue.locator("tbody tr:visible th")
    expect(names).to_have_count(70)
    catalogue.get_by_role("button", name="BUC").dblclick()
    expect(names.first).to_have_text("Hellhound")
    catalogue.get_by_role("button", name="BUC").click()
    expect(names.first).to_have_text("Hammer")
    assert reader.runtimes == []
    catalogue.get_by_role("searchbox").fill("WIZARDS")
    expect(names).to_have_text(["Wizard's Book"])
    expect(catalogue.get_by_role("status")).to_have_text("1 of 70 rows")


def test_search_finds_one_program_or_spend_names_its_book_and_lands_on_its_row(visit, site):
    page = visit(site, search=True, **DESK).open("saves/").page
    for name, book in (("Jackhammer", "Netrunning"), ("Permanent Backdoor", "Slicing")):
        page.locator(".md-search__input").fill("")
        page.locator(".md-search__input").press_sequentially(name)
        page.locator(".md-search-result__link:visible", has_text=f"{name} · {book}").first.click()
        row = page.locator("tr[data-landed]")
        expect(row.locator("th")).to_have_text(name)
        expect(row).to_be_in_viewport()
