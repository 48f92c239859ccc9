"""Brings a run that an earlier edition saved up to date."""

from typing import Any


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
    return run
