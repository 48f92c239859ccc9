"""One player's part in a scene that the game master's device holds.

Their forms are filled from the scene as they know it. Only the move itself touches the true one.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from copy import copy
from typing import Any, NamedTuple
from zlib import crc32

from ..api.blocks.kinds import Button, Form, Headline, Lineup, Note
from ..api.blocks.plain_text import blocks_text
from ..api.choices import ruled
from ..api.errors import RuleError
from ..api.forms.fields import Option
from ..api.language import Later, tr
from ..api.results import Block, Outcome, present
from ..play.checks import Checked
from ..play.roster import Member
from ..play.seats import Exposure, Known
from ..play.tallies import with_counts_of
from ..play.turns import Scene
from .caching import ByIdentity
from .displays import OpenForm, usual_lineup
from .forms.actions import Move
from .forms.buttons import keyed_buttons, same_deed
from .saves.gm_notes import members_of
from .saves.packing import dump, parse
from .saves.save import Save
from .sheets.ledgers import updated
from .trackers.notes import shown_notes
from .trackers.pens import kept_pen, only_pen_moved, with_pen
from .trackers.session import GONE, TrackerSession
from .widgets.memory import GuestMemory
from .widgets.open_action import OpenAction
from .widgets.session import Event

LINES_HEARD = 30
MOST_EVENTS = 20
# A revision's remainder by this is a checksum of what the seat's own moves rest on.
_STANDINGS = 2**20
_STALE = Later("The scene changed just as you pressed, so nothing was done. Look again.")
_NOT_ALLOWED = Later("That cannot be done just now. Ask the game master.")
_WAITING = Later("Sent. It will be played when the game master is ready.")


# A view's buttons are told apart by identity, so one state and one pen must always give the same view.
_holding = ByIdentity(lambda state, pen: with_pen(state, parse(pen)), size=16)


class SeatDisplay(NamedTuple):
    name: str
    blocks: Sequence[Block]
    buttons: Mapping[str, Button]
    opened: OpenForm | None
    rolled: Sequence[Block]
    log: Sequence[str]
    notice: Note | None
    lineup: Sequence[Lineup]


class Guest:
    """With no character in the party, they only watch."""

    def __init__(
        self, host: TrackerSession, id: str, who: object, memory: GuestMemory, others: Sequence[Guest] = ()
    ) -> None:
        self.host, self.id, self.memory, self._others = host, id, memory, others
        self.who = next((each.id for each in host.known(None).party if each.id == who), None)
        self.notice: Note | None = None
        self.refusal: RuleError | None = None
        self._rolled: Sequence[Block] = ()

    @property
    def _state(self) -> Any:
        return _holding(self.host.save.state, dump(self.memory.pen))

    @property
    def known(self) -> Known:
        return self.host.known(self.who, self._state)

    @property
    def _blocks(self) -> list[Block]:
        known = self.known
        return present([*known.blocks, shown_notes(known.scene, self.host.save.gm_notes)])

    @property
    def _buttons(self) -> dict[str, Button]:
        return {key: button for key, button in keyed_buttons(self.known.blocks).items() if button.action}

    @property
    def _log(self) -> list[str]:
        return list(filter(None, self.host.save.aloud))[-LINES_HEARD:]

    @property
    def revision(self) -> int:
        """Changes with what this seat is shown, and so says nothing of anything else."""
        return (self._checksum ^ bool(self.memory.waiting.key)) * _STANDINGS + self._standing

    @property
    def _checksum(self) -> int:
        shown = (self.who, blocks_text(self._blocks, everything=True), [*self._buttons], self._log)
        return crc32(repr(shown).encode())

    @property
    def _standing(self) -> int:
        """The turn, the actions that they have used, and any roll that waits on them. Other players alter none."""
        scene = self.known.scene
        if not isinstance(scene, Scene):
            return 0
        waiting = [(type(each).__name__, each.people) for each in scene.pending if self.who in each.people]
        acted = own.acted if (own := scene.find(self.who)) else 0
        return crc32(repr((scene.round, scene.acting, acted, waiting)).encode()) % _STANDINGS

    @property
    def _action(self) -> OpenAction:
        return self.memory.action.at(str(self.revision))

    def display(self) -> SeatDisplay:
        buttons, opened = self._buttons, None
        if isinstance(button := buttons.get(self.memory.action.key), Form) and not button.disabled:
            action = self._action
            move = self._as_known(button, action)
            self.memory.action = action.showing(move.form)
            preview = move.preview(self.host.readings)[0] if move.action in self.known.odds else []
            if self.refusal and self.refusal.field:
                move.form.refuse(self.refusal)
            opened = OpenForm(action.key, button, move.action, move.form, move.rolls, preview, ())
        else:
            self._open("")
        scene, blocks = self.known.scene, self._blocks
        lineup, notice = usual_lineup(scene, blocks), Note(_WAITING) if self.memory.waiting.key else self.notice
        return SeatDisplay(scene.name, blocks, buttons, opened, self._rolled, self._log, notice, lineup)

    def apply(self, events: Sequence[Event], seed: int) -> None:
        """Each event has a `number` that rises. The save keeps that of the last one played, so none is played twice."""
        if self.memory.waiting.key and not events:
            self._resume(seed)
        for index, event in enumerate(events[:MOST_EVENTS]):
            try:
                if event["number"] > self.host.save.presses.get(self.id, 0):
                    self._handle(event, seed + index)
            except RuleError as error:
                self.refusal = error

    def _resume(self, seed: int) -> None:
        """Try the waiting press again, unless the player would now be looking at something else."""
        form, number, self.memory.waiting = self.memory.waiting, self.memory.number, OpenAction()
        try:
            if form.revision != str(self._checksum):
                raise RuleError(_STALE)
            if number > self.host.save.presses.get(self.id, 0):
                self._play(self._offered(form.key), form, {"number": number}, seed)
        except RuleError as error:
            self.notice = Note(str(error), tone="bad")

    def _handle(self, event: Event, seed: int) -> None:
        self.memory.waiting = OpenAction()
        action = self._action
        if event["type"] == "join":
            self._join(event, seed)
        elif event["type"] == "edit":
            if event["scope"] == action.key:
                self.memory.action = action.typing(event["values"])
        elif event["type"] == "press":
            button = self._offered(event["key"])
            if isinstance(button, Form):
                self._open("" if event["key"] == action.key else event["key"])
            else:
                self._require_current(event)
                self._play(button, OpenAction(event["key"]), event, seed)
        elif event["name"] == "submit":
            button = self._offered(action.key)
            self._require_current(event)
            self._play(button, action, event, seed)
        else:
            self._open("")

    def _offered(self, key: str) -> Button:
        button = self._buttons.get(key)
        if button is None or button.disabled:
            raise RuleError(GONE)
        return button

    def _require_current(self, event: Event) -> None:
        if event["revision"] % _STANDINGS != self._standing:
            raise RuleError(_STALE)

    def _open(self, key: str) -> None:
        self.memory.action = OpenAction(key)

    def _as_known(self, button: Button, form: OpenAction) -> Move:
        with ruled(self.host.readings):
            return Move(button, self.known.scene, form.inputs, lambda _: [], form.held, thrower=self.who)

    def _play(self, button: Button, form: OpenAction, event: Event, seed: int) -> None:
        seen, before, now = self._as_known(button, form), self._state, self.known.meanwhile
        seen.require_filled()
        if now and not any(same_deed(button, each) for each in keyed_buttons(now.blocks).values()):
            # A refusal would say that someone is hidden. What the player can know to be wrong is refused at once.
            seen.play(self.host.readings, 0)
            self.memory.waiting, self.memory.number = form._replace(revision=str(self._checksum)), event["number"]
            self._open("")
            return
        typed = {name: control.text for name, control in seen.form.controls.items()}
        try:
            with ruled(self.host.readings):
                move = Move(_in(before, button), before, typed, lambda _: [], {}, thrower=self.who)
            # A choice that the true scene does not offer must not fall back on one that it does.
            if any(control.options and control.text != typed.get(name) for name, control in move.form.controls.items()):
                raise RuleError(_NOT_ALLOWED)
            outcome = move.play(self.host.readings, seed)
            if only_pen_moved(before, outcome.state):
                self.notice = Note(seen.play(self.host.readings, 0).log)
            else:
                self._commit(move, outcome, event, seed)
        except RuleError:
            # The true reason may be a secret. If there is one that the player can know, this raises it.
            seen.play(self.host.readings, 0)
            raise RuleError(_NOT_ALLOWED) from None
        self.memory.pen = kept_pen(outcome.state)
        self._open("")
        self._rolled = self._shown_of(outcome)

    def _commit(self, move: Move, outcome: Outcome[Any], event: Event, seed: int) -> None:
        self.host.save.presses[self.id] = event["number"]
        self.host.commit(move, outcome, seed, player=members_of(self.known.scene).get(self.who or 0))

    def _shown_of(self, outcome: Outcome[Any]) -> Sequence[Block]:
        if not isinstance(outcome, Checked):
            return ()
        own = outcome.thrown_by({self.who}, unmarked=True)
        verdict = Headline(outcome.verdict.text, tone="good" if outcome.verdict.good else "bad")
        return [verdict, *present(block for each in own for block in each.blocks)]

    def _join(self, event: Event, seed: int) -> None:
        """Add a character from the player's own sheet, and seat them there."""
        host, button = self.host, self.known.joining
        if button is None or self.who:
            raise RuleError(GONE)
        head = parse(event["sheet"])
        tool_id = head.get("tool") if isinstance(head, dict) else None
        tool = next((each for each in host.book.sheets.values() if host.book.id_of(each) == tool_id), None)
        if tool is None or tool.state_type not in joining_sheets(button):
            raise RuleError(tr("That kind of sheet cannot join this scene."))
        brought, before = Save.read(host.book.id_of(tool), tool, event["sheet"]), host.save.state
        sheet = brought.state
        if member := self._returning(sheet, event.get("who")):
            self._come_back(member, brought, event)
            return
        try:
            with ruled(host.readings):
                move = Move(_in(before, button), before, {}, lambda _: [Option("own", sheet.name, sheet)], {})
            outcome = move.play(host.readings, seed)
            newcomer = next((id for id in members_of(outcome.state) if id not in members_of(before)), None)
            if newcomer is None:
                raise RuleError(_NOT_ALLOWED)
            outcome.aloud = tr("{name} joins.", name=members_of(outcome.state)[newcomer].name)
            host.save.presses[self.id] = event["number"]
            host.commit(move, outcome, seed, gm_notes=host.save.gm_notes.exposing(newcomer, Exposure.PARTY))
        except RuleError:
            raise RuleError(tr("The scene cannot take that sheet just now. Ask the game master.")) from None
        self.who = newcomer

    def _returning(self, sheet: Any, claimed: object) -> Any:
        """The member whom the phone remembers bringing, or else one whose sheet differs only in its tallies."""
        members, taken = members_of(self.host.save.state), {each.who for each in self._others}
        party: list[Any] = [members[each.id] for each in self.known.party if each.id in members]
        party = [each for each in party if type(getattr(each, "sheet", None)) is type(sheet)]
        if member := next((each for each in party if each.id == claimed), None):
            if member.id in taken:
                raise RuleError(tr("Someone else has taken that seat."))
            return member
        free = (each for each in party if each.id not in taken and each.id not in self.host.save.ties)
        return next((each for each in free if with_counts_of(each.sheet, {}, sheet) == sheet), None)

    def _come_back(self, member: Any, brought: Save, event: Event) -> None:
        """Whatever they have changed on their sheet meanwhile comes in with them."""
        host = self.host
        # Without its ledger there is no telling which of their gains the sheet has.
        is_sure = event.get("who") == member.id or bool(brought.ledger)
        state = host.save.state.with_members(updated(member, brought, host.key or "")) if is_sure else host.save.state
        host.save.presses[self.id], line = event["number"], tr("{name} is back.", name=member.name)
        host._record(state, line, aloud=line, recap=False)
        self.who = member.id


def joining_sheets(button: Button | None) -> list[type]:
    """The kinds of sheet that a player can bring."""
    inputs = button.action.signature.inputs if button and button.action else []
    return next((list(each.types) for each in inputs if each.kind == "sheet" and each.name not in button.args), [])  # type: ignore[union-attr]


def _in(state: Any, button: Button) -> Button:
    """A button of the known scene, with the true members in place of what is known of them."""

    def true(value: object) -> object:
        if isinstance(value, Member):
            if value.id not in members_of(state):
                raise RuleError(GONE)
            return members_of(state)[value.id]
        return tuple(map(true, value)) if type(value) is tuple else value

    button = copy(button)
    button.args = {name: true(value) for name, value in button.args.items()}
    return button
