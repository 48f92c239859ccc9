"""An encounter's own rules, read from its place in the file."""

import re
from collections.abc import Iterator
from dataclasses import field, make_dataclass
from functools import partial
from typing import Any, NamedTuple

from ...api.errors import RuleError, did_you_mean, quoted
from ...api.language import tr
from ...api.words import folded
from ...dice.notation import parse
from ...dice.rolling import Roller
from ...formulas.checking import Scope
from ...formulas.evaluating import Evaluator
from ...formulas.shapes import PLAIN, Either, Shape
from ...formulas.values import by_id, is_same
from .. import keys
from ..places import Place
from ..procedures import Procedure
from ..sheets.deeds import Deed
from ..sheets.effects import Conditional, read_effects
from ..sheets.layouts import SELF, Layout
from ..throws import Throws
from .effects import fight_kinds
from .fighters import Ally, Fight, Fighter, FighterShape, Foe
from .foes import FoeLayout

MOST_FIGHTERS = 100
_GROUP = re.compile(r"(?:(?P<count>(?:\d*d)?\d+(?:\s*[-+]\s*\d+)?)(?:\s*[:×]\s*|\s*x\s+|\s+))?(?P<name>.+)", re.I)


class Use(NamedTuple):
    """Who can do a deed, to whom, and whether their turn then ends."""

    by: str
    target: str
    ends_turn: bool

    def is_for(self, who: Fighter) -> bool:
        return self.by in ("anyone", "foes" if who.is_foe else "party")


class FightRules:
    def __init__(self, place: Place, sheet: Layout) -> None:
        self.place, self.sheet, self.foes = place, sheet, FoeLayout(place, sheet)
        self.kinds = by_id(self.foes.entries)
        self._shapes: dict[str, Shape] = {"party": FighterShape(sheet), "foes": FighterShape(self.foes)}
        self._shapes["anyone"] = anyone = Either(*self._shapes.values())
        scope = Scope(sheet.lookups, {"actor": anyone}, anyone, SELF)
        self.health = [self.pool(each) for each in place["health"].listed()]
        self.armour = place["armour"].fixed(scope) if place["armour"] else None
        self.out = place["out"].fixed(scope) if place["out"] else None
        self.players_see = place["players_see"].one_of(("nothing", "names", "numbers"), "nothing")
        self._read_turns(scope)
        self._read_conditions()
        lasts = [sheet.slots[each.one_of(sheet.slots)] for each in place["lasts"].listed()]
        attributes = {name for slot in lasts for name in (slot.attribute, slot.marked)}
        self.lasts = attributes if place["lasts"] else None
        self._read_actions()
        self._make_types()

    def _read_turns(self, scope: Scope) -> None:
        place, lookups = self.place, self.sheet.lookups
        self.turns = place["turns"].one_of(("each", "sides", "none"), "each")
        self.rerolls, self.initiative = place["reroll"].flag(), None
        if place["initiative"] and self.turns == "none":
            raise place["initiative"].mistake("With no turns there is no initiative. Take one of the two lines out.")
        if place["initiative"]:
            rolling = place["initiative"].saying({"roll": (place["initiative"].line, place["initiative"].value)})
            # A side has no numbers of its own to add.
            outer = scope if self.turns == "each" else Scope(lookups, {"is_foe": PLAIN})
            self.initiative = Procedure(rolling, lookups, outer, lambda *_: ())

    def _read_conditions(self) -> None:
        place = self.place["conditions"]
        self.conditions: dict[str, int | None] = (
            {each.key: each.number() or None for each in place.entries()}
            if place.is_mapping
            else dict.fromkeys(each.text() for each in place.listed())
        )

    def _read_actions(self) -> None:
        self.action_places = self.place["actions"].named()
        self.asked: set[str] = set()
        wounded = self.place["wounded"].entries()
        self.wounded = {self.pool(each.saying(each.key)): [self.asked_for(each)] for each in wounded}
        self.deeds: dict[str, Deed] = {}
        self.uses: dict[str, Use] = {}
        for name, place in self.action_places.items():
            by = place.only(keys.ACTION)["by"].one_of(self._shapes, "anyone")
            aim = place["target"].one_of(("foe", "ally", "anyone"))
            other = {"party": "foes", "foes": "party"}.get(by, by)
            target = {"target": self._shapes[{"foe": other, "ally": by}.get(aim, aim)]} if aim else {}
            others = {"round": PLAIN, **target}
            self.deeds[name] = Deed(place, self.sheet.lookups, self._shapes[by], self._effects, others)
            self.uses[name] = Use(by, aim, place["ends_turn"].flag(default=True))
        for place in (self.action_places[name]["target"] for name in self.asked if self.uses[name].target):
            raise place.mistake("An action that is asked of someone has no target. Its effects are on the actor.")

    def _effects(self, place: Place, scope: Scope) -> list[Conditional]:
        effects = read_effects(place, scope, fight_kinds(self), keys.EFFECTS)
        for each in (each for each in effects if not each.reaches_sheet):
            raise each.place.mistake("A fight can change numbers, switches and items, but not words. Use a condition.")
        return effects

    def is_aimed(self, scope: Scope | None) -> bool:
        """Whether the action that is being read has a target."""
        while scope and "actor" not in scope.shapes:
            scope = scope.outer
        return bool(scope and "target" in scope.shapes)

    def pool(self, place: Place) -> str:
        slots = self.sheet.slots
        numbers = [name for name, each in slots.items() if each.marked or each.kind == "number"]
        name = place.required("hp").one_of(numbers)
        if not slots[name].marked:
            raise place.mistake(f"{quoted(place.text())} cannot be lost. On the sheet, give it current: true")
        with place.blamed():
            self.foes.field(name)
        return name

    def asked_for(self, place: Place) -> str:
        self.asked.add(name := place.required("save").one_of(self.action_places))
        return name

    def condition(self, place: Place) -> str:
        """Where the encounter lists its conditions, a name must be one of them."""
        name = place.required("Dazed").text()
        known = next((each for each in self.conditions if is_same(each, name)), None)
        if not known and self.place["conditions"]:
            raise place.mistake(f"There is no condition {quoted(name)}. {did_you_mean(name, self.conditions)}")
        self.conditions.setdefault(known or name, None)
        return known or name

    def _make_types(self) -> None:
        made = partial(make_dataclass, frozen=True)
        own: dict[str, Any] = {"rules": self}
        self.ally = made("Ally", [("sheet", self.sheet.type)], bases=(Ally,), namespace=own)
        self.foe = made("Foe", [("numbers", self.foes.type)], bases=(Foe,), namespace=own)
        sides = (("party", self.ally), ("foes", self.foe))
        lists = [(name, tuple[kind, ...], field(default=())) for name, kind in sides]  # type: ignore[valid-type]
        self.fight = made("Fight", lists, bases=(Fight,), namespace={**own, "takes_turns": self.turns != "none"})

    def summoned(self, kind: str, roller: Roller, *, lurking: bool = False) -> Any:
        numbers = self.foes.numbers(self.kinds[kind], Evaluator(Throws({}, {}, roller)))
        return self.foe(numbers.name, numbers, kind=kind, lurking=lurking)

    def usual_numbers(self, kind: str) -> Any:
        return self.summoned(kind, Roller(0)).numbers if kind in self.kinds else self.foes.type()

    def groups(self, text: str) -> Iterator[tuple[str, str]]:
        """How many of which kind, in a text such as "3 Goblin, 1d4 Wolves"."""
        pieces = [each.strip() for each in re.split(r";" if ";" in text else r",", text) if each.strip()]
        while pieces:
            # A name may have a comma in it.
            joined = (", ".join(pieces[:length]) for length in range(min(len(pieces), 3), 0, -1))
            found = next(((each, group) for each in joined if (group := self._group(each))), None)
            if not found:
                name = _GROUP.fullmatch(pieces[0])["name"]  # type: ignore[index]
                offer = did_you_mean(name, (row.name for row in self.kinds.values()))
                raise RuleError(tr("{name} is not one of the choices. {offer}", name=quoted(name), offer=offer))
            del pieces[: 1 + found[0].count(", ") if ";" not in text else 1]
            yield found[1]

    def _group(self, text: str) -> tuple[str, str] | None:
        match = _GROUP.fullmatch(text)
        for count, name in ((None, text), *([(match["count"], match["name"])] if match else ())):
            if kind := self._kind_named(name):
                parse(count := count or "1")
                return count, kind
        return None

    def _kind_named(self, name: str) -> str:
        if name in self.kinds:
            return name
        plain = folded(name.strip("[]"))
        endings = (("", ""), ("s", ""), ("es", ""), ("ves", "f"), ("ies", "y"), ("men", "man"))
        for wanted in (plain.removesuffix(old) + new for old, new in endings if plain.endswith(old)):
            if kind := next((id for id, row in self.kinds.items() if folded(row.name) == wanted), ""):
                return kind
        return ""
