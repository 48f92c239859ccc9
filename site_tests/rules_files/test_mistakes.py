"""Each mistake in a rules file names its line and a likely fix. Here the line at fault ends with a comment."""

import json
from textwrap import indent

import jsonschema
import pytest
import yaml

from rulebook_macros.errors import BuildError
from rulebook_macros.rules_files.schema import schema_text
from site_tests.support.drivers import calc
from site_tests.support.hosting import STARTER

CALCULATOR = "calculators:\n  it:\n    inputs:\n      might: {min: -2, max: 3, default: 1}\n      way: [Up, Down]\n"
SHEET = "sheets:\n  hero:\n    fields:\n      hp: 5\n      wits: 1\n      motto: Onward\n"
FIGHT = f"{SHEET}encounters:\n  fight:\n    party: hero\n    foes: monsters\n    health: hp\n"


@pytest.mark.parametrize(
    ("above", "lines", "words"),
    [
        (CALCULATOR, "roll: 2d6 + migth #", "Did you mean “might”?"),
        (CALCULATOR, "rol: 2d6 #", "Did you mean “roll”?"),
        (CALCULATOR, "roll: flor(d6 / 2) #", "Did you mean “floor”?"),
        (CALCULATOR, "roll: if(might, 1) #", "if(condition, then, otherwise)"),
        (CALCULATOR, "roll: (2d6 + 1 #", "a closing bracket"),
        (CALCULATOR, "roll: 2d6 >= 5 #", "write (2d6) >= 5"),
        (CALCULATOR, "roll: max(2d6) #", "use highest or lowest"),
        (CALCULATOR, "roll: 2d6 + 1\noutcomes:\n  highest(roll) = 6: Top #", "Add any modifier in a later step"),
        (CALCULATOR, "steps:\n  a: b + 1 #\n  b: c\n  c: a", "a → b → c → a"),
        (CALCULATOR, "steps:\n  share: 12 / might #", "divides by zero. Raise the min"),
        (CALCULATOR, "steps:\n  share: 12 / (d6 - 4) #", "divides by zero"),
        (CALCULATOR, "steps:\n  pool: (might)d6 #", "when might is -2"),
        (CALCULATOR, "steps:\n  might: 3 #", "already in use"),
        (CALCULATOR, "steps:\n  d20: 3 #", "not dice"),
        (CALCULATOR, "steps:\n  a: 1\n  a: 2 #", "here twice"),
        (CALCULATOR, "steps:\n  up: way = 'Upp' #", "Did you mean “Up”?"),
        (CALCULATOR, "steps:\n  rising: way = Up #", "put quotes round it"),
        (CALCULATOR, "steps: {a: max(1, 2)} #", "put quotes round anything that has a comma"),
        (CALCULATOR, "steps:\n  a: lookup(monsters, 'Rat').hpp #", "Did you mean “hp”?"),
        (CALCULATOR, "steps:\n  a: [[Nowhere]] #", "No published page has a table"),
        (CALCULATOR, "roll: 2d6\noutcomes:\n  10+: A #\n  7-8: B\n  6-: C", "leave a gap at 9"),
        (CALCULATOR, "roll: 2d6\noutcomes:\n  9+: A #\n  9-: B", "overlap"),
        (CALCULATOR, "roll: 2d6 + might\noutcomes: #\n  7+: A\n  2-6: B", "No outcome fits"),
        (CALCULATOR, "roll: d20\noutcomes: #\n  roll > 9: A\n  roll < 9: B", "otherwise"),
        (CALCULATOR, "roll: d6\nanswer: {roll} wounds #", "Put quotes round"),
        (CALCULATOR, "roll: 2d6\noutcomes:\n  10+: A\n  12+: B #", "Swap them"),
        (CALCULATOR, "roll: 2d6\noutcomes:\n  Full success: roll > 9 #", "does not say when"),
        (CALCULATOR, "roll: d20\noutcomes:\n  1-might: Made #\n  else: Missed", "not a condition"),
        (CALCULATOR, "roll: d20\noutcomes: #\n  - 10+: A", "no dash"),
        (CALCULATOR, "roll: d20\noutcomes:\n  >= 10: A #", "starts with a sign"),
        (CALCULATOR, "roll: 4d6\nsteps:\n  a: count(roll, roll >= 5) #", "write count(roll >= 5)"),
        (CALCULATOR, "steps:\n  a: count(might >= 2) #", "Write count as"),
        (CALCULATOR, "roll: d100 % 11 #", "write mod(a, b)"),
        (CALCULATOR, "roll: if might > 1 then d8 else d6 #", "if(condition, then, otherwise)"),
        (CALCULATOR, "roll: d20 + @might #", "a name by itself"),
        (CALCULATOR, "roll: d20 + {might} #", "no braces"),
        (CALCULATOR, "roll: 2d6 + STR #", "add it to the inputs"),
        (CALCULATOR, "roll: mightd6 #", "write (might)d6"),
        (CALCULATOR, "roll: 3(d6 + 1) #", "put * before the bracket"),
        (CALCULATOR, "roll: 4d6k3 #", "4d6kh3"),
        (CALCULATOR, "roll: roundup(might / 2) #", "Write ceil(number)"),
        (CALCULATOR, "roll: might(d6 + 1) #", "put * before the bracket"),
        (CALCULATOR, "roll: 1 + not(might, 2) #", "not condition"),
        (CALCULATOR, "roll: 2 ^ 999999999 #", "past the limit"),
        (CALCULATOR, "roll:2d6 #\n\ntitle: It", "space after the colon"),
        (CALCULATOR, "steps:\n  a = 1 #\n  b: 2", "with a colon"),
        (CALCULATOR, "title: 'It #\nroll: d6", "Close each"),
        (SHEET, "  luck: {min:1, max:3} #", "space after its colon"),
        (SHEET, "  kit:\n    items: {lair: 1}\n    from: monsters #", "“Rat” cannot be an item"),
        (SHEET, "  luck: 3-18 #", "{min: 3, max: 18}"),
        (SHEET, "  luck: clock #", "luck: {clock: …}"),
        (SHEET, "  kit: {type: list} #", "items: {}"),
        (SHEET, "  luck: {maximum: (hp + wits) / 2} #", "Put floor, ceil or round"),
        (CALCULATOR, "roll: __import__('os').system('x') #", "cannot be read"),
        (CALCULATOR, f"roll: {'1 + ' * 200}1 #", "limit of 500 characters"),
        (CALCULATOR, f"roll: {'(' * 30}1{')' * 30} #", "limit of 20 deep"),
        (CALCULATOR, "roll: 9999999 * 9999999 * 9999999 #", "past the limit"),
        (CALCULATOR, "roll: 5000d6 #", "limit of 1,000 dice"),
        (SHEET, "  luck: {min: 1, max: 3, default: 9} #", "use 1 to 3"),
        (SHEET, "  luck: {clock: 99} #", "from 1 to 24"),
        (SHEET, "  luck: {maximum: luck + 1} #", "circle"),
        (SHEET, "steps:\n  blow: d6 + wits #", "Make it an action"),
        (SHEET, "steps:\n  load: wits + 8\nactions:\n  go:\n    effects: load += 1 #", "nothing can change it"),
        (SHEET, "actions:\n  go:\n    effects: motto += 1 #", "not a number"),
        (SHEET, "actions:\n  go:\n    effects: {chnage: hp -= 1} #", "Did you mean “change”?"),
        (SHEET, "new:\n  wist: d6 #", "Did you mean “wits”?"),
        (SHEET, "  luck: {min: 1, max: 12}\nnew:\n  luck: 3d6 #", "18 is out of range"),
        (FIGHT, "initiative: d20 + wits #", "Say what it is beneath foe:"),
        (FIGHT.replace("    health: hp\n", ""), "health: hpp #", "Did you mean “hp”?"),
        (FIGHT.replace("    foes: monsters\n", ""), "foes: monster #", "Did you mean “monsters”?"),
        (FIGHT, "actions:\n  hit:\n    effects: {damage: 1, first: wits} #", "give it current: true"),
        (FIGHT, "turns: side #", "Did you mean “sides”?"),
        (FIGHT, "example: 2 Rats, Wlof #", "Did you mean “Wolf”?"),
        (FIGHT, "foe:\n  hp: lair #", "“Under the mill” is not a number"),
        (FIGHT, "conditions: [Dazed]\nactions:\n  hit:\n    effects: {condition: Dased} #", "Did you mean “Dazed”?"),
        (FIGHT, "actions:\n  hit:\n    by: party\n    effects: motto = 'No' #", "not words"),
    ],
)
def test_a_mistake_names_its_line_and_a_fix(declare, above, lines, words):
    rules = above + indent(lines, "    ")
    line = next(number for number, text in enumerate(rules.splitlines(), 1) if text.endswith("#"))
    with pytest.raises(BuildError) as raised:
        declare(rules)
    assert str(raised.value).startswith(f"rules/burrow.yaml:{line}: ")
    assert words in str(raised.value)


@pytest.mark.parametrize(
    "rules",
    [
        "a: &a [x, x, x, x, x, x, x, x]\n"
        + "".join(f"{b}: &{b} [{f'*{a}, ' * 8}]\n" for a, b in zip("abcdefgh", "bcdefghi", strict=True)),
        "a: &a [*a]",
        "[" * 5000,
        "# A long comment.\n" * 40_000,
    ],
    ids=["aliases", "a circle", "depth", "length"],
)
def test_a_file_past_a_limit_is_refused(declare, rules):
    with pytest.raises(BuildError, match="past the limit"):
        declare(rules)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_the_same_however_an_editor_saved_it(declare, encoding):
    rules = "calculators:\r\n  it:\r\n    roll: d6\r\n    outcomes: {1–3: Défaite très sévère, 4+: Succès éclatant}\r\n"
    declare(rules.encode(encoding))
    assert calc("burrow.it", roll=2)["outcome"] == "Défaite très sévère"


def test_the_browser_is_given_no_comment_and_no_field_or_table_that_no_formula_reads(declare):
    secret = "---\ndraft: true\n---\n## Plans\n\n| d2 | Plan |\n|---|---|\n| 1 | Ambush |\n| 2 | Parley |\n"
    text = declare(f"# The butler did it.\n{FIGHT}", {"docs/plans.md": secret})
    assert "777" in text
    assert [word for word in ("butler", "Prince", "Ambush") if word in text] == []
    with pytest.raises(BuildError, match="No published page"):
        declare(f"{CALCULATOR}    roll: [[Plans]]")


def test_the_schema_takes_the_starter_and_refuses_a_misspelt_key():
    schema, text = json.loads(schema_text()), (STARTER / "no-python/rules/lantern.yaml").read_text("utf-8")
    jsonschema.validate(yaml.safe_load(text), schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(yaml.safe_load(text.replace("buttons:", "butons:")), schema)
