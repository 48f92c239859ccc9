"""Named formulas that may use each other, in whatever order they are written."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from ..api.errors import quoted
from ..formulas.checking import Scope, needs_of
from ..formulas.evaluating import Evaluator, Known
from ..formulas.reading import Node
from ..formulas.shapes import Settled, Shape
from ..formulas.values import Row
from . import keys
from .places import Place

LONGEST_CHAIN = 40


class Step:
    def __init__(self, place: Place, scope: Scope) -> None:
        self.place = place.only(keys.STEP) if place.is_mapping else place
        self.name, self.label, self.is_hidden = place.name, place.label, place["hidden"].flag()
        self.formula = (place["formula"] if place.is_mapping else place).formula(scope)
        self.readings: list[Node] = []
        self.shape: Shape = Settled(self.formula.shape)
        self.shape.is_total = self.formula.throws or self.formula.shape.rolls
        if self.formula.is_hand:
            self.shape.readings = self.readings

    @property
    def needs(self) -> list[Any]:
        bounds = (key for reading in self.readings for part in reading.parts[1:] for key in needs_of(part))
        return list(dict.fromkeys([*self.formula.needs, *bounds]))

    def taken(self, evaluator: Evaluator, known: Known, *, total: bool = True) -> Any:
        """Each reading of its dice, and then its own value. Dice that are not thrown give the odds of those."""

        def taken(tree: Node, known: Known) -> Any:
            if self.readings:
                return evaluator.hand(tree, known, self.readings, total=total)
            return evaluator.following(evaluator.rolled(tree, evaluator.value(tree, known)), _alone)

        return self.formula.run(taken, known)


def _alone(value: Any) -> tuple[Any]:
    return (value.value if isinstance(value, Row) and value.value is not None else value,)


class Steps:
    """Each is read when it is first wanted, so they end up `in_order` with none before one that it uses."""

    def __init__(self, places: Mapping[str, Place], scope: Callable[[], Scope]) -> None:
        self.places, self._scope = places, scope
        self.in_order: dict[str, Step] = {}
        self.under_way: list[str] = []

    def __getitem__(self, name: str) -> Step:
        place = self.places[name]
        if name in self.under_way:
            circle = " → ".join([*self.under_way[self.under_way.index(name) :], name])
            raise place.mistake(f"These steps go round in a circle: {circle}. Work one out without the others.")
        if name not in self.in_order:
            if len(self.under_way) == LONGEST_CHAIN:
                raise place.mistake(f"Steps are past the limit of {LONGEST_CHAIN} deep. Write each above its uses.")
            self.under_way.append(name)
            self.in_order[name] = Step(place, self._scope())
            self.under_way.pop()
        return self.in_order[name]

    def read_all(self) -> list[Step]:
        for name in self.places:
            self[name]
        return list(self.in_order.values())


class StepScope(Scope):
    def __init__(self, outer: Scope, places: Mapping[str, Place]) -> None:
        super().__init__(outer)
        self._outer, self.steps = outer, Steps(places, lambda: self)
        self.used: set[str] = set()

    @property
    def names(self) -> Iterable[str]:
        return [*self.steps.places, *self._outer.names]

    def own(self, name: str) -> Shape | None:
        # In "damage: damage + 1", the second is the sheet's field.
        is_outer = self.steps.under_way[-1:] == [name] and self._outer.find(name)
        self.used.add(name)
        return self.steps[name].shape if name in self.steps.places and not is_outer else None

    def check_counting(self) -> None:
        """The faces that are counted must be settled before their dice are thrown."""
        order = list(self.steps.in_order)
        for place, step in enumerate(self.steps.in_order.values()):
            for key in step.needs:
                if key in order[place:] or (isinstance(key, Node) and (key.kind != "reading" or key in step.readings)):
                    message = f"The faces of {quoted(step.place.key)} are counted by something that comes later."
                    raise step.place.mistake(f"{message} Make that a step of its own, above this one.")
