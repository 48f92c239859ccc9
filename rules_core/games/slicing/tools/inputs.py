"""Groups of inputs that several tools share."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated

from rules_core import Field, RuleError
from rules_core.dice import Roller

from ..data.dice import Symbol
from ..rules.pools import Check, Modifier, Pool
from ..rules.rolls import Roll, roll_check
from ..rules.slicers import Slicer
from ..rulings import OpposedChecks

MOST_SYMBOLS = 40
OWN_DICE = "Type your own dice"
EXTRAS = "Other dice and upgrades"


def symbol_field(symbol: Symbol, *, group: str = "", fold: str = "") -> Field:
    hints = {Symbol.SUCCESS: "Not counting Triumphs", Symbol.FAILURE: "Not counting Despairs"}
    return Field(symbol.label, min=0, max=MOST_SYMBOLS, help=hints.get(symbol, ""), group=group, fold=fold, rolled=True)


def rival_field(when: Callable[..., bool], *, group: str = "", fold: str = "") -> Field:
    hint = "After cancelling"
    return Field("Their Successes", min=0, max=MOST_SYMBOLS, help=hint, when=when, group=group, fold=fold, rolled=True)


def both_roll() -> bool:
    return OpposedChecks.current() is OpposedChecks.BOTH_ROLL


@dataclass(frozen=True)
class Typed:
    """The symbols on the reader's own dice, folded away beneath a calculator."""

    successes: Annotated[int | None, symbol_field(Symbol.SUCCESS, fold=OWN_DICE)] = None
    failures: Annotated[int | None, symbol_field(Symbol.FAILURE, fold=OWN_DICE)] = None
    advantage: Annotated[int | None, symbol_field(Symbol.ADVANTAGE, fold=OWN_DICE)] = None
    threat: Annotated[int | None, symbol_field(Symbol.THREAT, fold=OWN_DICE)] = None
    triumphs: Annotated[int | None, symbol_field(Symbol.TRIUMPH, fold=OWN_DICE)] = None
    despairs: Annotated[int | None, symbol_field(Symbol.DESPAIR, fold=OWN_DICE)] = None

    def symbols(self) -> dict[Symbol, int]:
        """Only those that were filled in, so a typed 0 stands for a roll of all blanks."""
        counts = (self.successes, self.advantage, self.triumphs, self.failures, self.threat, self.despairs)
        return {symbol: count for symbol, count in zip(Symbol, counts, strict=True) if count is not None}


@dataclass(frozen=True)
class TypedInView(Typed):
    """The same, on show, where typing them is the main job."""

    successes: Annotated[int | None, symbol_field(Symbol.SUCCESS, group=OWN_DICE)] = None
    failures: Annotated[int | None, symbol_field(Symbol.FAILURE, group=OWN_DICE)] = None
    advantage: Annotated[int | None, symbol_field(Symbol.ADVANTAGE, group=OWN_DICE)] = None
    threat: Annotated[int | None, symbol_field(Symbol.THREAT, group=OWN_DICE)] = None
    triumphs: Annotated[int | None, symbol_field(Symbol.TRIUMPH, group=OWN_DICE)] = None
    despairs: Annotated[int | None, symbol_field(Symbol.DESPAIR, group=OWN_DICE)] = None


def typed_roll(check: Check, typed: Typed, opponent_successes: int | None = None) -> Roll | None:
    """The reader's own roll, if they have typed any of it."""
    if check.rival is None:
        if opponent_successes is not None:
            raise RuleError("Your opponent makes no roll of their own in this check.", field="opponent_successes")
        return Roll(typed.symbols()) if typed.symbols() else None
    if not typed.symbols() and opponent_successes is None:
        return None
    if opponent_successes is None:
        raise RuleError("Both of you roll, so enter their Successes too.", field="opponent_successes")
    if not typed.symbols():
        raise RuleError("Enter your own symbols too: 0 if you rolled none.", field="successes")
    return Roll(typed.symbols(), opponent_successes)


def typed_or_rolled(
    check: Check, typed: Typed, roller: Roller | None, opponent_successes: int | None = None
) -> Roll | None:
    return typed_roll(check, typed, opponent_successes) or (roll_check(check, roller) if roller else None)


def _extra(label: str) -> Field:
    return Field(label, min=0, max=10, fold=EXTRAS)


@dataclass(frozen=True)
class Extras:
    """Whatever else the GM, a talent or a Destiny Point does to a pool."""

    boost: Annotated[int, _extra("Add Boost")] = 0
    setback: Annotated[int, _extra("Add Setback")] = 0
    remove_setback: Annotated[int, _extra("Remove Setback")] = 0
    harder: Annotated[int, Field("Purple dice, + or −", min=-10, max=10, fold=EXTRAS)] = 0
    ability_upgrades: Annotated[int, _extra("Upgrade your dice")] = 0
    ability_downgrades: Annotated[int, _extra("Downgrade your dice")] = 0
    difficulty_upgrades: Annotated[int, _extra("Upgrade difficulty")] = 0
    difficulty_downgrades: Annotated[int, _extra("Downgrade difficulty")] = 0
    challenge: Annotated[int, _extra("Add Challenge")] = 0

    def modifiers(self) -> list[Modifier]:
        added = Pool(boost=self.boost, challenge=self.challenge, difficulty=max(0, self.harder), setback=self.setback)
        return [
            Modifier("Other dice", "pools", added),
            Modifier(
                "Your dice",
                "upgrades",
                ability_upgrades=self.ability_upgrades,
                ability_downgrades=self.ability_downgrades,
            ),
            Modifier(
                "Difficulty",
                "upgrades",
                difficulty_upgrades=self.difficulty_upgrades,
                difficulty_downgrades=self.difficulty_downgrades,
                difficulty_removed=max(0, -self.harder),
            ),
            Modifier("Setback", "upgrades", setback_removed=self.remove_setback),
        ]


def as_roller(slicer: Slicer) -> dict[str, object]:
    return {"intellect": slicer.intellect, "computers": slicer.computers, "boost": slicer.gear_boost}


def as_opponent(slicer: Slicer) -> dict[str, object]:
    return {"opponent_intellect": slicer.intellect, "opponent_computers": slicer.computers}


def as_administrator(slicer: Slicer) -> dict[str, object]:
    return {"defensive_slicing": slicer.defensive_slicing, "improved": slicer.improved}
