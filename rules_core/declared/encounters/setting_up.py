"""Actions that bring fighters in, start a fight and end it."""

from dataclasses import replace
from typing import Any

from ...api.blocks.kinds import Button, Form
from ...api.errors import RuleError
from ...api.forms.fields import Field, Input
from ...api.language import Later, tr
from ...api.results import Outcome, Result
from ...api.words import listed
from ...dice.rolling import Roller
from ...formulas.formula import refusal
from ...formulas.values import Fault, as_number, whole
from ...play.checks import Check
from ..checks import ProcedureRoll
from ..sheets.layouts import SELF
from ..slots import labels_of
from ..tools import STATE, Rule, listed_action
from .fighters import Fight, Fighter
from .rules import MOST_FIGHTERS, FightRules


def field_input(name: str, field: Field, default: object, kind: Any = "number", *, optional: bool = False) -> Input:
    return Input(name, field, kind, ({"number": int, "flag": bool}.get(kind, str),), False, optional, default)


class SetUp:
    def __init__(self, rules: FightRules) -> None:
        self._rules, place = rules, rules.place

        def action(function: Any, title: str, *inputs: Input) -> Any:
            return listed_action(Rule(function.__name__.strip("_"), place, function), title, inputs, "roller")

        sheet = Input("sheet", Field(rules.sheet.place.title), "sheet", (rules.sheet.type,), False, False, None)
        count = field_input("count", Field(Later("How many"), min=1, max=30), 1)
        lurking = [field_input("lurking", Field(Later("Hidden")), False, "flag")] * (rules.players_see != "nothing")
        kind = field_input("kind", Field(Later("Foe"), choices=labels_of(rules.kinds)), None, "choice")
        name = field_input("name", Field(Later("Name"), min=1), "", "text")
        self._numbers = [each for each in rules.foes.slots.values() if each.most or not each.marked]
        numbers = (each.input()._replace(name=f"foe_{each.name}") for each in self._numbers)
        self.join = action(self._join, Later("Add to the party"), sheet)
        self._summoning = action(self._summon, Later("Add foes"), kind, count, *lurking)
        self._inventing = action(self._invent, Later("Add your own foe"), name, count, *numbers, *lurking)
        self.meet = action(self._meet, Later("Add foes"), field_input("foes", Field("", max=2_000), "", "text"))
        self._ending = action(self._end, Later("End the fight"))
        title = Later("Roll initiative") if rules.initiative else Later("Start the fight")
        self._beginning = listed_action(Rule("begin", place, self._begin), title, is_check=True, in_turn=True)

    def buttons(self, fight: Fight) -> list[Button | None]:
        forms = (self.join, *[self._summoning] * bool(self._rules.kinds), self._inventing)
        ending = Button(str(self._ending.title), self._ending) if fight.round or fight.foes else None
        return [*(Form(str(each.title), each) for each in forms), ending]

    def beginning(self) -> Button:
        return (Form if self._rules.initiative else Button)(str(self._beginning.title), self._beginning)

    def _join(self, _state: Fight, sheet: Any, roller: Roller) -> Outcome[Fight]:
        fight = self._arrived(_state, [self._rules.ally(sheet.name, sheet)], roller)
        line = tr("{name} joins.", name=fight.party[-1].name)
        return Outcome(fight, line, aloud=line, recap=False)

    def _summon(self, _state: Fight, kind: str, count: int, roller: Roller, lurking: bool = False) -> Outcome[Fight]:
        return self._met(_state, [self._rules.summoned(kind, roller, lurking=lurking) for _ in range(count)], roller)

    def _invent(
        self, _state: Fight, name: str, count: int, roller: Roller, lurking: bool = False, **typed: Any
    ) -> Outcome[Fight]:
        values = {each.name: each.value(typed[f"foe_{each.name}"]) for each in self._numbers}
        numbers = self._rules.foes.filled(self._rules.foes.type(name=name), values)
        return self._met(_state, [self._rules.foe(name, numbers, lurking=lurking)] * count, roller)

    def _meet(self, _state: Fight, foes: str, roller: Roller) -> Outcome[Fight]:
        """They join a fight that is under way or being set up. One that is over makes way for them."""
        counts = [(roller.throw(count).total, kind) for count, kind in self._rules.groups(foes)]
        _check_room(sum(count for count, _ in counts))
        fight = _state.ended() if _state.round and not _state.is_under_way else _state
        return self._met(fight, [self._rules.summoned(kind, roller) for n, kind in counts for _ in range(n)], roller)

    def _met(self, fight: Fight, foes: list[Fighter], roller: Roller) -> Outcome[Fight]:
        after = self._arrived(fight, foes, roller)
        names = listed(each.name for each in after.foes[len(fight.foes) :]) or tr("none")
        return Outcome(after, tr("Foes: {names}.", names=names))

    def _arrived(self, fight: Fight, newcomers: list[Fighter], roller: Roller) -> Fight:
        _check_room(len(fight.everyone) + len(newcomers))
        for each in newcomers:
            if fight.round and self._rules.initiative:
                side = [other.initiative for other in fight.everyone if other.is_foe == each.is_foe]
                rolled = self._initiative(self._roll(each).settle({}, roller).score)  # type: ignore[union-attr]
                each = replace(each, initiative=side[0] if side and self._rules.turns == "sides" else rolled)
            fight = fight.join(each)
        return fight

    def _roll(self, who: Fighter, label: str = "", fold: str = "") -> ProcedureRoll:
        assert self._rules.initiative
        known = {SELF: who.subject, "actor": who.subject, "is_foe": who.is_foe}
        return ProcedureRoll(self._rules.initiative, known, whose=(f"initiative_{who.id}", label), fold=fold)

    def _initiative(self, score: Any) -> int:
        try:
            return min(max(whole(as_number(score[0].known["roll"])), -9999), 9999)
        except Fault as fault:
            place = self._rules.place["initiative"]
            raise refusal(fault, place.text(), place.where) from None

    def _begin(self, **given: Any) -> Check:
        fight, by_sides = given[STATE], self._rules.turns == "sides"
        sides = {tr("The party"): fight.party, tr("The foes"): fight.foes}
        groups = sides if by_sides else {f"{place}": (each,) for place, each in enumerate(fight.everyone)}
        rolling = {label: some for label, some in groups.items() if some and self._rules.initiative}
        # The party's own dice are typed far more often than the foes'.
        rolls = [
            self._roll(who, label if by_sides else who.name, tr("The foes") if who.is_foe and not by_sides else "")
            for label, (who, *_) in rolling.items()
        ]

        def begun(*scores: Any) -> Fight:
            rolled = zip(rolling.values(), map(self._initiative, scores), strict=True)
            after = fight.with_members(*(replace(each, initiative=total) for some, total in rolled for each in some))
            order = listed(f"{each.name} ({each.initiative})" for each in after.order()) if rolling else ""
            return after.told(order and f"{tr('Initiative')}: {order}.").next_round()  # type: ignore[no-any-return]

        return Quiet(*rolls).then("", begun, aloud="")

    def _end(self, _state: Fight, roller: Roller) -> Outcome[Fight]:
        return Outcome(_state.ended(), line := tr("The fight is over."), aloud=line)


class Quiet(Check):
    """The order of play says more than a heap of everyone's dice would."""

    def _outcome(self, typed: Any, roller: Roller) -> Outcome[Any]:
        outcome = super()._outcome(typed, roller)
        outcome.blocks = []
        return outcome

    def _result(self, typed: Any, roller: Roller | None) -> Any:
        self._settled(typed, None)
        return Result()


def _check_room(count: int) -> None:
    if count > MOST_FIGHTERS:
        raise RuleError(tr("{label}: there is room for {count} at most.", label=tr("Scene"), count=MOST_FIGHTERS))
