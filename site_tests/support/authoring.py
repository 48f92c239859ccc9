"""Writes small books, as an author would."""

import json
import re
import shutil
from pathlib import Path
from textwrap import dedent

from rulebook_macros.commands.new import write_starter

MANUAL = Path(__file__).parents[2] / "docs/manual"
LEVELS = ("1/2", "1/4", 3, 4, 30)
HEADER = "from typing import Annotated\n\nfrom rules_core import *\n\n"
TABS = '=== "One"\n    Nothing.\n\n=== "Two"\n    ??? note\n        :: calculator cliff.fall'


def starter(folder, files=None):
    write_starter(folder)
    write(folder, files or {})
    return folder


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(dedent(text), encoding="utf-8")


def edit(file, old, new):
    text = file.read_text("utf-8")
    assert old in text
    file.write_text(text.replace(old, new), encoding="utf-8")


def rule(parameters="", body='Result(Headline("Done"))', name="extra", above=""):
    """A module of one calculator. With nothing above it, its decorator is on line 6 and its body on line 8."""
    return f'{HEADER}{above}\n@calculator("Extra")\ndef {name}({parameters}):\n    return {body}\n'


def manual_examples(page):
    return re.findall(r"```python\n(.*?)```", (MANUAL / f"{page}.md").read_text("utf-8"), re.S)


def write_fight(book):
    write(book, dict(zip(("fight.py", "monsters.py"), manual_examples("fight"), strict=True)))


def many_monsters(count=300):
    own_names = {296: "赤い火蜥蜴", 298: "Ёж <b>"}
    return [
        {
            "id": f"m{number}",
            "name": own_names.get(number) or f"{'Élan' if number % 2 else 'Wolf'} {number}",
            "level": LEVELS[number % 5],
            "haunts": [{"name": "Moor"}, *[{"name": "Cave"}] * (number % 3 == 0)],
            "health": number + 1,
            "armour": 10,
            "text": f"It bites for 1d1 + {number}.",
        }
        for number in range(count)
    ]


def write_lab(folder, monsters=300):
    """A site for the sample book, with a page for each kind of trouble."""
    starter(folder)
    for part in ("rules/lantern", "docs"):
        shutil.rmtree(folder / part)
    shutil.copytree(Path(__file__).parents[1] / "samples/cliff", folder / "rules/cliff")
    write_fight(folder / "rules/cliff")
    write(
        folder,
        {"rules/cliff/camp.py": manual_examples("seats")[0], "data/monsters.json": json.dumps(many_monsters(monsters))},
    )
    edit(folder / "mkdocs.yml", "monsters.yaml", "monsters.json")
    edit(folder / "mkdocs.yml", "- navigation.instant", "- navigation.instant\n    - navigation.footer")
    edit(
        folder / "mkdocs.yml",
        "plugins:",
        "markdown_extensions: [pymdownx.details, {pymdownx.tabbed: {alternate_style: true}}]\nplugins:",
    )
    pages = {
        "index": "No tools here, only 2d6 and the way to [a fall](fall.md).",
        "fall": "## Falling {#falling}\n\n:: calculator cliff.fall\n\n:: ruling cliff.halving\n\n[Home](index.md)",
        "hold": ":: calculator cliff.hold\n\n[Home](index.md)",
        "table": ":: table cliff.falls\n\n:: ruling cliff.halving\n\n" + "Down the page.\n\n" * 40,
        "far": "Down the page.\n\n" * 80 + ":: calculator cliff.fall",
        "example": ":: example cliff.fall\n    metres: 40\n    expect: 20",
        "odd": "\n\n".join(f":: example cliff.fall\n    metres: {metres}\n    expect: 0" for metres in (1, 0)),
        "tabs": ":: example cliff.fall\n    metres: 40\n    expect: 20\n\n" + "Down the page.\n\n" * 40 + TABS,
        "ascent": ":: tracker cliff.ascent",
        "rulings": ":: rulings cliff\n\n:: table cliff.falls\n\n:: ruling cliff.halving",
        "climber": ":: sheet cliff.climber",
        "fight": ":: tracker cliff.fight",
        "brawl": ":: tracker cliff.brawl",
        "monsters": ":: collection monsters\n    columns: level, haunts.name\n    filters: level, haunts.name",
        "hero": ":: sheet cliff.hero",
        "moves": "Roll 2d6 + Grip, or d20 + Armour.\n\n| d4 + Grip | Hold |\n|-|-|\n| 1–8 | Slip |\n| 9+ | Firm |",
        "ledge": ":: tracker cliff.ledge",
        "camp": ":: tracker cliff.camp",
        "saves": ":: saves",
        "all": ":: tracker cliff.ascent\n\n:: saves",
        "trouble": ":: calculator cliff.trouble\n\n:: calculator cliff.fall",
        "fifty": ":: calculator cliff.fall\n\n" * 50,
    }
    write(folder, {f"docs/{name}.md": f"# {name.title()}\n\n{text}\n" for name, text in pages.items()})
    return folder
