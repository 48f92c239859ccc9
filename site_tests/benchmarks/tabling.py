"""How soon a tap reaches every screen at a table of six players, through a relay on this machine."""

from contextlib import ExitStack
from importlib import import_module
from statistics import median

from site_tests.support.sharing import Phone, Relay, invite

PLAYERS, TAPS = 6, 15
# The time at which a screen has painted its next change. The devices share a clock.
WATCH = """(body) => {
    window.changed = new Promise((resolve) => {
        const observer = new MutationObserver(() => {
            observer.disconnect();
            requestAnimationFrame(() => setTimeout(() => resolve(Date.now())));
        });
        observer.observe(body, { childList: true, characterData: true, subtree: true });
    });
}"""
TAP = "(button) => { const now = Date.now(); button.click(); return now; }"
# For each book, a button of the first character's that every seat sees the result of.
PRESSES = {"matrix": "End action", "artifact": "Use action", "slicing": "Skip turn", "netrunning": "Other action"}


def table(bench):
    for tool_id in bench.some("tracker"):
        book = tool_id.partition(".")[0]
        with ExitStack() as devices:
            own, undone = _timed(bench, devices, book, tool_id)
        result = f"a player's {median(own):.0f} ms (slowest {max(own)}); the game master's {median(undone):.0f} ms"
        yield f"A tap reaches seven screens, {book}", f"{result} (slowest {max(undone)})", "250 ms"


def _timed(bench, devices, book, tool_id):
    script = import_module(f"site_tests.games.{book}.table")
    gm = devices.enter_context(bench.reader()).tool(tool_id, f"rulebooks/{book}/play/").press("Play mode")
    script.prepare(gm)
    invitation = invite(gm, devices.enter_context(Relay()))
    names = [*script.NAMES, *[None] * PLAYERS][: bench.times(PLAYERS)]
    phones = [Phone(devices.enter_context(bench.reader()).page).join(invitation, name) for name in names]
    screens = [gm, *phones]

    def timed(button):
        for screen in screens:
            screen.send().element.locator(".rb-body").evaluate(WATCH)
        start = button.evaluate(TAP)
        return max(screen.page.evaluate("changed") for screen in screens) - start

    press = phones[0].element.get_by_role("button", name=PRESSES[book]).first
    undo = gm.element.get_by_role("button", name="Undo")
    return zip(*[(timed(press), timed(undo)) for _ in range(bench.times(TAPS))], strict=True)
