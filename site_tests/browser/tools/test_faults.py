"""Whatever breaks, the reader gets recovery or a plain message with Retry, and keeps their inputs."""

import pytest
from playwright.sync_api import expect

# Lets a test reach the page's workers, and end one as a phone short of memory would.
WATCH_WORKERS = """
    window.workers = [];
    window.Worker = class extends Worker {
        constructor(...settings) { super(...settings); workers.push(this); }
        postMessage(message) {
            super.postMessage(message);
            if (window.endNextCall) this.terminate();
            window.endNextCall = false;
            window.calls = (window.calls ?? 0) + 1;
        }
    };"""
# The watchdog ticks only when a test says that time has passed.
STOPPED_WATCHDOG = """{
    const [watchdogs, start, stop] = [new Set(), setInterval, clearInterval];
    window.setInterval = (tick, every) => (every === 250 ? watchdogs.add(tick) && tick : start(tick, every));
    window.clearInterval = (timer) => watchdogs.delete(timer) || stop(timer);
    window.tick = () => [...watchdogs].forEach((each) => each());
}"""


@pytest.mark.parametrize("fault", ["missing", "cut"])
@pytest.mark.thorough
def test_each_broken_runtime_file_shows_retry_and_retry_recovers(newcomer, host, fault):
    host.faults["/worker.js"] = fault
    fall = newcomer.open("fall/").widget("cliff.fall")
    fall.control("metres").fill("30")
    for following in ("pyodide.mjs", "asm.mjs", "asm.wasm", "/library-", "/core-", "/python/book-", None):
        expect(fall.element).to_have_attribute("data-state", "error")
        expect(fall.problem).to_contain_text("The calculators could not start")
        expect(fall.headline).to_be_hidden()
        expect(newcomer.page.get_by_role("heading", name="Falling")).to_be_visible()
        host.faults = {following: fault} if following else {}
        fall.problem.get_by_role("button", name="Retry").click()
    expect(fall.settled().headline).to_have_text("15 damage")
    expect(fall.problem).to_be_hidden()
    newcomer.problems.clear()


def test_a_missing_script_shows_retry(climber, host):
    climber.context.new_cdp_session(climber.page).send("Network.clearBrowserCache")
    host.faults["widget.js"] = "missing"
    climber.page.goto(climber.site + "fall/")
    fall = climber.widget("cliff.fall")
    expect(fall.problem).to_contain_text("could not load")
    host.faults.clear()
    fall.problem.get_by_role("button", name="Retry").click()
    expect(fall.settled().fill(metres=30).headline).to_have_text("15 damage")


def test_a_worker_ended_mid_call_is_replaced_while_the_old_answer_fades_and_impatient_taps_act_once(climber):
    climber.add_script(WATCH_WORKERS + STOPPED_WATCHDOG)
    ascent = climber.tool("cliff.ascent", "ascent/").act("Climb", die=3)
    climber.page.evaluate("endNextCall = true")
    for _ in range(3):
        ascent.element.get_by_role("button", name="Slip").click()
    expect(ascent.headline.locator("..")).to_have_css("opacity", "0.1")
    climber.page.wait_for_function("!endNextCall")
    climber.page.evaluate("for (let quarter = 0; quarter <= 16; quarter++) tick()")
    expect(ascent.settled().headline).to_have_text("4 m up")
    expect(ascent.element).to_contain_text("Log (2)")


@pytest.mark.parametrize(
    ("how", "message"),
    [("raise", "This rule has a fault"), pytest.param("loop", "never finished", marks=pytest.mark.thorough)],
)
def test_a_faulty_rule_is_reported_and_other_tools_go_on(climber, how, message):
    trouble = climber.tool("cliff.trouble", "trouble/")
    trouble.control("how").fill(how)
    expect(trouble.problem).to_contain_text(message)
    expect(trouble.headline).to_be_hidden()
    expect(trouble.control("how")).to_have_value(how)
    assert "Traceback" not in trouble.element.inner_text()
    expect(climber.tool("cliff.fall").fill(metres=30).headline).to_have_text("15 damage")
    expect(trouble.fill(how="none").headline).to_have_text("Fine")


def test_a_suspended_tab_does_not_blame_the_worker(newcomer):
    newcomer.add_script(WATCH_WORKERS)
    # A fake clock cannot be taken out again, so this reader is not one that other tests share.
    newcomer.page.clock.install()
    fall = newcomer.tool("cliff.fall", "fall/")
    # The worker's answer is held back while an hour goes by with the page asleep.
    newcomer.page.evaluate("""() => {
        const worker = workers.at(-1);
        worker.postMessage = (message) => { window.wake = () => Worker.prototype.postMessage.call(worker, message); };
    }""")
    started = newcomer.page.evaluate("workers.length")
    fall.control("metres").fill("30")
    newcomer.page.wait_for_function("window.wake !== undefined")
    newcomer.page.clock.fast_forward("01:00:00")
    newcomer.page.evaluate("wake()")
    expect(fall.settled().headline).to_have_text("15 damage")
    assert newcomer.page.evaluate("workers.length") == started


def test_rapid_typing_sends_only_the_latest(climber):
    climber.add_script(WATCH_WORKERS)
    fall = climber.tool("cliff.fall", "fall/")
    fall.control("metres").evaluate("""box => {
        window.calls = 0;
        for (let metres = 1; metres <= 500; metres++) {
            box.value = metres;
            box.dispatchEvent(new Event("input", { bubbles: true }));
        }
    }""")
    expect(fall.settled().headline).to_have_text("250 damage")
    assert climber.page.evaluate("calls") == 2


def test_a_double_tap_acts_once_but_steps_twice(climber):
    ascent = climber.tool("cliff.ascent", "ascent/")
    ascent.element.get_by_role("button", name="Slip").dblclick()
    expect(ascent.settled().element).to_contain_text("Log (1)")
    ascent.press("Climb").element.locator('[data-do="submit"]').dblclick()
    expect(ascent.settled().element).to_contain_text("Log (2)")
    fall = climber.tool("cliff.fall", "fall/")
    fall.element.get_by_label("Increase Height").dblclick()
    expect(fall.settled().headline).to_have_text("6 damage")


def test_fifty_tools_share_one_worker_and_keep_their_own_inputs(climber):
    climber.open("fifty/")
    boxes, headlines = climber.page.locator('[name="metres"]'), climber.page.locator("[data-headline]")
    for index in (49, 25, 0):
        boxes.nth(index).fill(str(index * 2))
        expect(headlines.nth(index)).to_have_text(f"{index} damage")
    expect(headlines.nth(1)).to_have_text("5 damage")
    assert len(climber.runtimes) == 1


def test_without_webassembly_the_page_says_so(climber):
    climber.add_script("delete window.WebAssembly")
    fall = climber.open("fall/").widget("cliff.fall")
    expect(fall.problem).to_contain_text("WebAssembly switched off")
    expect(fall.headline).to_be_visible()


def test_a_site_opened_from_a_folder_says_so(visit, host, lab):
    reader = visit(host.sites["/lab/"].as_uri())
    reader.page.goto(f"{reader.site}/fall/index.html")
    expect(reader.widget("cliff.fall").problem).to_contain_text("cannot run from a folder")
    expect(reader.widget("cliff.fall").headline).to_have_text("5 damage")
    reader.problems.clear()
