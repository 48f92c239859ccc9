"""The functions that find dice and numbers in words, such as a stat block's."""

import re
from typing import Any

from ..dice.notation import MINUSES
from .values import Number, as_number, as_text, single

_DICE = r"[0-9]*[dw][0-9]+(?:k[hl][0-9]+)?"
_ROLL = re.compile(rf"(?<!\w){_DICE}(?: ?[{MINUSES}+] ?(?:{_DICE}|[0-9]+))*(?!\w)", re.IGNORECASE)
_BONUS = re.compile(rf" ?[{MINUSES}+] ?[0-9]+(?!\w)")
_NUMBER = rf"(?<![\w/])([{MINUSES}+]?[0-9]+(?:[./][0-9]+|(?:,[0-9]{{3}})+)?)(?![\w/])"


def dice_in(texts: Any, *, bonus: bool = True) -> Any:
    """The first roll in a text, or in each of a list."""
    if isinstance(texts, tuple):
        return tuple(filter(None, (dice_in(each, bonus=bonus) for each in texts)))
    found = _ROLL.search(as_text(single(texts)))
    return found and (found[0] if bonus else _BONUS.sub("", found[0]))


def number_beside(text: Any, label: Any) -> Number | None:
    """A stat block writes "4 HP, 8 STR" or "HP 4, STR 8". How a clause starts tells which."""
    word = rf"(?<!\w){re.escape(as_text(label))}(?!\w)"
    for clause in re.split(r", |[;|\n]", re.sub(r"[*_]", "", as_text(single(text)))):
        leads = re.match(rf"[\s(]*[{MINUSES}+]?[0-9]", clause)
        if found := re.search(rf"{_NUMBER} ?{word}" if leads else rf"{word}[:.]? *{_NUMBER}", clause, re.IGNORECASE):
            return as_number(found[1])
    return None


def sides(die: Any) -> Number:
    written = re.fullmatch(r"1?[dw]([0-9]{1,9})", as_text(single(die)).strip(), re.IGNORECASE)
    return int(written[1]) if written else as_number(die)
