"""A rules file as a whole book, through the commands, with some Python beside it."""

import json

from site_tests.support.authoring import edit, write
from site_tests.support.hosting import run

PYTHON = """
    from typing import Annotated

    from rules_core import Book, Field, Headline, Result, calculator, read_declared

    book = Book("Lantern Deep")
    Delver = read_declared("lantern.delver")

    @calculator("Lift")
    def lift(who: Annotated[Delver | None, Field("Who")] = None) -> Result:
        return Result(Headline("Lift"), stone=10 + who.might if who else 0)
"""
CAPITALS = """
    :: calculator lantern.force
        MIGHT: 2

    :: example lantern.force
        Might: 3
        Roll: 7
        expect.ROLL: 10
"""


def test_the_starter_takes_python_beside_its_rules_file_and_names_the_line_of_a_mistake(tmp_path):
    def rulebook(*arguments):
        return run("rulebook_macros", *arguments, cwd=tmp_path)

    assert rulebook("new", tmp_path, "--no-python").returncode == 0
    assert list(tmp_path.rglob("*.py")) == []
    write(tmp_path, {"rules/lantern/__init__.py": PYTHON})
    assert json.loads(rulebook("calc", "lantern.lift", "who=Wren", "--json").stdout)["values"] == {"stone": 11}
    force = json.loads(rulebook("calc", "lantern.force", "might=0", "--json").stdout)
    assert force["chances"] == force["values"]["chances"] == ["1/6", "5/12", "5/12"]
    write(tmp_path, {"docs/capitals.md": CAPITALS})
    assert rulebook("check").stdout.startswith("No mistakes. Examples checked: 2. Tools: 5.")
    edit(tmp_path / "rules/lantern.yaml", "7-9", "8-9")
    assert "rules/lantern.yaml:23: “6-” and “8-9” leave a gap at 7." in rulebook("check").stderr
