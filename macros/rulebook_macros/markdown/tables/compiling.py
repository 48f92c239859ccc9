"""Turns tables and sentences into the plans that a page rolls."""

import re
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from math import inf, prod
from typing import Any

from rules_core.api.errors import RuleError, quoted
from rules_core.api.words import percent
from rules_core.dice.plans import added_names, plan_of
from rules_core.dice.prose.finding import find_dice
from rules_core.dice.prose.meanings import Meanings

from ..dice import dice_in
from ..html.findings import PageMistake
from ..html.runs import NO_DICE, Run, runs_of
from .finding import RollTable
from .fitting import Fit
from .index import Target
from .layouts import Cell, Entry, Listing
from .written import place_in

REFERENCE = re.compile(r"\[\[([^][\n\ufffc]{1,200})\]\]")
_SEE = re.compile(
    r"\b(?:see|cf\.|refer to|(?:described|listed|explained) (?:in|under)|siehe|voir|véase|ver|vedi)"
    r"\W+(?:also |the )?\Z",
    re.IGNORECASE,
)
_DAMAGE = re.compile(r"\s+(?:\w+ )?(?:damage|weapon)\b")
# Text, a link, dice to roll, or the tables of which one is rolled.
Part = str | dict[str, Any]
Find = Callable[[str, str], list[Target]]
# A table must nearly always finish within this many tables of its first roll.
_DEEPEST, _NEARLY_ALWAYS = 200, 0.9


class Compiler:
    """Gathers in `plans` every table that a page can come to roll, by its key."""

    def __init__(
        self, find: Find, meanings_on: Callable[[str], Meanings | None], link_to: Callable[[str], list[Part]]
    ) -> None:
        self._find, self._meanings_on, self._link_to = find, meanings_on, link_to
        self.plans: dict[str, dict[str, Any]] = {}
        self._tables: dict[str, RollTable] = {}
        self._waiting: list[RollTable] = []

    def want(self, table: RollTable) -> None:
        if table.key not in self._tables:
            self._tables[table.key] = table
            self._waiting.append(table)

    def finish(self) -> None:
        while self._waiting:
            table = self._waiting.pop()
            listings = [self._listing(table, *each) for each in table.listings]
            self.plans[table.key] = {"name": table.name, "listings": listings}
        self._refuse_endless()

    def parts(self, run: Run, path: str, meanings: Meanings | None, *, strict: bool = False) -> list[Part]:
        """With `strict`, a name that finds no table raises RuleError. Otherwise it stays text."""
        live: list[tuple[int, int, Part]] = []
        for match in REFERENCE.finditer(run.text):
            is_reference = _SEE.search(run.text, max(match.start() - 30, 0), match.start())
            try:
                targets = [] if is_reference else self._find(match[1].strip(), path)
            except RuleError:
                if strict and not self._link_to(match[1].strip()):
                    raise
                targets = []
            if awaiting := [each.table for each in targets if each.table.needs_modifier]:
                if strict:
                    raise RuleError(f"The table {quoted(awaiting[0].name)} needs a modifier, so a reader must roll it.")
                targets = []
            if not targets:
                live += [(*match.span(), link) for link in self._link_to(match[1].strip())]
                continue
            for target in targets:
                self.want(target.table)
            tables = [[target.table.key, target.column] for target in targets]
            live.append((*match.span(), {"name": match[1].strip(), "tables": tables}))
        for found in dice_in(run, meanings, named=False) if meanings else ():
            if not found.problem and not any(start <= found.start < end for start, end, _ in live):
                written = run.text[found.start : found.end]
                # The die of "a sword (d8)" is the sword's, so it waits for a tap.
                is_kept = (
                    re.search(r"\w\W{0,2}\(\Z", run.text[max(found.start - 5, 0) : found.start])
                    or _DAMAGE.match(run.text, found.end)
                    or (found.is_phrase and not written[0].isdigit())
                )
                waits = {"waits": True} if is_kept and not (strict and written[0].isdigit()) else {}
                live.append((found.start, found.end, {"name": written, "plan": plan_of(found.notation), **waits}))
        parts, done = list[Part](), 0
        for start, end, part in sorted(live, key=lambda each: each[0]):
            parts += [run.read(done, start), part]
            done = end
        return [part for part in (*parts, run.read(done, len(run.text))) if part]

    def _result(self, cell: Cell, path: str) -> list[Part]:
        opted_out = any(node.has_class(NO_DICE) for node in (cell.node, *cell.node.ancestors()))
        meanings = None if opted_out else self._meanings_on(path)
        lines = [self.parts(run, path, meanings) for run in runs_of(cell.node, for_dice=True) if run.text.strip()]
        parts = [part for line in lines for part in (" ", *line)][1:]
        return parts if "[[" in cell.text or any(isinstance(part, dict) for part in parts) else [cell.text]

    def _listing(self, table: RollTable, listing: Listing, fit: Fit) -> dict[str, Any]:
        def row(entry: Entry, chance: Fraction) -> dict[str, Any]:
            return {
                "totals": [[None if abs(end) == inf else end for end in span] for span in entry.spans],
                "chance": percent(chance),
                "key": entry.key and [entry.key.row, entry.key.column],
                "cells": [[cell.row, cell.column] for cell in entry.results],
                "results": [self._result(cell, table.path) for cell in entry.results],
            }

        low, high = fit.roll._low, fit.roll._high
        # A ten-sided die marks its highest face with a nought, and tables count that either way.
        tens = high - low + 1 if high - low + 1 in (10, 100, 1000) and low in (0, 1) else None
        return {
            "dice": fit.notation,
            "plan": fit.roll._plan(),
            "range": [None if abs(end) == inf else end for end in (low, high)],
            "alias": tens and ([0, tens] if low else [tens, 0]),
            "adds": fit.adds,
            **({"needsModifier": True} if fit.needs_modifier else {}),
            **_named(listing, fit),
            "columns": listing.columns,
            "rows": list(map(row, listing.entries, fit.chances)),
        }

    def _refuse_endless(self) -> None:
        """Rolling again now and then is fine. Tables that are likely never to stop are a mistake."""
        onward = {key: rows for key in self.plans if (rows := list(self._onward_rows(key)))}
        finishing = dict.fromkeys(onward, 0.0)

        def chance(choices: list[list[str]]) -> float:
            return prod(sum(finishing.get(key, 1.0) for key in keys) / len(keys) for keys in choices)

        for _ in range(_DEEPEST):
            for key, rows in onward.items():
                finishing[key] = max(1 - sum(share * (1 - chance(choices)) for share, choices in rows), 0)
            if min(finishing.values(), default=1) > _NEARLY_ALWAYS:
                return
        endless = [
            self._tables[key] for key in sorted(onward, key=finishing.__getitem__) if finishing[key] <= _NEARLY_ALWAYS
        ]
        names = ", ".join(f"“{table.name}”" for table in endless[:5])
        message = f"These tables would roll each other for ever: {names}. Give them more results that roll no further."
        raise PageMistake(message, place_in(endless[0].grid), endless[0].path)

    def _onward_rows(self, key: str) -> Iterator[tuple[float, list[list[str]]]]:
        """The chance of each row that rolls on, and for each name in it, the tables that it may roll."""
        for plan, (_, fit) in zip(self.plans[key]["listings"], self._tables[key].listings, strict=True):
            for row, chance in zip(plan["rows"], fit.chances, strict=True):
                if choices := list(_choices(part for result in row["results"] for part in result)):
                    yield float(chance), choices


def _named(listing: Listing, fit: Fit) -> dict[str, object]:
    """Under "2d6 + Cool", the page adds the reader's Cool."""
    for text in (listing.heading, f"{fit.notation} {fit.adds}"):
        rolls = list(find_dice(text, Meanings({})))
        is_whole = len(rolls) == 1 and not rolls[0].problem and rolls[0].notation.startswith(fit.notation)
        if (
            is_whole
            and (text is listing.heading or rolls[0].end == len(text))
            and (plan := added_names(rolls[0].notation))
        ):
            return {"named": plan}
    return {}


def _choices(parts: Iterable[Part]) -> Iterator[list[str]]:
    return ([key for key, _ in part["tables"]] for part in parts if isinstance(part, dict) and "tables" in part)
