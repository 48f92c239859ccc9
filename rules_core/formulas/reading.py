"""Reads a formula into a tree. Any dice notation is a formula, and means the same."""

import re
from fractions import Fraction
from typing import Any

from ..api.errors import RuleError, quoted
from ..dice.notation import GROUPED_NUMBER, MINUSES, NAME, RULE

LONGEST_FORMULA = 500
DEEPEST = 20
TABLE = r"\[\[([^][\n]+)\]\]"
WORDS = ("and", "or", "not", "true", "false")

_SIDES = rf"(?:[dw](?P<sides>[0-9]+|%)|d(?P<fate>f))(?=(?:(?:{RULE})[0-9]*)*(?:x[0-9\s(]|\W|$))|d(?=\()"
_COMPARISONS = {"==": "=", "!=": "≠", "<>": "≠", "<=": "≤", ">=": "≥", **{sign: sign for sign in "=≠≤≥<>"}}
_COMPARISON = "|".join(_COMPARISONS)
# What people bring from spreadsheets, other dice rollers and plain speech, by where reading it stops.
_HABITS = {
    r"%": "For a remainder, write mod(a, b). For a percentage, write a * 10 / 100.",
    r"&": "To join conditions, write and.",
    r"\|": "To join conditions, write or.",
    r"\?|then\b|else\b|if\b": "Write a choice as if(condition, then, otherwise).",
    r"\{": "A formula needs no braces round its names.",
    r"[@$]|\[(?!\[)": "Write a name by itself, with no sign or square brackets.",
    r"\(": "To multiply, put * before the bracket.",
    r",[0-9]": "Write a decimal with a point, as in 1.5.",
    r";": "Put commas between a function's parts.",
    r"\*": "For a power, write 2 ^ level.",
    r"[<>]": "Write the signs as <= and >=, between the two things that they compare.",
    r"(?:d[0-9]+)?k[0-9]": "To keep dice, write kh for the highest or kl for the lowest, as in 4d6kh3.",
    r"(?:round(?:ed)?|rounding) (?:up|down)": "To round, write ceil(a / 2) or floor(a / 2).",
    r"(?:plus|minus|times|divided|is|equals?)\b": "Use signs such as +, -, *, / and =.",
    r"d[0-9]+\b": "A number must touch its dice, as in 2d6.",
}


class Node:
    """One part of a formula, which stands between two places in its text.

    A "value" is a number, a text or a truth. A "name", a "field" of its one part and a "table" of the book have their
    names for a `value`, and so has the "call" of a function or a sign. "dice" have their rules, and for parts their
    count, their sides and each rule's number. Checking a formula turns some names into other kinds.
    """

    __slots__ = ("end", "kind", "parts", "start", "value")

    def __init__(self, kind: str, value: Any, *parts: "Node", start: int = 0, end: int = 0) -> None:
        self.kind, self.value, self.parts, self.start, self.end = kind, value, parts, start, end


def read_formula(text: str) -> Node:
    """A RuleError says what is wrong with it."""
    if len(text) > LONGEST_FORMULA:
        raise RuleError(f"It is past the limit of {LONGEST_FORMULA} characters. Split it into steps.")
    return _Reader(text).whole()


class _Reader:
    def __init__(self, text: str) -> None:
        self._text, self._at = text, 0
        self._brackets: list[bool] = []

    def whole(self) -> Node:
        # A spreadsheet's formula starts with this.
        self._take("=")
        node = self._either()
        if self._text[self._at :].strip():
            raise self._expected("a sign such as + or >")
        return node

    def _take(self, pattern: str, *, spaces: bool = True) -> re.Match[str] | None:
        if match := re.compile(pattern, re.IGNORECASE).match(self._text, self._next if spaces else self._at):
            self._at = match.end()
        return match

    @property
    def _next(self) -> int:
        return len(self._text) - len(self._text[self._at :].lstrip())

    def _node(self, start: int, kind: str, value: object, *parts: Node) -> Node:
        return Node(kind, value, *parts, start=start, end=self._at)

    def _expected(self, wanted: str) -> RuleError:
        rest = self._text[self._at :].strip()
        after_if = re.search(r"\bif\s*$", self._text[: self._at], re.IGNORECASE)
        for habit, advice in _HABITS.items():
            if re.match(habit, "if" if after_if else rest, re.IGNORECASE):
                return RuleError(f"It cannot be read from {quoted(rest)} on. {advice}")
        if re.match(r"[^\W\d]", rest):
            advice = "Join the words of a name with _, and put quotes round text."
            return RuleError(f"Before {quoted(rest)} it needs {wanted}. {advice}")
        return RuleError(f"{quoted(rest)} stands where {wanted} should be." if rest else f"It ends before {wanted}.")

    def _either(self) -> Node:
        node = self._both()
        while self._take(r"or\b"):
            node = self._node(node.start, "call", "or", node, self._both())
        return node

    def _both(self) -> Node:
        node = self._denied()
        while self._take(r"and\b"):
            node = self._node(node.start, "call", "and", node, self._denied())
        return node

    def _denied(self) -> Node:
        start = self._next
        return self._node(start, "call", "not", self._compared()) if self._take(r"not\b") else self._compared()

    def _compared(self) -> Node:
        node = self._sum()
        if sign := self._take(_COMPARISON):
            node = self._node(node.start, "call", _COMPARISONS[sign[0]], node, self._sum())
            if self._take(_COMPARISON):
                raise RuleError("Compare two things at a time, as in: 1 <= roll and roll <= 3.")
        return node

    def _sum(self) -> Node:
        node = self._product()
        while sign := self._take(f"[{MINUSES}+]"):
            node = self._node(node.start, "call", "+" if sign[0] == "+" else "-", node, self._product())
        return node

    def _product(self) -> Node:
        node = self._signed()
        while sign := self._take(r"[×*/÷]|x(?![^\W\dd])"):
            node = self._node(node.start, "call", "/" if sign[0] in "/÷" else "*", node, self._signed())
        return node

    def _signed(self) -> Node:
        start, sign = self._next, self._take(f"[{MINUSES}+]")
        node = self._power()
        return self._node(start, "call", "-", Node("value", 0), node) if sign and sign[0] != "+" else node

    def _power(self) -> Node:
        node = self._operand()
        if self._take(r"\^"):
            node = self._node(node.start, "call", "^", node, self._operand())
        return node

    def _operand(self) -> Node:
        start = self._next
        if sides := self._take(_SIDES):
            return self._dice(start, Node("value", 1), sides)
        node = self._plain()
        while field := self._take(rf"\.({NAME})", spaces=False):
            node = self._node(start, "field", field[1], node)
        if node.kind in ("name", "field") and self._take("!(?!=)", spaces=False):
            sides_held = self._node(start, "call", "sides", node)
            return self._node(start, "dice", ("!",), Node("value", 1), sides_held, Node("value", 1))
        # A number must touch its dice, since "2 d6" may be a slip.
        sides = self._take(_SIDES, spaces=node.kind != "value")
        return self._dice(start, node, sides) if sides else node

    def _plain(self) -> Node:
        start = self._next
        # Between a function's arguments, a comma cannot also group thousands.
        if number := self._take(rf"{'' if any(self._brackets) else GROUPED_NUMBER + '|'}[0-9]*\.[0-9]+|[0-9]+"):
            amount = Fraction(number[0].replace(",", ""))
            return self._node(start, "value", amount.numerator if amount.denominator == 1 else amount)
        if text := self._take(r"""(?:"([^"]*)"|'([^']*)'|“([^”]*)”|‘([^’]*)’)"""):
            return self._node(start, "value", text[text.lastindex or 0])
        if table := self._take(TABLE):
            return self._node(start, "table", table[1].strip())
        if truth := self._take(r"(?:true|false)\b"):
            return self._node(start, "value", truth[0].lower() == "true")
        if opening := self._take(rf"({NAME})?\s*\("):
            parts = self._bracketed(listing=bool(opening[1]))
            return self._node(start, "call", (opening[1] or "()").lower(), *parts)
        if name := self._take(NAME):
            return self._node(start, "name", name[0])
        raise self._expected("a number, a name or dice")

    def _bracketed(self, *, listing: bool) -> list[Node]:
        if len(self._brackets) == DEEPEST:
            raise RuleError(f"Its brackets are past the limit of {DEEPEST} deep. Split it into steps.")
        self._brackets.append(listing)
        parts = [self._either()]
        while listing and self._take(","):
            parts.append(self._either())
        if not self._take(r"\)"):
            raise self._expected("a closing bracket")
        self._brackets.pop()
        return parts

    def _dice(self, start: int, count: Node, written: re.Match[str]) -> Node:
        sides = Node("value", written["sides"] or written["fate"]) if written[0][1:] else self._plain()
        rules: list[str] = []
        numbers: list[Node] = []
        while rule := self._take(f"(?!!=)({RULE})([0-9]*)", spaces=False):
            is_bracketed = not rule[2] and self._text.startswith("(", self._at)
            numbers.append(self._plain() if is_bracketed else Node("value", int(rule[2] or 1)))
            rules.append(rule[1].lower())
        dice = self._node(start, "dice", tuple(rules), count, sides, *numbers)
        if (target := self._target(dice)) is None:
            return dice
        return self._node(start, "dice", (*rules, "≥"), *dice.parts, target)

    def _target(self, dice: Node) -> Node | None:
        """In the notation, 8d6>=5 counts the dice that reach 5. It compares only where counting makes no sense."""
        count, sides, *numbers = dice.parts
        keeps_one = any(rule[0] == "k" and each.value == 1 for rule, each in zip(dice.value, numbers, strict=True))
        if count.value == 1 or keeps_one or not (sign := self._take(r"\s*(?:>=|≥)\s*", spaces=False)):
            return None
        target = self._operand()
        is_plain = sides.kind == target.kind == "value" and str(sides.value).isdecimal() and "!" not in dice.value
        if is_plain and isinstance(target.value, int) and target.value > int(sides.value):
            self._at = dice.end
            return None
        if sign[0] != sign[0].strip():
            pool, number = self._text[dice.start : dice.end], self._text[target.start : target.end]
            raise RuleError(
                f"It could mean two things. To compare the total, write ({pool}) >= {number}. "
                f"To count the dice that reach it, write {pool}>={number}."
            )
        return target
