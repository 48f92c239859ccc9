"""Cuts a run of text into dice, phrases, named numbers, signs and plain words."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...api.words import MINUS
from ..names import spelled
from ..notation import DICE, GROUPED_NUMBER, MINUSES, NUMBER
from . import wording
from .meanings import Meanings
from .naming import Name, leading_names, name_at
from .phrases import Match
from .wording import UNSPACED

# Stands for something in the text that is not text, such as a link or a picture.
OPAQUE = "\ufffc"
_TIMES_SIGN = r"x(?=[\s(0-9]|[dw][0-9%]|$)"
_ENDS = rf"(?=[\W{UNSPACED}]|$|{_TIMES_SIGN}|(?:[cegps]?p|hp|xp|ft|k?m|lbs?|kg|cr|po)\b)"
_TOKEN = re.compile(
    rf"(?P<dice>(?>{DICE}){_ENDS})"
    rf"|(?P<number>(?>{GROUPED_NUMBER}|{NUMBER})(?![.][0-9]){_ENDS})"
    r"|(?P<open>(?:(?:max|min)\s?)?\()|(?P<close>\))|(?P<arrow>-+>|-{2,})"
    rf"|(?P<plus>\+)|(?P<minus>[{MINUSES}])|(?P<times>[×*]|{_TIMES_SIGN})"
    rf"|(?P<word>[0-9]+[.][0-9]\w*|[{UNSPACED}]+|[^\W{UNSPACED}]+|{OPAQUE})|(?P<mark>\S)",
    re.IGNORECASE,
)
_COMMON_SIDES = ("3", "4", "6", "8", "10", "12", "20", "66", "100", "%")
SIGNS_IN_WORDS = {"plus": "+", "minus": MINUS, "times": "×"}
_TOLD_TO_ROLL = re.compile(r"\b(?:roll|throw|würf|wirf|lance|tira)\w*\s\S+\s?\+\s?\Z", re.IGNORECASE)


class Token(NamedTuple):
    """A "phrase" may go on with arithmetic, and a "whole phrase" ends in a word, so it may not."""

    kind: str = ""
    text: str = ""
    start: int = 0
    end: int = 0
    # The white space before it.
    gap: str = " "
    # Its notation, where that is not its text.
    meant: str = ""
    names: tuple[str, ...] = ()


def around(text: str, start: int, end: int) -> tuple[str, str]:
    """The words on either side, each on one line."""
    sides = text[max(start - wording.NEAR, 0) : start], text[end : end + wording.NEAR]
    before, after = (re.sub(r"\s+(?![-*] )", " ", side) for side in sides)
    return before, after


def tokens_of(text: str, meanings: Meanings, *, named: bool) -> list[Token]:
    """Unless it may be `named`, no roll has a named number."""
    tokens: list[Token] = []
    leading, start = dict(leading_names(text)) if named else {}, 0
    for phrase in meanings.phrases_in(text):
        if (named or not phrase.names) and not _restates_its_dice(text, phrase):
            _add_tokens(tokens, text, start, phrase.start, meanings, leading if named else None)
            kind = "word" if phrase.notation is None else "phrase" if phrase.is_open else "whole phrase"
            tokens.append(_after(tokens, text, kind, phrase.start, phrase.end, phrase.notation or "", phrase.names))
            start = phrase.end
    _add_tokens(tokens, text, start, len(text), meanings, leading if named else None)
    return tokens


def _restates_its_dice(text: str, phrase: Match) -> bool:
    """In "1d20 +5 to hit", the phrase is not a second roll."""
    dice = re.search(r"\b1?(d[0-9]+)\s+\Z", text[max(phrase.start - 12, 0) : phrase.start], re.IGNORECASE)
    return bool(dice and re.match(rf"1?{dice[1]}\b", phrase.notation or "", re.IGNORECASE))


def _after(
    tokens: list[Token], text: str, kind: str, start: int, end: int, meant: str = "", names: tuple[str, ...] = ()
) -> Token:
    return Token(kind, text[start:end], start, end, text[tokens[-1].end if tokens else 0 : start], meant, names)


def _add_tokens(
    tokens: list[Token], text: str, start: int, end: int, meanings: Meanings, leading: dict[int, Name] | None
) -> None:
    while match := _TOKEN.search(text, start, end):
        name = None
        if match.lastgroup == "word" and leading is not None:
            name = _added_name(tokens, text, match.start()) or leading.get(match.start())
        if name and name.end <= end:
            if tokens and tokens[-1].text in SIGNS_IN_WORDS:
                tokens[-1] = tokens[-1]._replace(kind=tokens[-1].text, meant=SIGNS_IN_WORDS[tokens[-1].text])
            tokens.append(_after(tokens, text, "name", match.start(), name.end, spelled(name.text), (name.text,)))
        else:
            for piece in _plain_tokens(match, meanings, tokens[-1].end if tokens else 0):
                tokens.append(_after(tokens, text, *piece))
        start = tokens[-1].end


def _plain_tokens(match: re.Match[str], meanings: Meanings, last_end: int) -> Iterator[tuple[str, int, int]]:
    text, kind, (start, end) = match.string, match.lastgroup or "", match.span()
    if kind == "dice" and not _is_dice(match):
        kind = "word"
    elif kind == "dice" and match[0].endswith("!") and not meanings.names(match[0]):
        if not wording.explodes(*around(text, start, end)):
            yield kind, start, end - 1
            kind, start = "mark", end - 1
    elif match[0] in "-*" and (not last_end or "\n" in text[last_end:start]) and text[end : end + 1].isspace():
        kind = "bullet"
    yield kind, start, end


def _added_name(tokens: list[Token], text: str, start: int) -> Name | None:
    """The name that a sum goes on with here. A dash may be punctuation, and "x" may count wolves."""
    if len(tokens) < 2 or tokens[-2].kind not in ("dice", "phrase", "number", "name", "close"):
        return None
    sign = tokens[-1]
    if not (sign.kind in ("plus", "minus", "times") or sign.text in SIGNS_IN_WORDS):
        return None
    if not (name := name_at(text, start)):
        return None
    is_tight = not sign.gap and sign.end == start
    if sign.kind == "plus":
        is_told = is_tight or _TOLD_TO_ROLL.search(text, max(start - 40, 0), start)
        return name if name.is_plain or name.text[0].isupper() or is_told else None
    if sign.kind == "minus" and sign.text != MINUS and not is_tight:
        return name if name.is_plain and name.text.startswith("your ") and _ends_its_clause(text, name) else None
    return name if name.is_plain or (sign.text == MINUS and name.text[0].isupper()) else None


def _ends_its_clause(text: str, name: Name) -> bool:
    return not re.match(r"\s+\w", text[name.end : name.end + 9]) or wording.ends_a_sum(text[name.end :])


def _is_dice(match: re.Match[str]) -> bool:
    """Room D7, W2, DF and 12d345 are written like dice, and are not."""
    count, sides = match["count"], match["sides"]
    if match["fate"]:
        return bool(count) or match[0].startswith("dF")
    if count.startswith("0") or (sides.startswith("0") and sides != "00") or (sides == "1" and not count):
        return False
    if len(sides) > 2 and not (sides.endswith("00") or sides in ("120", "666")):
        return False
    return bool(count) or match[0].startswith("d") or sides in _COMMON_SIDES
