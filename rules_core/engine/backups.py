"""What the Saves page asks of the rules: to take in an exported save, and to rename one."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal, NamedTuple

from ..api.errors import RuleError, quoted
from ..api.tools import Tracker
from .rulings import read_rulings, spell_rulings
from .saves import Save
from .shelf import Shelf


class Imported(NamedTuple):
    """What became of one save. Unless the reader `had` it, `snapshot` is to be stored under `key`."""

    outcome: Literal["added", "renamed", "had"]
    key: str
    name: str
    was: str
    snapshot: str = ""


def import_save(shelf: Shelf, tool: Tracker, key: str, snapshot: str, rulings: Mapping[str, str] | None) -> Imported:
    """Nothing that the reader has is replaced. `rulings` are the exporter's, where they differ from the reader's."""
    save = Save.read(shelf.book.id_of(tool), tool, snapshot)
    name, names = save.state.name, shelf.names(tool)
    if tool.kind == "tracker" and save.rulings is None and rulings is not None:
        save.rulings = spell_rulings(read_rulings(shelf.book, rulings, strict=False))
        snapshot = save.reworded(snapshot)
    if key in names or shelf.key_named(tool, name):
        # An earlier import of this file may have brought it in under a numbered name.
        for other, held in names.items():
            alike = other == key or held == name or shelf.is_numbered(tool, held or "", name)
            if alike and (state := shelf.state(tool, other)) and replace(state, name=name) == save.state:
                return Imported("had", other, state.name, name)
    save.state = shelf.with_free_name(tool, save.state)
    renamed = save.state.name != name
    key = shelf.put(save, None if key in names else key)
    return Imported(
        "renamed" if renamed else "added", key, save.state.name, name, save.reworded(snapshot) if renamed else snapshot
    )


def rename_save(shelf: Shelf, tool: Tracker, key: str, typed: str) -> None:
    name, save = " ".join(typed.split()), shelf.open(tool, key)
    if not name:
        raise RuleError("Give it a name.")
    if shelf.key_named(tool, name) not in (None, key):
        raise RuleError(f"You already have one named {quoted(name)}.")
    if name != save.state.name:
        save.record(replace(save.state, name=name), f"Renamed from {quoted(save.state.name)}.")
        shelf.put(save, key)
