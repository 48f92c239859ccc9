"""Where the dice of a formula come from: the reader's own, the page's, or nowhere yet."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from ..api.blocks.kinds import Dice, Face
from ..api.errors import RuleError
from ..api.forms.fields import Field
from ..api.language import tr
from ..api.words import listed, shown
from ..dice.notation import MOST_DICE
from ..dice.numbered import Pool
from ..dice.rolling import Roller
from ..formulas.evaluating import Thrower
from ..formulas.hands import TOTAL, Reading, hand_odds, read_hand
from ..formulas.values import UNKNOWN

_HIGHEST_TYPED = 99_999


class Box(NamedTuple):
    """Takes the reader's own dice for one handful. Its `pool` is unknown if other dice decide what that is."""

    name: str
    label: str
    pool: Pool
    by_faces: bool

    def field(self, fold: str = "") -> Field:
        if self.pool is UNKNOWN:
            return Field(self.label, min=-_HIGHEST_TYPED, max=_HIGHEST_TYPED, count=(0, MOST_DICE), fold=fold)
        die, pool = self.pool._die, self.pool
        if pool._count == 1:
            return Field(self.label, min=die._low, max=min(die._high, _HIGHEST_TYPED), fold=fold)
        low, high = min(die._low, pool._low, 0), min(max(die._high, pool._high), _HIGHEST_TYPED)
        help = tr("Type each die.") if self.by_faces else tr("Type the total, or each die.")
        return Field(self.label, min=low, max=high, count=(0, MOST_DICE), help=help, fold=fold)


class Stepwise(Thrower):
    """Is told the name and the label of each step as it is reached."""

    step = ("", "")


class Survey(Stepwise):
    """Throws nothing, and lists a box for all the dice that might be thrown."""

    def __init__(self, taken: Sequence[str], whose: tuple[str, str]) -> None:
        self.boxes: dict[Hashable, Box] = {}
        self._taken, self._whose = set(taken), whose
        self._made: dict[Hashable, Box] = {}
        self._used = Counter[Hashable]()

    def either(self, ways: Iterable[Callable[[], object]]) -> None:
        """Like dice in different ways share a box, since the reader cannot know yet which way it will go."""
        before = most = self._used
        for way in ways:
            self._used = before.copy()
            super().either([way])
            most = most | self._used
        self._used = most

    def hand(self, key: Hashable, pool: Pool, readings: Sequence[Reading]) -> Any:
        name, label = self._whose if any(self._whose) else self.step
        dice = tr("dice") if pool is UNKNOWN else spelled(pool)
        kind = name, "" if pool is UNKNOWN else str(pool._plan()), any(each != TOTAL for each in readings)
        self._used[kind] += 1
        if (like := (kind, self._used[kind])) not in self._made:
            names = (name if number == 1 else f"{name}_{number}" for number in range(1, len(self._taken) + 2))
            self._taken.add(name := next(each for each in names if each not in self._taken))
            label = tr("{label}: your {dice}", label=label, dice=dice) if label else tr("Your {dice}", dice=dice)
            self._made[like] = Box(name, label, pool, kind[2])
        self.boxes[key] = self._made[like]
        return UNKNOWN


def spelled(pool: Pool) -> str:
    die, kept = pool._die, pool._ranks
    sides = str(die.sides) if isinstance(die.faces, range) else "F" if die._low < 0 else str(die._top)
    keeping = "" if len(kept) == pool._count else f"k{'h' if kept.stop == pool._count else 'l'}{len(kept)}"
    return f"{pool._count if pool._count > 1 else ''}{tr('d6')[0]}{sides}{'!' * die.explodes}{keeping}"


class Throws(Stepwise):
    """Dice that are neither typed nor rolled are `missing`, and give their odds if that is asked for."""

    def __init__(
        self, boxes: Mapping[Hashable, Box], typed: Mapping[str, Any], roller: Roller | None, *, odds: bool = False
    ) -> None:
        self._boxes, self._typed, self._roller, self._odds = boxes, typed, roller, odds
        self.far = 0
        self.pictures: list[Dice] = []
        self.words: list[str] = []
        self.faces: dict[str, list[int]] = {}
        self.missing: list[str] = []

    def _own(self, key: Hashable) -> tuple[int, ...]:
        typed = self._typed.get(self._boxes[key].name) if key in self._boxes else None
        return typed if isinstance(typed, tuple) else () if typed is None else (typed,)

    def total(self, key: Hashable, pool: Pool) -> Any:
        return pool if self._odds and not self._own(key) else super().total(key, pool)

    def hand(self, key: Hashable, pool: Pool, readings: Sequence[Reading]) -> Any:
        if pool is UNKNOWN:
            return UNKNOWN
        if faces := self._own(key):
            if self._odds and self._boxes[key].pool is UNKNOWN:
                raise RuleError(tr("Type the earlier dice first."), self._boxes[key].name)
            faces = self._checked(self._boxes[key], pool, faces)
        elif self._roller:
            faces = self._roller.roll(pool._die, pool._count)
        elif self._odds:
            return hand_odds(pool, readings, self.far)
        else:
            self.missing += [self._boxes[key].label] if key in self._boxes else []
            return UNKNOWN
        is_total = len(faces) < pool._count
        if not self._odds:
            self._show(pool, () if is_total else faces)
            by_faces = any(each != TOTAL for each in readings)
            self.words.append(listed(faces if is_total or by_faces else read_hand(pool, faces, [TOTAL])))
        return faces if is_total else read_hand(pool, faces, readings)

    def _checked(self, box: Box, pool: Pool, typed: tuple[int, ...]) -> tuple[int, ...]:
        if len(typed) == pool._count:
            # A real d10 shows its 10 as 0.
            faces = tuple(10 if face == 0 and pool._die.sides == 10 else face for face in typed)
            for face in set(faces):
                if pool._die.at_least(face) == pool._die.at_least(face + 1):
                    raise RuleError(tr("These dice cannot show {face}.", face=shown(face)), box.name)
            return faces
        if len(typed) > 1 or box.by_faces:
            raise RuleError(tr("Type all {count} dice.", count=pool._count), box.name)
        if pool.at_least(typed[0]) == pool.at_least(typed[0] + 1):
            raise RuleError(tr("These dice cannot total {total}.", total=shown(typed[0])), box.name)
        return typed

    def _show(self, pool: Pool, faces: Sequence[int]) -> None:
        kept, dropped = pool._split(faces)
        self.faces.setdefault(self.step[0], []).extend(kept[::-1])
        drawn = []
        for face in faces:
            counts = face not in dropped and (pool._target is None or face >= pool._target)
            if face in dropped:
                dropped.remove(face)
            drawn.append(Face(pool._die.sides, face, tone="plain" if counts else "muted"))
        self.pictures += [Dice(drawn)] if drawn else []
