"""Designing a program, and pricing one on the Black Market."""

from dataclasses import dataclass
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from rules_core import RuleError, Sum, Term

from ...data import programs as data
from ...data.checks import Difficulty, Grade
from ...data.programs import CATALOGUE, Function, Listing, Option, Restriction
from ...rulings import BlackMarket, DemonDesign
from ..checks import SkillCheck, check

ANY = "any"
# A type goes by its function's name or by the catalogue's. "Stealth" is read as the type, not the program.
_TYPES = {each.kind.casefold(): each.function for each in reversed(CATALOGUE)} | {
    each.label.casefold(): each for each in Function
}


@dataclass(frozen=True)
class Limit:
    """What one function of a program works against."""

    function: Function
    restriction: Restriction = Restriction.NONE
    against: str = ""

    @property
    def label(self) -> str:
        return f"{self.function} only against {self.against}" if self.against else self.function.label


def read_limits(subprograms: tuple[Function, ...], targets: str) -> tuple[Limit, ...]:
    """`targets` has an entry for each subprogram in order, parted by commas. Any left out work against anything."""
    names = [each.strip() for each in targets.split(",")]
    if any(name.casefold() not in ("", ANY) for name in names[len(subprograms) :]):
        raise RuleError("There are more targets here than subprograms.", field="subprogram_targets")
    return tuple(map(_limit, subprograms, names + [""] * len(subprograms)))


def _limit(function: Function, name: str) -> Limit:
    if name.casefold() in ("", ANY):
        return Limit(function)
    if kind := _TYPES.get(name.casefold()):
        return Limit(function, Restriction.TYPE, kind.label)
    return Limit(function, Restriction.PROGRAM, name)


def written(limits: tuple[Limit, ...]) -> str:
    """The text that `read_limits` reads."""
    return ", ".join(each.against or ANY for each in limits) if any(each.against for each in limits) else ""


@dataclass(frozen=True)
class Design:
    """Everything that a designer chooses. `subprogram_options` is DC spent on subprograms but not named."""

    functions: tuple[Function, ...]
    strength: int
    options: tuple[Option, ...] = ()
    icon: int = 0
    invisibility: int = 0
    speed: int = 0
    restriction: Restriction = Restriction.NONE
    absorb: int = 0
    wrecks: bool = False
    instant_kill: bool = False
    damage_dice: int = data.FREE_DICE
    subprograms: tuple[Function, ...] = ()
    subprogram_options: int = 0
    subprogram_extras: tuple[Option, ...] = ()
    subprogram_dice: int = data.FREE_DICE
    target_type: Function | None = None
    target_program: str = ""
    subprogram_targets: str = ""
    subprogram_absorb: int = 0
    subprogram_wrecks: bool = False
    subprogram_kills: bool = False

    @property
    def limits(self) -> tuple[Limit, ...]:
        """What each built-in subprogram works against."""
        return read_limits(self.built_in, self.subprogram_targets)

    @property
    def against(self) -> str:
        """The one type or the one program that a restricted design works against."""
        if self.restriction is Restriction.TYPE:
            return self.target_type.label if self.target_type else ""
        return self.target_program.strip() if self.restriction is Restriction.PROGRAM else ""

    @property
    def unfinished(self) -> str:
        """Why this design can be priced but not yet built, if it cannot."""
        if self.restriction is not Restriction.NONE and not self.against:
            return "Name the program, or the type of program, that it works against."
        if not 0 <= self.subprogram_options <= data.MOST_ICON * len(self.subprograms):
            return "Pick the subprograms' options, targets and dice by name. Other DC can only be their ICON points."
        return ""

    @property
    def working_strength(self) -> int:
        return loaded_strength(self.strength, len(self.subprograms))

    @property
    def built_in(self) -> tuple[Function, ...]:
        """The subprograms that are part of this design, rather than loaded later."""
        return self.subprograms if pays_for(self.subprograms) else ()


class Price(NamedTuple):
    """A Black Market price, with each chart's multiplier."""

    market_cost: int
    difficulty: Difficulty
    dearest: Function

    @property
    def type_only(self) -> int:
        return ceil(self.market_cost * data.PRICE_FACTOR * self.dearest.markup)

    @property
    def both_charts(self) -> int:
        return ceil(self.market_cost * data.PRICE_FACTOR * self.dearest.markup * self.difficulty.markup)

    @property
    def asked(self) -> int:
        return self.both_charts if BlackMarket.BOTH_CHARTS.holds() else self.type_only


class Costing(NamedTuple):
    """A design's DCs by table, and what follows from them. `programming` is 0 for a bought program."""

    design: Design
    functions: Sum
    options: Sum
    sub_options: Sum
    subprograms: Sum
    programming: int

    @property
    def market_cost(self) -> int:
        tables = (self.functions, self.options, self.sub_options, self.subprograms)
        return sum(each.total for each in tables) + self.design.strength

    @property
    def discount(self) -> int:
        return self.programming // 2

    @property
    def final_cost(self) -> int:
        return max(1, self.market_cost - self.discount)

    @property
    def difficulty(self) -> Difficulty:
        return data.DIFFICULTIES[self.final_cost]

    @property
    def memory(self) -> int:
        return data.SIZES[self.final_cost]

    @property
    def writing_check(self) -> SkillCheck:
        return check(self.programming, self.difficulty)

    def hours(self, grade: Grade | None = None) -> int | Fraction:
        """An hour for each point of Final Cost, halved by a Special Success."""
        hours = Fraction(self.final_cost, 2 if grade is Grade.SPECIAL_SUCCESS else 1)
        return int(hours) if hours.denominator == 1 else hours

    @property
    def price(self) -> Price:
        """The market ignores any designer's skill, and charges for the dearest function."""
        dearest = max((*self.design.functions, *self.design.built_in), key=lambda function: function.markup)
        return Price(self.market_cost, data.DIFFICULTIES[self.market_cost], dearest)


def loaded_strength(strength: int, aboard: int) -> int:
    """A Demon loses 4 STR for each subprogram."""
    return strength - data.SUBPROGRAM_LOSS * aboard


def pays_for(subprograms: tuple[Function, ...]) -> bool:
    return bool(subprograms) and DemonDesign.HALF_THEIR_DC.holds()


def deals_damage(functions: tuple[Function, ...]) -> bool:
    return Function.ANTI_PROGRAM in functions or Function.ANTI_PERSONNEL in functions


def arms_subprograms(functions: tuple[Function, ...], subprograms: tuple[Function, ...]) -> bool:
    """Whether only the subprograms deal damage, so that the dice are theirs to buy."""
    return deals_damage(subprograms) and not deals_damage(functions)


def cost_design(design: Design, programming: int = 0) -> Costing:
    """Final Cost is every DC, plus STR, less half the designer's Programming."""
    _refuse_contradictions(design)
    if programming and design.strength > programming // 2:
        raise RuleError(f"Programming {programming} allows STR {programming // 2} at most.", field="strength")
    functions = Sum(*(Term(function.label, function.dc) for function in design.functions))
    return Costing(design, functions, _options(design), _sub_options(design), _subprograms(design), programming)


def bare_build(listing: Listing) -> Costing:
    """A catalogue program by the formula, with nothing but its function and STR."""
    return cost_design(Design((listing.function,), listing.strength))


def _refuse_contradictions(design: Design) -> None:
    functions, changes_dice = design.functions, design.damage_dice != data.FREE_DICE
    if not functions:
        raise RuleError("Choose at least one function.", field="functions")
    if design.absorb and Function.PROTECTION not in functions:
        raise RuleError("Only a Protection program absorbs damage.", field="absorb")
    if design.wrecks and Function.ANTI_SYSTEM not in functions:
        raise RuleError("Only an Anti-System program destroys part of a system.", field="wrecks")
    if (changes_dice or design.instant_kill) and not deals_damage(functions):
        field = "damage_dice" if changes_dice else "instant_kill"
        raise RuleError("Only Anti-Program and Anti-Personnel programs choose their damage.", field=field)
    if changes_dice and design.instant_kill:
        raise RuleError("A program that kills outright rolls no damage.", field="damage_dice")
    if design.subprograms and Function.COMPILER not in functions:
        raise RuleError("Only a Compiler (Demon) carries subprograms.", field="subprograms")
    if Function.COMPILER in design.subprograms:
        raise RuleError("A Demon cannot carry another Demon.", field="subprograms")
    changes_their_dice = design.subprogram_dice != data.FREE_DICE
    if (changes_their_dice or design.subprogram_kills) and not arms_subprograms(functions, design.built_in):
        field = "subprogram_dice" if changes_their_dice else "subprogram_kills"
        raise RuleError("No subprogram here chooses its own damage.", field=field)
    if changes_their_dice and design.subprogram_kills:
        raise RuleError("A subprogram that kills outright rolls no damage.", field="subprogram_dice")
    for field, function in (("subprogram_absorb", Function.PROTECTION), ("subprogram_wrecks", Function.ANTI_SYSTEM)):
        if getattr(design, field) and (function in functions or function not in design.built_in):
            raise RuleError(f"That takes {function} in a subprogram, and not in the Demon itself.", field=field)
    if design.subprogram_extras and not design.built_in:
        raise RuleError("There is no subprogram to give these options to.", field="subprogram_extras")
    if design.subprogram_options and not design.subprograms:
        raise RuleError("There is no subprogram to give these options to.", field="subprogram_options")
    if design.subprogram_options < (lowest := _deepest_discount(design.subprograms)):
        raise RuleError(
            f"Sub-options can take no more than {-lowest} off these subprograms.", field="subprogram_options"
        )
    if design.working_strength < 1:
        least = design.strength - design.working_strength + 1
        raise RuleError(f"A Demon needs STR {least} or more to carry {len(design.subprograms)}.", field="strength")


def _deepest_discount(functions: tuple[Function, ...]) -> int:
    """Each subprogram can be restricted to one target, and one that deals damage can drop to 1d6."""
    fewest_dice = (1 - data.FREE_DICE) * data.DIE_DC
    return sum(Restriction.PROGRAM.dc + (fewest_dice if deals_damage((each,)) else 0) for each in functions)


def _levels(label: str, levels: int, dc: int) -> Term:
    return Term(label, levels * dc, note=f"{levels} × {dc}")


def _options(design: Design) -> Sum:
    return Sum(
        *(Term(option.label, option.dc) for option in design.options),
        _levels("Invisibility", design.invisibility, data.INVISIBILITY_DC),
        _levels("Speed", design.speed, data.SPEED_DC),
        Term("ICON", design.icon, note=data.ICONS[design.icon]) if design.icon else None,
    )


def _sub_options(design: Design) -> Sum:
    return Sum(
        Term(f"{design.restriction} only", design.restriction.dc),
        _levels("Absorbs damage", design.absorb, data.ABSORB_DC),
        Term("Destroys one part", design.wrecks * data.WRECK_DC),
        Term("Kills outright", design.instant_kill * data.INSTANT_KILL_DC),
        Term(f"{design.damage_dice}d6 damage", (design.damage_dice - data.FREE_DICE) * data.DIE_DC),
    )


def _subprograms(design: Design) -> Sum:
    """They cost half of what their functions, options and sub-options would in a program of their own."""
    sub_options = design.subprogram_absorb, design.subprogram_wrecks, design.subprogram_kills, design.subprogram_dice
    alone = Design(design.built_in, 0, design.subprogram_extras, 0, 0, 0, Restriction.NONE, *sub_options)
    total = sum(each.function.dc + each.restriction.dc for each in design.limits) + design.subprogram_options
    total += _options(alone).total + _sub_options(alone).total
    return Sum(Term("Subprograms", total // 2, note=f"half of {total}") if design.limits else None)
