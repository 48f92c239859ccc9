"""What the Saves page asks of the rules: to take in an exported save, and to rename one."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal, NamedTuple

from ...api.errors import RuleError, quoted
from ...api.language import tr
from ...api.tools import Tracker
from ..rulings import read_rulings, spell_rulings
from .save import Save
from .sheet_numbers import numbers_of
from .storage import SaveNeeded, Storage


class Imported(NamedTuple):
    """What became of one save. Unless the reader `had` it, `snapshot` is to be stored under `key`."""

    outcome: Literal["added", "renamed", "had"]
    key: str
    name: str
    was: str
    snapshot: str = ""
    numbers: list[list[object]] | None = None


def import_save(
    storage: Storage,
    tool: Tracker,
    key: str,
    snapshot: str,
    rulings: Mapping[str, str] | None,
    homes: Mapping[str, str],
) -> Imported:
    """Nothing that the reader has is replaced. `rulings` are the exporter's, where they differ from the reader's.

    `homes` has the key that each save of the file takes here, so that scenes and sheets that came together stay so.
    """
    save = Save.read(storage.book.id_of(tool), tool, snapshot)
    name, names = save.state.name, storage.names(tool)
    as_exported = (save.rulings, save.ties, save.ledger)
    if tool.kind == "tracker" and save.rulings is None and rulings is not None:
        save.rulings = spell_rulings(read_rulings(storage.book, rulings, strict=False))
    save.ties = {id: homes.get(sheet, sheet) for id, sheet in save.ties.items()}
    save.ledger = tuple(each._replace(scene=homes.get(each.scene, each.scene)) for each in save.ledger)
    if as_exported != (save.rulings, save.ties, save.ledger):
        snapshot = save.reworded(snapshot)
    if (key in names or storage.key_named(tool, name)) and (had := _already_held(storage, save, key)):
        return Imported("had", had, names[had] or name, name)
    save.state = storage.with_free_name(tool, save.state)
    renamed = save.state.name != name
    key = homes.get(key, key)
    key = storage.put(save, None if key in names else key)
    snapshot = save.reworded(snapshot) if renamed else snapshot
    numbers = numbers_of(tool, save.state) if tool.kind == "sheet" else None
    return Imported("renamed" if renamed else "added", key, save.state.name, name, snapshot, numbers)


def _already_held(storage: Storage, save: Save, key: str) -> str | None:
    """An earlier import of the same file may have brought a save in under a numbered name."""
    tool, name = save.tool, save.state.name

    def same(other: str) -> bool:
        if not (state := storage.state(tool, other)) or replace(state, name=name) != save.state:
            return False
        held = Save.read(save.tool_id, tool, storage.snapshots[other])
        is_alike = (held.gm_notes, held.ties) == (save.gm_notes, save.ties)
        return is_alike and (None in (held.rulings, save.rulings) or held.rulings == save.rulings)

    if storage.holds(tool, key) and same(key):
        return key
    alike = [
        other
        for other, held in storage.names(tool).items()
        if held == name or storage.is_numbered(tool, held or "", name)
    ]
    if unread := [other for other in alike if other not in storage.snapshots]:
        raise SaveNeeded(*unread)
    return next(filter(same, alike), None)


def rename_save(storage: Storage, tool: Tracker, key: str, typed: str) -> None:
    name, save = " ".join(typed.split()), storage.open(tool, key)
    if not name:
        raise RuleError(tr("Give it a name."))
    if storage.key_named(tool, name) not in (None, key):
        raise RuleError(tr("You already have one named {name}.", name=quoted(name)))
    if name != save.state.name:
        save.record(replace(save.state, name=name), tr("Renamed from {name}.", name=quoted(save.state.name)))
        storage.put(save, key)
