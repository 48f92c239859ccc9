"""Keeps the members of a scene in step with the sheets that they came from.

Each gain has an id, and a sheet keeps a ledger of the gains that it has been given. So a gain counts once however often
it is saved, and from however many copies of the scene, and one that has been undone can be taken back.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Annotated, Any, NamedTuple

from ..api.blocks import Button, Buttons, Form, Note, Panel
from ..api.errors import RuleError, quoted
from ..api.fields import Field
from ..api.language import Later, tr
from ..api.results import Block, Outcome
from ..api.tools import Action, Tracker, action
from ..api.words import listed, signed
from ..play.roster import Member, Roster
from .caching import ByIdentity
from .saves import Credit, Save
from .shelf import Shelf, in_order

_NEW_SHEET = "new"
# A tally's name, its count as it stands, and its count once saved.
Change = tuple[str, int, int]


def credited(sheet: Save, member: Member, scene_key: str) -> tuple[dict[str, int], tuple[Credit, ...]]:
    """A sheet's tallies and its ledger, once they agree with a member's gains."""
    tallies, made = dict(getattr(sheet.state, "tallies", {})), {gain.id for gain in member.gains}
    undone = [each for each in sheet.ledger if each[1:3] == (scene_key, member.id) and each.gain not in made]
    for credit in reversed(undone):
        tallies[credit.name] = max(tallies.get(credit.name, 0) - credit.amount, 0)
    ledger = [credit for credit in sheet.ledger if credit not in undone]
    given = {credit.gain for credit in ledger}
    for gain in member.gains:
        if gain.id not in given:
            was = tallies.get(gain.name, 0)
            now = max(was + gain.amount, 0)
            tallies[gain.name] = now if gain.reaches is None else max(was, min(now, gain.reaches))
            ledger.append(Credit(gain.id, scene_key, member.id, gain.name, tallies[gain.name] - was))
    return tallies, tuple(ledger)


def _with_tallies(sheet: Any, tallies: Mapping[str, int]) -> Any:
    return sheet.with_tallies(tallies) if tallies else sheet


def write_gains(shelf: Shelf, tool: Tracker, key: str, member: Member, scene_key: str, scene_name: str) -> list[Change]:
    """Make a stored sheet agree with a member's gains. Returns what that changed."""
    sheet = shelf.open(tool, key)
    changes = _changes(sheet, member, scene_key)
    tallies, ledger = credited(sheet, member, scene_key)
    sheet.credit(
        _with_tallies(sheet.state, tallies), ledger, tr("Saved from the scene {name}.", name=quoted(scene_name))
    )
    shelf.put(sheet, key)
    return changes


def _changes(sheet: Save, member: Member, scene_key: str) -> list[Change]:
    now, after = getattr(sheet.state, "tallies", {}), credited(sheet, member, scene_key)[0]
    return [(name, now.get(name, 0), count) for name, count in after.items() if count != now.get(name, 0)]


def _with_gains(sheet: Save, member: Any, scene_key: str) -> Any:
    """A member's sheet as it stands, with their unsaved gains, under the name that the scene knows them by."""
    return replace(_with_tallies(sheet.state, credited(sheet, member, scene_key)[0]), name=member.sheet.name)


class _Standing(NamedTuple):
    changes: list[Change]
    outdated: bool


def _standing(member: Any, tool_id: str, tool: Tracker, snapshot: str, scene_key: str) -> _Standing:
    sheet = Save.read(tool_id, tool, snapshot)
    try:
        outdated = _with_gains(sheet, member, scene_key) != member.sheet
    except RuleError:
        outdated = True
    return _Standing(_changes(sheet, member, scene_key), outdated)


# Every view asks this of every member, and an action leaves most of them and all of their sheets alone.
_standing_of = ByIdentity(_standing, size=50)


class Ties:
    """One scene's ties, for the length of a request. `scene_key` stores the scene if it has no key yet."""

    def __init__(self, shelf: Shelf, scene: Save, key: str | None, scene_key: Callable[[], str]) -> None:
        self._shelf, self._scene, self._key, self._scene_key = shelf, scene, key or "", scene_key

    def carriers(self, state: Any) -> list[Any]:
        """The members who carry a copy of a sheet."""
        members = state._members.values() if isinstance(state, Roster) else ()
        return [each for each in members if type(getattr(each, "sheet", None)) in self._shelf.book.sheets]

    def key_of(self, member: Any) -> str:
        """The key of a member's sheet, or nothing if the reader does not have it."""
        tool, key = self._shelf.sheet_tool(type(member.sheet)), self._scene.ties.get(member.id, "")
        return key if self._shelf.holds(tool, key) and self._shelf.state(tool, key) else ""

    def _stored(self, member: Any, key: str) -> tuple[str, Tracker, str]:
        """The id of a sheet's tool, that tool, and the sheet's snapshot."""
        tool = self._shelf.sheet_tool(type(member.sheet))
        if self._shelf.state(tool, key) is None:
            raise RuleError(tr("That sheet cannot be opened."))
        return self._shelf.book.id_of(tool), tool, self._shelf.snapshots[key]

    def _standing(self, member: Any) -> _Standing:
        return _standing_of(member, *self._stored(member, self.key_of(member)), self._key)

    def unsaved(self, member: Any) -> dict[str, int]:
        """How much saving would change each tally by."""
        if self.key_of(member):
            return {name: after - now for name, now, after in self.changes(member)}
        changes: dict[str, int] = {}
        for gain in member.gains:
            changes[gain.name] = changes.get(gain.name, 0) + gain.amount
        return {name: amount for name, amount in changes.items() if amount}

    def changes(self, member: Any) -> list[Change]:
        """What saving would change on the sheet that a member is tied to."""
        return self._standing(member).changes

    def described(self, member: Any) -> str:
        return listed(f"{name} {signed(amount)}" for name, amount in self.unsaved(member).items())

    def _sheets(self, member: Any) -> dict[str, str]:
        """The reader's sheets of the right kind, with any namesake first."""
        names = in_order(self._shelf.names(self._shelf.sheet_tool(type(member.sheet))))
        return dict(sorted(names, key=lambda entry: entry[1].casefold() != member.name.casefold()))

    def _button(self, label: str, deed: Action, member: Any, detail: str = "") -> Button:
        """With no tie, the reader says which sheet is meant. A name alone is no proof."""
        key, sheets = self.key_of(member), self._sheets(member)
        namesake = member.name.casefold() in map(str.casefold, sheets.values())
        if deed is save_gains:
            sheets = (
                {**sheets, _NEW_SHEET: tr("A new sheet")} if namesake else {_NEW_SHEET: tr("A new sheet"), **sheets}
            )
        args = {"who": member, "ties": lambda: self, "sheets": lambda: sheets}
        if key or list(sheets) == [_NEW_SHEET]:
            return Button(label, deed, {**args, "key": key or _NEW_SHEET}, detail=detail)
        return Form(label, deed, args, detail=detail)

    def blocks(self, state: Any) -> list[Block]:
        """What is not yet on the sheets, and then the sheets that could be brought in afresh."""
        members = self.carriers(state)
        saving = [
            self._button(tr("Save to {name}'s sheet", name=each.name), save_gains, each, changes)
            for each in members
            if (changes := self.described(each))
        ]
        updating = [
            self._button(
                tr("Update {name}", name=each.name), update_from_sheet, each, tr("The sheet differs") if key else ""
            )
            for each in members
            if (self._standing(each).outdated if (key := self.key_of(each)) else self._sheets(each))
        ]
        advice = Note(tr("This brings in your edits to a sheet. What has happened in the scene stays."), tone="muted")
        return [
            *([Panel(tr("Not yet on the sheets"), Buttons(*saving), tone="warn")] if saving else []),
            *([Panel(tr("Update from a sheet"), advice, Buttons(*updating), folded=True)] if updating else []),
        ]

    def save(self, member: Any, key: str) -> str:
        """Returns the sheet's name."""
        tool, scene_key = self._shelf.sheet_tool(type(member.sheet)), self._scene_key()
        if key == _NEW_SHEET:
            sheet = Save(self._shelf.book.id_of(tool), tool, self._shelf.with_free_name(tool, member.sheet))
            sheet.ledger = tuple(Credit(each.id, scene_key, member.id, each.name, each.amount) for each in member.gains)
            key = self._shelf.put(sheet, None)
        else:
            write_gains(self._shelf, tool, key, member, scene_key, self._scene.state.name)
        self._scene.ties[member.id] = key
        return str(self._shelf.state(tool, key).name)

    def updated(self, member: Any, key: str) -> Member:
        current = _with_gains(Save.read(*self._stored(member, key)), member, self._key)
        self._scene.ties[member.id] = key
        return member.updated(current)  # type: ignore[no-any-return]


Which = Annotated[str, Field(Later("Which sheet is theirs?"), choices=lambda sheets: sheets())]


@action(
    Later("Save"),
    preview=lambda: [
        Note(tr("Only what changed in this scene is written in. The rest of the sheet stays as it is."), tone="muted")
    ],
)
def save_gains(scene: Any, who: Any, ties: Any, sheets: Any, key: Which) -> Outcome[Any]:
    return Outcome(scene, tr("Saved to the sheet {name}.", name=quoted(ties().save(who, key))))


@action(Later("Update"))
def update_from_sheet(scene: Any, who: Any, ties: Any, sheets: Any, key: Which) -> Outcome[Any]:
    return Outcome(
        scene.with_members(ties().updated(who, key)), tr("{name} is brought up to date from the sheet.", name=who.name)
    )
