"""The files that a netrunner takes away from a run, counted as tallies on their sheet.

A tally is only a name and a count, so its name spells out the whole file. Scenes and sheets store these names, so the
spelling must not change.
"""

import json
import re
from collections import Counter
from collections.abc import Iterable, Mapping

from ..fortresses.layout import File

_TEXT, _NUMBER = r'"(?:[^"\\\x00-\x1f]|\\["\\bfnrt]|\\u[0-9a-f]{4})*"', r"[1-9][0-9]{0,4}"
# Far more than play can give. It keeps a damaged count from filling the sheet.
_MOST_COPIES = 99
_TALLY = re.compile(
    rf"File (?P<name>{_TEXT})(?:, shown as (?P<alias>{_TEXT}))?(?:, (?P<pages>{_NUMBER}) pages)?"
    rf"(?:, lock STR (?P<lock>{_NUMBER}))?(?:, code word (?P<word>{_TEXT}))?(?:: (?P<contents>{_TEXT}))?"
)


def _quoted(lead: str, text: str) -> str:
    return lead + json.dumps(text, ensure_ascii=False) if text else ""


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


def counts(files: Iterable[File]) -> dict[str, int]:
    return dict(Counter(map(_tally_of, files)))


def files_from(tallies: Mapping[str, int]) -> tuple[File, ...]:
    """They are sorted, so that a sheet and a run's copy of it agree whichever order the files came in."""
    found = (_TALLY.fullmatch(name) for name in sorted(tallies) for _ in range(min(tallies[name], _MOST_COPIES)))
    return tuple(File(**{key: json.loads(it) for key, it in each.groupdict().items() if it}) for each in found if each)
