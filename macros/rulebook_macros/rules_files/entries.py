"""What a rules file is given of a collection: the fields that its formulas read, and whatever each foe rolls."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from rules_core.api.data.rows import AMOUNT
from rules_core.api.words import slug
from rules_core.dice.prose.finding import find_dice, may_roll
from rules_core.dice.prose.meanings import Meanings
from rules_core.formulas.shapes import Sampled

from ..collections.model import Collection

MOST_ATTACKS = 20
_LONGEST = 600
_LINK = re.compile(r"\[\[(?:[^]|]*\|)?([^]]*)\]\]|\[([^]]*)\]\([^)]*\)")


def only_read(data: Any, shape: Sampled) -> Any:
    """A part of an entry keeps its name, by which it is chosen."""
    if isinstance(data, list):
        return [only_read(each, shape) for each in data]
    if not isinstance(data, dict) or AMOUNT in data:
        return data
    read = {key: only_read(value, shape.read[slug(key)]) for key, value in data.items() if slug(key) in shape.read}
    return {**({"name": data["name"]} if isinstance(data.get("name"), str) else {}), **read}


def attacks_of(collection: Collection, meanings: Meanings) -> Iterator[list[tuple[str, str]]]:
    """For each entry, the name and the words of each passage with dice that its page shows."""

    def passages(name: str, value: Any) -> Iterator[tuple[str, str]]:
        if isinstance(value, list):
            for each in value:
                yield from passages(name, each)
        elif isinstance(value, dict):
            own = [each for each in value.values() if isinstance(each, str) and " " in each and has_dice(each)]
            if own and isinstance(value.get("name"), str):
                yield value["name"], max(own, key=len)
            else:
                for key, each in value.items():
                    yield from passages(collection.label(key), each)
        elif isinstance(value, str):
            yield from (("" if len(line.split()) > 3 else name, line) for line in value.splitlines() if has_dice(line))

    @cache
    def has_dice(text: str) -> bool:
        return may_roll(text, meanings) and any(not found.problem for found in find_dice(_plain(text), meanings))

    for entry in collection.entries:
        found = (each for key, value in entry.shown.items() for each in passages(collection.label(key), value))
        yield [(name, _plain(text)) for name, text in dict.fromkeys(found) if len(text) < _LONGEST][:MOST_ATTACKS]


def _plain(markdown: str) -> str:
    words = _LINK.sub(lambda link: link[1] or link[2] or "", markdown)
    return " ".join(re.sub(r"^\s*[-*>#]+\s|[*_`]{2,}|(?<!\w)[*_`](?=\S)|(?<=\S)[*_`](?!\w)", "", words).split())
