import pytest
from playwright.sync_api import expect

RUN = "matrix.run"
ATTACK = "Attack(M)-5"


def token(run, name):
    return run.element.locator(f'.rb-grid > .rb-token[aria-label^="{name}:"]').first


def test_a_step_of_the_quick_start_can_be_played_on_the_page(reader):
    page = reader.open("rulebooks/matrix/quick-start/").page
    page.get_by_text("Try step 3").first.click()
    run = reader.widget(RUN).settled()
    expect(run.result).to_contain_text("5 of 6")
    run.act(ATTACK, successes=3, resisted=1)
    expect(run.latest).to_contain_text("(9 dice, target 4): Serious")


def test_a_run_is_played_over_two_turns_and_survives_a_reload(reader):
    run = reader.tool(RUN, "rulebooks/matrix/play/")
    pool, form = run.element.locator(".rb-facts dd").first, run.element.locator(".rb-action")
    expect(pool).to_have_text("9 of 13")
    run.press(ATTACK)
    expect(form).to_contain_text("17.8% to do damage 9 dice, target 6")

    run.press("Armor-4")
    expect(pool).to_have_text("13 of 13")
    run.press(ATTACK)
    expect(form).to_contain_text("91.0% to do damage 9 dice, target 4")
    run.fill(successes=3, resisted=1).submit()
    expect(run.latest).to_contain_text("Serious (3 against 1, 6 boxes)")
    run.press("End action").act("Attack", successes=2, resisted=0)
    expect(run.latest).to_contain_text("Killer-4 attacks Phul Throttle (4 dice, target 7): Moderate (2 against 0")

    run = reader.reload(RUN)
    expect(run.headline).to_have_text("Killer-4")
    run.press("End action").act(ATTACK, successes=4, resisted=1)
    expect(run.latest).to_contain_text("(9 dice, target 6): Serious (4 against 1, 6 boxes). Killer-4 crashes.")
    run.press("End action").act("Start the turn", dice_4=7)
    expect(run.latest).to_have_text("Turn 2. Phul Throttle acts on 12.")
    run.tap(2, 4).act("Sleaze-5", pool=3, successes=4).tap(4, 2)
    expect(run.latest).to_have_text("Phul Throttle moves 3 squares, in Datastore.")
    assert reader.page.evaluate("document.documentElement.scrollWidth") == 360


def test_the_map_is_played_by_keyboard_then_shared_and_printed(reader):
    run, keyboard = reader.tool(RUN, "rulebooks/matrix/play/"), reader.page.keyboard
    run.element.locator('[data-x="1"][data-y="5"]').focus()
    for key in ("ArrowUp", "ArrowUp", "ArrowRight", "Enter"):
        keyboard.press(key)
    expect(run.latest).to_have_text("Phul Throttle moves 2 squares, in SPU.")
    phul = run.element.locator('[data-x="2"][data-y="3"]')
    expect(phul).to_be_focused()

    run.press("Link with secrets")
    expect(reader.page.get_by_text("Link copied.")).to_be_visible()
    link = reader.clipboard()
    run.press("New")
    reader.page.goto("about:blank")
    reader.page.goto(link)
    expect(reader.tool(RUN).element).to_contain_text("The payroll job (from a link)")

    reader.page.emulate_media(media="print")
    expect(token(run, "Phul Throttle")).to_be_visible()


@pytest.mark.parametrize(("width", "height"), [(360, 800), pytest.param(1366, 768, marks=pytest.mark.thorough)])
def test_three_turns_are_played_without_scrolling(reader, width, height):
    reader.page.set_viewport_size({"width": width, "height": height})
    run = reader.tool(RUN, "rulebooks/matrix/play/").press("Play mode")
    turn, roll = run.element.locator(".rb-turn"), run.element.locator('[data-do="submit"]')

    def button(label):
        return turn.locator("button").filter(has=reader.page.get_by_text(label, exact=True))

    def tap(control, *in_view):
        expect(control).to_be_in_viewport(ratio=0.95)
        control.click()
        run.settled()
        for each in (*in_view, run.element.locator(".rb-latest")):
            expect(each).to_be_in_viewport(ratio=0.95)

    # Phul aims first at the Barrier, so that no roll can crash Killer before it acts. Armor keeps him standing.
    run.tap(2, 4)
    for actor, attack, target in (
        ("Phul Throttle", ATTACK, "Barrier-6"),
        ("Killer-4", "Attack", "Phul Throttle"),
        ("Phul Throttle", ATTACK, "Killer-4"),
    ):
        pieces = token(run, actor), token(run, target)
        expect(pieces[0]).to_have_attribute("aria-current", "true")
        tap(button(attack), *pieces, roll)
        tap(pieces[1], *pieces, roll, run.control("successes"), run.control("resisted"))
        tap(roll, *pieces, button("End action"))
        expect(run.latest).to_contain_text(f"{actor} attacks {target}")
        tap(button("End action"))


@pytest.mark.thorough
def test_every_table_fits_a_phone(reader):
    spill = """tables => tables.map((table) => [
        table.rows[0].innerText.trim(),
        table.offsetWidth - table.closest(".rb-scroll, .md-typeset__scrollwrap, article").clientWidth,
    ])"""
    found = {}
    for chapter in ("index", "nodes", "execution", "combat", "utilities", "ic", "play", "sheets", "quick-reference"):
        page = reader.open(f"rulebooks/matrix/{chapter}/".replace("index/", "")).page
        found |= {(chapter, head): over for head, over in page.locator("article table").evaluate_all(spill)}
    assert len(found) > 25
    assert {table: over for table, over in found.items() if over > 0} == {}
