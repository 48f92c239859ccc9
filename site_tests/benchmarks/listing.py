"""What collections cost: their build beside the same pages in plain Material, a filter, and an entry's page.

The entries are those of the JSON files in any --book folder, or else 653 that are made up.
"""

import json
from statistics import median

from site_tests.benchmarks.building import beside, cost, quickest
from site_tests.support.authoring import many_monsters, write

SETTINGS = "site_name: Lists\nsite_url: !ENV SITE_URL\ntheme: {name: material, font: false}\n"
FILTER = """async ([change, steps]) => {
    const times = [];
    for (let step = 0; step < steps; step++) {
        await new Promise((resolve) => setTimeout(resolve, 500));
        const start = performance.now();
        if (change === "tick") document.querySelectorAll(".rb-ticks input")[Math.floor(step / 2) % 4].click();
        else {
            const box = document.querySelector(".rb-filter input");
            box.focus();
            box.value = ["a", "an", "an 3", ""][step % 4];
            box.dispatchEvent(new Event("input", { bubbles: true }));
        }
        await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
        times.push(performance.now() - start);
    }
    return times;
}"""


def collections(bench):
    files = [path for folder in bench.books for path in sorted(folder.glob("*.json"))]
    lists = {f"list{number}": json.loads(path.read_bytes()) for number, path in enumerate(files)}
    lists = lists or {"list0": many_monsters(bench.size(653))}
    count, folder = sum(map(len, lists.values())), _book(bench.scratch / "lists", lists)

    plain = {f"docs/{name}/{place}.md": _page(each) for name in lists for place, each in enumerate(lists[name])}
    plain |= {f"docs/{name}/index.md": _list_page(entries) for name, entries in lists.items()}
    settings = f"{SETTINGS}not_in_nav: /list*/[0-9]*\nmarkdown_extensions: [attr_list, tables]\n"
    write(bench.scratch / "plain", {**plain, "docs/index.md": "# Lists", "mkdocs.yml": settings})
    configs = (folder / "mkdocs.yml", bench.scratch / "plain/mkdocs.yml")
    ours, without = quickest(bench, configs, bench.scratch / "listed")
    yield f"Build of {count} entries", beside(ours, without), "1.5 times"

    seconds, megabytes = ours
    larger = _book(bench.scratch / "more lists", {name: entries * 10 for name, entries in lists.items()})
    more_seconds, more_megabytes = cost(larger / "mkdocs.yml", bench.scratch / "listed")
    result = f"{more_seconds / seconds:.1f} times the time, {more_megabytes / megabytes:.1f} times the memory"
    yield "Ten times the entries", result, "12 times; 10 times"

    site = bench.host.publish(folder, folder / "site", "/lists/")
    largest = max(folder.glob("site/list*/*/index.html"), key=lambda path: path.stat().st_size)
    bench.host.requests.clear()
    with bench.reader(site) as reader:
        reader.open(f"{largest.parent.relative_to(folder / 'site').as_posix()}/")
        reader.page.wait_for_load_state("networkidle")
        size = sum(size for path, _, size in bench.host.requests if "/search_index" not in path)
        yield "The largest entry's page", f"{size / 1e3:.0f} kB, and {len(reader.runtimes)} runtimes", "150 kB; none"
    yield from _filtering(bench, max(lists.values(), key=len))


def _filtering(bench, entries):
    folder = _book(bench.scratch / "long list", {"list0": (entries * 10)[:3000]})
    with bench.reader(bench.host.publish(folder, folder / "site", "/long/")) as reader:
        reader.open("list0/").page.locator(".rb-facets").wait_for(state="attached")
        reader.page.wait_for_load_state("networkidle")
        # The theme's search indexes the whole site first, on the other core.
        reader.page.wait_for_timeout(bench.times(15_000))
        for change, words in (("tick", "A tick box"), ("type", "A typed search")):
            times = reader.page.evaluate(FILTER, [change, bench.size(21)])
            yield f"{words} over 3,000 entries", f"{median(times):.0f} ms (slowest {max(times):.0f})", "50 ms"


def _book(folder, lists):
    named = ", ".join(f"{name}: {name}.json" for name in lists)
    settings = f"{SETTINGS}plugins: [search, {{rulebook: {{collections: {{{named}}}}}}}]\n"
    data = {f"{name}.json": json.dumps(entries) for name, entries in lists.items()}
    write(folder, {**data, "docs/index.md": "# Lists", "mkdocs.yml": settings})
    return folder


def _list_page(entries):
    """A table of names and four short fields, as ours has."""
    keys = [key for key, value in entries[0].items() if key != "name" and len(str(value)) < 20][:4]
    rows = [[f"[{each['name']}]({place}.md)", *(each.get(key) for key in keys)] for place, each in enumerate(entries)]
    rows = [["name", *keys], ["---"] * (len(keys) + 1), *rows]
    return "# List\n\n" + "\n".join(" | ".join(map(str, row)) for row in rows)


def _page(entry):
    """The entry as an author's own script would write it: a paragraph for each field, and for each of its parts."""

    def words(value):
        if isinstance(value, dict):
            return ", ".join(words(item) for key, item in value.items() if key not in ("index", "url"))
        return ", ".join(map(words, value)) if isinstance(value, list) else str(value)

    lines = [f"# {entry['name']}"]
    for key, value in entry.items():
        if isinstance(value, list) and len(words(value)) > 200:
            lines += [f"## {key}", *map(words, value)]
        elif key not in ("name", "index", "url") and value != []:
            lines.append(f"**{key}** {words(value)}")
    return "\n\n".join(lines).replace("|\n\n|", "|\n|")
