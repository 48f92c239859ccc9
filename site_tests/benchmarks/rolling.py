"""How much of a real book comes alive, how soon it answers a tap, and what that adds to its build.

Dice and tables are counted by rough rules of this file's own, so that the product does not mark its own work.
"""

import json
import re
from html import unescape
from statistics import median

from site_tests.benchmarks.building import beside, quickest
from site_tests.support.authoring import write
from site_tests.support.drivers import parse_html

DIE = re.compile(r"(?<![\w#/-])(\d*)d(\d+)(?!\w)", re.IGNORECASE)
NOT_PROSE = re.compile(r"<(a|code|pre|h\d|summary|rule-frame)\b.*?</\1>", re.DOTALL)
GOES_ON = re.compile(r"(</\w+>)*\s*([+×*]|[-−–x/]\s*\d)")
KEY = re.compile(r"\d+( ?[-–] ?\d+)?\+?")
ENTRIES_A_PAGE = 20
SETTINGS = "site_name: Book\nsite_url: !ENV SITE_URL\ntheme: {name: material, font: false}\nplugins: [search%s]\n"
MOVE = "# Doors\n\nRoll 2d6 + Might. On a 10+, it opens. On a 7–9, it creaks. On a 6 or less, it holds.\n"
TAP = """(awaited) => {
    const start = performance.now();
    document.querySelector("[data-dice]").click();
    return new Promise((resolve) => {
        const look = () => document.querySelector(awaited)
            ? requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)))
            : setTimeout(look);
        look();
    });
}"""


def books(bench):
    for number, source in enumerate(bench.books):
        folder = bench.scratch / f"book{number}"
        write(folder, {**dict(_pages(source)), "mkdocs.yml": SETTINGS % ", rulebook", "plain.yml": SETTINGS % ""})
        site = bench.host.publish(folder, folder / "site", f"/book{number}/", strict=False)
        articles = {
            path.parent.relative_to(folder / "site").as_posix(): match[0]
            for path in sorted((folder / "site").rglob("index.html"))
            if path.parent.name != "screen"
            and (match := re.search("<article.*</article>", path.read_text("utf-8"), re.DOTALL))
        }
        rows = [*_coverage("".join(articles.values())), *_first_tap(bench, site, articles), *_build(bench, folder)]
        yield from ((f"{source.name}: {measure}", *rest) for measure, *rest in rows)


def _pages(source):
    """Markdown as it is, less any tools and collections. A JSON list becomes pages of every sentence in its entries."""
    for path in source.rglob("*.md"):
        if not re.search(r":: (collection|\w+ \w+\.\w)", text := path.read_text("utf-8")):
            yield f"docs/{path.relative_to(source)}", text
    for path in source.rglob("*.json"):
        entries = ["\n\n".join(_sentences(entry)).replace("|\n\n|", "|\n|") for entry in json.loads(path.read_bytes())]
        for start in range(0, len(entries), ENTRIES_A_PAGE):
            some = "".join(f"## Entry\n\n{text}\n\n" for text in entries[start : start + ENTRIES_A_PAGE])
            yield f"docs/{path.stem}/{start}.md", f"# From entry {start}\n\n{some}"


def _sentences(value):
    if isinstance(value, str):
        yield from [value] * (len(value.split()) > 3 or value.startswith("|"))
    elif isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _sentences(item)


def _coverage(html):
    prose = NOT_PROSE.sub(" ", html)
    buttons = list(re.finditer(r'<button[^>]* data-plan="([^"]*)"[^>]*>([^<]*)</button>', prose))
    every, live = len(DIE.findall(re.sub("<[^>]*>", " ", prose))), sum(len(DIE.findall(each[2])) for each in buttons)
    wrong = sum(
        bool(GOES_ON.match(prose, each.end())) or not _same_range(each[2], json.loads(unescape(each[1])))
        for each in buttons
    )
    yield "dice that roll", f"{live / every:.1%} ({live:,} of {every:,}); {wrong} with a wrong total", "98%; none"

    tables = parse_html(html).find_all(lambda element: element.tag == "table")
    numbered = [table for table in tables if _is_numbered(table)]
    rolling = [table for table in tables if "data-roll" in table.attrs]
    others = len([table for table in rolling if table not in numbered])
    result = f"{len(rolling) - others} of {len(numbered)}; {others} of the other {len(tables) - len(numbered)}"
    yield "numbered tables that roll", result, "95%; none"


def _same_range(written, plan):
    """Whether a plan gives what plain arithmetic does, with every die on 1 and then on its top face."""

    def total(plan, top):
        if isinstance(plan, list):
            parts = [total(part, top) for part in plan[1:]]
            return sum(parts) if plan[0] == "+" else parts[0] * parts[1]
        return plan if isinstance(plan, int) else plan["dice"] * (plan["faces"] if top else 1)

    for top in (False, True):
        sums = DIE.sub(lambda die, top=top: f"({die[1] or 1}*{die[2] if top else 1})", re.sub("[x×]", "*", written))
        sums = re.sub("[−–]", "-", sums).replace(",", "")
        # Other notation is beyond this check.
        if re.fullmatch(r"[-+*()\d\s]+", sums) and "66" not in written and eval(sums) != total(plan, top):
            return False
    return True


def _is_numbered(table):
    cells = (
        [cell.text for cell in row.find_all(lambda e: e.tag in ("td", "th"))]
        for row in table.find_all(lambda e: e.tag == "tr")
    )
    rows = [row for row in cells if any(row)]
    lines = ([row[0] for row in rows[1:]], rows[0]) if len(rows) > 1 else ()
    return any(len(line) > 1 and all(map(KEY.fullmatch, line)) for line in lines)


def _first_tap(bench, site, articles):
    address = max(articles, key=lambda address: articles[address].count("data-dice"))
    yield "first tap to result", _tapping(bench, site, address), "100 ms; 15 kB"


def _tapping(bench, site, address, *, asks=False):
    times = []
    for _ in range(bench.times(5)):
        bench.host.requests.clear()
        with bench.reader(site) as reader:
            reader.page.goto(f"{site}{address}/")
            times.append(reader.page.evaluate(TAP, ".rb-named input" if asks else ".rb-face"))
            if asks:
                reader.page.locator(".rb-named input").fill("2")
                reader.page.keyboard.press("Enter")
                reader.page.locator('[data-outcome][aria-current="true"]').wait_for()
            size = sum(size for path, _, size in bench.host.requests if "/rulebook/" in path and path.endswith(".js"))
    return f"{median(times):.0f} ms, with {size / 1e3:.1f} kB of script"


def named_roll(bench):
    """The dearest first tap asks for a number. Once that is given, it marks an outcome."""
    folder = bench.scratch / "move"
    write(folder, {"docs/move.md": MOVE, "mkdocs.yml": SETTINGS % ", rulebook"})
    site = bench.host.publish(folder, folder / "site", "/move/", strict=False)
    yield "A first tap on a named roll with outcomes", _tapping(bench, site, "move", asks=True), "100 ms; 20 kB"


def _build(bench, folder):
    costs = quickest(bench, (folder / "mkdocs.yml", folder / "plain.yml"), folder / "rebuilt")
    yield "build, beside plain Material", beside(*costs), "1.5 times"
