"""The files and programs that a netrunner takes away from a run, counted as tallies on their sheet.

A tally is only a name and a count, so its name spells out the whole file. Scenes and sheets store these names, so the
spelling must not change. The netrunner's player is sent them, so a deck must hold no file that is a secret from them.
"""

import json
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from textwrap import shorten

from rules_core import counted, listed

from ...data.programs import LISTINGS
from ..fortresses.layout import File
from ..programs.loadouts import Loadout, with_copies

_TEXT, _NUMBER = r'"(?:[^"\\\x00-\x1f]|\\["\\bfnrt]|\\u[0-9a-f]{4})*"', r"[1-9][0-9]{0,4}"
# Far more than play can give. It keeps a damaged count from filling the sheet.
_MOST_COPIES = 99
_PROGRAM = "Program "
_TALLY = re.compile(
    rf"File (?P<name>{_TEXT})(?:, shown as (?P<alias>{_TEXT}))?(?:, (?P<pages>{_NUMBER}) pages)?"
    rf"(?:, lock STR (?P<lock>{_NUMBER}))?(?:, code word (?P<word>{_TEXT}))?(?:: (?P<contents>{_TEXT}))?"
)


def _quoted(lead: str, text: str) -> str:
    return lead + json.dumps(text, ensure_ascii=False) if text else ""


@lru_cache(maxsize=256)
def _tally_of(file: File) -> str:
    parts = (
        _quoted("File ", file.name),
        _quoted(", shown as ", file.alias),
        f", {file.pages} pages" if file.pages > 1 else "",
        f", lock STR {file.lock}" if file.lock else "",
        _quoted(", code word ", file.word),
        _quoted(": ", file.contents),
    )
    return "".join(parts)


def file_counts(files: Iterable[File]) -> dict[str, int]:
    return dict(Counter(map(_tally_of, files)))


# The engine asks about every tally on every sheet, each time that it draws the run.
@lru_cache(maxsize=256)
def _file_in(tally: str) -> File | None:
    match = _TALLY.fullmatch(tally)
    return match and File(**{key: json.loads(it) for key, it in match.groupdict().items() if it})


def files_from(tallies: Mapping[str, int]) -> tuple[File, ...]:
    """They are sorted, so that a sheet and a run's copy of it agree whichever order the files came in."""
    found = ((_file_in(name), min(count, _MOST_COPIES)) for name, count in sorted(tallies.items()))
    return tuple(file for file, copies in found if file for _ in range(copies))


def label(tally: str) -> str:
    """A file's name, with enough to tell an edited file from its earlier version."""
    if not (file := _file_in(tally)):
        return tally
    facts = listed(
        [
            file.contents and f"“{shorten(file.contents, 30, placeholder='…')}”",
            counted(file.pages, "page") if file.pages > 1 else None,
            "locked" if file.lock else None,
            file.alias and f"looks like {file.alias}",
        ]
    )
    return f"File “{file.name}”" + (f" ({facts})" if facts else "")


def program_counts(programs: Loadout) -> Counter[str]:
    """A run can add only programs from the catalogue."""
    return Counter(_PROGRAM + each.listed for each in programs if each.listing)


def programs_from(programs: Loadout, tallies: Mapping[str, int]) -> Loadout:
    return _restocked(programs, tuple(sorted(each for each in tallies.items() if each[0].startswith(_PROGRAM))))


# Every action asks what each netrunner would take away, and few actions change their programs.
@lru_cache(maxsize=32)
def _restocked(programs: Loadout, counts: tuple[tuple[str, int], ...]) -> Loadout:
    held = program_counts(programs)
    for name, count in counts:
        if count != held[name] and (row := LISTINGS.get(name.removeprefix(_PROGRAM))):
            programs = with_copies(programs, row, max(0, min(count, _MOST_COPIES)))
    return programs
