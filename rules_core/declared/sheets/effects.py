"""What an action does to a sheet: it changes a field, or adds or removes an item."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from ...api.errors import did_you_mean, quoted
from ...api.words import slug
from ...formulas.checking import Scope
from ...formulas.evaluating import Evaluator, Known
from ...formulas.formula import Formula, Template, refusal
from ...formulas.reading import Node
from ...formulas.values import UNKNOWN, Fault, Row, as_text, is_same
from ..places import Place
from .changes import changed, with_item, without_item
from .layouts import SheetSlot, Subject

_CHANGE = re.compile(r"(.+?)\s*(\+=|[-−]=|(?<![<>!=])=(?!=))\s*(.+)", re.DOTALL)


class Conditional:
    """An effect. One that `reaches_sheet` can happen in a scene too."""

    reaches_sheet = True
    # Items go by their places, so none is taken out until the other effects are done.
    comes_last = False
    box = ("dice", "")

    def __init__(self, place: Place, scope: Scope) -> None:
        self.place, self.throws = place, False
        self._condition = self.formula(place["if"], scope) if place["if"] else None

    def formula(self, place: Place, scope: Scope) -> Formula:
        formula = place.formula(scope)
        self.throws |= formula.throws or formula.shape.rolls
        return formula

    def amounts(self, evaluator: Evaluator, known: Known) -> tuple[Any, ...] | None:
        happens = self._condition.run(evaluator.truth, known) if self._condition else True
        if happens is not UNKNOWN:
            return self.worked_out(evaluator, known) if happens else None
        evaluator.thrower.either([lambda: self.worked_out(evaluator, known)])
        return None

    def worked_out(self, evaluator: Evaluator, known: Known) -> tuple[Any, ...]:
        raise NotImplementedError

    def apply(self, state: Any, *amounts: Any) -> tuple[Any, str]:
        try:
            return self.applied(state, *amounts)
        except Fault as fault:
            raise refusal(
                fault, self.place.text() if self.place.is_text else self.place.key, self.place.where
            ) from None

    def applied(self, state: Any, /, *amounts: Any) -> tuple[Any, str]:
        raise NotImplementedError


class Destination:
    """A field that an effect names: hp, target.hp, hp.max, weapon.uses or lookup(actor, stat)."""

    def __init__(self, place: Place, scope: Scope) -> None:
        self._formula = formula = place.fixed(scope)
        self.slots: list[SheetSlot] = [each.slot for each in formula.shape.each]
        # A foe has no list of its own to add to, so nothing is added.
        if lists := [each for each in self.slots if each and each.item]:
            self.slots = lists
        tree = formula.tree
        is_lookup = tree.kind == "call" and tree.value == "lookup"
        if not (all(self.slots) and (is_lookup or tree.kind == "field")):
            raise place.mistake(f"{quoted(formula.text)} is not a field of a sheet, so nothing can change it.")
        self.is_most = tree.value == "max"
        tree = tree.parts[0] if self.is_most else tree
        self._holder = tree.parts[0]
        self._name = tree.parts[1] if tree.kind == "call" else Node("value", tree.value)

    def found(self, known: Known) -> tuple[Any, str]:
        parts = self._holder, self._name
        holder, name = self._formula.run(lambda _, known: [Evaluator().value(each, known) for each in parts], known)
        return holder, name.id if isinstance(name, Row) else slug(as_text(name))


class Change(Conditional):
    def __init__(self, place: Place, scope: Scope) -> None:
        super().__init__(place, scope)
        written = place["change"] if place.is_mapping else place
        if not (match := _CHANGE.fullmatch(written.text())):
            raise written.mistake(f"{quoted(written.text())} changes nothing. Write it as hp -= 2, hp += d6 or hp = 0.")
        self._to, self._sign = Destination(written.saying(match[1]), scope), {"+": 1, "=": 0}.get(match[2][0], -1)
        self._amount = self.formula(written.saying(match[3]), scope)
        slots = self._to.slots
        self._is_number = all(each.marked or each.kind == "number" for each in slots)
        if any(each.item for each in slots) or (self._sign and not self._is_number):
            raise written.mistake(f"{quoted(match[1])} is not a number. Set it with =, or use add or remove.")
        self.reaches_sheet = self._is_number or all(each.kind == "switch" for each in slots)
        for slot in slots:
            slot.changes = True

    def worked_out(self, evaluator: Evaluator, known: Known) -> tuple[Any, ...]:
        return *self._to.found(known), self._amount.run(evaluator.number if self._is_number else evaluator.value, known)

    def applied(self, state: Any, /, *amounts: Any) -> tuple[Any, str]:
        holder, name, amount = amounts
        if not isinstance(holder, Subject) or name not in holder.layout.slots:
            return state, ""
        amount = -amount if self._sign < 0 else amount
        return changed(state, holder, name, amount, by=bool(self._sign), most=self._to.is_most)


class ItemMaker:
    """The name of an item, and formulas or texts for some of its fields."""

    def __init__(self, slot: SheetSlot, name: Place, fields: Mapping[str, Place], scope: Scope) -> None:
        assert slot.item
        self._name, self._fields = name.template(scope), dict[str, Formula | Template]()
        for key, each in fields.items():
            if not (field := slot.item.slots.get(slug(key))):
                raise each.mistake(str(slot.item.lacking(key)))
            self._fields[field.name] = each.template(scope) if field.is_words else each.formula(scope)

    def parts(self, evaluator: Evaluator, known: Known, words: Callable[[Template], str]) -> tuple[str, dict[str, Any]]:
        values = {
            name: words(each) if isinstance(each, Template) else each.run(lambda *it: _rolled(evaluator, *it), known)
            for name, each in self._fields.items()
        }
        return words(self._name).strip(), values


def _rolled(evaluator: Evaluator, tree: Node, known: Known) -> Any:
    return evaluator.rolled(tree, evaluator.value(tree, known))


def _list_named(place: Place, scope: Scope) -> Destination:
    destination = Destination(place.required("items"), scope)
    if not all(each.item for each in destination.slots):
        raise place.mistake(f"{quoted(place.text())} is not a list of items.")
    return destination


class Add(Conditional):
    def __init__(self, place: Place, scope: Scope) -> None:
        super().__init__(place, scope)
        self._to = _list_named(place["to"], scope)
        fields = {each.key: each for each in place["with"].entries()}
        self._maker = ItemMaker(self._to.slots[0], place["add"], fields, scope)

    def worked_out(self, evaluator: Evaluator, known: Known) -> tuple[Any, ...]:
        return *self._to.found(known), *self._maker.parts(evaluator, known, lambda each: each.text(known, evaluator))

    def applied(self, state: Any, /, *amounts: Any) -> tuple[Any, str]:
        holder, list_name, name, values = amounts
        slot = holder.layout.slots.get(list_name)
        return with_item(state, holder, slot, slot.stocked(name, values)) if name and slot else (state, "")


class Remove(Conditional):
    comes_last = True

    def __init__(self, place: Place, scope: Scope) -> None:
        super().__init__(place, scope)
        self._from = _list_named(place["from"], scope) if place["from"] else None
        self._name = place["remove"].template(scope) if self._from else None
        self._item = None if self._from else _list_named_by(place["remove"], scope)

    def worked_out(self, evaluator: Evaluator, known: Known) -> tuple[Any, ...]:
        if self._item:
            return (self._item.value(known),)
        assert self._from and self._name
        (holder, list_name), name = self._from.found(known), self._name.text(known, evaluator)
        items = holder.field(list_name) if isinstance(holder, Subject) else ()
        return (next((each for each in (items if isinstance(items, tuple) else ()) if is_same(each, name)), None),)

    def applied(self, state: Any, /, *amounts: Any) -> tuple[Any, str]:
        return without_item(state, amounts[0]) if isinstance(amounts[0], Subject) else (state, "")


def _list_named_by(place: Place, scope: Scope) -> Formula:
    formula = place.fixed(scope)
    if not all(each.slot and each.slot.item for each in formula.shape.each):
        raise place.mistake(f"{quoted(formula.text)} is not an item. To remove one by name, add from: and its list.")
    return formula


Kinds = Mapping[str, Callable[[Place, Scope], Conditional]]
SHEET_KINDS: Kinds = {"change": Change, "add": Add, "remove": Remove}


def read_effects(place: Place, scope: Scope, kinds: Kinds, keys: Mapping[str, Mapping[str, str]]) -> list[Conditional]:
    effects = []
    for each in place.listed():
        verbs = [entry.key for entry in each.entries() if entry.key in kinds] if each.is_mapping else ["change"]
        if len(verbs) != 1:
            first = next(iter(each.value), "")
            advice = "Give each its own dash." if verbs else f"{did_you_mean(first, kinds)} Or write it as hp -= 2."
            raise each.mistake(f"An effect does one thing. {advice}")
        effects.append(kinds[verbs[0]](each.only(keys[verbs[0]]) if each.is_mapping else each, scope))
    return effects
