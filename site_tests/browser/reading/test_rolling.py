"""Dice, tables and generators in the text, with no Python."""

import json
import random
import re
import shutil
import threading

import pytest
from hypothesis import given, settings
from playwright.sync_api import expect

from rulebook_macros.runtime.download import fetch
from rules_core.dice import Roller, rolling
from rules_core.dice.plans import plan_of
from site_tests.browser.books.test_every_page import AXE, audit
from site_tests.browser.saving.test_saves_page import bring, export_of
from site_tests.support.authoring import write
from site_tests.support.hosting import STARTER, run
from site_tests.support.notations import notations
from site_tests.support.reading import DESK

PAGE = """\
# Wilds

A giant has 18d10 + 36 hit points, and rolls 2d20kh1.

## Weather

| 2d6 | Sky | Wind |
|---|---|---|
| 2–6 | Rain for 1d4 hours | Calm |
| 7–11 | Clear | Gusts |
| 12 | It rains [[Finds]] | <b>&lt;img src=x&gt;</b> |

## Birds

|||||
|---|---|---|---|
| 01–25 | Crow | 51–75 | Owl |
| 26–50 | Wren | 76–00 | Kite |

## Omens

| d2 | Portent | Countermeasure | Consequences |
|---|---|---|---|
| 1 | See [[Weather]] | Extraordinary watchfulness | Unquestionably catastrophic |
| 2 | Nothing | None | None |

Ask about the [[Birds]].
"""
MOVES = """\
# Moves

To pry, roll 2d6 + Might. On a 10+, it opens. On a **7–9**, it creaks. To shove, roll d20 + Might.

With advantage, roll 2d20 and keep the lower. To improvise, roll 2d6 + stat.
"""
TOWNS = """\
# Towns

Roll 2d2 for its mood:

2. Sour
3. Busy, with 1d4 carts
4. Merry

| d4 | Trade |
|---|---|
| 1 | Salt |
| 2 | Wool |

### Continued

| d4 | Trade |
|---|---|
| 3 | Tin |
| 4 | Eels |

| d6 + size | Ruler |
|---|---|
| 2–7 | Elders |
| 8–12 | A duke |
"""
# The page's dice show these faces in turn, and then ones.
LOAD = """(faces) => {
    crypto.getRandomValues = (words) => words.fill((faces.shift() ?? 1) - 1);
}"""


@pytest.fixture(scope="module")
def wilds(host, tmp_path_factory):
    """A book of Markdown alone, built with nothing cached and no way to fetch anything."""
    folder = tmp_path_factory.mktemp("wilds")
    assert run("rulebook_macros", "new", folder, "--no-python").returncode == 0
    shutil.rmtree(folder / "rules")
    for page in (STARTER / "no-python/docs").iterdir():
        (folder / "docs" / page.name).unlink()
    write(folder, {"docs/wilds.md": PAGE, "docs/moves.md": MOVES, "docs/rolls.md": ":: rolls"})
    write(folder, {"docs/towns.md": TOWNS})
    url = f"{host.origin}/wilds/"
    built = run("mkdocs", "build", "--strict", cwd=folder, SITE_URL=url, RULEBOOK_CACHE=str(folder / "cache"), PATH="")
    assert built.returncode == 0, built.stderr
    assert not any((folder / name).exists() for name in ("rules", "cache"))
    assert [path for path in (folder / "site").rglob("*") if path.suffix in (".xz", ".bin", ".zip")] == []
    host.sites["/wilds/"] = folder / "site"
    return url


@pytest.fixture
def page(visit, wilds):
    return visit(wilds).open("wilds/").page


def test_a_tap_shows_the_whole_roll_its_odds_and_a_modifier_on_the_same_dice(page):
    page.evaluate(LOAD, [10, 3, 4, 17])
    page.get_by_role("button", name="18d10 + 36").tap()
    popup = page.get_by_role("dialog", name="Roll of")
    expect(popup.locator("strong")).to_have_text(str(10 + 3 + 4 + 7 + 14 + 36))
    expect(popup.locator(".rb-face")).to_have_count(18)
    expect(popup).to_be_in_viewport(ratio=1)
    page.keyboard.press("Escape")

    page.evaluate(LOAD, [4, 20, 9, 2])
    page.get_by_role("button", name="2d20kh1").tap()
    expect(popup.locator('[data-counts="false"]')).to_have_text("4")
    popup.get_by_label("Lower the modifier").tap()
    popup.get_by_role("button", name="Odds").tap()
    expect(popup.locator(".rb-headline")).to_have_text("19 2d20kh1 − 1")
    # 39 of the 400 ways have a 20.
    expect(popup.locator("[data-mark] > *")).to_have_text(["19", "9.8%", "9.8%"])
    popup.get_by_role("button", name="Roll again").tap()
    expect(popup.locator("strong")).to_have_text("8")
    popup.get_by_label("Modifier", exact=True).fill("1.5")
    expect(popup.locator(".rb-headline")).to_have_text("The modifier must be a whole number.")


def test_rolls_from_every_page_and_tab_share_a_history_that_survives_a_reload(page, wilds):
    page.evaluate(LOAD, [4, 20])
    page.get_by_role("button", name="2d20kh1").tap()
    page.get_by_label("Raise the modifier").tap()
    other = page.context.new_page()
    other.goto(f"{wilds}mine/")
    other.get_by_label("Your roll of d6").fill("4")
    page.goto(f"{wilds}rolls/")
    expect(page.locator(".rb-history li")).to_have_text(
        [re.compile("^Finds: d6: 4 → A map"), re.compile(r"^Wilds · 2d20kh1 \+ 1: 21 ")]
    )


def test_a_named_number_is_asked_for_once_and_its_outcome_is_marked_with_its_chance(visit, wilds):
    page = visit(wilds).open("moves/").page
    popup, marked = page.get_by_role("dialog", name="Roll of"), page.locator('[aria-current="true"]')
    page.evaluate(LOAD, [3, 4])
    page.get_by_role("button", name="2d6 + Might").tap()
    popup.get_by_role("button", name="Roll", exact=True).tap()
    expect(popup.get_by_role("alert")).to_have_text("Type a whole number.")
    popup.get_by_label("Your number for Might").fill("2")
    page.keyboard.press("Enter")
    expect(popup.locator("strong")).to_have_text("9")
    expect(marked).to_have_text("On a 7–9, it creaks.")
    # Of the 36 ways, 15 reach 8, 15 give 5 to 7, and 6 fall short.
    expect(popup.locator(".rb-outcomes li")).to_have_text(["10+ 41.7%", "7–9 41.7%", "Otherwise 16.7%"])
    assert audit(page, (fetch(AXE, print) / "axe.min.js").read_text("utf-8"), within="article, .rb-popup") == []

    popup.get_by_role("button", name="Change").tap()
    popup.get_by_label("Raise the modifier").tap()
    popup.get_by_role("button", name="Done").tap()
    expect(marked).to_have_text("On a 10+, it opens.")
    popup.get_by_role("button", name="Odds").tap()
    expect(popup.locator(".rb-odds [data-mark] > *")).to_have_text(["10", "16.7%", "58.3%"])

    page.reload()
    page.evaluate(LOAD, [9, 15, 6])
    page.get_by_role("button", name="d20 + Might").tap()
    expect(popup.locator(".rb-named")).to_contain_text("Might +3 · as you typed it")
    popup.get_by_role("button", name="Advantage").tap()
    expect(popup.locator(".rb-headline")).to_have_text("9 d20 + Might, as 2d20kl1 + Might")

    for _ in range(2):
        page.keyboard.press("Escape")
        page.get_by_role("button", name="2d6 + stat").tap()
        expect(popup.get_by_label("Your number for stat")).to_be_empty()
        popup.get_by_label("Lower the modifier").tap()
        popup.get_by_role("button", name="Roll", exact=True).tap()
        expect(popup.locator("strong")).to_have_text("1")


def test_a_named_number_follows_the_sheet_that_is_played_in_another_tab(climber, lab):
    sheet, moves = climber.tool("cliff.climber", "climber/").fill(name="Ada", grip=7), climber.context.new_page()
    moves.goto(f"{lab}moves/")
    popup = moves.get_by_role("dialog", name="Roll of")

    def roll(dice="2d6 + Grip"):
        moves.keyboard.press("Escape")
        moves.evaluate(LOAD, [])
        moves.locator(f'[data-dice="{dice}"]').tap()
        return popup

    expect(roll()).to_contain_text(re.compile(r"^9 .*Grip \+7 · Grip on Ada's sheet"))
    moves.keyboard.press("Escape")
    moves.locator("[data-roll-table]").tap()
    expect(moves.locator(".rb-rolled")).to_contain_text("d4: 8 (rolled 1; Ada: Grip +7) Slip")
    sheet.element.locator('[data-do="new"]').dispatch_event("click")
    sheet.settled().fill(name="Bo", grip=3)
    expect(roll()).to_contain_text("Grip +3 · Grip on Bo's sheet")
    popup.get_by_role("button", name="Change").tap()
    popup.get_by_label("Playing").select_option(label="Ada")
    popup.get_by_role("button", name="Done").tap()
    expect(roll()).to_contain_text("Grip +7 · Grip on Ada's sheet")

    popup.get_by_role("button", name="Change").tap()
    popup.get_by_label("Playing").select_option(label="Bo")
    popup.get_by_label("Your number for Grip").fill("-1")
    popup.get_by_role("button", name="Done").tap()
    expect(roll()).to_contain_text("Grip −1 · typed for Bo")
    sheet.fill(name="Cy", grip=5)
    expect(roll()).to_contain_text("Grip +5 · Grip on Cy's sheet")
    for name in ("delete", "confirm_delete"):
        sheet.element.locator(f'[data-do="{name}"]').dispatch_event("click")
        sheet.settled()
    expect(roll()).to_contain_text("Grip +7 · Grip on Ada's sheet")

    # An armour of 13 may be a score, so it is only offered.
    hero = climber.tool("cliff.hero", "hero/").fill(name="Brann", armour=14)
    roll("d20 + Armour").get_by_role("button", name="Armour 14").tap()
    hero.fill(armour=15)
    expect(roll("d20 + Armour").locator("strong")).to_have_text("16")
    assert [worker for worker in moves.workers if worker.url.endswith("/worker.js")] == []


def test_an_imported_sheet_of_an_earlier_release_lends_its_numbers(climber):
    state = {"name": "Old Tom", "grip": 6, "rope": {}}
    snapshot = json.dumps({"format": 1, "tool": "cliff.climber", "version": 1, "state": state})
    expect(bring(climber.open("saves/").page, export_of({"cliff.climber/1": snapshot}))).to_contain_text("1")
    climber.open("moves/").page.get_by_role("button", name="2d6 + Grip").tap()
    expect(climber.page.locator(".rb-named")).to_contain_text("Grip +6 · Grip on Old Tom's sheet")


def test_a_table_marks_its_row_rolls_what_is_in_it_and_takes_the_readers_own_dice(page):
    weather, birds, _ = page.locator("rule-roll").all()
    answer, marked = weather.get_by_role("status"), weather.locator('[aria-current="true"]')
    page.evaluate(LOAD, [2, 3, 4])
    weather.locator("[data-roll-table]").tap()
    expect(answer).to_contain_text("2d6: 5 (rolled 2, 3) Sky: Rain for 4 (1d4) hours")
    expect(marked).to_have_text(re.compile(r"2–6\s+Rain.*Calm", re.DOTALL))

    page.evaluate(LOAD, [5])
    weather.get_by_label("Your roll of").fill("11")
    weather.get_by_role("button", name="Options").tap()
    weather.get_by_label("Modifier", exact=True).fill("+3")
    expect(answer).to_contain_text("14 (rolled 11; past the end of the table) Sky: It rains A map in a dead hand")
    expect(answer).to_contain_text("Wind: <img src=x>")
    weather.get_by_label("Your roll of").fill("13")
    expect(answer).to_contain_text("Type a total that 2d6 can roll")
    expect(marked).to_have_count(0)

    weather.get_by_role("button", name="Chances").tap()
    expect(weather.locator(".rb-chance")).to_have_text(["41.7%", "55.6%", "2.8%"])
    birds.get_by_label("Your roll of").fill("00")
    expect(birds.locator('[aria-current="true"]')).to_have_text(["76–00", "Kite"])


def test_a_list_a_later_half_and_a_modified_total_each_mark_their_row(visit, wilds):
    page = visit(wilds).open("towns/#table-trade").page
    mood, trade, ruler = page.locator("rule-roll").all()
    page.evaluate(LOAD, [1, 2, 4, 3, 1, 5])
    mood.locator("[data-roll-table]").tap()
    expect(mood.get_by_role("status")).to_contain_text("2d2: 3 (rolled 1, 2) Busy, with 4 (1d4) carts")
    expect(page.locator('ol[data-roll] > li[value="3"]')).to_have_attribute("aria-current", "true")

    for found in ("Tin", "Salt"):
        trade.locator("[data-roll-table]").tap()
        expect(page.locator("tr[aria-current] > td:last-child")).to_have_text([found])

    ruler.locator("[data-roll-table]").tap()
    expect(ruler.get_by_role("status")).to_contain_text("d6: 5 (without size) Give the modifier")
    expect(ruler.locator("[aria-current]")).to_have_count(0)
    ruler.get_by_label("Modifier", exact=True).fill("3")
    expect(ruler.locator("tr[aria-current]")).to_contain_text("A duke")


def test_a_pinned_table_brings_its_later_half(visit, wilds):
    reader = visit(wilds).open("towns/")
    reader.page.get_by_label("Pins and house rules").click()
    reader.page.get_by_label("Pin Trade").click()
    card = reader.open("screen/").page.locator(".rb-pin")
    card.get_by_placeholder("Your roll").fill("4")
    expect(card.locator("tr[aria-current]")).to_contain_text("Eels")


def test_columns_roll_one_by_one(page):
    weather = page.locator("rule-roll").first
    page.evaluate(LOAD, [1, 1, 4, 4, 1, 1, 1, 1, 1])
    weather.locator("[data-roll-table]").tap()
    page.evaluate(LOAD, [4, 4])
    weather.get_by_label("Roll Wind alone").tap()
    expect(weather.locator('[aria-current="true"]')).to_have_text(["2–6", "Rain for 1d4 hours", "7–11", "Gusts"])
    expect(weather.get_by_label("Roll Wind alone")).to_be_focused()


def test_a_generator_rerolls_one_part_and_copies_as_text(visit, wilds):
    reader = visit(wilds).open("mine/")
    generator = reader.page.locator("rule-generator")
    reader.page.evaluate(LOAD, [1, 2, 3, 3, 4, 5, 6, 2])
    generator.get_by_role("button", name="Roll", exact=True).tap()
    # The roll waits for its script, and must be over before the next dice are loaded.
    expect(length := generator.get_by_role("button", name="6", exact=True)).to_be_visible()
    reader.page.evaluate(LOAD, [10, 10, 10])
    length.tap()
    generator.get_by_role("button", name="Copy as text").tap()
    expect(reader.page.get_by_text("Copied.")).to_be_visible()
    assert reader.clipboard() == (
        "It runs for 30 metres.\nYou meet: A lost miner, who offers A map in a dead hand.\n"
        "You find: A nugget worth 100 (1d6 × 50) pence."
    )


def test_it_all_works_by_keyboard_passes_axe_and_prints_plainly(visit, wilds, page):
    desk = visit(wilds, **DESK).open("wilds/").page
    giant = desk.get_by_role("button", name="18d10 + 36")
    giant.press("Enter")
    expect(desk.get_by_role("button", name="Roll again")).to_be_focused()
    expect(desk.locator(".rb-announce")).to_have_text(re.compile(r"18d10 \+ 36: \d+\. Dice: "))
    for _ in range(6):
        desk.keyboard.press("Tab")
    expect(desk.get_by_role("button", name="2d20kh1")).to_be_focused()

    for name in ("Roll 2d6 on Weather", "Options", "Chances", "History", "2d20kh1", "Odds"):
        page.get_by_role("button", name=name).first.tap()
    assert audit(page, (fetch(AXE, print) / "axe.min.js").read_text("utf-8"), within="article, .rb-popup") == []
    page.emulate_media(media="print")
    expect(page.locator(":is(input, .rb-button, .rb-rolled, .rb-chance):visible")).to_have_count(0)
    expect(page.locator("tr[aria-current]")).to_have_css("box-shadow", "none")


def test_a_tap_before_the_script_arrives_is_rolled_when_it_does(visit, wilds, host):
    host.faults["main.js"] = arrival = threading.Event()
    page = visit(wilds).page
    page.goto(f"{wilds}wilds/", wait_until="domcontentloaded")
    page.get_by_role("button", name="2d20kh1").tap()
    arrival.set()
    expect(page.locator(".rb-face")).to_have_count(2)


def test_after_one_roll_every_table_works_with_no_signal(visit, wilds, host):
    reader = visit(wilds, service_workers="allow").open("")
    reader.page.get_by_role("button", name="1d4 + 1").tap()
    expect(reader.page.get_by_text("works offline")).to_be_visible()
    reader.context.new_cdp_session(reader.page).send("Network.clearBrowserCache")
    host.faults["/wilds/"] = "missing"
    reader.open("mine/").page.locator("[data-roll-table]").last.tap()
    expect(reader.page.locator("tr[aria-current]")).to_have_count(1)


def test_dice_in_a_generated_table_roll_without_python(reader):
    reader.open("rulebooks/netrunning/programs/").page.get_by_role("button", name="8d6").first.tap()
    faces = reader.page.locator(".rb-face")
    expect(faces).to_have_count(8)
    expect(reader.page.locator(".rb-popup strong")).to_have_text(str(sum(map(int, faces.all_text_contents()))))
    assert reader.runtimes == []


THROW = """async (cases) => {
    const script = performance.getEntriesByType("resource").find(({ name }) => name.endsWith("/throw.js"));
    const { throwPlan } = await import(script.name);
    return cases.map(([plan, picks]) => [throwPlan(plan, () => picks.shift()).total, picks.length]);
}"""


def test_the_page_and_python_reach_the_same_total_from_the_same_faces(page, monkeypatch):
    written = ["d66", "4dF - d%", "2d666kl1", "5d10!r1>=8", "3d6r1ro2dl1dh1", "-d6 * -d4 * 0"] * 20
    settings(max_examples=400)(given(notations(explode=True))(lambda each: written.append(each[0])))()
    chance, cases, totals = random.Random(1), [], []
    for notation in written:
        picks = []
        monkeypatch.setattr(
            rolling, "_below", lambda limit, _, picks=picks: picks.append(chance.randrange(limit)) or picks[-1]
        )
        totals.append([Roller(0).throw(notation).total, 0])
        cases.append([plan_of(notation), picks])
    assert page.evaluate(THROW, json.loads(json.dumps(cases))) == totals


def omens(page):
    return page.locator("rule-roll", has_text="Portent")


def test_a_name_in_brackets_previews_on_a_touch_and_is_a_link_inside_a_result(page):
    page.evaluate(LOAD, [1])
    omens(page).get_by_role("button", name="Roll").first.tap()
    expect(omens(page).get_by_role("status").get_by_role("link", name="Weather")).to_be_visible()
    page.locator("p", has_text="Ask about").get_by_text("Birds").tap()
    expect(page.locator(".rb-popup")).to_contain_text("Birds")


def test_a_table_of_four_columns_fits_a_phone_and_its_empty_box_does_nothing(page):
    box = omens(page).locator("table").bounding_box()
    assert box["x"] + box["width"] <= 360
    omens(page).get_by_placeholder("Your roll").fill("2")
    expect(omens(page).locator("[aria-current]").first).to_contain_text("Nothing")
    omens(page).get_by_placeholder("Your roll").fill("")
    expect(omens(page).locator("[aria-current], .rb-error")).to_have_count(0)


def test_the_history_says_whose_roll_it_was(climber):
    climber.open("monsters/wolf-2/").page.get_by_role("button", name="1d1 + 2").tap()
    expect(climber.open("screen/").page.locator(".rb-history li")).to_contain_text("Wolf 2 · 1d1 + 2: 3")
