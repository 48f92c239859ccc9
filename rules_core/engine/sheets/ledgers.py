"""Whatever happens to a character reaches their sheet exactly once, and a later change to the sheet stands.

A sheet keeps a ledger of the gains that it has been given, and each is added to the sheet as it then stands.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from ...api.errors import RuleError, quoted
from ...api.language import tr
from ...api.tools import Tracker
from ...play.roster import Gain
from ...play.tallies import bounds_of, difference, label_of, tallies_of, with_tallies
from ..saves.save import LEDGER_LINES, Credit, Save
from ..saves.storage import Storage
from .gains import brought_up_to, caught_up

# In place of its scene, on a credit that was undone. Its amount is then what came off, and only that can go back on.
_TAKEN_BACK = ""
# A tally's label, its count as it stands, and its count once saved.
Change = tuple[str, int, int]


class Claim(NamedTuple):
    """All that has happened to one member of one scene. What the ledger has from them beyond this was undone."""

    scene: str
    member: int
    gains: Sequence[Gain]
    # The tallies on the member's own copy. One that has a renamed tally's new name means something else by the old.
    has: Collection[str] = ()


class Settlement:
    """A sheet's `state` and its `ledger`, once they agree with a claim."""

    def __init__(self, sheet: Save, claim: Claim) -> None:
        self._sheet, self._claim, self._before = sheet, claim, tallies_of(sheet.state)
        self._counts, self._lines = dict(self._before), list(sheet.ledger)
        self._added: list[int] = []
        self._follow_undo()
        for gain in map(self.as_named_now, self._ungiven()):
            if gain.was:
                moved = 0 if gain.was == gain.name else self._counts.get(gain.was, 0)
                self._credit(gain, gain.was, -moved)
                self._credit(gain, gain.name, moved)
            self._credit(gain, gain.name, gain.amount)
        self.state = with_tallies(sheet.state, self._counts)
        after = tallies_of(self.state)
        self._forget_overflow(difference(self._counts, after))
        self.ledger = tuple(self._lines)
        self.changes: list[Change] = [
            (label_of(self.state, name), self._before.get(name, 0), after.get(name, 0))
            for name in difference(after, self._before)
        ]

    def as_named_now(self, gain: Gain) -> Gain:
        def named(name: str) -> str:
            return name if (now := self._current_name(name)) in self._claim.has else now

        return replace(gain, name=named(gain.name), was=gain.was and named(gain.was))

    def _is_own(self, credit: Credit) -> bool:
        return (credit.scene, credit.member) == self._claim[:2]

    def _follow_undo(self) -> None:
        made = {gain.id for gain in self._claim.gains}
        for place, credit in reversed(list(enumerate(self._lines))):
            if self._is_own(credit) and credit.gain not in made:
                self._lines[place] = credit._replace(
                    scene=_TAKEN_BACK, amount=-self._add(self._current_name(credit.name), -credit.amount)
                )
        for place, credit in enumerate(self._lines):
            if credit.scene == _TAKEN_BACK and credit.gain in made:
                self._lines[place] = credit._replace(
                    scene=self._claim.scene, amount=self._add(self._current_name(credit.name), credit.amount)
                )
                self._added.append(place)

    def _ungiven(self) -> list[Gain]:
        gains, given = self._claim.gains, {credit.gain for credit in self._lines}
        if len(self._lines) >= LEDGER_LINES:
            # A full ledger has dropped its oldest lines. Gains are given in order, so its latest vouches for those.
            own = {credit.gain for credit in self._lines if self._is_own(credit)}
            gains = gains[max((place for place, gain in enumerate(gains) if gain.id in own), default=0) :]
        return [gain for gain in gains if gain.id not in given]

    def _credit(self, gain: Gain, name: str, amount: int) -> None:
        self._added.append(len(self._lines))
        self._lines.append(Credit(gain.id, *self._claim[:2], name, self._add(name, amount, gain.reaches)))

    def _add(self, name: str, amount: int, reaches: int | None = None) -> int:
        """Returns how much of the amount there was room for."""
        was, (lowest, highest) = self._counts.get(name, 0), bounds_of(self._sheet.state, name)
        now = int(min(max(was + amount, min(lowest, was)), highest))
        now = now if reaches is None else max(was, min(now, reaches))
        if now != was:
            self._counts[name] = now
        return now - was

    def _current_name(self, name: str) -> str:
        """What the sheet now calls a tally that has been renamed on it."""
        passed = [name := getattr(self._sheet.state, "_tally_now", str)(name)]
        while passed[-1] not in self._counts and (later := self._sheet.renames.get(passed[-1])) not in (None, *passed):
            passed.append(str(later))
        return passed[-1] if passed[-1] in self._counts else name

    def _forget_overflow(self, overflow: dict[str, int]) -> None:
        """What a full track could not take must not come off it after an undo."""
        for place in reversed(self._added):
            credit = self._lines[place]
            name = credit.name if credit.name in overflow else self._current_name(credit.name)
            if (lost := min(overflow.get(name, 0), credit.amount)) > 0:
                overflow[name] -= lost
                self._lines[place] = credit._replace(amount=credit.amount - lost)


def write_gains(storage: Storage, tool: Tracker, key: str, claim: Claim, scene_name: str) -> list[Change]:
    """Make a stored sheet agree with a claim. Returns what that changed."""
    sheet = storage.open(tool, key)
    try:
        settled = Settlement(sheet, claim)
        if settled.ledger != sheet.ledger:
            sheet.credit(settled.state, settled.ledger, tr("Saved from the scene {name}.", name=quoted(scene_name)))
            storage.put(sheet, key)
    except RuleError as error:
        raise RuleError(f"{quoted(sheet.state.name)}: {error}") from None
    return settled.changes


def ledger_of(claim: Claim) -> tuple[Credit, ...]:
    """For a sheet that is made from a member's copy, and so has all of their gains already."""
    return tuple(Credit(each.id, claim.scene, claim.member, each.name, each.amount) for each in claim.gains)


def claim_of(scene_key: str, holder: Any) -> Claim:
    return Claim(scene_key, holder.id, holder.gains, tallies_of(getattr(holder, "sheet", None)))


def updated(member: Any, sheet: Save, scene_key: str) -> Any:
    """A member who agrees with their sheet as it stands, and keeps the gains that it has yet to be given."""
    member = caught_up(member)
    settled = Settlement(sheet, claim_of(scene_key, member))
    member = replace(member, gains=tuple(map(settled.as_named_now, member.gains)))
    return brought_up_to(member, replace(settled.state, name=member.sheet.name))
