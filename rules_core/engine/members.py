"""What follows by itself from any change to a scene's members, whether an action or the game master made it."""

from dataclasses import replace
from typing import Any

from ..api.errors import RuleError, quoted
from ..api.language import tr
from ..play.roster import Gain, Member, Roster, fresh_id, ids_from


def tallies_of(member: Member) -> dict[str, int]:
    return dict(getattr(getattr(member, "sheet", None), "tallies", {}))


def settled(before: Any, after: Any, seed: int) -> Any:
    """A new name must be free, and is passed on to the game. A changed tally is noted as a gain."""
    if not isinstance(after, Roster):
        return after
    for old, new in _changed(before, after):
        if old.name != new.name:
            peers = (each for each in after._members.values() if type(each) is type(new) and each.id != new.id)
            if any(each.name.casefold() == new.name.casefold() for each in peers):
                raise RuleError(tr("{name} is already in this scene. Use another name.", name=quoted(new.name)), "name")
            after = after.renamed(old.name, new.name)
    for old, new in _changed(before, after):
        was, now = tallies_of(old), tallies_of(new)
        for name in {**was, **now}:
            if amount := now.get(name, 0) - was.get(name, 0):
                with ids_from(seed):
                    taken = {gain.id for each in after._members.values() for gain in each.gains}
                    new = replace(new, gains=(*new.gains, Gain(fresh_id(taken), name, amount)))
                after = after.with_members(new)
    return after


def _changed(before: Roster, after: Roster) -> list[tuple[Member, Member]]:
    olds = before._members
    return [(olds[id], new) for id, new in after._members.items() if olds.get(id, new) is not new]
