"""What an action does in a fight, beyond changing a sheet."""

from dataclasses import replace
from functools import partial
from typing import Any

from ...api.errors import quoted
from ...api.language import Later, tr
from ...api.words import listed, shown
from ...formulas.checking import Scope
from ...formulas.evaluating import Evaluator, Known
from ...formulas.values import is_same
from ...play.timers import Timer
from ..places import Place
from ..sheets.changes import with_changes
from ..sheets.effects import SHEET_KINDS, Conditional, Kinds
from ..sheets.layouts import SELF
from .fighters import Asked, Fight, left_of


def _marked(fight: Any, id: int, name: str, amount: int) -> tuple[Any, str]:
    """Some damage is put on a field of health, or if it is negative, taken off."""
    holder = fight.who(id).subject
    slot, before = holder.layout.slots[name], holder.field(name)
    fight = with_changes(
        fight, holder, slot.setting(holder, before - amount if slot.kind == "gauge" else before + amount)
    )
    return fight, f"{slot.label} {shown(int(before))} → {shown(int(fight.who(id).subject.field(name)))}"


def damaged(fight: Any, id: int, amount: int, *, first: str = "", armour: int | None = None) -> Any:
    rules, who = fight.rules, fight.who(id)
    if armour is None:
        armour = rules.armour.whole({SELF: who.subject, "actor": who.subject}) if rules.armour else 0
    left, lines, calls = max(amount - armour, 0), list[str](), list[str]()
    pools = rules.health[rules.health.index(first) :] if first in rules.health else [first] if first else rules.health
    for name in pools:
        if taken := min(left, left_of(fight.who(id).subject, name)):
            fight, line = _marked(fight, id, name, taken)
            left, lines, calls = left - taken, [*lines, line], [*calls, *rules.wounded.get(name, ())]
    stopped = tr("armour stops {count}", count=min(armour, amount)) if armour > 0 and amount > 0 else ""
    fight = fight.told(f"{who.name}: {listed([stopped, *lines]) or tr('no damage')}.")
    for deed in () if fight.who(id).out else calls:
        fight = asking(fight, id, deed)
    return fight


def healed(fight: Any, id: int, amount: int, first: str = "") -> Any:
    fight, line = _marked(fight, id, first or fight.rules.health[0], -max(amount, 0))
    return fight.told(f"{fight.who(id).name}: {line}.")


def cleared(fight: Fight, id: int, name: str) -> Fight:
    who = fight.who(id)
    return fight.update(who, timers=tuple(each for each in who.timers if not is_same(each.name, name)))


def afflicted(fight: Fight, id: int, timer: Timer) -> Fight:
    """A condition that they have already starts again."""
    fight = cleared(fight, id, timer.name)
    return fight.with_members(fight.who(id).with_timer(timer)).told(f"{fight.who(id).name}: {timer.name}.")


def asking(fight: Fight, id: int, deed: str, given: tuple[tuple[str, int], ...] = ()) -> Fight:
    line = tr("{name} must roll: {title}.", name=fight.who(id).name, title=fight.rules.deeds[deed].title)
    return replace(fight, asked=(*fight.asked, Asked(fight.acting or id, id, deed, given))).told(line)


def with_news_of_the_fallen(before: Fight, after: Fight) -> Fight:
    fallen = (each for each in after.everyone if each is not (was := before.find(each.id)) and was and not was.out)
    return after.told(*(tr("{name} is out.", name=each.name) for each in fallen if each.out))


class OnFighter(Conditional):
    def __init__(self, place: Place, scope: Scope, rules: Any) -> None:
        super().__init__(place, scope)
        self._rules = rules
        self._people = ["actor", "target"] if rules.is_aimed(scope) else ["actor"]
        self._to = place["to"].one_of(self._people, self._people[-1])

    def pool(self) -> str:
        if not (self._rules.health or self.place["first"]):
            raise self.place.mistake("Say which field this comes off, with a line in the encounter such as health: hp")
        return str(self._rules.pool(self.place["first"])) if self.place["first"] else ""


class Damage(OnFighter):
    box = ("damage", Later("Damage"))

    def __init__(self, place: Place, scope: Scope, rules: Any) -> None:
        super().__init__(place, scope, rules)
        self._amount, self._first = self.formula(place["damage"], scope), self.pool()
        self._armour = self.formula(place["armour"], scope) if place["armour"] else None

    def worked_out(self, evaluator: Evaluator, known: Known) -> tuple[Any, ...]:
        armour = self._armour.whole(known, evaluator) if self._armour else None
        return known[self._to].owner, self._amount.whole(known, evaluator), armour

    def applied(self, state: Any, /, *amounts: Any) -> tuple[Any, str]:
        id, amount, armour = amounts
        return damaged(state, id, amount, first=self._first, armour=armour), tr("{count} damage", count=max(amount, 0))


class Heal(OnFighter):
    box = ("healing", Later("Healing"))

    def __init__(self, place: Place, scope: Scope, rules: Any) -> None:
        super().__init__(place, scope, rules)
        self._amount, self._first = self.formula(place["heal"], scope), self.pool()

    def worked_out(self, evaluator: Evaluator, known: Known) -> tuple[Any, ...]:
        return known[self._to].owner, self._amount.whole(known, evaluator)

    def applied(self, state: Any, /, *amounts: Any) -> tuple[Any, str]:
        return healed(state, amounts[0], amounts[1], self._first), tr("{count} healed", count=max(amounts[1], 0))


class Condition(OnFighter):
    def __init__(self, place: Place, scope: Scope, rules: Any) -> None:
        super().__init__(place, scope, rules)
        self._name = rules.condition(place["condition"])
        self._rounds = self.formula(place["rounds"], scope) if place["rounds"] else None
        self._until = place["until"].one_of(self._people)

    def worked_out(self, evaluator: Evaluator, known: Known) -> tuple[Any, ...]:
        usual = None if self._until else self._rules.conditions[self._name]
        rounds = self._rounds.whole(known, evaluator) if self._rounds else usual
        return known[self._to].owner, rounds, known[self._until].owner if self._until else None

    def applied(self, state: Any, /, *amounts: Any) -> tuple[Any, str]:
        id, rounds, until = amounts
        if rounds is not None and rounds < 1:
            return state, ""
        return afflicted(state, id, Timer(self._name, rounds=rounds, until=until)), self._name


class Clear(OnFighter):
    def __init__(self, place: Place, scope: Scope, rules: Any) -> None:
        super().__init__(place, scope, rules)
        self._name = rules.condition(place["clear"])

    def worked_out(self, evaluator: Evaluator, known: Known) -> tuple[Any, ...]:
        return (known[self._to].owner,)

    def applied(self, state: Any, /, *amounts: Any) -> tuple[Any, str]:
        line = tr("Ended for {name}: {other}.", name=(who := state.who(amounts[0])).name, other=self._name)
        return cleared(state, who.id, self._name).told(line) if who.has(self._name) else state, ""


class Ask(OnFighter):
    def __init__(self, place: Place, scope: Scope, rules: Any) -> None:
        super().__init__(place, scope, rules)
        self._deed = rules.asked_for(place["ask"])
        inputs = place.saying(rules.action_places[self._deed].value)["inputs"].named()
        for each in (each for each in place["with"].entries() if each.name not in inputs):
            raise each.mistake(f"{quoted(place['ask'].text())} has no input {quoted(each.key)}. Add it to its inputs.")
        self._given = {each.name: self.formula(each, scope) for each in place["with"].entries()}

    def worked_out(self, evaluator: Evaluator, known: Known) -> tuple[Any, ...]:
        return known[self._to].owner, tuple((name, each.whole(known, evaluator)) for name, each in self._given.items())

    def applied(self, state: Any, /, *amounts: Any) -> tuple[Any, str]:
        return state if state.who(amounts[0]).out else asking(state, amounts[0], self._deed, amounts[1]), ""


def fight_kinds(rules: Any) -> Kinds:
    kinds = {"damage": Damage, "heal": Heal, "condition": Condition, "clear": Clear, "ask": Ask}
    return {**SHEET_KINDS, **{verb: partial(kind, rules=rules) for verb, kind in kinds.items()}}
