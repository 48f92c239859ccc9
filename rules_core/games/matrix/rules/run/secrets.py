"""A run as the party knows it. The original does not say what a decker can see, so these choices are ours."""

from collections import Counter
from dataclasses import dataclass, replace

from rules_core import Pen, Seat, Square, outline

from ...data import MAX_RATING, TRACK_BOXES, Colour, Damage, UtilityKind
from ..combat import Weapon
from ..nodes.floor import Node
from .play.challenges import quarry
from .play.exploring import nodes_at, nodes_in_view
from .state.personas import Persona, Piece
from .state.pieces import Ic
from .state.scene import Blow, Run, Tap
from .state.utilities import Loaded

# The square of a piece that the players know of, in a part of the system that they do not.
NOWHERE = Square(-9, -9)


class Unrated:
    """Seen, but with stand-ins for its numbers. Nothing may be shown that is worked out from them."""


class UnratedNode(Unrated, Node):
    @property
    def code(self) -> str:
        return "rating ?"

    @property
    def area(self) -> int:
        return len(self.squares)


class UnratedIc(Unrated, Ic):
    @property
    def label(self) -> str:
        return self.title or self.kind.label


class UnratedPersona(Unrated, Persona):
    pass


@dataclass(frozen=True, kw_only=True)
class KnownRun(Run):
    """`exits` are the squares where a dataline leaves for the unknown. `ours` is the party with its frames."""

    exits: tuple[Square, ...] = ()
    party: tuple[int, ...] = ()
    ours: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        """Unlike the true run, this one can have pieces that are off its map."""

    def order(self) -> list[Piece]:
        rated = (each for each in self.everyone if not (isinstance(each, Unrated) or each.out))
        return sorted(rated, key=lambda piece: -piece.initiative)

    def is_rated(self, square: Square) -> bool:
        """Whether the players know the node that tests from this square are made against."""
        ids = nodes_at(self.floor, square)
        return not any(isinstance(node, Unrated) for node in self.nodes if node.id in ids)


def commands(seat: Seat, piece: Piece) -> bool:
    """A player runs their own character, and its frame."""
    return seat.plays(piece) or (isinstance(piece, Persona) and seat.who is not None and piece.owner == seat.who)


def as_known(run: Run, seat: Seat) -> KnownRun:
    party = [it for it in run.everyone if seat.in_party(it, usually=_is_decker(it))]
    owners = {each.id for each in party}
    ours = party + [it for it in run.personas if it.owner in owners and it.id not in owners and seat.sees(it)]
    explored = {id for each in ours if isinstance(each, Persona) for id in each.explored}
    explored.update(*(nodes_in_view(run.floor, each) for each in ours))
    nodes = _nodes(run, seat, ours, explored)
    floor = {square for node in nodes for square in node.squares}
    lines = tuple(line for line in run.datalines if line.start in floor and line.end in floor)
    exits = _exits(run, seat, floor, explored)
    floor.update(line.square for line in lines)
    pieces = _pieces(run, seat, ours, explored, floor)
    actor = pieces.get(run.acting or 0)
    holds_pen = actor and commands(seat, actor) and run.pen.tool in (Tap.AIM, Tap.SEND)
    return KnownRun(
        run.name,
        nodes,
        lines,
        tuple(each for each in pieces.values() if isinstance(each, Persona)),
        tuple(each for each in pieces.values() if isinstance(each, Ic)),
        tuple(cloud for cloud in run.clouds if cloud.square in floor),
        tuple(each for each in run.challenges if pieces.keys() >= set(each.people)),
        run.pen if holds_pen else Pen(),
        run.alert,
        round=run.round,
        acting=actor.id if actor else None,
        blows=tuple(_blow(each, pieces) for each in run.blows if each.target in pieces),
        exits=exits,
        party=tuple(each.id for each in party),
        ours=tuple(each.id for each in ours),
    )


def _is_decker(piece: Piece) -> bool:
    return isinstance(piece, Persona) and not (piece.rival or piece.owner)


def _nodes(run: Run, seat: Seat, ours: list[Piece], explored: set[int]) -> tuple[Node, ...]:
    """Revealing the scene gives the plan of the whole system. Nobody can be kept from the node that they stand in."""
    plan = seat.knows(run)
    occupied = {id for each in ours if not each.unplaced for id in nodes_at(run.floor, each.square)}
    turncoat = any(isinstance(each, Persona) and each.rival for each in ours)

    def known(node: Node) -> Node:
        found = (it for it in node.files if it.found or (it.found_by_rival and turncoat))
        files = tuple(replace(it, contents="", found_by_rival=it.found_by_rival and turncoat) for it in found)
        if seat.knows(node, usually=plan):
            return replace(node, files=files)
        return outline(node, UnratedNode, files=files)

    seen = (it for it in run.nodes if it.id in occupied or seat.sees(it, usually=plan or it.id in explored))
    return tuple(map(known, seen))


def _exits(run: Run, seat: Seat, floor: set[Square], explored: set[int]) -> tuple[Square, ...]:
    """Only the near end of such a dataline shows, and not even that if the game master has hidden its node."""
    nodes = run.floor.nodes
    ends = (pair for line in run.datalines for pair in ((line.start, line.end), (line.end, line.start)))
    leaving = ((near, far) for near, far in ends if near in floor and far not in floor)
    return tuple(sorted({near for near, far in leaving if nodes[near].id in explored and seat.sees(nodes[far])}))


def _pieces(run: Run, seat: Seat, ours: list[Piece], explored: set[int], floor: set[Square]) -> dict[int, Piece]:
    friends = {each.id for each in ours}
    in_view = {id for each in ours if not each.out for id in nodes_in_view(run.floor, each)}

    def noticed(piece: Piece) -> bool:
        """What cannot move stays on the map once it has been seen. IC that strikes from afar gives itself away."""
        if piece.unplaced:
            return False
        fixed = isinstance(piece, Ic) and not piece.movement
        if piece.square in floor and nodes_at(run.floor, piece.square) & (explored if fixed else in_view):
            return True
        return isinstance(piece, Ic) and bool(piece.acted) and any(it.id in friends for it in quarry(run, piece))

    pieces: dict[int, Piece] = {}
    namesakes = Counter[object]()
    for piece in run.everyone:
        if piece.id in friends or seat.sees(piece, usually=noticed(piece)):
            on_map = piece.square in floor and not piece.unplaced
            rated = piece.id in friends or seat.knows(piece)
            if isinstance(piece, Persona):
                pieces[piece.id] = _persona(piece, floor, on_map=on_map, rated=rated)
            else:
                namesakes[piece.title or piece.kind] += 1
                pieces[piece.id] = _ic(piece, namesakes[piece.title or piece.kind], on_map=on_map, rated=rated)
    return pieces


def _persona(persona: Persona, floor: set[Square], *, on_map: bool, rated: bool) -> Persona:
    square = persona.square if on_map else NOWHERE
    if rated:
        scouts = tuple(each for each in persona.scouts if each.square in floor)
        unchanged = (square, scouts) == (persona.square, persona.scouts)
        return persona if unchanged else replace(persona, square=square, scouts=scouts)
    # Anyone might have a Scanner, so Sleaze is always worth offering.
    scanner, boxes = (Loaded(UtilityKind.SCANNER),), TRACK_BOXES * persona.out
    return outline(persona, UnratedPersona, utilities=scanner, square=square, boxes=boxes)


def _ic(ic: Ic, number: int, *, on_map: bool, rated: bool) -> Ic:
    """It is numbered among those that are seen, since its own number would count the rest."""
    squares = ic.squares if on_map else (NOWHERE,) * (len(ic.squares) if rated else 1)
    if rated:
        return replace(ic, squares=squares, number=number)
    return outline(ic, UnratedIc, rating=MAX_RATING, squares=squares, number=number, boxes=TRACK_BOXES * ic.out)


def _blow(blow: Blow, pieces: dict[int, Piece]) -> Blow:
    """You know that you are under attack, even from something that you cannot see."""
    attacker = pieces.get(blow.who)
    if attacker and not isinstance(attacker, Unrated):
        return blow
    return Blow(blow.who if attacker else 0, blow.target, Weapon(1, Damage.LIGHT), Colour.BLUE, 1)
