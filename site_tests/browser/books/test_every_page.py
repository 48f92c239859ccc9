"""What must hold on every page: on a phone, for a screen reader, and on paper."""

import re

import pytest
from playwright.sync_api import expect

from rulebook_macros.runtime.download import Package, fetch
from site_tests.support.drivers import SHIPPED, tools_of_kind
from site_tests.support.hosting import ROOT
from site_tests.support.reading import SAVE_DATA
from site_tests.support.sweeps import sweep

AXE = Package("axe-core", "4.14.1", {"axe.min.js": "29348999450cdf2849a8e70b7912fc2da85a849da39c0d0d5394f51d4a9ed95c"})
PAGES = sorted(
    re.sub(r"(index)?\.md$", "/", p.relative_to(ROOT / "docs").as_posix()).rstrip("/")
    for p in ROOT.glob("docs/**/*.md")
)

# axe is slow, so three pages with code, tables, dice and a chart stand for the manual.
PLAIN_PAGES = {page for page in PAGES if page.startswith("manual/")} - {
    f"manual/{name}" for name in ("architecture", "dice", "tables")
}

UNFOLD = "for (const fold of document.querySelectorAll('article details')) fold.open = true"
SMALL_TARGETS = """() => [...document.querySelectorAll(".rb :is(button, input, select, summary, .rb-button)")]
    .filter((control) => !control.matches(".rb-roll, .rb-part, .rb-term:not(.rb-button)"))
    .filter((control) => !control.closest(".rb-board")) // A board fits the screen, and zooms.
    .map((control) => (control.matches(".rb-switch > *, [type=file]") ? control.parentElement : control))
    .filter((control) => control.offsetWidth && Math.min(control.offsetWidth, control.offsetHeight) < 44)
    .map((control) => control.outerHTML.slice(0, 100))"""
# Colours take long to check, so one piece of text stands for all that are styled as it is, in each theme.
FAULTS = """async (within) => {
    const slow = ["color-contrast", "link-in-text-block"];
    const faults = [];
    const check = async (where, options) => {
        const { violations } = await axe.run(where, { ...options, resultTypes: ["violations"] });
        for (const { id, impact, nodes: [node] } of violations) {
            if (/serious|critical/.test(impact)) faults.push(`${id}: ${node.html} ${node.any[0]?.message}`);
        }
    };
    for (const row of document.querySelectorAll("article tbody tr:nth-child(n + 4):not([data-mark], [aria-current])")) {
        row.remove();
    }
    await check(within, { rules: Object.fromEntries(slow.map((id) => [id, { enabled: false }])) });
    for (const scheme of ["default", "slate"]) {
        document.body.dataset.mdColorScheme = scheme;
        const [grounds, samples] = [new Map(), new Map()];
        for (const each of document.querySelectorAll(`${within} *`)) {
            const { backgroundColor, opacity, color, fontSize, fontWeight } = getComputedStyle(each);
            const own = `${backgroundColor} ${opacity}`.replace("rgba(0, 0, 0, 0) 1", "");
            grounds.set(each, (grounds.get(each.parentElement) ?? "") + own);
            const hasText = [...each.childNodes].some((node) => node.nodeType === 3 && /\\w\\w/.test(node.data));
            const style = [grounds.get(each), each.tagName, each.className, color, fontSize, fontWeight].join();
            const usable = each.checkVisibility() && !each.closest("[aria-disabled=true]");
            if (hasText && usable && !samples.has(style)) samples.set(style, each);
        }
        await check([...samples.values()], { runOnly: slow });
    }
    return faults;
}"""


@pytest.fixture(scope="module")
def axe():
    return (fetch(AXE, print) / "axe.min.js").read_text("utf-8")


def repeated_pages(section):
    """A book's chapters and its page of tools hold nothing that its whole-book page does not."""
    whole = ROOT / f"docs/rulebooks/{section}/print.md"
    names = re.findall(r"([\w-]+)\.md", whole.read_text("utf-8").partition("pages:")[2]) if whole.exists() else []
    return {f"rulebooks/{section}/{name}".removesuffix("/index") for name in (*names, "tools")}


def misfits(page):
    page.evaluate(UNFOLD)
    width = page.evaluate("document.documentElement.scrollWidth")
    return [f"{width} px wide"] * (width > 360) + page.evaluate(SMALL_TARGETS)


def audit(page, axe, within="article"):
    page.add_style_tag(content="* { transition: none !important; }")
    faults = misfits(page)
    page.evaluate(axe)
    return faults + page.evaluate(FAULTS, within)


@pytest.mark.parametrize("section", [*SHIPPED, "the rest"])
@pytest.mark.thorough
def test_every_page_fits_a_phone_has_large_targets_and_passes_axe(reader, axe, section):
    reader.add_script(SAVE_DATA)
    pages = [
        page
        for page in PAGES
        if page.startswith(f"rulebooks/{section}") or (section == "the rest" and "rulebooks" not in page)
    ]
    pages = sorted(set(pages) - repeated_pages(section) - PLAIN_PAGES)
    faults = {page: audit(reader.open(f"{page}/".lstrip("/")).page, axe) for page in pages}
    assert pages
    assert {page: found for page, found in faults.items() if found} == {}


@pytest.mark.thorough
def test_the_rest_of_the_manual_fits_a_phone(reader):
    assert [page for page in sorted(PLAIN_PAGES) if misfits(reader.open(f"{page}/").page)] == []


@pytest.mark.parametrize("tool_id", sweep(tool_id for tool_id, _ in tools_of_kind("tracker")))
def test_a_tracker_with_a_form_open_does_too(reader, axe, tool_id):
    tracker = reader.tool(tool_id, f"rulebooks/{tool_id.split('.')[0]}/play/")
    tracker.element.locator("[aria-expanded]:not([aria-disabled]):visible").first.click()
    expect(tracker.settled().element.locator(".rb-action")).to_be_visible()
    assert audit(reader.page, axe) == []


def test_the_audit_finds_faint_text_and_an_unnamed_button(climber, axe):
    page = climber.open("table/").page
    faulty = '<p style="color: #333">Faint when dark</p><button></button>'
    page.locator("article").evaluate("(article, html) => article.insertAdjacentHTML('beforeend', html)", faulty)
    assert [fault.partition(":")[0] for fault in audit(page, axe)] == ["button-name", "color-contrast"]


def test_each_book_has_its_own_accent_in_each_theme(reader):
    accents = set()
    for book_id in SHIPPED:
        heading = reader.open(f"rulebooks/{book_id}/").page.locator("h1")
        for scheme in ("default", "slate"):
            reader.page.evaluate("scheme => { document.body.dataset.mdColorScheme = scheme; }", scheme)
            accents.add(heading.evaluate("heading => getComputedStyle(heading).color"))
    assert len(accents) == 8


def test_a_page_prints_its_current_answer_and_no_controls(reader):
    area = reader.tool("matrix.node_area", "rulebooks/matrix/nodes/").fill(colour="red", rating=7)
    reader.page.emulate_media(media="print")
    assert re.search(r"28 squares.*Red.*7", area.element.inner_text(), re.DOTALL)
    expect(reader.page.locator("article :is(input, select, .rb-link, [data-do]):visible")).to_have_count(0)


@pytest.mark.parametrize("book_id", sweep(SHIPPED))
def test_a_book_has_all_its_tools_on_one_page_and_all_its_chapters_on_another(reader, book_id):
    reader.add_script(SAVE_DATA)
    shown = (
        reader.open(f"rulebooks/{book_id}/tools/").page.locator("rule-widget").evaluate_all("all => all.map(w => w.id)")
    )
    assert set(shown) == {tool_id for tool_id, _ in tools_of_kind("calculator") if tool_id.startswith(book_id)}
    whole = reader.open(f"rulebooks/{book_id}/print/").page
    assert set(shown) <= set(whole.locator("rule-widget").evaluate_all("all => all.map(w => w.id)"))
    expect(whole.locator(".rb-flow").first).to_be_attached()
