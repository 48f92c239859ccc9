"""Which sheet belongs to each member of a scene, how the two stand, and the buttons that bring them into step."""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, Any, NamedTuple, cast

from ...api.blocks.kinds import Button, Buttons, Form, Note, Panel
from ...api.errors import RuleError, quoted
from ...api.forms.fields import Field
from ...api.language import Later, tr
from ...api.results import Block, Outcome
from ...api.tools import Action, Tracker, action
from ...api.words import listed, signed
from ...play.roster import Member
from ...play.tallies import label_of
from ..caching import ByIdentity
from ..saves.gm_notes import Leaver, members_of
from ..saves.save import Save
from ..saves.storage import Storage, in_order
from .gains import at_sessions_end, taken_away
from .leavers import snapshot_of
from .ledgers import Change, Settlement, claim_of, ledger_of, updated, write_gains

_NEW_SHEET = "new"
# Someone whose gains belong on a sheet.
Holder = Member | Leaver


def _changes(holder: Holder, tool_id: str, tool: Tracker, snapshot: str, scene_key: str) -> list[Change]:
    try:
        return Settlement(Save.read(tool_id, tool, snapshot), claim_of(scene_key, holder)).changes
    except RuleError:
        # Saving will say why the sheet refuses them.
        return [(name, 0, amount) for name, amount in _totals(holder, tool).items()]


def _is_outdated(member: Any, tool_id: str, tool: Tracker, snapshot: str, scene_key: str) -> bool:
    try:
        ended: Any = at_sessions_end(member)
        sheet = Settlement(Save.read(tool_id, tool, snapshot), claim_of(scene_key, ended)).state
        return bool(replace(sheet, name=ended.sheet.name) != ended.sheet)
    except RuleError:
        return True


def _totals(holder: Holder, tool: Tracker) -> dict[str, int]:
    totals: dict[str, int] = {}
    for gain in holder.gains:
        totals[gain.name] = totals.get(gain.name, 0) + totals.pop(gain.was, 0) + gain.amount
    return {label_of(tool.example, name): amount for name, amount in totals.items() if amount}


# Every view asks these of every member, and an action leaves most of them and all of their sheets alone.
_changes_of, _outdated = ByIdentity(_changes, size=50), ByIdentity(_is_outdated, size=50)


class Stored(NamedTuple):
    tool_id: str
    tool: Tracker
    snapshot: str


class MemberSheets:
    """One scene's ties, for the length of a request. `scene_key` stores the scene if it has no key yet."""

    def __init__(self, storage: Storage, scene: Save, key: str | None, scene_key: Callable[[], str]) -> None:
        self._storage, self._scene, self._key, self._scene_key = storage, scene, key or "", scene_key

    def carriers(self, state: Any) -> list[Any]:
        """The members who carry a copy of a sheet."""
        sheets = self._storage.book.sheets
        return [each for each in members_of(state).values() if type(getattr(each, "sheet", None)) in sheets]

    def holders(self, state: Any) -> list[Holder]:
        """Those members, then any who have left, and any whose arrival was undone along with all their gains."""
        scene, tool_ids = self._scene, set(map(self._storage.book.id_of, self._storage.book.sheets.values()))
        unjoined = (Leaver(id, name, scene.ties.get(id, "").partition("/")[0]) for id, name in scene.unjoined.items())
        absent = {each.id: each for each in (*unjoined, *scene.gm_notes.leavers) if each.tool in tool_ids}
        return [*self.carriers(state), *(each for id, each in absent.items() if id not in members_of(state))]

    def _tool(self, holder: Any) -> Tracker:
        if isinstance(holder, Leaver):
            return self._storage.book.tool(holder.tool)  # type: ignore[return-value]
        return self._storage.sheet_tool(type(holder.sheet))

    def key_of(self, holder: Holder) -> str:
        """The key of someone's sheet, or nothing if the reader does not have it."""
        tool, key = self._tool(holder), self._scene.ties.get(holder.id, "")
        return key if self._storage.holds(tool, key) and self._storage.state(tool, key) else ""

    def _stored(self, holder: Holder, key: str) -> Stored:
        tool = self._tool(holder)
        if self._storage.state(tool, key) is None:
            raise RuleError(tr("That sheet cannot be opened."))
        return Stored(self._storage.book.id_of(tool), tool, self._storage.snapshots[key])

    def changes(self, holder: Holder) -> list[Change]:
        """What saving would change on the sheet that someone is tied to."""
        return _changes_of(holder, *self._stored(holder, self.key_of(holder)), self._key)

    def described(self, holder: Holder) -> str:
        """How much saving would change each tally by."""
        if self.key_of(holder):
            return listed(f"{name} {signed(after - now)}" for name, now, after in self.changes(holder))
        if isinstance(holder, Leaver) and not holder.sheet:
            return ""
        return listed(f"{name} {signed(amount)}" for name, amount in _totals(holder, self._tool(holder)).items())

    def _sheets(self, holder: Holder) -> dict[str, str]:
        """The reader's sheets of the right kind, with any namesake first."""
        names = in_order(self._storage.names(self._tool(holder)))
        return dict(sorted(names, key=lambda entry: entry[1].casefold() != holder.name.casefold()))

    def _button(self, label: str, deed: Action, holder: Holder, detail: str = "") -> Button:
        """With no tie, the reader says which sheet is meant. A name alone is no proof."""
        key = self.key_of(holder)
        sheets = {} if key else self._sheets(holder)
        if deed is save_gains:
            new = {_NEW_SHEET: tr("A new sheet")}
            sheets = {**sheets, **new} if holder.name.casefold() in map(str.casefold, sheets.values()) else new | sheets
        args = {"who": holder.id, "ties": lambda: self, "sheets": lambda: sheets}
        if key or list(sheets) == [_NEW_SHEET]:
            return Button(label, deed, {**args, "key": key or _NEW_SHEET}, detail=detail)
        return Form(label, deed, args, detail=detail)

    def blocks(self, state: Any, *, urgent: bool) -> list[Block]:
        """What is not yet on the sheets, and then the sheets that could be brought in afresh."""
        saving = [
            self._button(tr("Save to {name}'s sheet", name=each.name), save_gains, each, changes)
            for each in self.holders(state)
            if (changes := self.described(each))
        ]
        updating = [
            self._button(
                tr("Update {name}", name=each.name), update_from_sheet, each, tr("The sheet differs") if key else ""
            )
            for each in self.carriers(state)
            if (
                _outdated(each, *self._stored(each, key), self._key)
                if (key := self.key_of(each))
                else self._sheets(each)
            )
        ]
        advice = Note(tr("This brings in your edits to a sheet. What has happened in the scene stays."), tone="muted")
        unsaved = Panel(
            tr("Not yet on the sheets"), Buttons(*saving), tone="warn" if urgent else "plain", folded=not urgent
        )
        return [
            *[unsaved] * bool(saving),
            *[Panel(tr("Update from a sheet"), advice, Buttons(*updating), folded=True)] * bool(updating),
        ]

    def tie_newcomers(self, before: Any, after: Any, picked: list[str]) -> None:
        """`picked` are the keys in the form that added them. A second member from one sheet is another person."""
        taken = {self._scene.ties.get(id) for id in members_of(before)}
        free = [key for key in picked if key in self._storage.snapshots and key not in taken]
        for member in self.carriers(after):
            key = next((key for key in free if self._storage.holds(self._tool(member), key)), None)
            if key and member.id not in members_of(before):
                self._scene.ties[member.id] = key
                free.remove(key)

    def named(self, id: int) -> Holder:
        return next(each for each in self.holders(self._scene.state) if each.id == id)

    def save(self, holder: Holder, key: str) -> str:
        """Returns the sheet's name."""
        tool, claim = self._tool(holder), claim_of(self._scene_key(), holder)
        if key == _NEW_SHEET:
            tool_id = self._storage.book.id_of(tool)
            if isinstance(holder, Leaver):
                state = Save.read(tool_id, tool, snapshot_of(holder)).state
            else:
                state, claim = taken_away(holder), claim._replace(gains=at_sessions_end(holder).gains)
            sheet = Save(tool_id, tool, self._storage.with_free_name(tool, state), ledger=ledger_of(claim))
            key = self._storage.put(sheet, None)
        else:
            write_gains(self._storage, tool, key, claim, self._scene.state.name)
        self._scene.ties[holder.id] = key
        return str(self._storage.state(tool, key).name)

    def save_all(self) -> None:
        """Even gains that cancel out go in the ledger, or a later change to the sheet would bring them back."""
        for holder in self.holders(self._scene.state):
            if key := self.key_of(holder):
                self.save(holder, key)

    def updated(self, member: Any, key: str) -> Member:
        sheet = Save.read(*self._stored(member, key))
        self._scene.ties[member.id] = key
        return cast(Member, updated(member, sheet, self._key))


Which = Annotated[str, Field(Later("Which sheet is theirs?"), choices=lambda sheets: sheets())]


@action(
    Later("Save"),
    preview=lambda: [
        Note(tr("Only what changed in this scene is written in. The rest of the sheet stays as it is."), tone="muted")
    ],
)
def save_gains(scene: Any, who: int, ties: Any, sheets: Any, key: Which) -> Outcome[Any]:
    return Outcome(scene, tr("Saved to the sheet {name}.", name=quoted(ties().save(ties().named(who), key))))


@action(Later("Update"))
def update_from_sheet(scene: Any, who: int, ties: Any, sheets: Any, key: Which) -> Outcome[Any]:
    member = members_of(scene)[who]
    line = tr("{name} is brought up to date from the sheet.", name=member.name)
    return Outcome(scene.with_members(ties().updated(member, key)), line, recap=False)
