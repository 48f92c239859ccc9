"""A pool of narrative dice, as a check that any tool can make."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

from rules_core import Check, Field, Headline, Note, Result, Roll, Rolled, RuleError, Verdict
from rules_core.dice import Roller

from ...data.dice import Symbol
from ...rules.dice.pools import Handful
from ...rules.dice.rolls import Throw, beyond_the_pool, require_rollable, roll_check
from .reports import (
    check_in_words,
    forecast,
    initiative_verdict,
    pool_in_words,
    pool_row,
    rolled_row,
    symbol_row,
    verdict,
)

MOST_SYMBOLS = 40
OWN_DICE = "Type your own dice"
_INPUTS = {
    "successes": Symbol.SUCCESS,
    "failures": Symbol.FAILURE,
    "advantage": Symbol.ADVANTAGE,
    "threat": Symbol.THREAT,
    "triumphs": Symbol.TRIUMPH,
    "despairs": Symbol.DESPAIR,
}
_FORCE_INPUTS = {"light": Symbol.LIGHT, "dark": Symbol.DARK}
_HINTS = {Symbol.SUCCESS: "Without Triumphs", Symbol.FAILURE: "Without Despairs"}


class Symbols(Roll):
    """The reader types how many of each symbol they rolled. A 0 stands for a roll of all blanks."""

    def __init__(self, check: Handful | None, *, fold: str = "") -> None:
        super().__init__("successes", "your dice", fold=fold)
        self.check = check

    def _count(self, label: str, **more: Any) -> Field:
        return Field(label, min=0, max=MOST_SYMBOLS, fold=self.fold, group="" if self.fold else OWN_DICE, **more)

    def fields(self) -> dict[str, Field]:
        fields = {name: self._count(each.label, help=_HINTS.get(each, "")) for name, each in _INPUTS.items()}
        forceful = not self.check or self.check.pool.force > 0
        fields |= {name: self._count(each.value[1], when=lambda: forceful) for name, each in _FORCE_INPUTS.items()}
        if check := self.check:
            theirs = self._count("Their Successes", help="After cancelling", when=lambda: check.rival is not None)
            fields["opponent_successes"] = theirs
        return fields

    def settle(self, typed: Mapping[str, Any], roller: Roller | None) -> Rolled | None:
        symbols = {each: typed[name] for name, each in (_INPUTS | _FORCE_INPUTS).items() if typed.get(name) is not None}
        if not self.check:
            return Rolled(Throw(symbols), [symbol_row(symbols)]) if symbols else None
        theirs, both_roll = typed.get("opponent_successes"), self.check.rival is not None
        if theirs is not None and not both_roll:
            raise RuleError("Your opponent makes no roll of their own in this check.", field="opponent_successes")
        if symbols and both_roll and theirs is None:
            raise RuleError("Both of you roll, so enter their Successes too.", field="opponent_successes")
        if theirs is not None and not symbols:
            raise RuleError("Enter your own symbols too: 0 if you rolled none.", field="successes")
        if symbols:
            extra = " and ".join(each.label for each in beyond_the_pool(Throw(symbols), self.check.pool))
            warning = Note(f"That is more {extra} than this pool can show. It is counted as typed.", tone="warn")
            roll = Throw(symbols, theirs).plus(self.check.symbols)
            return Rolled(roll, [symbol_row(symbols), warning if extra else None])
        if roller:
            roll = roll_check(self.check, roller)
            return Rolled(
                roll.plus(self.check.symbols),
                [rolled_row(roll.dice), rolled_row(roll.rival_dice, "Your opponent's roll")],
            )
        return None


def pool_check(
    check: Handful,
    more: Mapping[str, Fraction] | None = None,
    *,
    fold: str = OWN_DICE,
    read: Callable[[Throw], Verdict] = verdict,
) -> Check:
    require_rollable(check.pool)
    return Check(
        Symbols(check, fold=fold),
        read=read,
        summary=check_in_words(check),
        forecast=lambda _: forecast(check, more),
    ).adding(success=None, pool=str(check.pool))


def initiative_roll(check: Handful) -> Check:
    """There is nothing to pass, so there are no odds."""
    require_rollable(check.pool)
    dice = pool_in_words(check.pool)
    before = Result(Headline(dice, "Successes rank you, and Advantage breaks a tie"), pool_row(check.pool, "Your pool"))
    return Check(Symbols(check), read=initiative_verdict, summary=dice, forecast=lambda _: before)
