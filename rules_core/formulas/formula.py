"""A checked formula, and a text with formulas in it. Each knows its place in the rules file."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from fractions import Fraction
from typing import Any

from ..api.errors import AuthorError, RuleError, quoted
from ..api.language import tr
from ..api.words import shown
from .checking import Checker, Scope, is_hand
from .evaluating import Evaluator, Known, dice_written
from .reading import TABLE, WORDS, Node, read_formula
from .values import UNKNOWN, Fault, Row, as_text, single, whole

LONGEST_TEXT = 2_000
# Numbers in place of the names in these would explain nothing.
_ABOUT_THINGS = ("sum", "count", "where", "of hand", "=", "≠", "lookup", "has", "pick", "first", "sides")
_authoring = ContextVar("authoring", default=False)
_LIVE = re.compile(rf"\{{([^{{}}]+)\}}|{TABLE}")


@contextmanager
def faults_as_mistakes() -> Iterator[None]:
    """A reader is told that a formula has no answer. In here, its author is told where and why."""
    token = _authoring.set(True)
    try:
        yield
    finally:
        _authoring.reset(token)


class Unanswered(RuleError):
    """What a reader is told of a Fault."""


def refusal(fault: Fault, text: str, where: str) -> Exception:
    if _authoring.get():
        return AuthorError(f"{quoted(text)} has no answer. {fault} {fault.advice}", where)
    return Unanswered(tr("{formula} has no answer. {cause}", formula=quoted(text), cause=fault))


class Formula:
    """With `listing`, a table stands for its rows, and is not rolled."""

    def __init__(self, text: str, where: str, scope: Scope, *, listing: bool = False) -> None:
        self.text, self.where, checker = text, where, Checker()
        try:
            self.tree = read_formula(text)
            self.is_hand = is_hand(self.tree)
            self.shape = (checker.whole_table if listing else checker.shape)(self.tree, scope)
        except RuleError as error:
            raise AuthorError(f"In {quoted(text)}: {error}", where) from None
        self.needs, self.throws = checker.needs, checker.throws

    def without_dice(self, advice: str) -> "Formula":
        if self.throws:
            raise AuthorError(f"{quoted(self.text)} rolls dice, which cannot be done here. {advice}", self.where)
        return self

    def run(self, work: Any, known: Known) -> Any:
        """`work` is given the tree and what is known, as an Evaluator's methods are."""
        try:
            return work(self.tree, known)
        except Fault as fault:
            raise refusal(fault, self.text, self.where) from None

    def value(self, known: Known) -> Any:
        """For a formula that throws no dice."""
        return self.run(Evaluator().value, known)

    def whole(self, known: Known, evaluator: Evaluator | None = None) -> Any:
        """A whole number, or UNKNOWN."""
        working = evaluator or Evaluator()
        return self.run(lambda tree, known: working.following(working.number(tree, known), whole), known)

    def holds(self, known: Known) -> bool:
        """What rests on a secret is taken to hold."""
        return self.run(Evaluator().truth, known) is not False

    def worked(self, known: Known) -> str:
        """The formula with a number in place of each name that has one, and only the branch of an if that is taken."""
        return re.sub(r"\((\d+)\)\s*(?=d[\d(%f])", r"\1", self._worked(self.tree, known, is_whole=True))

    def _worked(self, node: Node, known: Known, *, is_whole: bool) -> str:
        """What `is_whole` stands alone or between commas, and needs no brackets."""
        with suppress(RuleError):
            if node.kind == "call" and node.value == "if" and (branch := _taken(node, known)):
                written = self._worked(branch, known, is_whole=True)
                return written if is_whole or re.fullmatch(r"\w+", written) else f"({written})"
            if node.kind in ("name", "field", "reading") and (written := _written(Evaluator().value(node, known))):
                counts_dice = re.match(r"\s*d[\d(]", self.text[node.end :])
                return written if (is_whole or re.fullmatch(r"[\w,]+", written)) and not counts_dice else f"({written})"
        text, done = "", node.start
        if node.kind == "dice" or (node.kind == "call" and node.value not in _ABOUT_THINGS):
            for part in (each for each in node.parts if each.end):
                has_brackets = node.kind == "call" and node.value[0] not in "+-*/^<>≤≥" and node.value not in WORDS
                counted = _counted(part, known) if node.value in ("+", "-", "*") else ""
                text += self.text[done : part.start] + (counted or self._worked(part, known, is_whole=has_brackets))
                done = part.end
        return text + self.text[done : node.end]


def _taken(node: Node, known: Known) -> Node | None:
    for condition, branch in zip(node.parts[::2], node.parts[1::2], strict=False):
        if holds := Evaluator().truth(condition, known):
            return None if holds is UNKNOWN else branch
    return node.parts[-1]


def _counted(node: Node, known: Known) -> str:
    """In a sum, a truth is written as the 1 or 0 that it counts for."""
    with suppress(RuleError):
        if node.kind in ("name", "field") or (node.value == "()" and node.parts[0].value in WORDS):
            value = Evaluator().value(node, known)
            return str(int(value)) if isinstance(value, bool) else ""
    return ""


def _written(value: Any) -> str:
    value = single(value) if isinstance(value, Row) else value
    is_amount = isinstance(value, int | Fraction) or (isinstance(value, str) and dice_written(value))
    return shown(value).lower() if is_amount else ""


class Template:
    """Words with {formulas} and [[tables]] among them."""

    def __init__(self, text: str, where: str, scope: Scope) -> None:
        self.parts: list[str | Formula] = []
        done = 0
        for match in _LIVE.finditer(text):
            self.parts += [text[done : match.start()], Formula(match[1] or match[0], where, scope)]
            done = match.end()
        self.parts.append(text[done:])
        self.formulas = [part for part in self.parts if isinstance(part, Formula)]

    def without_dice(self, advice: str) -> "Template":
        for formula in self.formulas:
            formula.without_dice(advice)
        return self

    def values(self, evaluator: Evaluator, known: Known) -> list[Any]:
        return [part if isinstance(part, str) else part.run(evaluator.value, known) for part in self.parts]

    def text(self, known: Known, evaluator: Evaluator | None = None) -> str:
        return "".join(map(as_text, self.values(evaluator or Evaluator(), known)))[:LONGEST_TEXT]
