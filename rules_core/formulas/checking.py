"""Finds what each name of a formula means, and any mistake that shows before it is worked out."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from ..api.errors import RuleError, did_you_mean, quoted
from ..api.words import slug
from ..dice.notation import LARGEST_TOTAL
from .functions import ELSEWHERE, OF_NUMBERS, USAGE
from .reading import Node
from .shapes import DICE, PLAIN, Either, Shape
from .values import Table, as_text, is_same

_READINGS = {"highest": "max", "lowest": "min", "count": "count", "matches": "", "hits": ""}


class Scope:
    """The names that a formula can use: its own `shapes`, then the fields of its `subject`, then those further out.

    The subject's value is known by its `key`.
    """

    def __init__(
        self, outer: Scope | None, shapes: Mapping[str, Shape] = {}, subject: Shape | None = None, key: object = None
    ) -> None:
        self.outer, self.shapes, self._subject, self._key = outer, dict(shapes), subject, key

    @property
    def names(self) -> Iterable[str]:
        own = self._subject.names if self._subject else ()
        return [*self.shapes, *own, *(self.outer.names if self.outer else ())]

    def own(self, name: str) -> Shape | None:
        return self.shapes.get(name)

    def find(self, name: str) -> tuple[Shape, object] | None:
        """With the key of the subject that it is a field of, if it is one."""
        if shape := self.own(name):
            return shape, None
        if self._subject and (name in self._subject.names or name == "name"):
            return self._subject.field(name), self._key
        return self.outer.find(name) if self.outer else None

    def table(self, name: str) -> Shape:
        """One of the pages' tables."""
        assert self.outer
        return self.outer.table(name)


class Checker:
    """Changes a tree in place. It gathers the keys whose values the formula `needs`, and whether it `throws` dice."""

    def __init__(self) -> None:
        self.needs: dict[Any, None] = {}
        self.throws = False

    def shape(self, node: Node, scope: Scope) -> Shape:
        if node.kind == "name":
            return self._name(node, scope)
        if node.kind == "field":
            node.value = slug(node.value)
            return self.shape(node.parts[0], scope).field(node.value)
        if node.kind == "table":
            shape = self.whole_table(node, scope)
            if not node.value.dice:
                raise RuleError(f"The table {quoted(node.value.name)} does not roll. Use lookup or pick on it.")
            node.kind, self.throws = "table", True
            return shape
        if node.kind == "call":
            return self._call(node, scope)
        for part in node.parts:
            self.shape(part, scope)
        self.throws |= node.kind == "dice"
        return DICE if node.kind == "dice" else PLAIN

    def whole_table(self, node: Node, scope: Scope) -> Shape:
        """Where a list is wanted, a table is not rolled."""
        if node.kind != "table":
            return self.shape(node, scope)
        shape = scope.table(node.value)
        assert shape.given
        node.kind, node.value = "value", shape.given()
        return shape

    def _name(self, node: Node, scope: Scope) -> Shape:
        name = slug(node.value)
        if not (found := scope.find(name)):
            raise RuleError(f"Nothing is named {quoted(node.value)}. {_advice_on(name, scope)}")
        shape, subject = found
        if subject:
            node.kind, node.value, node.parts = "field", name, (Node("name", subject),)
            self.needs |= {} if isinstance(subject, Node) else {subject: None}
        elif shape.given:
            node.kind, node.value = "given", shape.given
        else:
            node.value, self.needs[name] = name, None
        return shape

    def _call(self, node: Node, scope: Scope) -> Shape:
        _check_usage(node, scope)
        if node.value == "count" and len(node.parts) == 1:
            node.parts = _counting(node.parts[0])
        name, parts = node.value, node.parts
        if name in _READINGS and self._is_reading(node, scope):
            return PLAIN
        if name in ("min", "max") and len(parts) == 1 and is_hand(parts[0]):
            raise RuleError(f"{name} compares two or more rolls. For one die of a handful, use highest or lowest.")
        if node.value in ("sum", "count", "where", "pick", "first", "lookup", "has"):
            return self._of_list(node, scope)
        shapes = [self.shape(part, scope) for part in parts]
        if name in ("=", "≠"):
            for shape, other in zip(shapes, parts[::-1], strict=True):
                _check_option(shape, other)
        self.throws |= node.value in OF_NUMBERS and any(each.rolls for each in shapes)
        if name == "if":
            return Either(*shapes[1::2], shapes[-1])
        return Either(*shapes) if name == "()" else DICE if name in ("dice_in", "dice_only") else PLAIN

    def _is_reading(self, node: Node, scope: Scope) -> bool:
        """Whether a call reads the faces of some dice. Otherwise it is about a list, or several numbers."""
        dice, *bounds = node.parts
        found = scope.find(slug(dice.value)) if dice.kind == "name" else None
        readings = found[0].readings if found else None
        is_several = bounds and node.value in ("highest", "lowest")
        if not (is_hand(dice) or readings is not None) or is_several:
            has_rolled = (found[0].is_total if found else _has_dice(dice)) and not is_several
            if node.value == "count" and not has_rolled and node.parts[1:] and not _names_a_list(node):
                raise RuleError(f"Write count as {USAGE['count'][0]}.")
            if has_rolled or not _READINGS[node.value]:
                raise RuleError(
                    f"{node.value} reads one handful of dice, such as 4d6, or a step that is just that. "
                    "Add any modifier in a later step."
                )
            node.value = _READINGS[node.value]
            return False
        if any(each.kind == "call" and each.value in _FACES for each in bounds):
            raise RuleError("To count the dice that pass a test, write count(roll >= 5).")
        limits = Checker()
        for bound in bounds:
            limits.shape(bound, scope)
        if limits.throws:
            raise RuleError("The faces to count cannot be rolled here. Roll them in an earlier step.")
        reading = Node("reading", node.value, *node.parts)
        if readings is None:
            self.shape(dice, scope)
            self.needs |= limits.needs
            node.value, node.parts = "of hand", (reading,)
        else:
            # It is worked out with the step itself, and then known by this node.
            node.kind, self.needs[node] = "reading", None
            readings.append(node)
        return True

    def _of_list(self, node: Node, scope: Scope) -> Shape:
        name, (first, *others) = node.value, node.parts
        rows = self.whole_table(first, scope)
        inner = Scope(scope, subject=rows, key=node) if name in ("sum", "count", "where") else scope
        shapes = [self.shape(each, inner) for each in others]
        self.throws |= name == "pick" or (name == "sum" and (shapes or [rows])[0].rolls)
        if name in ("has", "lookup"):
            _check_option(rows, others[0])
        if name == "lookup" and not (rows.given and isinstance(rows.given(), Table)):
            return _any_field(rows, others[0], shapes[0])
        return Either(rows) if name in ("where", "pick", "first", "lookup") else PLAIN


def _advice_on(name: str, scope: Scope) -> str:
    if (dice := re.fullmatch(r"(.+?)(d[0-9]+)", name)) and scope.find(dice[1]):
        return f"For that many dice, write ({dice[1]}){dice[2]}."
    offer = did_you_mean(name, dict.fromkeys(scope.names))
    return f"{offer} If it is new, add it to the inputs or the fields. If it is text, put quotes round it."


def _check_usage(node: Node, scope: Scope) -> None:
    name, count = node.value, len(node.parts)
    if name in USAGE:
        usage, fewest, most = USAGE[name]
        if not fewest <= count <= most or (name == "if" and count % 2 == 0):
            raise RuleError(f"Write {name} as {usage}.")
    elif name.isidentifier():
        offer = f"Write {ELSEWHERE[name]}." if name in ELSEWHERE else did_you_mean(name, USAGE)
        offer = "To multiply by it, put * before the bracket." if scope.find(slug(name)) else offer
        raise RuleError(f"There is no function {quoted(name)}. {offer}")


def _plus(node: Node, amount: int) -> Node:
    return Node("call", "+", node, Node("value", amount))


_BELOW, _BEYOND = Node("given", lambda: -LARGEST_TOTAL), Node("given", lambda: LARGEST_TOTAL)
# The lowest and highest faces that pass each comparison with a number.
_FACES: dict[str, Callable[[Node], tuple[Node, ...]]] = {
    "=": lambda face: (face,),
    "≥": lambda face: (face, _BEYOND),
    ">": lambda face: (_plus(Node("call", "floor", face), 1), _BEYOND),
    "≤": lambda face: (_BELOW, face),
    "<": lambda face: (_BELOW, _plus(Node("call", "ceil", face), -1)),
}


def _counting(node: Node) -> tuple[Node, ...]:
    """The parts of a count that is given only this. count(roll >= 5) is the count of the faces from 5 up."""
    if node.kind == "dice" and node.value[-1:] == ("≥",):
        *parts, face = node.parts
        return Node("dice", node.value[:-1], *parts, start=node.start, end=node.end), *_FACES["≥"](face)
    if node.kind == "call" and node.value in _FACES:
        return node.parts[0], *_FACES[node.value](node.parts[1])
    if node.kind == "call" and node.value in ("≠", "and", "or", "not"):
        raise RuleError(f"Write count as {USAGE['count'][0]}.")
    return (node,)


def is_hand(node: Node) -> bool:
    if node.kind == "call" and node.value in ("if", "()"):
        return all(map(is_hand, (*node.parts[1::2], node.parts[-1])))
    return node.kind == "dice"


def _names_a_list(count: Node) -> bool:
    """Whether the rest of a count is a condition for rows to pass. Faces to count are no such thing."""
    return len(count.parts) == 2 and count.parts[1].kind != "value"


def _has_dice(node: Node) -> bool:
    return node.kind == "dice" or any(map(_has_dice, node.parts))


def needs_of(node: Node) -> list[Any]:
    """The keys that a checked tree reads."""
    if node.kind in ("name", "reading"):
        return [node if node.kind == "reading" else node.value]
    return [key for part in node.parts for key in needs_of(part)]


def _check_option(shape: Shape, other: Node) -> None:
    is_text = other.kind == "value" and isinstance(other.value, str)
    if is_text and shape.options and not any(is_same(row, other.value) for row in shape.options):
        offer = did_you_mean(other.value, map(as_text, shape.options))
        raise RuleError(f"{quoted(other.value)} is not one of the choices. {offer}")


def _any_field(row: Shape, key: Node, shape: Shape) -> Shape:
    names = [slug(as_text(key.value))] if key.kind == "value" else [slug(each.id) for each in shape.options]
    return Either(*map(row.field, names or row.names))
