"""Finds the dice in a run of text. An expression is found whole or not at all."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from ...api.errors import RuleError, quoted
from ...api.words import MINUS
from ..expressions import Expression
from ..notation import DEEPEST, DICE, GROUPED_NUMBER, LONGEST_NOTATION, MINUSES, NUMBER, parse
from ..numbered import Pool
from . import wording
from .meanings import Meanings

# Stands for something in the text that is not text, such as a link or a picture.
OPAQUE = "\ufffc"
MAY_HAVE_DICE = re.compile(r"[dwktnкдｄ][\d%]|df(?![a-z]{2})", re.IGNORECASE)

_TIMES_SIGN = r"x(?=[\s(0-9]|[dw][0-9%]|$)"
# Thai, Chinese, Japanese and Korean put no space between dice and the words on either side.
_UNSPACED = r"\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_ENDS = rf"(?=[\W{_UNSPACED}]|$|{_TIMES_SIGN}|(?:[cegps]?p|hp|xp|ft|k?m|lbs?|kg|cr|po)\b)"
_TOKEN = re.compile(
    rf"(?P<dice>(?>{DICE}){_ENDS})"
    rf"|(?P<number>(?>{GROUPED_NUMBER}|{NUMBER})(?![.][0-9]){_ENDS})"
    r"|(?P<open>(?:(?:max|min)\s?)?\()|(?P<close>\))|(?P<arrow>-+>|-{2,})"
    rf"|(?P<plus>\+)|(?P<minus>[{MINUSES}])|(?P<times>[×*]|{_TIMES_SIGN})"
    rf"|(?P<word>[0-9]+[.][0-9]\w*|[{_UNSPACED}]+|[^\W{_UNSPACED}]+|{OPAQUE})|(?P<mark>\S)",
    re.IGNORECASE,
)
_OPERATORS = ("plus", "minus", "times")
_OPERANDS = ("dice", "number", "word", "close")
_COMMON_SIDES = ("3", "4", "6", "8", "10", "12", "20", "66", "100", "%")
_UNKNOWN_NOTATION = re.compile(
    r"[nx]d[0-9]+|[0-9]{0,2}d(?:4|6|8|10|12|20|100)(?!s$|[0-9a-f]*$)[a-z]{1,3}[0-9]*", re.IGNORECASE
)
_SCALING = re.compile(r"\s*(?:per\s|/)\s*(?:\w+\s+){0,2}(?:level|rank|HD)")
_ADDRESS = re.compile(r"://|\w@\w|^www\.|\w\.[a-z]{2,4}(?![a-z])|[#\\$](?=\w)|^/\w")


class Found(NamedTuple):
    """Where some dice stand. They roll as `notation`, unless there is a `problem`.

    With a problem, `notation` is whatever part of them could be read, and `rest` is what follows that part.
    """

    start: int
    end: int
    notation: str
    problem: str = ""
    rest: str = ""


class _Token(NamedTuple):
    kind: str = ""
    text: str = ""
    start: int = 0
    end: int = 0
    # The white space before it.
    gap: str = " "


def find_dice(text: str, meanings: Meanings) -> Iterator[Found]:
    """Each expression in the text, and each that is nearly one. Look-alikes, such as a hash, are passed over."""
    if MAY_HAVE_DICE.search(text):
        yield from _Scan(meanings.respelled(text), meanings).found()


def _around(text: str, start: int, end: int) -> tuple[str, str]:
    """The words on either side, each on one line."""
    sides = text[max(start - wording.NEAR, 0) : start], text[end : end + wording.NEAR]
    before, after = (re.sub(r"\s+(?![-*] )", " ", side) for side in sides)
    return before, after


def _tokens(text: str, meanings: Meanings) -> Iterator[_Token]:
    end = 0
    for match in _TOKEN.finditer(text):
        kind, gap = match.lastgroup or "", text[end : match.start()]
        if kind == "dice" and not _is_dice(match):
            kind = "word"
        elif kind == "dice" and match[0].endswith("!") and not meanings.names(match[0]):
            if not wording.explodes(*_around(text, *match.span())):
                yield _Token(kind, match[0][:-1], match.start(), match.end() - 1, gap)
                yield _Token("mark", "!", match.end() - 1, end := match.end(), "")
                continue
        elif match[0] in "-*" and (not end or "\n" in gap) and text[match.end() : match.end() + 1].isspace():
            kind = "bullet"
        yield _Token(kind, match[0], match.start(), end := match.end(), gap)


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


def _doubt(written: str, roll: Expression) -> str:
    """Why notation that can be read probably means something else in a sentence."""
    if re.search(r"[dw](?:44|88)\b", written, re.IGNORECASE):
        return "It may be one die, or two that are read as digits."
    if any(isinstance(pool, Pool) and (pool._target or 0) > pool._die._high for pool in roll._leaves()):
        return "It counts the dice that reach its target, and none of them can."
    return ""


def _is_range(tokens: list[_Token]) -> bool:
    """Such as 1d6–2d6 or d4-d6-d8. Only d6-d6, and a smaller die after a hyphen, are plainly taken away."""
    dice = [token for token in tokens if token.kind == "dice"]
    dashes = [sign for sign, token in pairwise(tokens) if token.kind == "dice" and sign.kind == "minus"]
    dashes = [sign for sign in dashes if sign.text != MINUS and sign.start > dice[0].start]
    if len(dashes) != 1 or len(dice) != 2:
        return len(dashes) > 1
    left, right = (parse(each.text) for each in dice)
    return left._plan() != right._plan() and (
        left._high <= right._high or (dashes[0].text == "–" and not dashes[0].gap)
    )


class _Scan:
    def __init__(self, text: str, meanings: Meanings) -> None:
        self._text, self._meanings = text, meanings
        self._tokens = list(_tokens(text, meanings))

    def _at(self, index: int) -> _Token:
        return self._tokens[index] if 0 <= index < len(self._tokens) else _Token()

    def _quoted(self, start: int, end: int | None) -> str:
        return quoted(self._text[start:end].replace(OPAQUE, "…"))

    def _has_dice(self, first: int, past: int) -> bool:
        return any(token.kind == "dice" for token in self._tokens[first:past])

    def found(self) -> Iterator[Found]:
        first = 0
        while first < len(self._tokens):
            token, past = self._at(first), self._run(first)
            problem = ""
            if past is None and token.kind == "open" and token.text[-2:-1].isalpha():
                past, problem = self._closing(first), "Not all that it compares is dice or numbers."
            if past is None:
                if token.kind == "word" and _UNKNOWN_NOTATION.fullmatch(token.text) and not self._in_address(token):
                    yield Found(token.start, token.end, "", "This notation is not one that can be rolled.")
                first += 1
            elif not self._has_dice(first, past):
                first = past
            elif token.text == "(" and self._is_aside(first, past):
                first += 1
            else:
                if not self._in_address(token) and (found := self._judged(first, past, problem)):
                    yield found
                first = past

    def _run(self, index: int, depth: int = 0) -> int | None:
        """The index just past the longest expression that starts here, if one does."""
        past = self._operand(index, depth)
        while (
            past and self._at(past).kind in _OPERATORS and (further := self._operand(self._unsigned(past + 1), depth))
        ):
            past = further
        return past

    def _unsigned(self, index: int) -> int:
        return index + (self._at(index).kind == "minus" and not self._at(index + 1).gap)

    def _operand(self, index: int, depth: int) -> int | None:
        token = self._at(index)
        if token.kind in ("dice", "number"):
            return index + 1
        if token.kind != "open" or depth > 2 * DEEPEST:
            return None
        past = self._run(self._unsigned(index + 1), depth + 1)
        while past and token.text != "(" and self._at(past).text == ",":
            past = self._run(self._unsigned(past + 1), depth + 1)
        return past + 1 if past and self._at(past).kind == "close" else None

    def _closing(self, opening: int) -> int:
        depth = 0
        for index in range(opening, len(self._tokens)):
            depth += {"open": 1, "close": -1}.get(self._at(index).kind, 0)
            if not depth:
                return index + 1
        return len(self._tokens)

    def _is_aside(self, first: int, past: int) -> bool:
        """Whether brackets belong to the sentence, as in "bite (d6) + 2 claws", and not to the arithmetic."""
        closed = self._closing(first)
        before, after = self._at(first - 1), self._at(closed)
        follows_words = before.kind in ("word", "number")
        if self._left_problem(first) or (after.kind == "word" and not after.gap) or after.kind == "dice":
            return False
        if closed == past:
            multiplied = after.kind == "times" or after.text in ("/", "÷") or after.text == MINUS
            return not (multiplied or (after.kind == "plus" and not follows_words)) or not self._right_problem(past)
        if not follows_words or self._has_dice(closed, past):
            return False
        one_term = closed - first == 3
        if after.kind == "times":
            return one_term and after.text == "x" and bool(after.gap) and not self._at(closed + 1).gap
        return one_term or before.kind == "number"

    def _in_address(self, token: _Token) -> bool:
        before = re.search(r"\S*\Z", self._text[max(token.start - 80, 0) : token.start])
        after = re.match(r"\S*", self._text[token.start : token.end + 80])
        assert before and after
        return bool(_ADDRESS.search(before[0] + after[0]) or re.search(r"(?:\w\.|[0-9a-f]{4}-)\Z", before[0]))

    def _judged(self, first: int, past: int, problem: str) -> Found | None:
        start, end = self._at(first).start, self._at(past - 1).end
        if self._is_sign(first - 1):
            start = self._at(first - 1).start
        written = " ".join(self._text[start:end].split())
        if len(written) > LONGEST_NOTATION:
            return Found(start, end, "", f"It is past the limit of {LONGEST_NOTATION} characters.")
        if unfinished := not problem and self._right_problem(past):
            rest = self._text[end : self._at(past + 1).end or None].strip()
            return Found(start, end, written, self._left_problem(first) or unfinished, rest)
        if problem := problem or self._left_problem(first):
            return Found(start, end, written, problem)
        try:
            if (notation := self._meanings.of(written)) is None:
                return None
            roll = parse(notation)
        except RuleError as error:
            return Found(start, end, "", str(error))
        before, after = _around(self._text, start, end)
        if notation == written and (doubt := _doubt(written, roll) or self._other_reading(first, past, before, after)):
            return Found(start, end, "", doubt)
        if self._may_be_punctuation(first, past, roll):
            return Found(start, end, "", f"Its dash may be punctuation. For a minus, write {MINUS}.")
        if chosen := wording.as_chosen(written, parse(written), after):
            return Found(start, end, chosen if notation == written else notation)
        if notation == written and (words := wording.unrollable_words(roll, before, after)):
            return Found(
                start, end, written, f"Its sentence says {quoted(words)}, so it may not be a plain sum.", words
            )
        return Found(start, end, notation)

    def _other_reading(self, first: int, past: int, before: str, after: str) -> str:
        tokens = self._tokens[first:past]
        if len(tokens) == 1 and wording.is_a_name(tokens[0].text, before, after):
            return f"It may be the name of something. For a die, write 1{tokens[0].text.lower()}."
        if after == "!" and before.rstrip().endswith(":"):
            return (
                "Its exclamation mark may make it explode, or may end a sentence. If it explodes, put it in brackets."
            )
        if _is_range(tokens):
            return f"It may be a range of dice. For a minus, write {MINUS}."
        sign, last = self._at(past - 2), tokens[-1]
        is_attached = len(tokens) > 2 and sign.kind in ("plus", "minus") and sign.gap and not last.gap
        if is_attached and last.kind == "number" and self._at(past).kind == "word" and not wording.ends_a_sum(after):
            return f"{quoted(sign.text + last.text)} may belong to the word after it. To add it, space its sign evenly."
        return ""

    def _is_sign(self, index: int) -> bool:
        sign = self._at(index)
        stands_apart = bool(sign.gap) or self._at(index - 1).kind not in _OPERANDS
        return sign.kind == "minus" and stands_apart and not self._at(index + 1).gap

    def _left_problem(self, first: int) -> str:
        token, sign, before = self._at(first), self._at(first - 1), self._at(first - 2)
        if sign.text == "[" and before.kind == "word" and not sign.gap:
            return f"{quoted(before.text + '[')} is not notation that can be rolled."
        counted = sign.kind == "number" or (sign.kind == "close" and not token.gap)
        if token.kind == "dice" and not token.text[0].isdigit() and counted:
            return f"The {quoted(sign.text)} before it may be how many dice to roll. Write the two with no space."
        if before.kind not in _OPERANDS:
            return ""
        # "Deals +1d6" and "Sword - 1d8" are whole, where "STR +1d6" and "STR - 1d8" are not.
        is_statistic = (before.text.isupper() and len(before.text) > 1) or (before.kind == "close" and not sign.gap)
        if sign.kind == "plus":
            # "1d6 fire + 1d4 cold" is two rolls, each with its own label.
            labelled = (
                before.text.islower() and self._at(first - 3).kind == "dice" and self._at(first + 1).kind == "word"
            )
            continued = is_statistic or not sign.gap or (bool(token.gap) and not labelled)
        elif sign.kind == "minus":
            continued = is_statistic or not sign.gap or (sign.text == MINUS and bool(token.gap))
        else:
            continued = sign.kind == "times" or sign.text in ("÷", "^")
        if continued:
            return f"It follows {self._quoted(before.start, sign.end)}, which cannot be rolled with it."
        return ""

    def _right_problem(self, past: int) -> str:
        last, sign, after = self._at(past - 1), self._at(past), self._at(past + 1)
        numeric = after.kind == "number" or after.text[:1].isnumeric()
        if wording.goes_on(self._text[last.end : last.end + wording.NEAR]):
            continued = True
        elif sign.kind in _OPERATORS:
            footnote = sign.text == "*" and not sign.gap and (bool(after.gap) or after.kind == "mark")
            compound = sign.text == "-" and not sign.gap and "W" in last.text and after.text.istitle()
            continued = not (footnote or compound) and (sign.kind != "minus" or after.kind not in ("", "mark", "close"))
        elif sign.text in ("<", ">", "≤", "≥", "^", "÷", "✕", "✖"):
            continued = bool(after.kind)
        elif last.kind == "number" and _SCALING.match(self._text, last.end):
            continued = True
        elif sign.text == "/":
            continued = (numeric and after.kind != "dice") or (after.text.isupper() and after.kind == "word")
        elif sign.kind == "bullet":
            continued = numeric and after.kind != "dice" and last.kind != "close"
        elif last.kind == "number":
            # A decimal comma, or thousands parted by a space.
            continued = (sign.text == "," and after.kind == "number" and not after.gap) or sign.text.startswith("00")
        else:
            continued = not sign.gap and sign.kind == "dice"
        if continued:
            return f"It goes on with {self._quoted(sign.start, after.end or None)}, which cannot be rolled."
        return ""

    def _may_be_punctuation(self, first: int, past: int, roll: Expression) -> bool:
        """As in "3 - 2d6 wolves", "Roll 1d6 - 1: a hit" or "Sword (1d8+1) - 10 gp"."""
        dashes = [
            index for index in range(first, past) if self._at(index).kind == "minus" and self._at(index).text != MINUS
        ]
        for index in dashes:
            if not self._has_dice(first, index):
                at_line_start = first == 0 or "\n" in self._at(first).gap
                if self._at(index).gap and (roll._low < 0 or (at_line_start and self._at(past).kind == "word")):
                    return True
            elif self._at(index).gap and not self._has_dice(index, past):
                after_aside = self._at(first).text == "(" and self._closing(first) == index
                is_price = roll._high <= 0 or re.fullmatch("[cegps]p", self._at(past).text)
                word = _around(self._text, 0, self._at(past - 1).end)[1]
                is_label = wording.is_distance(word) or (roll._low < -2 and self._at(past).kind == "word")
                if is_price or (is_label and not wording.ends_a_sum(word)):
                    return True
                if self._at(past).text == ":" or (after_aside and self._at(first - 1).kind == "word"):
                    return True
        return False
