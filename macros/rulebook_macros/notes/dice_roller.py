"""The formulas of Obsidian's Dice Roller, in our notation."""

import re
from typing import NamedTuple
from urllib.parse import unquote

from rules_core.api.errors import RuleError
from rules_core.dice.notation import parse_named

from .syntax.obsidian import WIKILINK, link_parts

_CODE = re.compile(r"\s*dice(?:[+-]|-mod)?:\s*(.*?)\s*", re.DOTALL)
_FLAG = r"\|\s*(?:no(?:dice|render|form|parens?|ne)|render|form|avg|paren|signed|(?:no)?round|floor|ceil|text\(.*?\))"
_PLAIN = r"\d*d\d+(?: ?[-+] ?\d+)?"
_AVERAGED = re.compile(rf"`?dice: ?(?P<dice>{_PLAIN})(?:\\?\|\w+)*\\?\|text\((?P<shown>\d+)\)`? \(`?{_PLAIN}`?\)")
_BARE = re.compile(rf"`?\bdice: ?(?P<dice>{_PLAIN})(?:\\?\|\w+(?:\([^()]*\))?)*`? \(`?(?:[-+]\d+|{_PLAIN})`?\)")
_AFTER_AVERAGE = re.compile(rf"(\d) \(`({_PLAIN})`\)")
_RESPELLED = (
    (r"\[\s*1\s*,\s*(\d+)\s*\]", r"\1"),
    (r"(?<=\d)k(?![hl])", "kh"),
    (r"(d\d+)d(?=\d)", r"\1dl"),
    (r"!!?i", "¡"),
    (r"\b1?d(66+)%", r"d\1"),
)


class TableRoll(NamedTuple):
    times: int
    note: str
    fragment: str
    column: str


def formula_in(code: str) -> str | None:
    match = _CODE.fullmatch(code)
    return match and re.sub(_FLAG, "", match[1].replace("\\|", "|")).strip()


def with_averages(text: str) -> str:
    """Compendiums write an average and then its dice, and leave out the backticks within a stat block."""
    text = _AVERAGED.sub(lambda it: f"{it['shown']} (`dice: {it['dice']}`)", text) if "text(" in text else text
    text = _BARE.sub(r"`dice: \g<dice>`", text) if "dice:" in text else text
    return _AFTER_AVERAGE.sub(r"\1 (`dice: \2`)", text) if "(`" in text else text


def table_roll(formula: str) -> TableRoll | None:
    formula = re.sub(r"(?<!\[)\[[^][]*\]\(([^()]+)\)", lambda link: f"[[{unquote(link[1])}]]", formula)
    if not (match := re.fullmatch(rf"(?:([1-9]\d?)d?)?\s*{WIKILINK.pattern}\s*(?:\|(.*))?", formula)):
        return None
    parts = link_parts(match[3])
    return TableRoll(int(match[1] or 1), parts["note"], parts["fragment"], (match[4] or parts["given"]).strip())


def notation_of(formula: str) -> str | None:
    """Its dice explode and reroll only once unless told otherwise, which is not what those marks mean to us."""
    for theirs, ours in _RESPELLED:
        formula = re.sub(theirs, ours, formula)
    if re.search(r"!|\dr", formula):
        return None
    notation = formula.replace("¡", "!")
    try:
        has_dice = any(parse_named(notation)._leaves())
    except RuleError:
        return None
    # In brackets, the mark cannot be taken for the end of a sentence.
    return (f"({notation})" if notation.endswith("!") else re.sub(r"^D", "d", notation)) if has_dice else None
