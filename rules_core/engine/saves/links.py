"""Share links. A fragment is a tool's id, a question mark, and its inputs and rulings written as a query."""

from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import parse_qsl, quote, urlencode

from ...api.errors import RuleError
from ...api.language import tr
from ...api.words import shown
from .packing import pack, unpack

LONGEST_LINK = 100_000
# Names one of the reader's own saves, in place of a snapshot.
OPEN = "open"
# Names foes to bring into the reader's own fight.
MEET = "meet.foes"
# Names the adventure whose first scene the link holds. It is begun only once, unless the link says to start afresh.
ADVENTURE, AFRESH = "adventure.id", "adventure.afresh"


class Link(NamedTuple):
    """`saves` holds snapshots: a shared scene under "", or the sheets that a calculator's inputs name."""

    inputs: Mapping[str, str]
    rulings: Mapping[str, str]
    saves: Mapping[str, str]
    seed: int | None = None

    def fragment(self, tool_id: str) -> str:
        query = {
            **self.inputs,
            **{f"ruling.{name}": reading for name, reading in self.rulings.items()},
            **{f"save.{key}": pack(snapshot) for key, snapshot in self.saves.items()},
            **({} if self.seed is None else {"dice.seed": str(self.seed)}),
        }
        return f"{tool_id}?{urlencode(query, safe=',', quote_via=quote, errors='replace')}"


def read_link(fragment: str) -> Link:
    if len(fragment) > LONGEST_LINK:
        raise RuleError(tr("It is past the limit of {limit} characters.", limit=shown(LONGEST_LINK)))
    query = dict(parse_qsl(fragment.partition("?")[2], keep_blank_values=True))
    seed = query.pop("dice.seed", None)
    if seed is not None and not (seed.isascii() and seed.isdigit() and len(seed) <= 15):
        raise RuleError(tr("Its dice are damaged."))

    def taken(prefix: str) -> dict[str, str]:
        return {name.removeprefix(prefix): query.pop(name) for name in list(query) if name.startswith(prefix)}

    rulings, saves = taken("ruling."), taken("save.")
    if len(saves) > 10:
        raise RuleError(tr("It holds more than 10 sheets."))
    return Link(query, rulings, {key: unpack(packed) for key, packed in saves.items()}, int(seed) if seed else None)
