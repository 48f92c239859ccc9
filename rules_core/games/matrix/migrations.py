"""Brings a run that an earlier edition saved up to date."""

from typing import Any

from rules_core import Square

from .data import Colour, NodeKind
from .rules.nodes.routing import way_between


def with_ids_and_challenges(run: dict[str, Any]) -> dict[str, Any]:
    """Version 1 saved the pen, and kept what the acting piece had done with the run instead of with that piece."""
    for name in ("pen", "subject", "marks"):
        del run[name]
    so_far, together = {"moved": run.pop("moved"), "acted": int(run.pop("acted"))}, run.pop("together")
    for each in (*run["nodes"], *run["personas"], *run["ic"]):
        each["id"] = each.pop("key")
        if each["id"] == run["acting"]:
            each.update(so_far, **({"together": together} if each in run["personas"] else {}))
    run["round"], challengers = run.pop("turn"), run.pop("challengers")
    run["challenges"] = [{"who": run["acting"], "ic": ic} for ic in challengers if run["acting"]]
    _fill_in_the_map(run)
    return run


def _fill_in_the_map(run: dict[str, Any]) -> None:
    """A node's type comes from its name, and a running Shield is taken to have been launched where its persona is."""
    floor = {Square(*square): node for node in run["nodes"] for square in node["squares"]}
    for node in run["nodes"]:
        named = (kind for kind in NodeKind if kind.label.casefold() in node["name"].casefold())
        node["kind"] = next(named, NodeKind.SPU).id
    for line in run["datalines"]:
        start, own, end = (Square(*line[name]) for name in ("start", "square", "end"))
        before, after = (() if own in it.sides() else way_between(it, own, {*floor, own}) for it in (start, end))
        line["way"] = [list(square) for square in (*before, own, *reversed(after))]
    securities = {colour.id: colour.security for colour in Colour}
    for persona in run["personas"]:
        if node := floor.get(Square(*persona["square"])):
            for utility in persona["utilities"]:
                utility["security"] = securities[node["colour"]]
