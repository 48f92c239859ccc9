"""How long a PDF takes, and how that grows with its pages."""

import re
import time

from site_tests.benchmarks.growing import SETTINGS
from site_tests.support.authoring import write
from site_tests.support.hosting import ROOT, run


def typeset(folder, out, *book):
    """The seconds that the whole command takes, and the pages that it makes."""
    start = time.perf_counter()
    done = run("rulebook_macros", "pdf", *book, "--out", out, cwd=folder)
    assert done.returncode == 0, done.stderr
    return time.perf_counter() - start, int(re.search(r"Wrote (\d+)", done.stdout)[1])


def chapter(number, count):
    """No two paragraphs are alike, since Typst remembers what it has set."""
    parts = [f"# Level {number}"]
    for room in range(10):
        name, way = f"{number}-{room}", f"[the way on](level{(number + 1) % count}.md#room-{room})"
        rows = "".join(
            f"| {row} | Hoard {name}, worth {row}d6 pence | Guarded by {row} rats |\n" for row in range(1, 7)
        )
        parts += [
            f"## Room {room}",
            f"A Lamp in room {name} shows {way}. " + "The roof drips, and something moves beyond the light. " * 8,
            f"!!! example\n    Ada searches room {name}, rolls 2d6 and finds a Rope.",
            f"| d6 | Find | Danger |\n|-|-|-|\n{rows}",
        ]
    return "\n\n".join(parts)


def pdf(bench):
    out = bench.scratch / "book.pdf"
    seconds, pages = min(typeset(ROOT, out, "matrix") for _ in range(bench.times(3)))
    yield "The Matrix as a PDF", f"{seconds:.1f} s, for {pages} A4 pages", "30 s; 24 pages"

    def sized(count):
        folder = bench.scratch / f"levels{count}"
        levels = {f"docs/level{number}.md": chapter(number, count) for number in range(count)}
        write(folder, {"mkdocs.yml": SETTINGS, "docs/glossary.md": "Lamp\n:   Light.\n\nRope\n:   Length.", **levels})
        return min(typeset(folder, out) for _ in range(bench.times(2)))

    count = 1 if bench.smallest else 12
    (short, few), (long, many) = sized(count), sized(count * 11)
    result = f"{long / short:.1f} times ({many} pages in {long:.1f} s, against {few} in {short:.1f})"
    yield "A PDF of ten times the pages", result, "12 times"
