"""The players' log. It is never cut from the game master's, whose lines may hold any secret."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from ...api.language import tr
from ...api.results import Outcome
from ...api.words import shown
from ...play.checks import Checked
from ...play.roster import Member
from ...play.seats import Known
from ...play.turns import Scene
from ..forms.actions import Move
from ..saves.gm_notes import members_of


def said_aloud(
    move: Move,
    outcome: Outcome[Any],
    known: tuple[Known, Known],
    player: Member | None,
    *,
    secretly: bool,
) -> str:
    """`known` is what the table knew before the action, and what it knows now."""
    before, after = known
    deed = "" if secretly else _deed(move, outcome, before, after, player)
    return f"{deed} {_turn(before.scene, after.scene)}".strip()


def _deed(move: Move, outcome: Outcome[Any], before: Known, after: Known, player: Member | None) -> str:
    """What the table hears of an action. It hears nothing of one that concerns a member whom it does not know."""
    known = {**members_of(before.scene), **members_of(after.scene)}
    concerned = {each.id for each in _members_in([*move.button.args.values(), *move.form.values.values()])}
    holder = None if player else getattr(move.state, "acting", None)
    if not known.keys() >= concerned | ({holder} if holder else set()):
        return ""
    if outcome.aloud is not None:
        line = outcome.aloud
    elif isinstance(outcome, Checked):
        party = {each.id for each in after.party}
        dice = tr(", then ").join(each.words for each in outcome.thrown_by(party, unmarked=bool(player)) if each.words)
        line = f"{outcome.deed}: {shown(outcome.verdict.text)}" + (
            f" ({tr('rolled {dice}', dice=dice)})." if dice else "."
        )
    else:
        return f"{player.name}: {move.button.label}." if player else ""
    true = {**members_of(move.state), **members_of(outcome.state)}
    # Where a name is shared, that of a member who is concerned wins.
    ids = sorted(known.keys() & true.keys(), key=lambda id: id in concerned or id == holder)
    return _renamed(line, {true[id].name: known[id].name for id in ids})


def _turn(before: Any, after: Any) -> str:
    """A new round or a new turn, judged by what the players know."""
    if not (isinstance(before, Scene) and isinstance(after, Scene)):
        return ""
    new_round = after.round != before.round
    holder = after.find(after.acting) if new_round or after.acting != before.acting else None
    return " ".join(
        [
            *[f"{after.round_name} {after.round}."] * new_round,
            *([tr("{name}'s turn.", name=holder.name)] if holder else []),
        ]
    )


def _members_in(values: Any) -> Iterator[Member]:
    for value in values:
        if isinstance(value, Member):
            yield value
        elif isinstance(value, tuple):
            yield from _members_in(value)


def _renamed(line: str, names: Mapping[str, str]) -> str:
    """Each member under the name that the players know them by."""
    if all(true == known for true, known in names.items()):
        return line
    longest_first = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)(?:{longest_first})(?!\w)", lambda match: names[match[0]], line)
