"""A vault of many notes, beside the same files in plain Material."""

import random
import statistics

import yaml

from rulebook_macros.commands.folders import notes_in, settings_text
from site_tests.benchmarks.building import beside, quickest
from site_tests.support.authoring import write

NOTE = """\
---
tags: [region/{region}]
---
{words} See [[Note {0}]] and [[Note {1}#Rumours|its rumours]]. ^lead

> [!warning]- Danger
> The ==floor== gives way for 2d6 damage. [[Note {2}]] lies below.

## Rumours
{words}
- [[Note {3}]]
- [[Note {4}]]

## History
{words} {words}
"""
EXTRAS = [
    "\n![[Note {0}#^lead]]\n",
    "\n| d6 | Find |\n|--|--|\n| 1-3 | Nothing |\n| 4-5 | 1d4 coins |\n| 6 | A key |\n^finds\n\n`dice: [[#^finds]]`\n",
    "\n```statblock\nname: Foe {number}\nhp: 9\nac: 12\nactions:\n  - name: Bite\n    desc: 1d6 + 1 damage.\n```\n",
    "",
    "",
]


def write_vault(folder, count):
    """A fifth of the notes have an embed, a fifth a table, and a fifth a stat block."""
    chance, syllables = random.Random(1), ["ka", "lo", "mer", "tin", "sa", "vor", "eth", "ul"]
    for number in range(count):
        words = " ".join("".join(chance.choices(syllables, k=2)) for _ in range(50))
        others = [chance.randrange(count) for _ in range(5)]
        text = (NOTE + EXTRAS[number % 5]).format(*others, words=words, number=number, region=number % 20)
        write(folder, {f"Region {number % 20}/Note {number}.md": text})
    return settings_text(notes_in(folder), folder.parent)


def vaults(bench):
    count, scratch = bench.size(1000), bench.scratch / "vaults"
    ours = write_vault(scratch / "large", count)
    plain = "\n".join(line for line in ours.splitlines() if "SITE_URL" not in line)
    plain = yaml.safe_dump(yaml.safe_load(plain) | {"plugins": ["search"]})
    write(scratch, {"ours.yml": ours, "plain.yml": plain, "small.yml": write_vault(scratch / "small", count // 10 + 1)})
    names = ("small", "plain", "ours")
    small, plain, ours = quickest(bench, [scratch / f"{name}.yml" for name in names], scratch / "sites", times=5)
    yield f"A vault of {count:,} notes, beside plain Material", beside(ours, plain), "1.5 times"
    yield "Ten times the notes", beside(ours, small), "12 times"
    sizes = [
        statistics.median(page.stat().st_size for page in (scratch / "sites" / name).glob("Region*/*/index.html"))
        for name in ("ours", "plain")
    ]
    yield "A page of that vault, with its menu", f"{sizes[0] / 1000:.0f} kB (plain Material, {sizes[1] / 1000:.0f})", ""
