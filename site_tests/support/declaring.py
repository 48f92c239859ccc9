"""Gives the bridge a book that is only a rules file."""

from functools import cache, partial

from rulebook_macros.project import Project
from rulebook_macros.rules_files.loading import rules_json
from rulebook_macros.verify.formulas import try_formulas
from rules_core import rules_files
from site_tests.support import drivers
from site_tests.support.authoring import write

MONSTERS = """
- {name: Rat, hp: 3, might: 4, armour: 0, bite: d4, lair: Under the mill, text: It gnaws for 1d4 + 1.}
- {name: Wolf, hp: 11, might: 9, armour: 1, bite: d6 + 1, lair: The long wood}
- {name: "Toad, Giant", hp: 777, might: 613, armour: 2, bite: 2, lair: The weir, _truth: Prince}
"""


def declare_book(folder, monkeypatch, rules, files=None):
    """Makes some YAML the rules file of the book `burrow`, checked as a build would. Returns the browser's JSON."""
    write(folder, {"rules/burrow.yaml": "", "monsters.yaml": MONSTERS, **(files or {})})
    (folder / "rules/burrow.yaml").write_bytes(rules if isinstance(rules, bytes) else rules.encode())
    project = Project(folder, collections={"monsters": "monsters.yaml"})
    monkeypatch.setattr(rules_files, "source", [cache(partial(rules_json, project, None))])
    monkeypatch.setitem(drivers.BOOKS, "burrow", "rules.burrow")
    with project.explained():
        text = rules_files.source[-1]("burrow")
        try_formulas(rules_files.declared_in(text)[0])
    return text
