"""When Python starts, and what a reader sees before it has."""

import sys
import threading

import pytest
from playwright.sync_api import expect

from rulebook_macros.runtime.pins import MISSING
from site_tests.support.reading import SAVE_DATA


def asked_for(host, part):
    return [path for path, _, _ in host.requests if part in path]


def stays_asleep(reader):
    reader.page.wait_for_timeout(400)
    return reader.runtimes == []


def test_the_answer_is_there_with_scripts_off(visit, site):
    reader = visit(site, java_script_enabled=False)
    reader.page.goto(site)
    expect(reader.widget("matrix.attack_staging").headline).to_have_text("Serious")


def test_python_starts_only_when_a_tool_comes_into_view(climber):
    for address in ("", "table/", "far/"):
        assert stays_asleep(climber.open(address))
    climber.tool("cliff.fall")
    assert len(climber.runtimes) == 1


def test_under_save_data_python_waits_for_a_touch(climber):
    climber.add_script(SAVE_DATA)
    assert stays_asleep(climber.open("fall/"))
    expect(climber.widget("cliff.fall").fill(metres=30).headline).to_have_text("15 damage")


def test_edits_made_while_python_loads_are_honoured_and_the_old_answer_is_hidden(newcomer, host):
    host.faults[".wasm"] = arrival = threading.Event()
    fall = newcomer.open("fall/").widget("cliff.fall")
    expect(fall.element).to_have_attribute("data-state", "loading")
    expect(fall.element).to_contain_text("Starting…")
    expect(fall.headline).to_be_visible()
    fall.control("metres").fill("30")
    fall.element.get_by_role("button", name="One more metre", include_hidden=True).dispatch_event("click")
    expect(fall.headline).to_be_hidden()
    arrival.set()
    expect(fall.settled().control("metres")).to_have_value("31")
    expect(fall.headline).to_have_text("15 damage")


def test_edits_made_before_our_script_arrives_are_honoured(newcomer, host):
    host.faults["main.js"] = arrival = threading.Event()
    newcomer.page.goto(newcomer.site + "fall/", wait_until="domcontentloaded")
    newcomer.widget("cliff.fall").control("metres").fill("30")
    arrival.set()
    expect(newcomer.widget("cliff.fall").settled().headline).to_have_text("15 damage")


def test_nothing_moves_when_python_arrives(reader):
    boxes = "widget => [widget, ...widget.querySelectorAll('input, dd')].map(e => e.getBoundingClientRect().toJSON())"
    with reader.python_delayed():
        cost = reader.open("rulebooks/netrunning/design/").widget("netrunning.program_cost")
        cost.element.scroll_into_view_if_needed()
        before = cost.element.evaluate(boxes)
    assert cost.settled().element.evaluate(boxes) == before


def test_one_runtime_outlives_instant_navigation_and_one_tap_rolls_once(climber):
    page, started = climber.open("").page, []
    page.on("worker", lambda worker: worker.url.endswith("/worker.js") and started.append(worker))
    page.evaluate("window.sameDocument = true")
    for _ in range(5):
        page.get_by_role("link", name="a fall").click()
        fall = climber.tool("cliff.fall")
        page.locator("article").get_by_role("link", name="Home").click()
        expect(fall.element).to_have_count(0)
        page.go_back()
        climber.tool("cliff.fall").press("One more metre")
        page.go_back()
        expect(fall.element).to_have_count(0)
    page.go_forward()
    expect(climber.tool("cliff.fall").control("metres")).to_have_value("15")
    assert (page.evaluate("window.sameDocument"), len(started)) == (True, 1)


def test_pages_that_were_left_let_go_of_their_tools(climber):
    page = climber.open("").page
    page.evaluate("window.left = []")
    # A tap or a locator would itself keep hold of a page.
    follow = "document.querySelector('article p > a').click()"
    for _ in range(4):
        page.evaluate(follow)
        page.wait_for_function("!!document.querySelector('rule-widget[data-state=ready]')")
        page.evaluate(f"left.push(new WeakRef(document.querySelector('rule-widget'))); {follow}")
        page.wait_for_function("!document.querySelector('rule-widget')")
    page.request_gc()
    assert page.evaluate("left.slice(0, -1).filter((tool) => tool.deref()).length") == 0


def test_a_book_is_fetched_only_when_used_and_ours_need_no_more_of_the_library(visit, site, host):
    reader = visit(site)
    host.requests.clear()
    reader.tool("matrix.node_area", "rulebooks/matrix/nodes/").fill(rating="x")
    assert [path.split("/")[-1].split("-")[1] for path in asked_for(host, "/python/book-")] == ["matrix"]
    assert asked_for(host, "python_stdlib.zip") == []
    assert [path for path, status, _ in host.requests if status != 200] == []


@pytest.mark.thorough
def test_the_rest_of_the_standard_library_arrives_on_demand_and_the_build_knows_what_is_missing(climber):
    trouble = climber.tool("cliff.trouble", "trouble/")
    expect(trouble.fill(how="library").headline).to_have_text("4 130")
    names = sorted(name for name in sys.stdlib_module_names - {"antigravity", "this"} if not name.startswith("_"))
    missing = []
    for start in range(0, len(names), 15):
        missing += trouble.fill(how=" ".join(["import", *names[start : start + 15]])).headline.inner_text().split()
    assert set(missing) - {"All", "there"} == set(names) & set(MISSING)


SNAPSHOT = """async (spoil) => {
    const cache = await caches.open("rulebook-snapshot:/lab/");
    const [key] = await cache.keys();
    if (!key) return null;
    const response = await cache.match(key);
    const bytes = new Uint8Array(await response.arrayBuffer());
    if (spoil) await cache.put(key, new Response(bytes.fill(7, 3e6, 9e6), { headers: response.headers }));
    return response.headers.get("Checksum");
}"""


def snapshot(reader):
    for _ in range(1200):
        if checksum := reader.page.evaluate(SNAPSHOT, False):
            return checksum
        reader.page.wait_for_timeout(50)
    raise AssertionError("No new snapshot was made.")


def test_a_snapshot_is_reused_with_fresh_randomness_and_replaced_when_damaged(newcomer):
    numbers = {newcomer.tool("cliff.trouble", "trouble/").fill(how="random").headline.inner_text()}
    made = snapshot(newcomer)
    numbers |= {newcomer.reload("cliff.trouble").headline.inner_text() for _ in range(2)}
    assert (len(numbers), snapshot(newcomer)) == (3, made)
    newcomer.page.evaluate(SNAPSHOT, True)
    expect(newcomer.reload("cliff.trouble").fill(how="none").headline).to_have_text("Fine")
    assert newcomer.page.evaluate(SNAPSHOT, False) is None
    assert newcomer.reload("cliff.trouble") and snapshot(newcomer)
