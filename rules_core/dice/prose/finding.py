"""Finds the dice in a run of text. An expression is found whole or not at all."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from ...api.errors import RuleError, quoted
from ...api.words import MINUS
from ..expressions import Expression
from ..notation import DEEPEST, LONGEST_NOTATION, parse, parse_named
from ..numbered import Pool
from . import wording
from .meanings import Meanings
from .phrases import is_granted
from .tokens import OPAQUE, Token, around, tokens_of

MAY_HAVE_DICE = re.compile(r"[dwktnкдｄ][\d%]|df(?![a-z]{2})", re.IGNORECASE)

_OPERATORS = ("plus", "minus", "times")
_OPERANDS = ("dice", "phrase", "number", "name", "word", "close")
_PHRASES = ("phrase", "whole phrase")
# Meanings are about dice, so each name or phrase waits behind one of these private characters.
_FIRST_MASK = 0xE000
_UNKNOWN_NOTATION = re.compile(
    r"[nx]d[0-9]+|[0-9]{0,2}d(?:4|6|8|10|12|20|100)(?!s$|[0-9a-f]*$)[a-z]{1,3}[0-9]*", re.IGNORECASE
)
_SCALING = re.compile(r"\s*(?:per\s|/)\s*(?:\w+\s+){0,2}(?:level|rank|HD)")
_ADDRESS = re.compile(r"://|\w@\w|^www\.|\w\.[a-z]{2,4}(?![a-z])|[#\\$](?=\w)|^/\w")


class Found(NamedTuple):
    """Where some dice stand. They roll as `notation`, unless there is a `problem`.

    With a problem, `notation` is whatever part of them could be read, and `rest` is what follows that part.
    `names` are the numbers that the reader supplies, as the text has them.
    """

    start: int
    end: int
    notation: str
    problem: str = ""
    rest: str = ""
    names: tuple[str, ...] = ()
    is_phrase: bool = False


def find_dice(text: str, meanings: Meanings, *, named: bool = True) -> Iterator[Found]:
    """Each expression in the text, and each that is nearly one. Look-alikes, such as a hash, are passed over."""
    if may_roll(text, meanings):
        yield from _Scan(meanings.respelled(text), meanings, named=named).found()


def may_roll(html: str, meanings: Meanings) -> bool:
    return bool(MAY_HAVE_DICE.search(html)) or meanings.may_have_phrases(html)


def _doubt(written: str, roll: Expression) -> str:
    """Why notation that can be read probably means something else in a sentence."""
    if re.search(r"[dw](?:44|88)\b", written, re.IGNORECASE):
        return "It may be one die, or two that are read as digits."
    if any(isinstance(pool, Pool) and (pool._target or 0) > pool._die._high for pool in roll._leaves()):
        return "It counts the dice that reach its target, and none of them can."
    return ""


def _is_range(tokens: list[Token]) -> bool:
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
    def __init__(self, text: str, meanings: Meanings, *, named: bool) -> None:
        self._text, self._meanings = text, meanings
        self._tokens = tokens_of(text, meanings, named=named)

    def _at(self, index: int) -> Token:
        return self._tokens[index] if 0 <= index < len(self._tokens) else Token()

    def _quoted(self, start: int, end: int | None) -> str:
        return quoted(self._text[start:end].replace(OPAQUE, "…"))

    def _has_dice(self, first: int, past: int) -> bool:
        return any(token.kind in ("dice", *_PHRASES) for token in self._tokens[first:past])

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
        if self._stands_alone(index):
            return index + 1
        past = index + 1 if self._at(index).kind == "phrase" else self._operand(index, depth)
        while (
            past and self._at(past).kind in _OPERATORS and (further := self._operand(self._unsigned(past + 1), depth))
        ):
            past = further
        return past

    def _stands_alone(self, index: int) -> bool:
        """Whether this is a phrase that no arithmetic can follow, as in "Attack +5 - 1d8 damage"."""
        sign = self._at(index + 1)
        is_dash = sign.kind == "minus" and sign.text != MINUS and bool(sign.gap and self._at(index + 2).gap)
        return self._at(index).kind == "whole phrase" or (self._at(index).kind == "phrase" and is_dash)

    def _unsigned(self, index: int) -> int:
        return index + (self._at(index).kind == "minus" and not self._at(index + 1).gap)

    def _operand(self, index: int, depth: int) -> int | None:
        token = self._at(index)
        if token.kind in ("dice", "number", "name"):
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

    def _in_address(self, token: Token) -> bool:
        before = re.search(r"\S*\Z", self._text[max(token.start - 80, 0) : token.start])
        after = re.match(r"\S*", self._text[token.start : token.end + 80])
        assert before and after
        return bool(_ADDRESS.search(before[0] + after[0]) or re.search(r"(?:\w\.|[0-9a-f]{4}-)\Z", before[0]))

    def _judged(self, first: int, past: int, problem: str) -> Found | None:
        start, end = self._at(first).start, self._at(past - 1).end
        is_phrase = self._at(first).kind in _PHRASES
        if is_phrase and self._adds_dice(first):
            return None
        if self._is_sign(first - 1) and not is_phrase:
            start = self._at(first - 1).start
        written = " ".join(self._text[start:end].split())
        if len(written) > LONGEST_NOTATION:
            return Found(start, end, "", f"It is past the limit of {LONGEST_NOTATION} characters.")
        if unfinished := not (problem or self._stands_alone(past - 1)) and self._right_problem(past):
            rest = self._text[end : self._at(past + 1).end or None].strip()
            return Found(start, end, written, self._left_problem(first) or unfinished, rest)
        if problem := problem or self._left_problem(first):
            return Found(start, end, written, problem)
        if is_phrase and re.match(r"\W*0+d", self._at(first).meant):
            advice = f"If your game rolls for it all the same, give it a meaning, as in “{written}: 2d6kl1”."
            return Found(start, end, "", f"It has no dice. {advice}")
        tokens = [token for token in self._tokens[max(first - 1, 0) : past] if token.start >= start]
        names = tuple(dict.fromkeys(name for token in tokens for name in token.names))
        try:
            return self._in_its_sentence(first, past, Found(start, end, written, "", "", names, is_phrase), tokens)
        except RuleError as error:
            return Found(start, end, "", str(error))

    def _in_its_sentence(self, first: int, past: int, found: Found, tokens: list[Token]) -> Found | None:
        """What a whole expression comes to, given the author's meanings and the words round it."""
        plain, notation = self._notations(tokens)
        if notation is None:
            return None
        roll, (start, end, written, *_) = parse_named(notation), found
        before, after = around(self._text, start, end)
        if notation == plain and (doubt := _doubt(written, roll) or self._other_reading(first, past, before, after)):
            return Found(start, end, "", doubt)
        if self._may_be_punctuation(first, past, roll):
            return Found(start, end, "", f"Its dash may be punctuation. For a minus, write {MINUS}.")
        if found.is_phrase and not written[0].isalnum() and is_granted(before, after):
            return Found(start, end, "", "Its sentence makes it a bonus or a penalty to some other roll.")
        if label := wording.way_said(ways := self._meanings.ways(notation), after):
            return found._replace(notation=ways[label])
        if chosen := wording.as_chosen(plain, parse_named(plain), after):
            return found._replace(notation=chosen if notation == plain else notation)
        if notation == plain and (words := wording.unrollable_words(roll, before, after)):
            return Found(start, end, plain, f"Its sentence says {quoted(words)}, so it may not be a plain sum.", words)
        return found._replace(notation=notation)

    def _notations(self, tokens: list[Token]) -> tuple[str, str | None]:
        """The notation that some tokens spell, and what the author says that it means."""
        hidden: dict[int, str] = {}
        pieces: list[str] = []
        for token in tokens:
            piece = token.meant or " ".join(token.text.split())
            if token.kind in ("name", *_PHRASES):
                is_multiplied = token.kind == "phrase" and any(each.kind == "times" for each in tokens)
                hidden[mask := _FIRST_MASK + len(hidden)] = f"({piece})" if is_multiplied else piece
                piece = chr(mask)
            pieces.append(" " * bool(token.gap and pieces) + piece)
        meant = self._meanings.of(masked := "".join(pieces))
        return masked.translate(hidden), meant and meant.translate(hidden)

    def _adds_dice(self, index: int) -> bool:
        """Whether a phrase such as 1d has a sign, and so is a die more or less for some other roll."""
        phrase = self._at(index)
        return phrase.text[0].isdigit() and not phrase.gap and self._at(index - 1).kind in ("plus", "minus")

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
        if before.kind not in _OPERANDS or self._stands_alone(first - 2):
            return ""
        is_wordy = token.kind in _PHRASES and not token.text[0].isdigit()
        if is_wordy and not (sign.kind == "plus" and before.kind == "dice"):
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
        elif last.kind in ("number", "name") and _SCALING.match(self._text, last.end):
            continued = True
        elif sign.text == "/":
            continued = (numeric and after.kind != "dice") or (after.text.isupper() and after.kind == "word")
            continued = (continued and after.kind not in _PHRASES) or bool(last.names)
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
        signs = (index for index in range(first, past) if self._at(index).kind == "minus")
        dashes = [index for index in signs if self._at(index).text != MINUS and not self._at(index + 1).names]
        for index in dashes:
            if not self._has_dice(first, index):
                at_line_start = first == 0 or "\n" in self._at(first).gap
                if self._at(index).gap and (roll._low < 0 or (at_line_start and self._at(past).kind == "word")):
                    return True
            elif self._at(index).gap and not self._has_dice(index, past):
                after_aside = self._at(first).text == "(" and self._closing(first) == index
                is_price = roll._high <= 0 or re.fullmatch("[cegps]p", self._at(past).text)
                word = around(self._text, 0, self._at(past - 1).end)[1]
                is_label = wording.is_distance(word) or (roll._low < -2 and self._at(past).kind == "word")
                if is_price or (is_label and not wording.ends_a_sum(word)):
                    return True
                if self._at(past).text == ":" or (after_aside and self._at(first - 1).kind == "word"):
                    return True
        return False
