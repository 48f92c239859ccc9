"""Building a dice pool."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from operator import add, sub
from typing import NamedTuple

from rules_core import counted

from ...data.dice import DieType, Difficulty, Symbol
from ...rulings import OpposedChecks


class Pool(NamedTuple):
    """How many of each die, in the order of `DieType`."""

    proficiency: int = 0
    ability: int = 0
    boost: int = 0
    challenge: int = 0
    difficulty: int = 0
    setback: int = 0
    force: int = 0

    def __str__(self) -> str:
        return "".join(kind.letter for kind in self.dice)

    @property
    def dice(self) -> list[DieType]:
        return [kind for kind, count in zip(DieType, self, strict=True) for _ in range(count)]

    @property
    def unopposed(self) -> bool:
        return not (self.challenge or self.difficulty or self.setback)

    @property
    def past_formidable(self) -> bool:
        return self.challenge + self.difficulty > Difficulty.FORMIDABLE.dice

    @property
    def good(self) -> Pool:
        """Without the red, purple and black dice."""
        return self._replace(challenge=0, difficulty=0, setback=0)

    def plus(self, other: Pool) -> Pool:
        return Pool(*map(add, self, other))

    def minus(self, other: Pool) -> Pool:
        return Pool(*map(sub, self, other))


class Skill(NamedTuple):
    characteristic: int
    ranks: int

    @property
    def dice(self) -> Pool:
        """The higher number is how many dice you roll; the lower is how many of them are yellow."""
        return Pool(proficiency=min(self), ability=max(self) - min(self))

    @property
    def opposing_dice(self) -> Pool:
        """In someone else's pool, your yellow dice are red and your green dice are purple."""
        return Pool(challenge=self.dice.proficiency, difficulty=self.dice.ability)


class Modifier(NamedTuple):
    """One thing that changes a pool. `rule` is the heading that explains it."""

    source: str
    rule: str
    dice: Pool = Pool()
    ability_upgrades: int = 0
    ability_downgrades: int = 0
    difficulty_upgrades: int = 0
    difficulty_downgrades: int = 0
    difficulty_removed: int = 0
    setback_removed: int = 0
    symbols: tuple[Symbol, ...] = ()


class Change(NamedTuple):
    """One step in building a pool: its source, what it did, and the dice that it added or took away."""

    source: str
    rule: str
    change: Pool
    how: str = ""
    symbols: tuple[Symbol, ...] = ()


class Handful(NamedTuple):
    """The dice that you roll, where they came from, and any dice that an opponent rolls against them."""

    pool: Pool
    terms: tuple[Change, ...] = ()
    rival: Pool | None = None

    @property
    def symbols(self) -> list[Symbol]:
        """The symbols that are added to the roll, whatever the dice show."""
        return [symbol for term in self.terms for symbol in term.symbols]


def skill_modifier(skill: Skill) -> Modifier:
    return Modifier(f"Intellect {skill.characteristic}, Computers {skill.ranks}", "pools", skill.dice)


def difficulty_modifier(difficulty: Difficulty, rule: str = "pools") -> Modifier:
    return Modifier(f"{difficulty} difficulty", rule, Pool(difficulty=difficulty.dice))


def build_check(skill: Skill, against: Difficulty | Skill, modifiers: Iterable[Modifier] = ()) -> Handful:
    """Your skill, against a difficulty or an opponent's skill."""
    if isinstance(against, Difficulty):
        return assemble([skill_modifier(skill), difficulty_modifier(against), *modifiers])
    source = f"Opponent's Intellect {against.characteristic}, Computers {against.ranks}"
    check = assemble([skill_modifier(skill), Modifier(source, "opposed", against.opposing_dice), *modifiers])
    return check if OpposedChecks.ONE_ROLL.holds() else _handed_to_opponent(check)


def assemble(modifiers: list[Modifier]) -> Handful:
    """Add every die, then make every upgrade, then every downgrade, and remove dice last."""
    pool, terms = Pool(), []
    for each in modifiers:
        if any(each.dice) or each.symbols:
            pool = pool.plus(each.dice)
            terms.append(Change(each.source, each.rule, each.dice, symbols=each.symbols))
    for stage, noun, counts in _STAGES:
        for each in modifiers:
            if any(times := counts(each)):
                before, pool = pool, stage(pool, *times)
                terms.append(Change(each.source, each.rule, pool.minus(before), counted(sum(times), noun)))
    return Handful(pool, tuple(terms))


def with_rival_dice(check: Handful, modifier: Modifier) -> Handful:
    """Dice that belong to your opponent count only if they roll too."""
    if check.rival is None:
        return check
    term = Change(modifier.source, modifier.rule, modifier.dice, "On your opponent's roll")
    return Handful(check.pool, (*check.terms, term), check.rival.plus(modifier.dice))


def _upgrade(pool: Pool, ability: int, difficulty: int) -> Pool:
    yellow, green = _upgraded(pool.proficiency, pool.ability, ability)
    red, purple = _upgraded(pool.challenge, pool.difficulty, difficulty)
    return pool._replace(proficiency=yellow, ability=green, challenge=red, difficulty=purple)


def _upgraded(large: int, small: int, times: int) -> tuple[int, int]:
    """An upgrade turns a small die into a large one. With none to turn, it adds a small die."""
    for _ in range(times):
        large, small = (large + 1, small - 1) if small else (large, 1)
    return large, small


def _downgrade(pool: Pool, ability: int, difficulty: int) -> Pool:
    """A downgrade turns a large die into a small one. With none to turn, it does nothing."""
    yellow, red = min(pool.proficiency, ability), min(pool.challenge, difficulty)
    return pool.plus(Pool(proficiency=-yellow, ability=yellow, challenge=-red, difficulty=red))


def _remove(pool: Pool, purple: int, black: int) -> Pool:
    return pool.minus(Pool(difficulty=min(pool.difficulty, purple), setback=min(pool.setback, black)))


_STAGES: list[tuple[Callable[[Pool, int, int], Pool], str, Callable[[Modifier], tuple[int, int]]]] = [
    (_upgrade, "upgrade", lambda each: (each.ability_upgrades, each.difficulty_upgrades)),
    (_downgrade, "downgrade", lambda each: (each.ability_downgrades, each.difficulty_downgrades)),
    (_remove, "removal", lambda each: (each.difficulty_removed, each.setback_removed)),
]


def _handed_to_opponent(check: Handful) -> Handful:
    """When both roll, the red and purple dice leave your pool, and your opponent rolls them as yellow and green."""
    red, purple = check.pool.challenge, check.pool.difficulty
    handed = Change("Your opponent rolls these", "opposed", Pool(challenge=-red, difficulty=-purple))
    return Handful(check.pool.plus(handed.change), (*check.terms, handed), Pool(proficiency=red, ability=purple))
