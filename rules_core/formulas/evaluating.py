"""Works out a checked formula. Dice that nobody has thrown give their odds, and so does all that rests on them."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache, partial
from itertools import compress, product
from math import inf, lcm, prod
from typing import Any

from ..api.errors import RuleError
from ..api.language import tr
from ..api.words import shown
from ..dice.expressions import Expression, highest, lowest
from ..dice.notation import MOST_DICE, die_with, parse, reach_of, with_rule
from ..dice.numbered import Die, Pool
from ..dice.odds import Odds, gathered
from .functions import OF_NUMBERS, OF_VALUES
from .hands import TOTAL, Reading, read_hand
from .reading import Node, read_formula
from .values import UNKNOWN, Fault, Row, Table, as_list, as_number, as_truth, exact, field_of, single, whole

MOST_STEPS = 200_000
# Names and the readings of named dice, with their values.
Known = dict[Any, Any]
# Nearly every value is of these types, and none of them rests on dice that are still to be thrown.
_NUMBERS = frozenset((int, Fraction))
_SETTLED = _NUMBERS | {bool, str, tuple}
_ON_DICE: dict[str, Callable[..., Any]] = {**{sign: OF_NUMBERS[sign] for sign in "+-*"}, "max": highest, "min": lowest}


class Thrower:
    """Says what dice show. Here there are to be none."""

    def hand(self, key: Hashable, pool: Pool, readings: Sequence[Reading]) -> Any:
        """Each reading, or the odds of them, or UNKNOWN. The same dice of a formula always have the same `key`."""
        raise Fault(tr("Dice cannot be rolled here."), "Roll them in a step of a calculator or an action.")

    def either(self, ways: Iterable[Callable[[], object]]) -> None:
        """Go through each of some ways, of which dice that are still to be thrown will pick just one."""
        for way in ways:
            with suppress(RuleError):
                way()

    def total(self, key: Hashable, pool: Pool) -> Any:
        hand = self.hand(key, pool, (TOTAL,))
        return hand if hand is UNKNOWN else hand[0]


@lru_cache(maxsize=1024)
def dice_written(text: str) -> Node | None:
    """The tree of a text that is dice notation and nothing else."""
    with suppress(RuleError):
        if any(parse(text)._leaves()):
            return read_formula(text)
    return None


class Evaluator:
    """Exploding dice are followed at least as `far` as this total."""

    def __init__(self, thrower: Thrower = Thrower(), far: int = 0) -> None:
        self.thrower, self.far = thrower, far
        self._left = MOST_STEPS
        # Tells apart the throws that one part of a formula makes for each item of a list.
        self._path: tuple[object, ...] = ()

    def spend(self, steps: int) -> None:
        self._left -= steps
        if self._left < 0:
            raise RuleError(tr("This is past the limit on work. Try smaller numbers or fewer dice."))

    def value(self, node: Node, known: Known) -> Any:
        kind = node.kind
        if kind == "value":
            return node.value
        if kind == "name":
            return known[node.value]
        self.spend(len(node.parts) or 1)
        if kind == "call":
            if node.value in OF_NUMBERS:
                return self._arithmetic(node, known)
            if node.value in OF_VALUES:
                return self.combined(OF_VALUES[node.value], [self.value(part, known) for part in node.parts])
            return _CALLS[node.value](self, node, known)
        if kind == "field":
            return self.combined(field_of, [self.value(node.parts[0], known), node.value])
        if kind == "dice":
            return self._with_pool(node, known, partial(self._total, node))
        if kind == "table":
            return self._rolled_row(node, node.value)
        return known[node] if kind == "reading" else node.value()

    def number(self, node: Node, known: Known) -> Any:
        value = node.value if node.kind == "value" else self.value(node, known)
        return value if type(value) in _NUMBERS or isinstance(value, Expression) else self._as_number(node, value)

    def _as_number(self, place: object, value: Any) -> Any:
        return self.following(self.rolled(place, value), as_number)

    def rolled(self, place: object, value: Any) -> Any:
        """A value such as a weapon's "d8" is rolled. Any other stays as it is."""

        def rolled(value: Any) -> Any:
            text = single(value) if isinstance(value, Row) or (type(value) is tuple and len(value) == 1) else value
            tree = dice_written(text) if isinstance(text, str) else None
            return self._at(place, self.value, tree, {}) if tree else value

        return value if type(value) in _NUMBERS or isinstance(value, Expression) else self.following(value, rolled)

    def _at(self, place: object, work: Callable[..., Any], *arguments: object) -> Any:
        outer, self._path = self._path, (*self._path, place)
        try:
            return work(*arguments)
        finally:
            self._path = outer

    def spread(self, value: Any) -> Any:
        """Sums of dice stay whole for as long as they can, since the odds of those are found far more quickly."""
        if not isinstance(value, Expression):
            return value
        far = max(4 * reach_of(value), self.far)
        return value.odds(down_to=-far if value._low == -inf else None, up_to=far if value._high == inf else None)

    def following(self, value: Any, then: Callable[[Any], Any]) -> Any:
        """What comes of a value, or the odds of what comes of each that it might be."""
        if type(value) in _SETTLED:
            return then(value)
        if not isinstance(value := self.spread(value), Odds):
            return value if value is UNKNOWN else then(value)
        self.spend(len(value._weights))
        after = [(then(each), ways) for each, ways in value._weights.items()]
        results = [(each if type(each) in _SETTLED else self.spread(each), ways) for each, ways in after]
        scale = lcm(*{result._total for result, _ in results if type(result) is Odds})
        weights: dict[Any, int] = {}
        for result, ways in results:
            if type(result) is Odds:
                self.spend(len(result._weights))
                for each, more in result._weights.items():
                    weights[each] = weights.get(each, 0) + ways * more * (scale // result._total)
            else:
                weights[result] = weights.get(result, 0) + ways * scale
        return Odds(weights)

    def combined(self, function: Callable[..., Any], values: Sequence[Any]) -> Any:
        for value in values:
            if type(value) not in _SETTLED and (value is UNKNOWN or isinstance(value, (Odds, Expression))):
                break
        else:
            return function(*values)
        if any(value is UNKNOWN for value in values):
            return UNKNOWN
        spreads = [each._weights if isinstance(each, Odds) else {each: 1} for each in map(self.spread, values)]
        self.spend(prod(map(len, spreads)))
        ways = map(prod, product(*(each.values() for each in spreads)))
        return gathered(zip((function(*each) for each in product(*spreads)), ways, strict=True))

    def _arithmetic(self, node: Node, known: Known) -> Any:
        if len(node.parts) == 1 and node.value in ("min", "max"):
            return self._over_list(node, known, partial(self._calculated, node.value))
        return self._calculated(node.value, [self.number(part, known) for part in node.parts])

    def _calculated(self, sign: str, numbers: Sequence[Any]) -> Any:
        if _NUMBERS.issuperset(map(type, numbers)):
            return _exactly(sign, *numbers)
        if sign in _ON_DICE and all(type(each) is int or isinstance(each, Expression) for each in numbers):
            return _ON_DICE[sign](*numbers)
        return self.combined(partial(_exactly, sign), numbers)

    def truth(self, node: Node, known: Known) -> Any:
        value = self.value(node, known)
        return value if type(value) is bool else self.following(value, as_truth)

    def _branch(self, parts: Sequence[Node], known: Known, work: Callable[[Node], Any]) -> Any:
        """Only the branch that is taken rolls its dice. While that is unknown, each must be asked which it has."""
        if len(parts) == 1:
            return work(parts[0])
        if type(truth := self.truth(parts[0], known)) is bool:
            return self._branch(parts[1:2] if truth else parts[2:], known, work)
        if truth is UNKNOWN:
            self.thrower.either(partial(self._branch, rest, known, work) for rest in (parts[1:2], parts[2:]))
        return self.following(truth, lambda holds: self._branch(parts[1:2] if holds else parts[2:], known, work))

    def _if(self, node: Node, known: Known) -> Any:
        return self._branch(node.parts, known, lambda part: self.value(part, known))

    def _logic(self, node: Node, known: Known) -> Any:
        one, *others = node.parts
        other = Node("call", node.value, *others) if others[1:] else others[0]
        parts = (one, other, Node("value", False)) if node.value == "and" else (one, Node("value", True), other)
        return self._branch(parts, known, lambda part: self.truth(part, known))

    def _with_pool(self, node: Node, known: Known, then: Callable[[Pool], Any]) -> Any:
        count, sides, *numbers = node.parts
        values = [sides.value if sides.kind == "value" else self.number(sides, known), self.number(count, known)]
        values += [self.number(part, known) for part in numbers]
        if any(each is UNKNOWN for each in values):
            self.thrower.hand((self._path, node), UNKNOWN, (TOTAL,))
        return self.following(self.combined(lambda *each: each, values), lambda each: then(_pool_of(node.value, *each)))

    def _total(self, place: object, pool: Pool) -> Any:
        return self.thrower.total((self._path, place), pool) if pool._count else 0

    def hand(self, node: Node, known: Known, wanted: Sequence[Node], *, total: bool) -> Any:
        """What each of the `wanted` readings makes of some dice, followed by their `total`."""

        def read(dice: Node) -> Any:
            if dice.kind != "dice":
                return self._branch(dice.parts, known, read)

            def thrown(pool: Pool) -> Any:
                key = self._path, dice
                return self.thrower.hand(key, pool, readings) if pool._count else read_hand(pool, (), readings)

            return self._with_pool(dice, known, thrown)

        bounds = [[self.number(part, known) for part in each.parts[1:]] for each in wanted]
        ends = [[each for each in some if not (each is UNKNOWN or isinstance(each, Odds))] for some in bounds]
        readings = [Reading(each.value, *some[:1], *some[-1:]) for each, some in zip(wanted, ends, strict=True)]
        readings += [TOTAL] * total
        return read(node)

    def _of_hand(self, node: Node, known: Known) -> Any:
        (reading,) = node.parts
        return self.following(self.hand(reading.parts[0], known, [reading], total=False), lambda hand: hand[0])

    def _for_each(self, node: Node, known: Known, rows: Any, work: Callable[[Node, Known], Any]) -> list[Any]:
        """The second part of such a call names each row by the call itself."""
        rows = enumerate(as_list(rows))
        return [self._at(place, work, node.parts[1], {**known, node: row}) for place, row in rows]

    def _over_list(self, node: Node, known: Known, join: Callable[[Sequence[Any]], Any]) -> Any:
        def joined(rows: Any) -> Any:
            if node.parts[1:]:
                return join(self._for_each(node, known, rows, self.number))
            self.spend(len(as_list(rows)))
            return join([self._as_number((node, place), row) for place, row in enumerate(as_list(rows))])

        return self.following(self.value(node.parts[0], known), joined)

    def _added(self, numbers: Iterable[Any]) -> Any:
        total: Any = 0
        for number in numbers:
            total = self._calculated("+", [total, number])
        return total

    def _where(self, node: Node, known: Known) -> Any:
        def kept(rows: Any) -> Any:
            truths = self._for_each(node, known, rows, self.truth) if node.parts[1:] else [True] * len(as_list(rows))
            return self.combined(lambda *truths: tuple(compress(as_list(rows), truths)), truths)

        rows = self.following(self.value(node.parts[0], known), kept)
        return self.following(rows, len) if node.value == "count" else rows

    def _pick(self, node: Node, known: Known) -> Any:
        def picked(rows: tuple[Any, ...]) -> Any:
            return self.following(self._total(node, 1 @ Die(len(rows))), lambda at: rows[at - 1]) if rows else None

        return self.following(self.value(node.parts[0], known), lambda rows: picked(as_list(rows)))

    def _rolled_row(self, node: Node, table: Table) -> Any:
        return self.following(self.rolled(node, table.dice), partial(OF_VALUES["lookup"], table))


_CALLS: dict[str, Callable[[Evaluator, Node, Known], Any]] = {
    "()": lambda evaluator, node, known: evaluator.value(node.parts[0], known),
    "if": Evaluator._if,
    "and": Evaluator._logic,
    "or": Evaluator._logic,
    "of hand": Evaluator._of_hand,
    "sum": lambda evaluator, node, known: evaluator._over_list(node, known, evaluator._added),
    "count": Evaluator._where,
    "where": Evaluator._where,
    "pick": Evaluator._pick,
}


def _exactly(sign: str, *numbers: Any) -> Any:
    number = OF_NUMBERS[sign](*numbers)
    return number if type(number) is bool else exact(number)


@lru_cache(maxsize=256)
def _pool_of(rules: tuple[str, ...], sides: Any, count: Any, *numbers: Any) -> Pool:
    dice, *ruled = map(whole, (count, *numbers))
    written = sides if isinstance(sides, str) else str(whole(sides))
    try:
        if dice > MOST_DICE:
            raise RuleError(tr("It is past the limit of {limit} dice.", limit=shown(MOST_DICE)))
        pool = dice @ die_with(written)
        for rule, number in zip(rules, ruled, strict=True):
            pool = pool.count(number) if rule == "≥" else with_rule(pool, rule, number)
    except RuleError as error:
        raise Fault(str(error), "Keep those numbers within bounds, as in max(dice, 0).") from None
    return pool
