"""Imports the file that "Export" wrote. Nothing that the reader already has is replaced."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from ..api.books import Contents
from ..api.errors import AuthorError, RuleError, quoted
from ..api.spreadsheets import decoded
from ..api.tools import Tracker
from .packing import parse
from .saves import Save
from .shelf import Shelf

FILE_VERSION = 1
LARGEST_FILE = 20_000_000
MOST_ENTRIES = 5_000


def import_backup(
    data: bytes, held: Mapping[str, str], book_of: Callable[[str], Contents], seed: int
) -> tuple[dict[str, str], str]:
    """The entries to store, and a report for the reader."""
    try:
        entries = _entries(data)
    except RuleError as error:
        raise RuleError(f"This file cannot be imported. {error}") from None
    writes: dict[str, str] = {}
    refused: list[str] = []
    added = kept = 0
    for name, text in entries.items():
        if not name.startswith("save:"):
            if name.startswith(("ruling:", "ui:")) and name not in held:
                writes[name] = text
            continue
        try:
            entry = _imported(name.removeprefix("save:"), text, {**held, **writes}, book_of, seed)
        except RuleError as error:
            refused.append(f"{quoted(name.removeprefix('save:'))} was left out. {error}")
            continue
        writes.update(entry)
        added, kept = added + len(entry), kept + (not entry)
    rulings = sum(name.startswith("ruling:") for name in writes)
    report = f"Imported {_counted(added, 'save')}" + (f" and {_counted(rulings, 'ruling')}." if rulings else ".")
    report += f" You already had {kept}." if kept else ""
    return writes, " ".join([report, *refused[:5], *([f"So were {len(refused) - 5} more."] if refused[5:] else [])])


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def _entries(data: bytes) -> dict[str, str]:
    if len(data) > LARGEST_FILE:
        raise RuleError(f"It is past the limit of {LARGEST_FILE // 1_000_000} MB.")
    text = decoded(data).strip()
    backup = parse(text, LARGEST_FILE) if text.startswith("{") else None
    if not isinstance(backup, dict) or backup.get("format") != "live-rulebook":
        raise RuleError("It is not a Live Rulebook export.")
    version, entries = backup.get("version"), backup.get("entries")
    if type(version) is int and version > FILE_VERSION:
        raise RuleError("It was made by a newer edition of this site.")
    if (
        version != FILE_VERSION
        or not isinstance(entries, dict)
        or not all(isinstance(v, str) for v in entries.values())
    ):
        raise RuleError("It is damaged: its version or its entries are not as they were exported.")
    if len(entries) > MOST_ENTRIES:
        raise RuleError(f"It is past the limit of {MOST_ENTRIES:,} entries.")
    return entries


def _imported(
    key: str, text: str, held: Mapping[str, str], book_of: Callable[[str], Contents], seed: int
) -> dict[str, str]:
    tool_id, _, suffix = key.partition("/")
    try:
        book = book_of(tool_id)
        tool = book.tool(tool_id)
    except AuthorError:
        tool = None
    if not isinstance(tool, Tracker) or not suffix:
        raise RuleError("It belongs to a tool that this site does not have.")
    snapshot, _, history = text.partition("\n")
    save = Save.read(tool_id, tool, snapshot, history)
    mine = {name.removeprefix("save:"): text for name, text in held.items() if name.startswith(f"save:{tool_id}/")}
    if text in mine.values():
        return {}
    shelf = Shelf(book, {key: text.partition("\n")[0] for key, text in mine.items()}, {}, seed)
    if key not in mine and not shelf.key_named(tool, save.state.name):
        return {f"save:{key}": text}
    # An earlier import of this file may have brought it in under another name.
    copies = (state for state in shelf.states(tool).values() if state.name.startswith(save.state.name[:20]))
    if any(replace(state, name=save.state.name) == save.state for state in copies):
        return {}
    save.state = shelf.with_free_name(tool, save.state)
    return {f"save:{shelf.put(save, None)}": save.text()}
