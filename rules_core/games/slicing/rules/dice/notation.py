"""Pools typed as text, such as `yygpp`, `2y 1g 2p` or `2 yellow, 1 boost`."""

import re
from typing import NamedTuple

from rules_core import RuleError

from ...data.dice import DieType
from .pools import Pool
from .rolls import require_rollable

# A count touches its die or stands alone before it, so that "y2 g" is refused and never read as "y 2g".
_TERM = r"(?:([0-9]{1,3})|(?<![a-z])([0-9]{1,3})\s+)?([a-z]+)[\s,;+]*"
_SPELLINGS = {spelling: kind for kind in DieType for spelling in kind.spellings}


class TypedPool(NamedTuple):
    pool: Pool
    p_is_doubtful: bool


def read_pool(text: str) -> TypedPool:
    """Each die is a letter, a colour or a name, and a count comes before it. `p` is always purple."""
    counts, used = dict.fromkeys(DieType, 0), set()
    for count, word in _terms(text):
        for index, spelling in enumerate(_split(word)):
            counts[_SPELLINGS[spelling]] += count if index == 0 else 1
            used.add(spelling)
    pool = Pool(*counts.values())
    if not any(pool):
        raise RuleError("Type some dice, such as 2y 1g 2p.", field="pool")
    require_rollable(pool, field="pool")
    # Rollers that use the dice's initials (a, c, d, s) mean Proficiency by p.
    return TypedPool(pool, "p" in used and not used.isdisjoint("acds") and used.isdisjoint("ygrk"))


def _terms(text: str) -> list[tuple[int, str]]:
    typed, terms, position = text.strip().lower(), [], 0
    while position < len(typed):
        if not (term := re.compile(_TERM).match(typed, position)):
            unread = typed[position : position + 12]
            raise RuleError(f"“{unread}” is not a die. Put each count before its letter: 2y 1g 2p.", field="pool")
        terms.append((int(term[1] or term[2] or 1), term[3]))
        position = term.end()
    return terms


def _split(word: str) -> list[str]:
    """A word is one die's name, or else a run of letters."""
    singular = word.removesuffix("s") if len(word) > 3 else word
    if singular in _SPELLINGS:
        return [singular]
    if all(letter in _SPELLINGS for letter in word):
        return list(word)
    letters = ", ".join(f"{kind.letter} ({kind.colour})" for kind in DieType)
    raise RuleError(f"“{word[:12]}” is not a die. Use {letters}.", field="pool")
