"""Cyberdecks, and the two ways to improve one."""

from dataclasses import dataclass, replace
from typing import Annotated, Any, NamedTuple

from rules_core import Field, RuleError

from ..data.checks import Difficulty, Grade, Throw
from ..data.hardware import FIRST_DIFFICULTY, TERMS, Stat
from ..rulings import ShopMemory
from .checks import SkillCheck, check

_RECORD = "Upgrade record"


@dataclass(frozen=True)
class Deck:
    """A deck's statistics, and its history of upgrades. A count of checks restarts at a Special Success."""

    memory: Annotated[int, Field("Memory (MU)", min=0, max=999)] = TERMS[Stat.MEMORY].standard
    speed: Annotated[int, Field("Deck Speed", min=-10, max=99)] = TERMS[Stat.SPEED].standard
    wall: Annotated[int, Field("Data Wall STR", min=0, max=80)] = TERMS[Stat.WALL].standard
    memory_bought: Annotated[
        int, Field("MU bought in shops", min=0, max=TERMS[Stat.MEMORY].shop_limit, fold=_RECORD)
    ] = 0
    memory_checks: Annotated[int, Field("Memory checks made", min=0, max=999, fold=_RECORD)] = 0
    speed_checks: Annotated[int, Field("Speed checks made", min=0, max=999, fold=_RECORD)] = 0
    wall_checks: Annotated[int, Field("Data Wall checks made", min=0, max=999, fold=_RECORD)] = 0
    locked: Annotated[tuple[Stat, ...], Field("Locked by a Special Failure", fold=_RECORD)] = ()
    memory_fitted: Annotated[int, Field("MU fitted by hand", min=0, max=999, fold=_RECORD)] = 0

    def value(self, stat: Stat) -> int:
        return int(getattr(self, stat.id))

    def checks(self, stat: Stat) -> int:
        return int(getattr(self, f"{stat.id}_checks"))

    def changed(self, stat: Stat, value: int, checks: int) -> "Deck":
        members: dict[str, Any] = {stat.id: value, f"{stat.id}_checks": checks}
        return replace(self, **members)


class Upgrade(NamedTuple):
    """The deck after some work, and what the work cost."""

    deck: Deck
    cost: int


def _refuse_if_locked(deck: Deck, stat: Stat, field: str) -> None:
    if stat in deck.locked:
        raise RuleError(f"A Special Failure has closed this deck's {stat} to upgrades.", field=field)


def shop_limit(stat: Stat) -> int:
    """The best that shops alone can make a statistic."""
    terms = TERMS[stat]
    on_top = stat is Stat.MEMORY and ShopMemory.BOUGHT_ONLY.holds()
    return terms.shop_limit + (terms.standard if on_top else 0)


def points_on_sale(deck: Deck, stat: Stat) -> int:
    """How many more points a shop will fit. Home-fitted memory does not count against its limit."""
    terms = TERMS[stat]
    counted = deck.value(stat)
    if stat is Stat.MEMORY:
        counted = max(terms.standard + deck.memory_bought, deck.memory - deck.memory_fitted)
    return 0 if stat in deck.locked else max(0, (shop_limit(stat) - counted) * terms.step)


def buy_points(deck: Deck, stat: Stat, points: int, field: str) -> Upgrade:
    """A shop fits each point for a fixed price, up to its limit. A refusal is shown beside `field`."""
    terms = TERMS[stat]
    if points:
        _refuse_if_locked(deck, stat, field)
    if points > (on_sale := points_on_sale(deck, stat)):
        raise RuleError(f"Shops stop at {stat} {shop_limit(stat)}, so they can fit {on_sale} more.", field=field)
    better = deck.changed(stat, deck.value(stat) + points * terms.step, deck.checks(stat))
    if stat is Stat.MEMORY:
        better = replace(better, memory_bought=deck.memory_bought + points)
    return Upgrade(better, points * terms.shop_price)


def work_difficulty(stat: Stat, checks: int) -> Difficulty:
    """Home work starts at Moderate, and gets a step harder after each run of checks, as far as Extreme."""
    ladder = list(Difficulty)
    return ladder[min(ladder.index(FIRST_DIFFICULTY) + checks // TERMS[stat].checks_per_step, len(ladder) - 1)]


def can_work_on(deck: Deck, stat: Stat) -> bool:
    return stat not in deck.locked and deck.value(stat) != TERMS[stat].home_limit


def work_check(deck: Deck, stat: Stat, cyberdeck_design: int) -> SkillCheck:
    """The Cyberdeck Design check for the next piece of home work."""
    _refuse_if_locked(deck, stat, "stat")
    if not can_work_on(deck, stat):
        raise RuleError(f"{stat} is already as good as it can be made.", field="stat")
    return check(cyberdeck_design, work_difficulty(stat, deck.checks(stat)))


def work_throw(stat: Stat, grade: Grade) -> Throw:
    """How many points a check of this grade gains or loses."""
    terms = TERMS[stat]
    specials = {Grade.SPECIAL_SUCCESS: terms.special_gain, Grade.SPECIAL_FAILURE: terms.special_loss}
    return specials.get(grade, Throw(plus=1 if grade.passed else 0))


def work_on(deck: Deck, stat: Stat, grade: Grade, rolled: int = 0) -> Upgrade:
    """Every check is paid for and counted. A Special Success restarts the count; a Special Failure ends all work."""
    terms = TERMS[stat]
    points = rolled + work_throw(stat, grade).plus
    value = deck.value(stat) + (points if grade.passed else -points) * terms.step
    if terms.home_limit is not None and (value - terms.home_limit) * terms.step > 0:
        value = terms.home_limit
    if stat is not Stat.SPEED:
        value = max(0, value)
    after = deck.changed(stat, value, 0 if grade is Grade.SPECIAL_SUCCESS else deck.checks(stat) + 1)
    if stat is Stat.MEMORY and grade.passed:
        after = replace(after, memory_fitted=deck.memory_fitted + points)
    if grade is Grade.SPECIAL_FAILURE:
        after = replace(after, locked=tuple(each for each in Stat if each is stat or each in deck.locked))
    return Upgrade(after, terms.check_price)
