"""Works a rules file's formulas out across their inputs, to find those that would leave a reader with no answer."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import product
from math import prod
from typing import Any

from rules_core.api.errors import AuthorError, RuleError
from rules_core.declared.book import DeclaredBook
from rules_core.declared.checks import ProcedureRoll
from rules_core.declared.encounters.rules import FightRules
from rules_core.declared.procedures import Procedure
from rules_core.declared.sheets.layouts import SheetSlot, Subject
from rules_core.declared.sheets.sheet import DeclaredSheet
from rules_core.declared.slots import Slot
from rules_core.declared.throws import Throws
from rules_core.dice.rolling import Roller, loaded
from rules_core.formulas.evaluating import Known
from rules_core.formulas.formula import faults_as_mistakes

MOST_COMBINATIONS = 300
_SHORT_RANGE = 24
# A die's highest face, its lowest, and then as it falls.
_LOADS = (-1, 0, None)


def try_formulas(book: DeclaredBook) -> None:
    with faults_as_mistakes():
        for procedure in book.procedures:
            _try(procedure, {})
        for sheet in book.sheets.values():
            _try_sheet(sheet)
        for encounter in book.encounters.values():
            _try_fight(encounter.rules, encounter.tool.example)


def _values(slot: Slot, known: Known) -> list[Any]:
    """Every value of a short range, and of a long one its ends and those round zero."""
    if slot.kind in ("choice", "switch"):
        return [*slot.offered(known)] if slot.kind == "choice" else [False, True]
    if slot.kind not in ("number", "gauge"):
        return [slot.default]
    # Bounds that the author has not given are no promise, though a sheet's number will surely grow.
    low = slot.low if slot.place["min"] else slot.default
    high = slot.high if slot.place["max"] else min(slot.default + isinstance(slot, SheetSlot), slot.high)
    spread = range(low, high + 1) if high - low <= _SHORT_RANGE else (low, low + 1, -1, 0, 1, high - 1, high)
    return [each for each in dict.fromkeys(spread) if low <= each <= high]


def _combinations(slots: Sequence[Slot], known: Known) -> Iterator[dict[str, Any]]:
    values = {slot.name: _values(slot, known) for slot in slots}
    usual = {slot.name: next(iter(values[slot.name]), None) if slot.offer else slot.default for slot in slots}
    yield usual
    if prod(map(len, values.values())) <= MOST_COMBINATIONS:
        yield from (dict(zip(values, each, strict=True)) for each in product(*values.values()))
    else:
        yield from ({**usual, name: each} for name, some in values.items() for each in some)
        yield from ({name: some[end] for name, some in values.items() if some} for end in (0, -1))


@contextmanager
def _saying(values: Mapping[str, object]) -> Iterator[None]:
    """A refusal passes. A mistake says which values met it."""
    try:
        with suppress(RuleError):
            yield
    except AuthorError as error:
        met = ", ".join(f"{name} is {str(value).lower()}" for name, value in list(values.items())[:8])
        raise AuthorError(f"{error} This happens when {met}." if met else str(error), error.where) from None


def _try(procedure: Procedure, known: Known, about: Mapping[str, object] = {}) -> None:
    for trial, typed in enumerate(_combinations(procedure.slots, known)):
        with _saying({**about, **typed}):
            roll = ProcedureRoll(procedure, procedure.knowing(typed, known))
            for load in _LOADS if roll.boxes else ():
                with loaded(load):
                    roll.played({}, Roller(trial))
            if roll.boxes and not trial:
                procedure.odds(roll.known, Throws(roll.boxes, {}, None, odds=True))


def _try_sheet(sheet: DeclaredSheet) -> None:
    layout, example = sheet.layout, sheet.tool.example
    slots = [each for each in layout.slots.values() if each.most or not (each.marked or each.item)]
    for values in _combinations(slots, {}):
        record = replace(example, **{layout.slots[name].attribute: each for name, each in values.items()})
        with _saying({name: each for name, each in values.items() if each != layout.slots[name].default}):
            for name in layout.names:
                Subject(layout, record).field(name)
    for deed in sheet.deeds:
        for score in deed.scores_of(Subject(layout, example)):
            if deed.allows(known := deed.knowing(Subject(layout, example), score)):
                _try(deed.procedure, known)
    for seed, load in enumerate((*_LOADS, *[None] * 20) if sheet.maker else ()):
        with loaded(load), _saying({}):
            assert sheet.maker
            sheet.maker.rolled(Roller(seed))


def _try_fight(rules: FightRules, example: Any) -> None:
    """Each kind of foe arrives, and does and suffers each action once."""
    hero = example.party[0]
    for place, kind in enumerate(rules.kinds):
        foe = example.enrolled(rules.summoned(kind, Roller(place)))
        with _saying({"the foe": foe.name}):
            foe.out  # noqa: B018  (working it out is the check)
        for name, deed in rules.deeds.items():
            for who, other in ((hero, foe), (foe, hero)):
                use = rules.uses[name]
                for score in deed.scores_of(who.subject)[:3] if use.is_for(who) else ():
                    target = (who if use.target == "ally" else other).subject
                    known = deed.knowing(who.subject, score, round=1, target=target)
                    with _saying({"the foe": foe.name}):
                        if not deed.allows(known):
                            continue
                        usual = next(_combinations(deed.procedure.slots, known))
                        deed.procedure.play(deed.procedure.knowing(usual, known), Throws({}, {}, Roller(place)))
                    if not place:
                        _try(deed.procedure, known, {"the actor": who.name})


def headings_named(book: DeclaredBook) -> list[tuple[str, int, str]]:
    """The file, line and heading of each link that a step of working makes."""
    deeds = [deed for each in book.sheets.values() for deed in each.deeds]
    deeds += [deed for each in book.encounters.values() for deed in each.rules.deeds.values()]
    procedures = (*book.procedures, *(deed.procedure for deed in deeds))
    places = (step.place["rule"] for procedure in procedures for step in procedure.steps)
    return [(place.file, place.line, place.text()) for place in places if place]
