"""Who is in a declared fight, and the order that they go in."""

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from typing import Annotated, Any, ClassVar, Self

from ...api.forms.fields import Field
from ...api.language import Later, tr
from ...formulas.shapes import PLAIN, Shape
from ...formulas.values import UNKNOWN, is_same
from ...play.nested_records import UNSAVED
from ...play.pending import Pending
from ...play.tallies import difference
from ...play.turns import Actor, Scene
from ..sheets.layouts import SELF, Layout, Subject
from ..sheets.tallies import field_tallied, named_now

_OF_EVERY_FIGHTER = ("is_foe", "is_out")


class FighterShape(Shape):
    def __init__(self, layout: Layout) -> None:
        super().__init__()
        self._layout = layout

    @property
    def names(self) -> Iterable[str]:
        return [*self._layout.names, *_OF_EVERY_FIGHTER]

    def field(self, name: str) -> Shape:
        return PLAIN if name in _OF_EVERY_FIGHTER else self._layout.field(name)


class FighterSubject(Subject):
    def __init__(self, fighter: "Fighter", layout: Layout, record: Any) -> None:
        super().__init__(layout, record, fighter.id)
        self._fighter, self.name = fighter, fighter.name
        self.fields |= {"name": fighter.name, "is_foe": fighter.is_foe}
        self.row, self.is_secret = fighter.row, fighter.is_veiled

    def field(self, name: str) -> Any:
        if name == "is_out":
            return self._fighter.out
        return UNKNOWN if self._fighter.is_veiled and name not in self.fields else super().field(name)

    def holds(self, name: str) -> bool:
        timers = (each for each in self._fighter.timers if each.in_force)
        return any(is_same(each.name, name) for each in timers) or (not self._fighter.is_veiled and super().holds(name))


@dataclass(frozen=True)
class Fighter(Actor):
    rules: ClassVar[Any]
    is_foe: ClassVar[bool] = False

    name: Annotated[str, Field(Later("Name"), min=1)]
    _: KW_ONLY
    initiative: Annotated[int | None, Field(Later("Initiative"), min=-9999, max=9999)] = None
    # In the players' copy of someone whose numbers are secret, whether they are out.
    _seems_out: bool | None = field(default=None, metadata=UNSAVED)

    @property
    def is_veiled(self) -> bool:
        return self._seems_out is not None

    @property
    def row(self) -> Any:
        return None

    @property
    def subject(self) -> Subject:
        raise NotImplementedError

    def holding(self, record: Any) -> Self:
        raise NotImplementedError

    @property
    def out(self) -> bool:
        if self._seems_out is not None:
            return self._seems_out
        # A ruling may be switched while this very fighter is in hand.
        return self._is_out() if self.rules.sheet.lookups.rulings else self._out

    @cached_property
    def _out(self) -> bool:
        return self._is_out()

    def _is_out(self) -> bool:
        if self.rules.out:
            return bool(self.rules.out.holds({SELF: (subject := self.subject), "actor": subject}))
        return any(not left_of(self.subject, name) for name in self.rules.health[-1:])

    def rested(self) -> Self:
        """As they are once a fight is over."""
        lasting = tuple(each for each in self.timers if each.rounds is None and each.until is None)
        return replace(self, initiative=None, acted=0, timers=lasting)


def left_of(subject: Subject, name: str) -> int:
    """How much more damage a field of health can take."""
    value = subject.field(name)
    return int(value if subject.layout.slots[name].kind == "gauge" else value.most - value)


@dataclass(frozen=True)
class Ally(Fighter):
    """Changes that are not to reach the sheet are `passing`."""

    sheet: Any
    _: KW_ONLY
    passing: tuple[tuple[str, int], ...] = ()

    @classmethod
    def _fitted(cls, data: dict[str, Any]) -> dict[str, Any]:
        """A wound that has yet to reach the sheet follows its field to a new name."""

        def renamed(each: Any) -> Any:
            if isinstance(each, dict) and isinstance(each.get("name"), str):
                return {**each, "name": named_now(cls.rules.sheet, each["name"])}
            is_pair = isinstance(each, list) and each and isinstance(each[0], str)
            return [named_now(cls.rules.sheet, each[0]), *each[1:]] if is_pair else each

        lists = (name for name in ("gains", "passing") if isinstance(data.get(name), list))
        return data | {name: list(map(renamed, data[name])) for name in lists}

    @cached_property
    def _record(self) -> Any:
        return _tallied(self.sheet, self.passing)

    @property
    def subject(self) -> Subject:
        return FighterSubject(self, self.rules.sheet, self._record)

    def holding(self, record: Any) -> Self:
        if self.rules.lasts is None and not self.passing:
            return replace(self, sheet=record)
        changes = difference(record.tallies, self.sheet.tallies).items()
        lasting = [each for each in changes if self.rules.lasts is None or field_tallied(each[0]) in self.rules.lasts]
        passing = tuple(each for each in changes if each not in lasting)
        return replace(self, sheet=_tallied(self.sheet, lasting), passing=passing)

    def rested(self) -> Self:
        return replace(super().rested(), passing=())

    def session_ended(self) -> Self:
        return replace(self, passing=()) if self.passing else self


def _tallied(sheet: Any, changes: Iterable[tuple[str, int]]) -> Any:
    counts = {name: sheet.tallies.get(name, 0) + amount for name, amount in changes}
    return sheet.with_tallies({**sheet.tallies, **counts}) if counts else sheet


@dataclass(frozen=True)
class Foe(Fighter):
    """Its `kind` is the id of its entry. One that is `lurking` is unseen until the game master reveals it."""

    is_foe: ClassVar[bool] = True

    numbers: Any
    _: KW_ONLY
    kind: str = ""
    lurking: Annotated[bool, Field(Later("Hidden"))] = False

    @classmethod
    def _fitted(cls, data: dict[str, Any]) -> dict[str, Any]:
        """A number that the rules have come to need is taken from the entry."""
        if not isinstance(numbers := data.get("numbers"), dict) or not isinstance(data.get("kind"), str):
            return data
        numbers = cls.rules.foes.type._fitted(numbers)
        if numbers.keys() >= cls.rules.foes.type.__dataclass_fields__.keys():
            return data
        usual = cls.rules.usual_numbers(data["kind"])
        return {
            **data,
            "numbers": {**{name: each for name, each in vars(usual).items() if name != "_aside"}, **numbers},
        }

    @property
    def row(self) -> Any:
        return self.rules.kinds.get(self.kind)

    @property
    def subject(self) -> Subject:
        return FighterSubject(self, self.rules.foes, self.numbers)

    def holding(self, record: Any) -> Self:
        return replace(self, numbers=record)


@dataclass(frozen=True)
class Asked(Pending):
    """An action that `of` must roll, with some inputs `given`. The turn may be waiting to end on it."""

    of: int
    deed: str
    given: tuple[tuple[str, int], ...] = ()
    ends_turn: bool = False

    @property
    def people(self) -> tuple[int, ...]:
        return (self.of,)

    def loss(self, scene: Any) -> str:
        return tr("{name}'s roll goes unanswered.", name=scene.who(self.of).name)


@dataclass(frozen=True)
class Fight(Scene[Fighter]):
    rules: ClassVar[Any]

    party: tuple[Any, ...] = ()
    foes: tuple[Any, ...] = ()
    asked: tuple[Asked, ...] = ()

    def order(self) -> list[Fighter]:
        return self._order

    @cached_property
    def _order(self) -> list[Fighter]:
        return sorted(self.everyone, key=lambda each: (-(each.initiative or 0), each.is_foe))

    def round_over(self) -> Self:
        return self if self.rules.rerolls else super().round_over()

    @property
    def is_under_way(self) -> bool:
        return bool(self.round) and any(not each.out for each in self.foes)

    def ended(self) -> Self:
        """The party is left ready for the next one."""
        over = replace(self, foes=(), asked=(), round=0, acting=None, interrupted=(), delaying=())
        return over.with_members(*(each.rested() for each in self.party))
