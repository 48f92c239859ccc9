"""Words that stand for a roll, such as "+5 to hit", "roll+DEX" or "3d"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...api.errors import RuleError, quoted
from ..expressions import Named
from ..names import spelled
from ..notation import MINUSES, parse_named
from .naming import name_at
from .wording import UNSPACED, any_of

_STAT = "STAT"
_NUMBERS = "NMXYZ"
# A capital stands for a number only where it is no part of a word: in "Nd" and "ND+M", but not in "Melee" or "No".
_NUMBER = (
    rf"(?:(?<![A-Za-z])|(?<=[{_NUMBERS}0-9][dDwW])|(?<=\b[dDwW]))[{_NUMBERS}](?=[dDwW]?(?:[{_NUMBERS}]|[^A-Za-z]|$))"
)
_PIECE = re.compile(rf"(?P<stat>\b{_STAT}\b)|(?P<signed>\+\s*{_NUMBER})|(?P<number>{_NUMBER})|(?P<gap>\s+)|.")
# The same goes for its meaning, where the X of DEX and the M of Might stand for nothing.
_BLANK = re.compile(
    rf"{_STAT}|(?P<sign>[-+]\s*)?(?<![A-CE-V])(?P<number>[{_NUMBERS}])"
    rf"(?=[dDwWx][0-9%Ff{_NUMBERS}]|[kd][hl]|ro?[0-9{_NUMBERS}]|[^A-Za-z]|$)"
)
_LETTER = rf"[^\W{UNSPACED}]"
_ENDS = rf"(?!{_LETTER}|%|[.,][0-9])"
_GRANTING = re.compile(
    r"\b(?:"
    + any_of(
        r"gain(?:s|ing)? get(?:s|ting)? tak(?:es?|ing) suffer(?:s|ing)? receives? adds? imposes? confers? provides? "
        r"(?:grant|give)s?(?:_\w+){0,2} at extra additional another further cumulative (?:bonus|penalty)(?:_of)? an?"
    )
    + r") \Z",
    re.IGNORECASE,
)


class Match(NamedTuple):
    """Arithmetic may follow one that `is_open`, as in "roll+STR+1". `names` are as the text has them."""

    start: int
    end: int
    notation: str | None
    names: tuple[str, ...]
    is_open: bool


class Phrase:
    """N, M, X, Y and Z stand for any number, and STAT for any name. One that means None is not a roll."""

    def __init__(self, written: str, meant: str | None) -> None:
        self.written, self.meant = written, meant
        pieces = list(_PIECE.finditer(written.strip()))
        self._blanks = [
            _STAT if each["stat"] else each[0][-1] for each in pieces if each.lastgroup not in (None, "gap")
        ]
        self._names: list[str] = []
        self._check(pieces)
        self._is_open = pieces[-1].lastgroup is not None or bool(re.search(rf"[{_NUMBERS}0-9][^\W\d]$", written))
        self._adds_its_name = bool(re.search(rf"\+\s*{_STAT}", written))
        # Only the sentence can say where a name ends, so what comes after one is matched by itself.
        split = next((place for place, each in enumerate(pieces) if each["stat"] and place), None)
        self._head = re.compile(_edge("(?<!{})", written[0]) + _pattern(pieces[:split]) + ("" if split else _ENDS))
        self._tail = re.compile(_pattern(pieces[split + 1 :]) + _ENDS) if split else None
        words = "".join(" " if each.lastgroup else each[0] for each in pieces).lower()
        self._hint = max(re.findall("[a-z]{2,}", words), key=len, default="")

    def _check(self, pieces: list[re.Match[str]]) -> None:
        written, used = quoted(self.written), {each["number"] or _STAT for each in _BLANK.finditer(self.meant or "")}
        if len(pieces) < 2 or not re.search(r"[^\d\s]", self.written):
            raise RuleError(f"{written} has no dice in it and no words, so it cannot be given a meaning.")
        if len(set(self._blanks)) < len(self._blanks):
            raise RuleError(f"{written} uses one capital twice. Give each number a letter of its own.")
        if unknown := used - set(self._blanks):
            raise RuleError(f"The meaning of {written} uses {min(unknown)}, which stands for nothing there.")
        if self.meant and re.search(rf"{_STAT}\w", self.meant):
            raise RuleError(f"In the meaning of {written}, {_STAT} can be added or multiplied, but cannot count dice.")
        if self.meant:
            roll = parse_named(_filled(self.meant, dict.fromkeys(_NUMBERS, "6") | {_STAT: _STAT}), self._note_name)
            if not any(roll._leaves()):
                raise RuleError(f"The meaning of {written} has no dice in it.")

    def _note_name(self, name: str) -> Named:
        self._names.append(name)
        return Named(name)

    @property
    def generality(self) -> int:
        return len(self._blanks)

    def may_be_in(self, html: str) -> bool:
        return self._hint in html.lower()

    def matches(self, text: str) -> Iterator[Match]:
        for head in self._head.finditer(text):
            blanks, end = head.groupdict(), head.end()
            if _STAT in blanks and not ((name := name_at(blanks[_STAT], 0)) and name.text == blanks[_STAT]):
                continue
            if self._tail:
                if not (named := self._name_at(text, end)) or not (tail := self._tail.match(text, named[1])):
                    continue
                blanks, end = {**blanks, **tail.groupdict(), _STAT: named[0]}, tail.end()
            stat = blanks.get(_STAT, "")
            named_here = (stat if each == _STAT else each for each in self._names)
            names = tuple(each for each in named_here if not each.isdecimal())
            notation = self.meant and _filled(self.meant, {**blanks, _STAT: spelled(stat)})
            yield Match(head.start(), end, notation, names, self._is_open)

    def _name_at(self, text: str, start: int) -> tuple[str, int] | None:
        """After a plus, any name or number will do. After a word, as in "roll with Focus", it needs its capital."""
        assert self._tail
        if self._adds_its_name and (number := re.compile(r"([0-9]{1,3}|nothing)\b").match(text, start)):
            return number[0].replace("nothing", "0"), number.end()
        has_more_words = self._tail.pattern != _ENDS
        ends = self._tail.search(text, start + 1, start + 60) if has_more_words else None
        name = name_at(text[: ends.start()] if ends else text, start)
        return (name.text, name.end) if name and (self._adds_its_name or not name.text.islower()) else None


def _edge(assertion: str, character: str) -> str:
    """A phrase starts where a word does, and its number is the whole of a number."""
    return "" if re.match(f"[{UNSPACED}]", character) else assertion.format(_LETTER) + r"(?<![0-9][.,])"


def _pattern(pieces: list[re.Match[str]]) -> str:
    parts = []
    for place, piece in enumerate(pieces):
        before, after = piece.string[: piece.start()], piece.string[piece.end() :]
        if piece["stat"]:
            parts.append(rf"(?P<{_STAT}>[^\W\da-z][^\W\d]{{1,30}})")
        elif piece["signed"]:
            # A sign that starts a phrase touches its number, unlike the one in "d20 + 5 to hit".
            room = r"\s*" if place else ""
            parts.append(rf"{room}(?P<{piece[0][-1]}>[{MINUSES}][0-9]{{1,9}}|\+{room}[0-9]{{1,9}})")
        elif piece["number"]:
            parts.append(rf"(?P<{piece[0]}>[0-9]{{1,9}})")
        elif piece["gap"]:
            parts.append("" if before.endswith("+") or after.startswith("+") else r"\s+")
        elif piece[0] == "+":
            parts.append(r"\s*\+\s*" if place else r"\+")
        else:
            # 3d is a pool of dice where 3D is not, but Roll is roll.
            is_die = place and (pieces[place - 1].lastgroup in ("number", "signed") or before[-1].isdecimal())
            parts.append(re.escape(piece[0]) if is_die else f"(?i:{re.escape(piece[0])})")
    return "".join(parts)


def _filled(meant: str, blanks: dict[str, str]) -> str:
    def fill(blank: re.Match[str]) -> str:
        if not blank["number"]:
            return blanks[_STAT]
        text, sign = blanks[blank["number"]], blank["sign"] or ""
        if text[0] in MINUSES:
            sign = sign.translate(str.maketrans("+-", "−+")) or "−"
        return sign + re.sub(r"\D", "", text)

    return _BLANK.sub(fill, meant)


def is_granted(before: str, after: str) -> bool:
    """Whether a signed phrase changes another roll, as in "you take -1 to hit"."""
    return bool(_GRANTING.search(before) or re.match(r" (?:rolls|and (?:to )?damage)\b", after))


class Usual(NamedTuple):
    """A phrase that many games use. It is only suggested where its paragraph also has the `context`."""

    phrase: Phrase
    context: str = ""
    advice: str = ""

    @property
    def setting(self) -> str:
        return f'"{self.phrase.written}": {self.phrase.meant}{self.advice and "  # "}{self.advice}'


# Every usual phrase has one of these in it, even where it runs through bold type.
MAY_BE_USUAL = re.compile(r"to hit|attack roll:|roll\S*\s?\+|roll with|[0-9]d\b", re.IGNORECASE)
USUAL = (
    Usual(Phrase("+N to hit", "d20+N")),
    Usual(Phrase("Attack Roll: +N", "d20+N")),
    Usual(Phrase("roll+STAT", "2d6+STAT")),
    Usual(Phrase("roll with STAT", "2d6+STAT"), r"7\W9"),
    Usual(Phrase("0d", "2d6kl1"), r"(?i)roll|dice|pool", "with no dice, the lower of two counts"),
    Usual(Phrase("Nd", "Nd6kh1"), r"(?i)roll|dice|pool", "the highest die counts; for their sum, write Nd6"),
)
