"""Whether the build's work grows in step with awkward input."""

from site_tests.benchmarks.building import cost
from site_tests.support.authoring import write

SETTINGS = "site_name: Growth\ntheme: {name: material, font: false}\nplugins:\n  - rulebook:\n"


def unknown_links(count):
    entries = "".join(f"- {{name: Beast {number}, text: 'It fears [[Bane {number}]].'}}\n" for number in range(count))
    return {"beasts.yaml": entries, "mkdocs.yml": f"{SETTINGS}      collections: {{beasts: beasts.yaml}}\n"}


def linked_terms(count):
    glossary = "".join(f"Word{number}\n:   A word.\n\n" for number in range(count))
    links = "\n\n".join(f"See [[Word{number}]]." for number in range(count))
    return {"docs/glossary.md": f"# Glossary\n\n{glossary}", "docs/index.md": links}


INPUTS = {
    "entries that each name an unknown link": (400, unknown_links),
    "bold dice in a paragraph": (1500, lambda count: {"docs/index.md": "It deals **1d6** more. " * count}),
    "linked terms": (4000, linked_terms),
    "dice in one endless sum": (12_000, lambda count: {"docs/index.md": "d6+" * count}),
}


def growth(bench):
    def seconds(files):
        folder = bench.scratch / f"growth{len(list(bench.scratch.iterdir()))}"
        write(folder, {"mkdocs.yml": SETTINGS, "docs/index.md": "# Start", **files})
        return min(cost(folder / "mkdocs.yml", folder / "site")[0] for _ in range(bench.times(2)))

    for name, (count, files) in INPUTS.items():
        count = bench.size(count)
        once, twice = seconds(files(count)), seconds(files(2 * count))
        yield f"Twice {count:,} {name}", f"{twice / once:.2f} times ({twice:.1f} s against {once:.1f})", "2 times"
