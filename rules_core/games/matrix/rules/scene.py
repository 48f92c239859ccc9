"""The whole state of a run, and what can be read from it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated

from rules_core import Choice, Field, RuleError

from ..data import IcKind
from .effects import combined_smoke
from .floor import Dataline, Floor, Node
from .nodes import Square, reach_of
from .pieces import MAX_COUNT, Cloud, Ic, Persona, Piece
from .sight import reached

MOST = {"nodes": 20, "datalines": 40, "personas": 8, "ic": 40, "clouds": 60}


class Pen(Choice):
    """What a tap on the map does."""

    MOVE = "Move"
    DRAW = "Draw a node"
    JOIN = "Join two nodes"
    PLACE = "Place a piece"
    SPREAD = "Spread a Barrier"
    AIM = "Aim a utility"


@dataclass(frozen=True)
class Run:
    """Nodes, personas and IC refer to each other by `key`, so that any of them can be renamed.

    `subject` is the key that the pen works on, or the place of the utility being aimed. `marks` are its taps so far.
    `challengers` are the white IC that the acting persona has just stepped past, and `together` holds the places of
    the utilities that share its Complex Action.
    """

    name: Annotated[str, Field("Name", min=1, max=60)] = "New system"
    turn: Annotated[int, Field("Turn", min=0, max=9_999)] = 0
    moved: Annotated[int, Field("Squares moved this action", min=0, max=MAX_COUNT)] = 0
    acted: Annotated[bool, Field("Complex Action used")] = False
    acting: int | None = None
    nodes: tuple[Node, ...] = ()
    datalines: tuple[Dataline, ...] = ()
    personas: tuple[Persona, ...] = ()
    ic: tuple[Ic, ...] = ()
    clouds: tuple[Cloud, ...] = ()
    challengers: tuple[int, ...] = ()
    together: tuple[int, ...] = ()
    pen: Pen = Pen.MOVE
    subject: int = 0
    marks: tuple[Square, ...] = ()

    def __post_init__(self) -> None:
        for member, most in MOST.items():
            if len(getattr(self, member)) > most:
                raise RuleError(f"A run holds at most {most} {'IC' if member == 'ic' else member}.")
        if len(set(self.keys)) != len(self.keys):
            raise RuleError("Two things on the map share a key.")
        used = [*self.occupied, *self.marks, *(cloud.square for cloud in self.clouds)]
        if not all(square in self.floor for square in used):
            raise RuleError("Everything must be in a node or a dataline.")

    @cached_property
    def floor(self) -> Floor:
        return Floor(self.nodes, self.datalines)

    @property
    def pieces(self) -> tuple[Piece, ...]:
        return (*self.personas, *self.ic)

    @property
    def keys(self) -> list[int]:
        return [node.key for node in self.nodes] + [piece.key for piece in self.pieces]

    @property
    def occupied(self) -> list[Square]:
        return [square for piece in self.pieces for square in piece.squares]

    def find(self, key: int | None) -> Piece | None:
        return next((piece for piece in self.pieces if piece.key == key), None)

    def piece(self, key: int | None) -> Piece:
        if not (piece := self.find(key)):
            raise RuleError("That persona or IC is not on the map.")
        return piece

    def persona(self, key: int | None) -> Persona:
        if not isinstance(piece := self.piece(key), Persona):
            raise RuleError(f"{piece.name} is not a persona.")
        return piece

    def countermeasure(self, key: int | None) -> Ic:
        if not isinstance(piece := self.piece(key), Ic):
            raise RuleError(f"{piece.name} is not IC.")
        return piece

    @property
    def decker(self) -> Persona:
        """The persona whose action it is."""
        return self.persona(self.acting)

    def node_of(self, piece: Piece) -> Node:
        return self.floor.node_for(piece.square)

    def with_pieces(self, *changed: Piece) -> "Run":
        personas = {piece.key: piece for piece in changed if isinstance(piece, Persona)}
        ic = {piece.key: piece for piece in changed if isinstance(piece, Ic)}
        return replace(
            self,
            personas=tuple(personas.get(each.key, each) for each in self.personas),
            ic=tuple(ic.get(each.key, each) for each in self.ic),
        )

    def with_pen(self, pen: Pen = Pen.MOVE, subject: int = 0) -> "Run":
        return replace(self, pen=pen, subject=subject, marks=())

    def closed_to(self, piece: Piece) -> set[Square]:
        """The squares of every standing Barrier that this piece has not Sleazed."""
        barriers = [each for each in self.ic if each.kind is IcKind.BARRIER and not each.out]
        passable = piece.hidden_from if isinstance(piece, Persona) else lambda _: False
        return {square for each in barriers if not passable(each.key) for square in each.squares}

    def reached(self, piece: Piece, limit: int) -> dict[Square, int]:
        """The distance to each square that this piece can affect with that much reach."""
        return reached(self.floor, piece.square, limit, self.closed_to(piece))

    def within(self, piece: Piece, limit: int) -> list[Piece]:
        """The other pieces still standing within that reach."""
        near = self.reached(piece, limit)
        standing = (other for other in self.pieces if other.key != piece.key and not other.out)
        return [other for other in standing if any(square in near for square in other.squares)]

    def beside(self, piece: Piece) -> list[int]:
        """The keys of the pieces within 1 square."""
        return [other.key for other in self.within(piece, reach_of(0))]

    def smoke(self, piece: Piece, target: Piece | None = None) -> int:
        """Smoke hampers a test made from its square or into it. A Barrier is met at its nearest square."""
        into = self.marks
        if target and self.clouds:
            near = self.reached(piece, piece.reach)
            into = (min(target.squares, key=lambda square: near.get(square, MAX_COUNT)),)
        return combined_smoke(cloud.penalty for cloud in self.clouds if cloud.square in (piece.square, *into))
