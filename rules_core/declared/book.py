"""Everything that one rules file declares."""

from collections.abc import Mapping
from typing import Any

from ..api.errors import quoted
from ..api.tools import Tool
from ..api.words import slug
from . import keys
from .calculators import calculation_at, declared_calculator, printed_table
from .encounters.encounter import DeclaredEncounter
from .lookups import Lookups
from .places import Place
from .sheets.layouts import Layout
from .sheets.sheet import DeclaredSheet


class DeclaredBook:
    def __init__(self, data: Mapping[str, Any]) -> None:
        self.place = file = Place(data["file"], "The file", data["rules"]).only(keys.BOOK)
        self.title, self.lookups = file["title"].text(), Lookups(file, data)
        taken: dict[str, Place] = dict(self.lookups.table_places)
        sheets, calculators, encounters = (_ids(file[kind], taken) for kind in ("sheets", "calculators", "encounters"))
        for place in encounters.values():
            place.only(keys.ENCOUNTER)["party"].required("hero").one_of(sheets)
        layouts = {name: self._layout(each, encounters) for name, each in sheets.items()}
        self.sheets = {name: DeclaredSheet(layout) for name, layout in layouts.items()}
        self.encounters = {
            name: DeclaredEncounter(each, self.sheets[slug(each["party"].text())]) for name, each in encounters.items()
        }
        self.procedures = [calculation_at(each, self.lookups) for each in calculators.values()]
        self.tools: dict[str, Tool] = {
            **{each.place.name: declared_calculator(each, layouts) for each in self.procedures},
            **{name: each.tool for name, each in self.sheets.items()},
            **{name: each.tool for name, each in self.encounters.items()},
            **{name: printed_table(taken[name], table) for name, table in self.lookups.tables.items()},
        }

    def _layout(self, place: Place, encounters: Mapping[str, Place]) -> Layout:
        fights = (each for each in encounters.values() if slug(each["party"].text()) == place.name)
        health = [slug(name.text()) for each in fights for name in each["health"].listed()]
        return Layout(place.only(keys.SHEET), self.lookups, place["fields"], health)


def _ids(place: Place, taken: dict[str, Place]) -> dict[str, Place]:
    """Calculators, sheets, encounters and tables are all tools, so no two may share an id."""
    places = {}
    for each in place.entries():
        if not (each.name.isidentifier() and each.name.isascii()):
            raise each.mistake(f"{quoted(each.key)} goes in addresses, so spell it with a-z, digits and underscores.")
        if each.name in taken:
            raise each.mistake(f"Two tools are named {quoted(each.key)}; the other is at {taken[each.name].where}.")
        places[each.name] = taken[each.name] = each
    return places
