"""The second line of a save: its log, and the steps that can be undone or redone."""

import json
import re
from typing import Any, NamedTuple

from ...api.errors import RuleError
from ...api.language import tr
from .packing import dump, parse

LARGEST_HISTORY = 5_000_000
_REMEMBERED = 16


class History(NamedTuple):
    log: tuple[str, ...]
    undo: tuple[str, ...]
    redo: tuple[list[str], ...]
    aloud: tuple[str, ...]
    asides: frozenset[int]


# Each request brings back the history that the last one wrote.
_recent: dict[str, History] = {}


def _remember(text: str, history: History) -> History:
    _recent[text] = history
    if len(_recent) > _REMEMBERED:
        del _recent[next(iter(_recent))]
    return history


def read_history(text: str) -> History:
    if text in _recent:
        return _recent[text]
    stored = parse(text, LARGEST_HISTORY)
    if not _is_whole(stored):
        raise RuleError(tr("Its history is damaged."))
    asides = stored["asides"] if isinstance(stored.get("asides"), list) else ()
    log, undo, redo, aloud = (tuple(stored.get(name, ())) for name in ("log", "undo", "redo", "aloud"))
    checksums = frozenset(each for each in asides if isinstance(each, int))
    return _remember(text, History(log, undo, redo, aloud, checksums))


def _is_whole(stored: Any) -> bool:
    def texts(value: object) -> bool:
        return isinstance(value, list) and all(isinstance(item, str) for item in value)

    return (
        isinstance(stored, dict)
        and texts(stored.get("log"))
        and texts(stored.get("undo"))
        and texts(stored.get("aloud", []))
        and isinstance(stored.get("redo"), list)
        and all(texts(step) and len(step) in (2, 3) for step in stored["redo"])
    )


def history_text(history: History) -> str:
    optional = {"aloud": history.aloud, "asides": sorted(history.asides)}
    members = {"log": history.log, "undo": history.undo, "redo": history.redo}
    text = dump(members | {name: each for name, each in optional.items() if each})
    _remember(text, history)
    return text


def salvaged_log(history: str) -> list[str]:
    """The log comes first in a history, so most of it outlives a cut."""
    text = r'"(?:[^"\\\x00-\x1f]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*+"'
    lines = re.match(rf'\{{"log":\[((?:{text},?)*+)', history[:LARGEST_HISTORY])
    return list(map(json.loads, re.findall(text, lines[1]))) if lines else []
