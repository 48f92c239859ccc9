"""Sorts what nearly came alive into a few causes, each with the one change that would mend it."""

import re
from typing import NamedTuple

from ..collections.library import NoEntry
from ..markdown.html.findings import Finding
from ..markdown.tables.index import Unknown


class Cause(NamedTuple):
    """One that is `likely_meant` is seldom a slip, so it is reported after the others."""

    title: str
    mend: str = ""
    likely_meant: bool = False


_UNKNOWN_NAME = Cause(
    "A name in double brackets leads nowhere.", 'Correct the name, or give it to a table with { data-name="…" }.'
)
_UNCLEAR_NAME = Cause("A name in double brackets could mean several things.", "Write it in full, as shown.")

# The first of its kind whose pattern is in a finding's own words. {what} is the commonest thing that was written.
_CAUSES = {
    "dice": {
        "name of something": Cause(
            "Dice may be the name of something.",
            'Add "{what}": false to dice_meanings, or "{what}": 1{what} to roll them.',
            likely_meant=True,
        ),
        "read as digits": Cause(
            "A die may be two that are read as digits.", 'Say which in dice_meanings, as in "d88": d8*10+d8'
        ),
        "dash may be|range of dice|belong to the word": Cause(
            "A sign beside some dice is unclear.",
            "Write a sum as in 1d6 − 1, with that minus and a space on each side.",
        ),
        "It goes on with|It follows|compares": Cause(
            "Dice are part of a sum that cannot be rolled.",
            "Write what is added as a number, or as a name with a capital, as in 1d8 + Luck.",
        ),
        "Its sentence": Cause(
            "The words round some dice change the roll.",
            "Write the roll as notation, as in 3d6kh2. If it is no roll, mark it as in *3d6*{ .no-dice }.",
            likely_meant=True,
        ),
        "": Cause(
            "Dice are not in a notation that can be rolled.",
            'Say how they are rolled in dice_meanings, as in "{what}": 2d6, or give them the meaning false.',
        ),
    },
    "table": {
        "Markdown did not read": Cause("Markdown did not read a table.", "Put a blank line above it."),
        "gap|overlap|never rolls|does not suit|keys suit [0-9]*d|half of one|but it has": Cause(
            "The keys of a table or a list do not match its dice.", "Give each total of the dice exactly one row."
        ),
        "which is not a roll|suggests that it is a list|nothing of rolling|all numbers|have signs|no usual ones": Cause(
            "A table has numbers down its side, but no sign of a roll.",
            'Most need nothing. To roll one, put { data-roll="d6" } beneath it, with its own dice.',
            likely_meant=True,
        ),
        "named for this list": Cause(
            "A numbered list could be rolled, but no dice are named.",
            "To roll one, put its die in its heading, as in Rumours (d6), or put { data-roll } beneath it.",
            likely_meant=True,
        ),
        "not a number or a range|has no key|span several|keys both|could be the keys|past the limit": Cause(
            "The keys of a table cannot be read.",
            'Start each row with a number or a range. If it is not for rolling, put { data-roll="no" } beneath it.',
        ),
        "": Cause(
            "It is unclear how a table or a list is rolled.",
            'Name its dice beneath it, as in { data-roll="2d6kh1" }, or keep it still with { data-roll="no" }.',
        ),
    },
}


def cause_of(finding: Finding) -> Cause:
    if finding.kind == "name":
        return _UNKNOWN_NAME if isinstance(finding.cause, Unknown | NoEntry) else _UNCLEAR_NAME
    words = str(finding.cause)
    # The author's own words are in quotation marks, and must not pass for ours.
    ours = re.sub("“.*?”", "", words)
    known = _CAUSES.get(finding.kind, {})
    return next((cause for pattern, cause in known.items() if re.search(pattern, ours)), Cause(words))
