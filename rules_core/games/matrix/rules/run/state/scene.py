"""The whole state of a run, and what can be read from it."""

from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from typing import Annotated, Self

from rules_core import Field, Member, Pen, Pending, RuleError, Scene, Square

from ....data import TRACK_BOXES, Alert, Colour, IcKind, UtilityKind
from ....rulings import SmokeCover
from ...combat import Weapon
from ...nodes.area import reach_of
from ...nodes.floor import Dataline, Floor, Node, floor_of
from ...utilities.effects import combined_smoke
from .personas import Persona, Piece, frame_name
from .pieces import COUNTS_PER_ACTION, MAX_COUNT, Cloud, Ic


class Tap:
    """What a tap on the map does. The pen's subject is a node, a piece, or the place of the utility being aimed.

    While something is drawn, placed or spread, the pen's marks are the squares that it had before, for Cancel.
    """

    MOVE = ""
    DRAW = "Draw a node"
    JOIN = "Join two nodes"
    PLACE = "Place a piece"
    SPREAD = "Spread a Barrier"
    AIM = "Aim a utility"
    SHIFT = "Move a node"
    SEND = "Move a Mobile utility"

    RESHAPING = (DRAW, PLACE, SPREAD)


@dataclass(frozen=True)
class Challenge(Pending):
    """White IC that has yet to roll against a persona that has just passed it, or the Mobile utility at a `place`."""

    ic: int
    place: int | None = None

    @property
    def people(self) -> tuple[int, ...]:
        return self.who, self.ic

    def loss(self, scene: "Run") -> str:
        return "" if (ic := scene.who(self.ic)).out else f"{ic.name}'s challenge is not rolled."


@dataclass(frozen=True)
class Blow(Pending):
    """An attack that has got through, and that waits for its target to resist. It was made in a node of this colour."""

    target: int
    weapon: Weapon
    colour: Colour
    successes: int
    resist_modifier: int = 0
    effect: str = ""

    @property
    def people(self) -> tuple[int, ...]:
        return self.who, self.target

    def loss(self, scene: "Run") -> str:
        return f"The attack on {scene.who(self.target).name} is dropped."


@dataclass(frozen=True)
class Run(Scene[Piece]):
    round_name = "Turn"

    name: Annotated[str, Field("Name", min=1, max=60)] = "New system"
    nodes: Annotated[tuple[Node, ...], Field("Nodes", count=(0, 20))] = ()
    datalines: Annotated[tuple[Dataline, ...], Field("Datalines", count=(0, 40))] = ()
    personas: Annotated[tuple[Persona, ...], Field("Personas", count=(0, 8))] = ()
    ic: Annotated[tuple[Ic, ...], Field("IC", count=(0, 40))] = ()
    clouds: Annotated[tuple[Cloud, ...], Field("Clouds of Smoke", count=(0, 60))] = ()
    challenges: tuple[Challenge, ...] = ()
    pen: Pen = Pen()
    alert: Annotated[Alert, Field("Alert")] = Alert.NONE
    _: KW_ONLY
    blows: tuple[Blow, ...] = ()
    round: Annotated[int, Field("Turn", min=0, max=99_999)] = 0

    def __post_init__(self) -> None:
        pieces: list[Piece] = [*self.personas, *self.ic]
        used = [*(square for each in pieces for square in each.squares), *(cloud.square for cloud in self.clouds)]
        used += (scout.square for each in self.personas for scout in each.scouts)
        if not self.floor.inside.issuperset(used if self.pen.tool == Tap.DRAW else (*used, *self.pen.marks)):
            raise RuleError("Everything must be in a node or a dataline.")
        has_subject = self.pen.tool in (*Tap.RESHAPING, Tap.SHIFT)
        if has_subject and all(self.pen.subject != it.id for it in (*self.nodes, *pieces)):
            object.__setattr__(self, "pen", Pen())
        alerted = self.alert is not Alert.NONE
        if any(each.alerted != alerted for each in self.ic):
            object.__setattr__(self, "ic", tuple(replace(each, alerted=alerted) for each in self.ic))
        self._stop_lost_frames()

    def _stop_lost_frames(self) -> None:
        """A frame stops when the Auto Execute that runs it does, whatever the cause."""

        def controlled(frame: Persona) -> bool:
            utility = next((it.loadout.get(frame.controller) for it in self.personas if it.id == frame.owner), None)
            return utility is not None and utility.active and utility.utility is UtilityKind.AUTO_EXECUTE

        if lost := [each for each in self.personas if each.owner and not each.out and not controlled(each)]:
            personas = (replace(each, boxes=TRACK_BOXES) if each in lost else each for each in self.personas)
            object.__setattr__(self, "personas", tuple(personas))
            object.__setattr__(self, "news", (*self.news, *(f"{each.name} stops." for each in lost)))

    @cached_property
    def floor(self) -> Floor:
        return floor_of(self.nodes, self.datalines)

    @property
    def decker(self) -> Persona:
        """The persona whose action it is."""
        if not isinstance(piece := self.actor, Persona):
            raise RuleError(f"{piece.name} is not a persona.")
        return piece

    @property
    def here(self) -> Node:
        """The node that the acting decker's tests are made against."""
        return self.node_of(self.decker)

    def order(self) -> list[Piece]:
        """Highest count first, and deckers win ties. Idle IC is left out, so that nobody has to pass for it."""
        deckers = [each for each in self.personas if not each.out]
        awake = [each for each in self.ic if each.acts and not each.misled]
        furthest = max((each.movement + each.reach for each in awake), default=0)
        roused = {each.id for persona in deckers for each in self._alert_to(persona, awake, furthest)}
        pieces: list[Piece] = [*deckers, *(each for each in self.ic if each.id in roused)]
        return sorted(pieces, key=lambda piece: -piece.initiative)

    def _alert_to(self, persona: Persona, awake: list[Ic], furthest: int) -> list[Ic]:
        """The IC that could act on this persona: moving IC in its node, and any that could have it in reach."""
        hidden = {each.target for each in persona.sleazes if each.hidden}
        hunters = [each for each in awake if each.id not in hidden]
        node, homes = self.node_of(persona), self.floor.homes
        away = self.floor.grid.steps(persona.square, furthest, self.closed_to(hunters[0])) if hunters else {}

        def alert(ic: Ic) -> bool:
            near = ic.square in away and away[ic.square] <= ic.movement + ic.reach
            if ic.movement:
                return near or homes[ic.square] is node
            return near and persona.square in self.reached(ic, ic.reach)

        return list(filter(alert, hunters))

    def announcement(self) -> str:
        return f"{self.actor.name} acts on {self.actor.initiative}."

    def round_over(self) -> Self:
        return self.told("Nobody has an action left this turn.")

    def next_round(self) -> Self:
        return super().next_round()._caught_up()

    def end_turn(self) -> Self:
        return super().end_turn()._caught_up()

    def leave(self, who: Member) -> Self:
        run = super().leave(who)._caught_up()
        for each in run.personas:
            run = run.update(each, sleazes=tuple(sleaze for sleaze in each.sleazes if sleaze.target != who.id))
        return run

    def renamed(self, old: str, new: str) -> Self:
        """A frame that is named after its decker follows them."""
        owners = [each.id for each in self.personas if each.name == new]
        frames = (each for each in self.personas if each.owner in owners and each.name == frame_name(old))
        return self.with_members(*(replace(each, name=frame_name(new)) for each in frames))

    def alarmed(self) -> Self:
        """The first alert is passive, and a second makes it active (base game)."""
        if self.alert is Alert.NONE:
            return replace(self, alert=Alert.PASSIVE).told("Passive alert: every IC's rating rises by half.")
        if self.alert is Alert.PASSIVE:
            return replace(self, alert=Alert.ACTIVE).told("Active alert: the system's owners know of an intruder.")
        return self

    def _caught_up(self) -> Self:
        """Idle IC loses the actions that came before the present count."""
        count = max((self.who(id).initiative for id in (*self.interrupted, self.acting) if self.find(id)), default=0)
        passed = [each for each in self.ic if each.initiative > count]
        in_play = {each.id for each in self.order()} if passed else set()
        lost = (
            (each, count - (count - each.initiative) % COUNTS_PER_ACTION) for each in passed if each.id not in in_play
        )
        return self.with_members(*(replace(each, initiative=max(left, 0)) for each, left in lost))

    def blow_at(self, target: Piece) -> Blow | None:
        return next((each for each in self.blows if each.target == target.id), None)

    def node_of(self, piece: Piece) -> Node:
        return self.floor.homes[piece.square]

    def with_pen(self, tool: str = Tap.MOVE, subject: int = 0, *marks: Square) -> Self:
        return replace(self, pen=Pen(tool, subject, marks))

    def marking(self, *marks: Square) -> Self:
        return self.with_pen(self.pen.tool, self.pen.subject, *marks)

    @cached_property
    def _barriers(self) -> list[Ic]:
        return [each for each in self.ic if each.kind is IcKind.BARRIER and not each.out]

    def closed_to(self, piece: Piece) -> set[Square]:
        """The squares of every standing Barrier that this piece has not Sleazed."""
        passable = piece.hidden_from if isinstance(piece, Persona) else lambda _: False
        return {square for each in self._barriers if not passable(each.id) for square in each.squares}

    def reached(self, piece: Piece, limit: int) -> dict[Square, int]:
        """The distance to each square that this piece can affect with that much reach."""
        return self.floor.grid.reach(piece.square, limit, self.closed_to(piece))

    def within(self, piece: Piece, limit: int) -> list[Piece]:
        """The other pieces still standing within that reach."""
        near = self.reached(piece, limit)
        close = (other for other in self.everyone if not near.keys().isdisjoint(other.squares))
        return [other for other in close if other.id != piece.id and not other.out]

    def beside(self, piece: Piece) -> list[int]:
        """The ids of the pieces within 1 square."""
        return [other.id for other in self.within(piece, reach_of(0))]

    def smoke(self, piece: Piece, target: Piece | None = None) -> int:
        """Smoke hampers a test made from its square or into it. A Barrier is met at its nearest square."""
        into = self.pen.marks
        if self.clouds and (target or into) and SmokeCover.INSIDE.holds():
            into = ()
        elif target and self.clouds:
            near = self.reached(piece, piece.reach)
            into = (min(target.squares, key=lambda square: near.get(square, MAX_COUNT)),)
        return combined_smoke(cloud.penalty for cloud in self.clouds if cloud.square in (piece.square, *into))
