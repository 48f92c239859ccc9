"""A mistake in a book's code is told by file, line and cause."""

import re
import shutil
from pathlib import Path

import pytest

from rulebook_macros.errors import BuildError
from rulebook_macros.project import Project
from rulebook_macros.site.browser_files import python_rules
from rulebook_macros.site.styling import style_files
from site_tests.support.authoring import HEADER, edit, rule, write
from site_tests.support.hosting import ROOT, run

NUMBER = 'Annotated[int, Field("N", min=0, max=9)]'
DICE = "from rules_core.dice import *"
MISTAKES = {
    "unsupported annotation": (rule('n: Annotated[float, Field("N")] = 1.0'), 6, "unsupported type float"),
    "no field": (rule("n: int = 1"), 6, "“n” needs a Field"),
    "no bounds": (rule('n: Annotated[int, Field("N", min=0)] = 1'), 6, "needs both bounds"),
    "no default": (rule(f"n: {NUMBER}"), 6, "needs a default"),
    "default out of range": (rule(f"n: {NUMBER} = 10"), 6, "10 is out of range"),
    "id used in another file": (rule(name="light"), 6, "Two tools are named “light”"),
    "id used in this file": (rule() + rule().removeprefix(HEADER), 11, "Two tools are named “extra”"),
    "exception": (rule(body="1 // 0"), 8, "ZeroDivisionError"),
    "not a result": (rule(body="3"), 6, "must return a Result"),
    "not a block": (rule(body='Result("text")'), 8, "is not a block"),
    "a float as a value": (rule(body="Result(share=0.5)"), 6, "“share”: A float cannot be saved or reported"),
    "a ragged table": (rule(body='Result(Table(["A"], [[1, 2]]))'), 8, "1 columns, but a row of 2"),
    "syntax": (rule(body="(("), 8, "SyntaxError"),
    "misspelt name": (rule(body="Reslt()"), 8, "Did you mean"),
    "package of the build machine": (rule(above="import yaml"), 5, "The browser has no module “yaml”"),
    "import inside a function": (rule(above="def late():\n    from tkinter import Tk"), 6, "no module “tkinter”"),
    "private import": (rule(above="from rules_core.api import fields"), 5, "no public “api”"),
    "misspelt import": (rule(above="from rules_core import Headlne"), 5, "Did you mean “Headline”?"),
    "file outside the book": (rule(above='open("mkdocs.yml").close()'), 5, "will not have mkdocs.yml"),
    "link to no heading": (rule(body='Result(Steps(Step("A", 1, rule="fallng")))'), 8, "Did you mean “falling”?"),
    "gap in a table": (rule(above='Bands([(1, 2, "a"), (4, 5, "b")])'), 5, "leave a gap at 3"),
    "exception at a bound": (rule(f"n: {NUMBER} = 1", "Result(Headline(9 // n))"), 8, "lantern.extra with n=0"),
    "exception at two bounds": (
        rule(f"n: {NUMBER} = 1, m: {NUMBER} = 1", "Result(Headline(9 // (n + 9 - m)))"),
        8,
        "with n=0 m=9",
    ),
    "a list too short for its die": (
        rule(
            "roller: Roller | None = None",
            'Result(Headline("abcdef"[roller.roll(Die(6))[0] if roller else 0]))',
            above=DICE,
        ),
        8,
        "with its defaults, when each die lands on its highest face",
    ),
    "a face left out of a table": (
        rule(
            "roller: Roller | None = None",
            "Result(Headline(9 // (roller.roll(Die(20))[0] - 13) if roller else 0))",
            above=DICE,
        ),
        8,
        "when each die lands on face 13",
    ),
    "when names no input": (
        rule('n: Annotated[bool, Field("N", when=lambda other: other)] = False'),
        7,
        "“other” is not an earlier input",
    ),
}


@pytest.mark.parametrize("kind", MISTAKES)
def test_check_names_the_file_the_line_and_the_cause(book, rulebook, kind):
    source, line, cause = MISTAKES[kind]
    write(book, {"rules/lantern/extra.py": source})
    status, output, errors = rulebook("check")
    assert (status, output) == (1, "")
    assert f"extra.py:{line}" in errors
    assert cause in errors
    assert "Traceback" not in errors


@pytest.mark.parametrize(
    ("file", "cause"),
    [("rules/lantern/long-walk.py", "underscores"), ("rules/walk.py", "a book's folder")],
)
def test_a_rule_that_would_never_be_found_is_named(book, rulebook, file, cause):
    write(book, {file: rule()})
    assert re.search(f"{Path(file).name}.*{cause}", rulebook("check")[2])


@pytest.mark.parametrize(("old", "new"), [(".length}", ".lenght}"), ('{"metres": who', '{"meters": who')])
def test_a_mistake_in_filling_from_a_sheet_is_found_without_a_reader(book, rulebook, old, new):
    shutil.copytree(ROOT / "site_tests/samples/cliff", book / "rules/cliff")
    assert rulebook("check")[0] == 0, "A second book should not disturb the first."
    edit(book / "rules/cliff/tools.py", old, new)
    assert re.search(r"cliff.fall with the sheet “Ada”: .*tools.py:\d+: .*Did you mean", rulebook("check")[2])


def test_a_bad_spreadsheet_row_is_named(book, rulebook):
    edit(book / "rules/lantern/lamps.csv", "torch,1", "torch,one")
    assert rulebook("check")[2] == "rulebook: rules/lantern/lamps.csv:3: Column “hours”: “one” is not a whole number.\n"


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("rules/lantern/falling.py", "SAFE_DROP = 2", "SAFE_DROP = 4", "docs/falling.md:11: The example expects"),
        ("rules/lantern/falling.py", "max(metres", "1 // 0 + max(metres", "falling.py:14: ZeroDivisionError"),
    ],
)
def test_a_mistake_fails_the_build_without_a_traceback(book, file, old, new, message):
    edit(book / file, old, new)
    built = run("mkdocs", "build", cwd=book)
    assert built.returncode == 1
    assert message in built.stderr
    assert "Traceback" not in built.stderr


@pytest.mark.parametrize(
    ("old", "new", "step"),
    [
        ("example=Brawl())", "example=Brawl(), seats=lambda scene, seat: 1 / 0)", "a new save|players' view"),
        ("class OnTheCopy(Actor):", "class OnTheCopy(Actor):\n    def updated(self, sheet): 1 / 0", "Update Bob"),
        (
            "class Hero:",
            "class Hero:\n    tallies = {'a': 1}\n    def with_tallies(self, counts): 1 / 0",
            "the tallies",
        ),
    ],
)
def test_check_plays_each_seat_and_ends_a_session(book, rulebook, old, new, step):
    write(book, {"rules/brawl/__init__.py": (ROOT / "site_tests/samples/brawl/__init__.py").read_text("utf-8")})
    edit(book / "rules/brawl/__init__.py", old, new)
    status, _, errors = rulebook("check")
    assert status == 1
    assert re.search(f"brawl.brawl with .*({step}).*ZeroDivisionError", errors)


def test_a_ruling_that_is_read_while_the_book_is_imported_is_refused(book, rulebook):
    ruling = 'from rules_core import *\nclass Half(Ruling):\n    "Up?"\n    UP = "Up", ""\n    DOWN = "Down", ""\n'
    write(book, {"rules/lantern/early.py": f"{ruling}def step(): return Half.current()\nSTEP = step()"})
    assert "early.py:6: Half is read while the book is imported" in rulebook("check")[2]


def test_an_unknown_icon_or_typeface_is_named_with_the_nearest(book):
    write(book, {"rules/lantern/extra.py": rule(above='ICON = "material/skul"')})
    with pytest.raises(BuildError, match=r"extra.py: There is no icon “material/skul”. Did you mean “material/skull”"):
        style_files(Project(book), python_rules(Project(book)), print)
    with pytest.raises(BuildError, match=r"no typeface “Literate”. Did you mean “Literata”"):
        style_files(Project(book, typefaces=["Literate"]), {}, print)
