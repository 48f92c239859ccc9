"""Reads dice notation, such as 4d6kh3 + 2."""

import re
from collections.abc import Callable
from functools import lru_cache
from itertools import product
from math import inf, prod

from ..api.errors import RuleError, quoted
from ..api.language import tr
from ..api.words import shown
from .expressions import Expression, Named, Number, Product, Sum, highest, lowest
from .numbered import Die, Pool

LONGEST_NOTATION = 200
MOST_DICE = 1_000
MOST_SIDES = 10_000
DEEPEST = 10
# Well inside what a page can count exactly, even after a long run of explosions.
LARGEST_TOTAL = 10**12

MINUSES, TIMES = "-−–‑", "×x*"
NUMBER = r"[0-9]+"
GROUPED_NUMBER = r"[1-9][0-9]{0,2}(?:,[0-9]{3})+(?![0-9])"
NAME = r"[^\W\d]\w*"
RULE = r"!|[kd][hl]|ro?"
DICE = (
    r"(?P<count>[0-9]*)(?:[dw](?P<sides>[0-9]+|%)|d(?P<fate>f))"
    r"(?P<rules>(?:!|[kd][hl][0-9]*|ro?[0-9]+)*)(?:\s*(?:>=|≥)\s*(?P<target>[0-9]+))?"
)
_KEEPING = {"kh": Pool.keep_highest, "kl": Pool.keep_lowest, "dh": Pool.drop_highest, "dl": Pool.drop_lowest}


@lru_cache(maxsize=512)
def parse(notation: str) -> Expression:
    """The roll that some notation means. A RuleError says what is wrong with it."""
    return parse_named(notation, None)


def parse_named(notation: str, number: Callable[[str], Expression] | None = Named) -> Expression:
    """A roll that may name numbers, as 2d6 + STR does. `number` gives what stands in for each name."""
    try:
        if len(notation) > LONGEST_NOTATION:
            raise RuleError(tr("It is past the limit of {limit} characters.", limit=LONGEST_NOTATION))
        return _Reader(notation, number).whole()
    except RuleError as error:
        raise RuleError(tr("{name} is not a roll. {error}", name=quoted(notation.strip()), error=error)) from None


class _Reader:
    def __init__(self, notation: str, number: Callable[[str], Expression] | None) -> None:
        self._rest, self._dice, self._number = notation.strip(), 0, number
        self._brackets: list[str] = []

    def whole(self) -> Expression:
        roll = self._sum()
        if self._rest:
            raise self._expected("+, − or ×")
        if reach_of(roll) > LARGEST_TOTAL:
            raise RuleError(tr("Its totals are past the limit of {limit}.", limit=shown(LARGEST_TOTAL)))
        return roll

    def _take(self, pattern: str) -> re.Match[str] | None:
        if match := re.match(pattern, self._rest, re.IGNORECASE):
            self._rest = self._rest[match.end() :].lstrip()
        return match

    def _expected(self, wanted: str) -> RuleError:
        found = tr("{rest} stands where {wanted} should be.") if self._rest else tr("It ends where {wanted} should be.")
        advice = tr("Write a roll such as 3d6 + 2 or 4d6kh3.")
        return RuleError(f"{found.format(rest=quoted(self._rest), wanted=wanted)} {advice}")

    def _sum(self) -> Expression:
        terms = [self._product()]
        while sign := self._take(f"[{MINUSES}+]"):
            terms.append(self._product() if sign[0] == "+" else -self._product())
        return Sum(*terms) if len(terms) > 1 else terms[0]

    def _product(self) -> Expression:
        roll = self._signed()
        while self._take(f"[{TIMES}]"):
            roll *= self._signed()
        return roll

    def _signed(self) -> Expression:
        sign = self._take(f"[{MINUSES}+]")
        return -self._operand() if sign and sign[0] != "+" else self._operand()

    def _operand(self) -> Expression:
        if dice := self._take(DICE):
            return self._pool(dice)
        # Between the arguments of max or min, a comma cannot also group thousands.
        if number := self._take(NUMBER if any(self._brackets) else f"{GROUPED_NUMBER}|{NUMBER}"):
            return Number(int(number[0].replace(",", "")))
        if opening := self._take(r"(max|min|)\s*\("):
            return self._bracketed(opening[1].lower())
        if self._number and (name := self._take(NAME)):
            return self._number(name[0])
        raise self._expected(tr("dice or a number"))

    def _bracketed(self, function: str) -> Expression:
        if len(self._brackets) == DEEPEST:
            raise RuleError(tr("Its brackets are past the limit of {limit} deep.", limit=DEEPEST))
        self._brackets.append(function)
        rolls = [self._sum()]
        while function and self._take(","):
            rolls.append(self._sum())
        if not self._take(r"\)"):
            raise self._expected(tr("a closing bracket"))
        self._brackets.pop()
        if function and len(rolls) == 1:
            # Some rollers read max(2d6) as the higher die, and others as 12.
            raise RuleError(
                tr(
                    "{function}(…) compares two or more rolls. To keep one die of a pool, write kh1 or kl1.",
                    function=function,
                )
            )
        return {"max": highest, "min": lowest}[function](*rolls) if function else rolls[0]

    def _pool(self, dice: re.Match[str]) -> Pool:
        count = int(dice["count"] or 1)
        self._dice += count
        if self._dice > MOST_DICE:
            raise RuleError(tr("It is past the limit of {limit} dice.", limit=shown(MOST_DICE)))
        pool = count @ die_with(dice["fate"] or dice["sides"])
        for rule, digits in re.findall(f"({RULE})([0-9]*)", dice["rules"].lower()):
            number, kept = int(digits or 1), len(pool._ranks)
            if rule in _KEEPING and not 1 <= number <= kept - rule.startswith("d"):
                cannot = (
                    tr("It cannot keep {some} of {whole} dice.")
                    if rule[0] == "k"
                    else tr("It cannot drop {some} of {whole} dice.")
                )
                raise RuleError(cannot.format(some=number, whole=kept))
            pool = with_rule(pool, rule, number)
        return pool if dice["target"] is None else pool.count(int(dice["target"]))


def with_rule(pool: Pool, rule: str, number: int) -> Pool:
    """A pool after one mark such as ! or kh, and the number that follows it."""
    if rule == "!":
        if pool._die.explodes:
            raise RuleError(tr("One ! is enough: an exploding die already adds to itself."))
        return pool.explode()
    return _KEEPING[rule](pool, number) if rule in _KEEPING else pool.reroll(number, once=rule == "ro")


def die_with(sides: str) -> Die:
    if sides.lower() == "f":
        return Die([-1, 0, 1])
    if sides in ("66", "666"):
        return Die(int("".join(digits)) for digits in product("123456", repeat=len(sides)))
    number = 100 if sides in ("%", "00") else int(sides)
    if number > MOST_SIDES:
        raise RuleError(tr("It is past the limit of {limit} sides.", limit=shown(MOST_SIDES)))
    return Die(number)


def reach_of(roll: Expression) -> int:
    """At least as far from zero as any step of a roll can go, taking each exploding die to explode once."""
    if isinstance(roll, Pool):
        return max(roll._count * roll._die._top * (2 if roll._high == inf else 1), abs(roll._target or 0), 1)
    if isinstance(roll, Number):
        return max(abs(roll.value), 1)
    if isinstance(roll, Named):
        return 1
    return (prod if isinstance(roll, Product) else sum)(map(reach_of, roll._parts))
