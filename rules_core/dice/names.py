"""How a name in a roll, such as "your Strength modifier", is matched with a number on a sheet."""

import re
from functools import lru_cache

from ..api.words import folded

MODIFIER = "mod"
_APOSTROPHE = "\N{MODIFIER LETTER APOSTROPHE}"
_MODIFIERS = {"mod", "modifier", "bonus", "dm", "adjustment", "modifikator", "modificateur", "modificador"}
_OWN = {"your", "dein", "deine", "deinen", "votre", "tu"}
_ABILITIES = {
    "strength": "str",
    "dexterity": "dex",
    "constitution": "con",
    "intelligence": "int",
    "wisdom": "wis",
    "charisma": "cha",
    "willpower": "wil",
    "will": "wil",
}
ABILITIES = {*_ABILITIES, *_ABILITIES.values()} - {"will"}
# A name made only of these, or one that holds any of the next, stands for a different number each time.
_KINDS = {"stat", "attribute", "ability", "skill", "trait", "score", "rating", "rank", "value", "x", "n", MODIFIER}
_VARYING = {"a", "an", "any", "the", "its", "their", "his", "her", "that", "relevant", "appropriate", "applicable"}
_VARYING |= {
    "or",
    "chosen",
    "other",
    "situational",
    "spent",
    "suffered",
    "answered",
    "invested",
    "targets",
    "opponents",
}


def spelled(name: str) -> str:
    """A name as notation writes it, in one word. Unlike the other apostrophes, this one counts as a letter."""
    return re.sub(r"\W+", "_", re.sub("['’]", _APOSTROPHE, name))


def as_read(notation: str) -> str:
    return notation.replace("_", " ").replace(_APOSTROPHE, "’")


@lru_cache(maxsize=1024)
def key_of(name: str) -> str:
    """One spelling for a name, whether it is a field's, a label or a sentence's. A modifier's ends in "mod"."""
    words = [word for word in re.findall(r"[^\W_]+", folded(name)) if word not in _OWN]
    words = [MODIFIER if word in _MODIFIERS else word for word in words]
    return " ".join(sorted(words, key=lambda word: word == MODIFIER))


def lasting_key(name: str) -> str:
    """Nothing for a name such as "the relevant stat", whose number must be neither looked up nor remembered."""
    words = set((key := key_of(name)).split())
    # In a list of spells, MOD is always the caster's one modifier.
    return "" if name != "MOD" and (words <= _KINDS or words & _VARYING) else key


def is_modifier(key: str) -> bool:
    return key.split()[-1:] == [MODIFIER]


@lru_cache(maxsize=1024)
def stem_of(key: str) -> str:
    """What a score and its modifier share: STR, Strength and "Strength modifier" are all "str"."""
    words = [_ABILITIES.get(word, word) for word in key.split() if word not in (MODIFIER, "score", "rating")]
    return " ".join(words) or key
