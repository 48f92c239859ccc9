"""Search, links, previews and catalogues, on a phone and from a scrolled page."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from site_tests.support.reading import DESK, SAVE_DATA

PROGRAMS = "rulebooks/netrunning/programs/"
QUERIES = [line.split(" | ") for line in Path(__file__).with_name("queries.txt").read_text("utf-8").splitlines()[1:]]
# Material's timers may undo a jump, so the page must stay put for half a second of its own frames.
AT_REST = """(wanted) => {
    const y = Math.round(scrollY);
    window.resting = y === window.resting?.y ? { y, frames: resting.frames + 1 } : { y, frames: 0 };
    return resting.frames >= 30 && y === (wanted ?? y) && delete window.resting;
}"""


@pytest.fixture
def reader(reader):
    reader.add_script(SAVE_DATA)
    return reader


def search(page, query):
    if not page.locator("#__search").is_checked():
        page.locator('.md-header label[for="__search"]').first.click()
    page.locator(".md-search__input").fill(query)
    return page.locator(".rb-hit a")


def scrolled(page, y):
    page.evaluate("y => scrollTo(0, y)", y)
    return page


def comes_to_rest(page, at=None):
    page.wait_for_function(AT_REST, arg=at)
    return page.evaluate("Math.round(scrollY)")


def misses(reader, queries):
    missed = []
    for book, query, wanted in queries:
        if f"/{book}/" not in reader.page.url:
            search(reader.open(f"rulebooks/{book}/").page, "the").first.wait_for()
        first = search(reader.page, query).first
        address, text = first.get_attribute("href"), first.inner_text()
        costs = wanted.startswith("cost: ") and wanted.replace("cost", "Cost") in text
        if not (f"/{book}/" in address and (costs or address.partition("#")[2] in wanted.split(", "))):
            missed.append((query, address))
    return missed


@pytest.mark.thorough
def test_at_least_38_of_40_hurried_queries_find_their_entry_first(reader):
    assert len(QUERIES) == 40
    assert len(missed := misses(reader, QUERIES)) <= 2, missed


def test_the_words_that_players_use_find_the_rule_first(reader):
    slang = [
        ("matrix", "ice", "term-ic"),
        ("matrix", "TN", "term-target_number"),
        ("netrunning", "jack out", "term-jack_out"),
        ("netrunning", "crit", "term-special_success"),
        ("artifact", "crit", "term-critical_hit"),
        ("slicing", "threat 2", "cost: 2 Threat"),
    ]
    assert misses(reader, slang) == []


def test_a_hit_is_labelled_and_the_readers_book_comes_first_and_the_manual_last(reader):
    page = reader.open("rulebooks/slicing/dice/").page
    expect(search(page, "hellhound").first).to_contain_text(
        re.compile("Hellhound · Netrunning.*STR: 24 · MU: 6 · BUCs: 10,000")
    )
    expect(search(page, "strain").first).to_contain_text("Term")
    assert len(page.locator(".rb-hit p").first.inner_text()) < 300
    expect(search(page, "odd things").first).to_contain_text("d4 table")
    reader.open("rulebooks/netrunning/net/")
    search(page, "wound").first.wait_for()
    places = search(page, "wound").evaluate_all("all => all.map((hit) => hit.pathname)")
    order = [0 if "/netrunning/" in place else 2 if "/manual/" in place else 1 for place in places]
    assert (order, set(order)) == (sorted(order), {0, 1, 2})


@pytest.mark.parametrize(
    ("start", "query", "entry"),
    [
        ("combat", "Hellhound", '[id="netrunning.catalogue-hellhound"]'),
        ("programs", "Hellhound", '[id="netrunning.catalogue-hellhound"]'),
        ("combat", "joss", "#term-joss"),
    ],
)
def test_a_hit_lands_on_its_entry_from_a_scrolled_page_and_back_returns(reader, start, query, entry):
    page = scrolled(reader.open(f"rulebooks/netrunning/{start}/").page, 600)
    hits = search(page, query)
    expect(page.locator("body")).to_have_attribute("data-md-scrolllock", "")
    hits.first.tap()
    expect(page.locator(entry)).to_have_attribute("data-landed", "")
    landed = comes_to_rest(page)
    expect(page.locator(entry)).to_be_in_viewport(ratio=0.95)
    page.go_back()
    expect(page.locator("h1").first).to_have_text(start.title())
    comes_to_rest(page, at=600)
    page.go_forward()
    expect(page.locator(entry)).to_be_attached()
    comes_to_rest(page, at=landed)


@pytest.mark.parametrize("slowed", [1, 6])
def test_a_step_links_to_its_rule(reader, slowed):
    steps = reader.open("").widget("matrix.attack_staging").result
    reader.context.new_cdp_session(reader.page).send("Emulation.setCPUThrottlingRate", {"rate": slowed})
    steps.get_by_role("link", name="Staging").click()
    expect(reader.page.locator("h2#staging")).to_be_in_viewport()


def test_a_link_tapped_in_the_middle_of_a_scroll_opens_its_page_at_the_top(reader):
    page = reader.open("rulebooks/netrunning/combat/").page
    page.evaluate("""async () => {
        const fetched = XMLHttpRequest.prototype.send;
        XMLHttpRequest.prototype.send = function () { setTimeout(() => fetched.call(this), 300); };
        scrollTo(0, 900);
        await new Promise(requestAnimationFrame);
        document.querySelector(".md-footer__link--next").click();
    }""")
    expect(page.locator("h1").first).to_have_text("Cyberdecks")
    comes_to_rest(page, at=0)


def test_try_it_opens_the_tab_and_fold_round_its_calculator_and_back_returns(climber):
    page = scrolled(climber.open("tabs/").page, 40)
    page.get_by_role("link", name="Try it").tap()
    fall = climber.widget("cliff.fall")
    expect(fall.settled().headline).to_have_text("20 damage")
    expect(fall.headline).to_be_in_viewport()
    assert "/tabs/#" in page.url
    page.go_back()
    assert (comes_to_rest(page, at=40), page.url) == (40, f"{climber.site}tabs/")
    climber.open("").open("tabs/#cliff.fall?metres=8")
    expect(fall.headline).to_be_in_viewport()


def test_in_a_tracker_a_look_up_opens_over_the_scene_which_stays_where_it_was(revisit, site):
    reader = revisit(site)
    run = reader.tool("netrunning.netrun", "rulebooks/netrunning/play/").press("Search the rules")
    page = reader.page
    expect(page.locator(".md-search__input")).to_be_focused()
    y = comes_to_rest(page) or -page.evaluate("parseInt(document.body.style.top)")
    search(page, "zombie").first.tap()
    over = page.get_by_role("dialog", name="Look up")
    expect(over.locator("tr[data-landed] th")).to_have_text("Zombie")
    expect(over.locator("tr[data-landed]")).to_be_in_viewport(ratio=1)
    page.go_back()
    expect(over).to_have_count(0)
    assert (comes_to_rest(page, at=y), page.url) == (y, f"{site}rulebooks/netrunning/play/")

    chip = run.element.locator(".rb-look-ups .rb-term").first
    chip.tap()
    expect(page.locator(".rb-popup")).to_contain_text(re.compile(f"{chip.inner_text()} Class: .* STR: "))
    page.locator(".rb-popup a").tap()
    over.get_by_role("link", name="Go to the page").tap()
    expect(page.locator("article tr[data-landed]")).to_be_in_viewport()
    expect(over).to_have_count(0)
    page.go_back()
    run.start().press("Search the rules")
    search(page, "zombie").first.tap()
    over.get_by_role("button", name="Back to the scene").evaluate("back => { back.click(); back.click(); }")
    expect(over).to_have_count(0)
    assert page.evaluate("navigation.currentEntry.index") == 0

    run.press("Search the rules")
    page.locator(".md-search").evaluate(
        "(search, href) => search.appendChild(Object.assign(document.createElement('a'), { href })).click()",
        f"{site}rulebooks/matrix/play/#matrix.run",
    )
    expect(reader.widget("matrix.run").element).to_be_in_viewport()


def test_a_term_shows_its_own_books_meaning_on_a_tap(reader):
    reader.open("rulebooks/matrix/combat/").page.locator('[data-term="Armor"]').first.tap()
    popup = reader.page.locator(".rb-popup")
    expect(popup).to_contain_text("Bod")
    expect(popup).to_be_in_viewport(ratio=1)
    popup.get_by_role("link").tap()
    expect(reader.page.locator("#term-armor[data-landed]")).to_be_in_viewport()
    expect(popup).to_be_hidden()


def test_a_program_in_the_text_previews_by_mouse_even_when_translated_and_by_keyboard(revisit, site):
    page = revisit(site, **DESK).open("rulebooks/netrunning/rulings/").page
    zombie, popup = page.locator('[data-term="Zombie"]').first, page.locator(".rb-popup")
    zombie.evaluate("term => { term.innerHTML = `<font><font>${term.textContent}</font></font>`; }")
    zombie.hover()
    expect(popup).to_contain_text("Class: Anti-Personnel")
    page.keyboard.press("Escape")
    expect(popup).to_be_hidden()
    zombie.press("Enter")
    page.keyboard.press("Tab")
    expect(popup.get_by_role("link")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("tr[data-landed] th")).to_have_text("Zombie")


def test_the_catalogue_filters_on_every_column_and_sorts_without_python(revisit, site):
    reader = revisit(site, **DESK).open(PROGRAMS)
    catalogue = reader.page.locator("rule-catalogue").first
    names, box = catalogue.locator("tbody tr:visible th"), catalogue.get_by_role("searchbox")
    expect(names).to_have_count(70)
    catalogue.get_by_role("button", name="BUC").dblclick()
    expect(names.first).to_have_text("Hellhound")
    catalogue.get_by_role("button", name="BUC").click()
    expect(names.first).to_have_text("Hammer")
    assert reader.runtimes == []
    for typed, first in (
        ("anti-program", "Killer II"),
        ("decryption", "Code Cracker"),
        ("6750", "Hellbolt"),
        ("WIZARDS", "Wizard's Book"),
    ):
        box.fill(typed)
        expect(names.filter(has_text=re.compile(f"^{first}$"))).to_have_count(1)
    expect(catalogue.get_by_role("status")).to_have_text("1 of 70 rows")
    box.fill("")
    catalogue.locator("summary", has_text="BUCs").click()
    catalogue.get_by_label("BUCs, at least").fill("10,000")
    expect(names).to_have_text(["Hellhound"])
    reader.page.evaluate("location.hash = 'netrunning.catalogue-worm'")
    expect(names.filter(has_text="Worm")).to_be_in_viewport()
