"""What the players know of a run. The party pools all that its netrunners have seen.

The ordinary rules work on these records, and never reach what is out of sight.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from rules_core import Seat, Square

from ...data.net import Unit
from ...data.programs import Effect
from ..fortresses.layout import Barrier, File, Post, all_squares, box_round
from ..map.movement import in_sight, remembered
from ..net.files import is_inside
from ..net.remotes import all_remotes, holder_of
from ..programs.loadouts import as_run
from ..programs.program import Features, Program
from ..run.pieces import Incoming, Runner
from ..run.scene import ENTRY, Netrun, Side

# Out of every range. Having no square at all would mean being always near.
NOWHERE = Square(-99, -99)


@dataclass(frozen=True, kw_only=True)
class Stranger(Side):
    """A side whose numbers the players do not know. Every number on it is a stand-in, and must never be shown.

    `elsewhere` names its programs that are out of sight, with "" for a netrunner. `unfound` are the kinds of unit
    that it has on the map, where the players have found none.
    """

    elsewhere: tuple[str, ...] = ()
    unfound: tuple[Unit, ...] = ()

    def squares_of(self, unit: Unit) -> tuple[Square, ...]:
        return (NOWHERE,) if unit in self.unfound else super().squares_of(unit)

    def places(self, program: str = "") -> tuple[Square, ...]:
        return (NOWHERE,) if program in self.elsewhere else super().places(program)


@dataclass(frozen=True, kw_only=True)
class KnownRun(Netrun):
    """`opaque` is never drawn. It keeps lines of sight true, since you know what you can see without knowing why.

    `up` has the ids of whoever acts next, and `held` those of the party who must wait for them. `rivals_known` says
    whether each remote's holder is an open book.
    """

    unseen: frozenset[Square] = frozenset()
    opaque: frozenset[Square] = frozenset()
    has_map: bool = False
    up: tuple[int, ...] = ()
    held: tuple[int, ...] = ()
    rivals_known: bool = False

    @cached_property
    def mapped(self) -> bool:
        return self.has_map

    @cached_property
    def obstacles(self) -> frozenset[Square]:
        return self.opaque

    @property
    def fog(self) -> frozenset[Square]:
        return self.unseen

    @property
    def first_up(self) -> list[Side]:
        return [side for side in self.sides if side.id in self.up]

    def must_wait(self, side: Side) -> bool:
        return side.id in self.held


class Survey(NamedTuple):
    """The squares that the party can see now, and those that it has ever seen."""

    party: Sequence[Side]
    sight: Collection[Square]
    seen: Collection[Square]


def party_of(scene: Netrun, seat: Seat) -> list[Side]:
    return [side for side in scene.sides if seat.in_party(side, usually=side.friendly)]


def _ground_of(side: Side) -> set[Square]:
    """All that a side stands on, with the floors of its fortress."""
    squares = {*side.places(), *(post.square for post in side.posts)} if side.present else set()
    return squares.union(box_round(side.drawn)) if side.drawn else squares


def _survey(scene: Netrun, seat: Seat, open_books: Sequence[Side], paper: frozenset[Square]) -> Survey:
    party = party_of(scene, seat)
    if seat.knows(scene):
        return Survey(party, paper, paper)
    sight = set[Square]().union(*(in_sight(scene, side) for side in party))
    located = [each.fitting.square for each in all_remotes(scene)] if any(side.located for side in party) else []
    shown = (side.square for side in scene.sides if side.runner and side.present and seat.sees(side, usually=False))
    sight.update(shown)
    return Survey(party, sight, sight.union(located, *map(remembered, party), *map(_ground_of, open_books)))


def _posts_in_sight(side: Side, survey: Survey) -> list[Post]:
    return [it for it in side.posts if it.square in survey.sight and it.program not in side.hidden]


def _is_noticed(scene: Netrun, side: Side, survey: Survey) -> bool:
    if not side.present or side.suffers(Effect.HIDDEN):
        return False
    if _posts_in_sight(side, survey):
        return True
    if side.runner:
        return side.square in survey.sight if scene.mapped else any(each.present for each in survey.party)
    met = (owner for each in survey.party for owner, _ in each.met)
    return not side.drawn or side.id in met or any(square in survey.seen for square in side.drawn)


def _masked_program(program: Program) -> Program:
    """Its icon shows what it is for, and whether it has de-rezzed."""
    design = program.design and Features(program.design.functions)
    return Program(program.name, min(program.strength, 1), listed=program.listed, design=design)


def _masked_barrier(barrier: Barrier) -> Barrier:
    return Barrier(barrier.title, 1, barrier.gate, barrier.is_open, square=barrier.square)


def _masked_file(file: File) -> File:
    return File(file.title, lock=min(file.lock, 1), word=file.word and "?", square=file.square)


def _stranger(scene: Netrun, side: Side, survey: Survey) -> Stranger:
    """A program is known once it stands on the map in sight, or has met one of the party."""
    party, sight, seen = survey
    posts = _posts_in_sight(side, survey)
    posted = {it.program for it in posts}
    names = posted | {name for each in party for owner, name in each.met if owner == side.id}
    loose = (it for it in as_run(side.programs) if not (it.carrier or it.packed or it.name in side.hidden))
    programs = tuple(_masked_program(it) for it in loose if it.name in names)
    barriers = (it for it in side.barriers if (it.square in seen if it.square else not side.drawn))
    ids = {each.id for each in party}
    fittings = tuple(
        it if it.holder is None or it.holder in ids else replace(it, holder=None)
        for it in side.fittings
        if it.square in seen
    )
    found = (it for it in side.files if any(is_inside(scene, each, side, it.square) for each in party))
    lost = bool(side.runner) and side.square not in sight
    away = {it.program for it in side.posts} | (names if lost else set())
    return Stranger(
        side.name,
        id=side.id,
        opponent=side.opponent,
        runner=side.runner and Runner(online=side.present),
        square=side.square if side.runner and not lost else ENTRY,
        barriers=tuple(map(_masked_barrier, barriers)),
        programs=programs,
        timers=tuple(it for it in side.timers if it.effect is Effect.HIDDEN),
        walls=tuple(square for square in side.walls if square in seen),
        fittings=fittings,
        files=tuple(_masked_file(it) for it in found if it.square is None or it.square in seen),
        posts=tuple(Post(it.program, it.square) for it in posts),
        elsewhere=(*[""] * lost, *(it.name for it in programs if it.name in away - posted)),
        unfound=tuple({it.unit for it in side.fittings} - {it.unit for it in fittings} - {Unit.REMOTE}),
    )


def _unaware(side: Side, known: Collection[int]) -> Side:
    """You feel neither a Worm in your wall nor a stranger's program remembering you."""
    timers = tuple(it for it in side.timers if it.effect is not Effect.REMEMBERED or it.source in known)
    if timers == side.timers and not any(it.opens_in for it in side.barriers):
        return side
    return replace(side, timers=timers, barriers=tuple(replace(it, opens_in=None) for it in side.barriers))


def _masked_attack(incoming: Incoming | None, party: Collection[int]) -> Incoming | None:
    """Its victim knows the program and their own choices, but neither its owner nor its dice."""
    if not (incoming and incoming.victim in party):
        return None
    return Incoming(incoming.victim, incoming.victim, incoming.program, tuple((it, "") for it, _ in incoming.defences))


def as_known(run: Netrun, seat: Seat) -> KnownRun:
    # Whatever the game master has hidden casts no shadow either.
    scene = replace(run, sides=tuple(side for side in run.sides if seat.sees(side)))
    open_books = [side for side in scene.sides if seat.knows(side, usually=side.friendly)]
    known, (columns, rows) = {side.id for side in open_books}, scene.size
    paper = frozenset(all_squares(columns, rows))
    survey = _survey(scene, seat, open_books, paper)
    party = {side.id for side in survey.party}

    def redacted(side: Side) -> Side:
        if side.id not in known:
            return _stranger(scene, side.as_mapped, survey)
        return _unaware(side, known) if side.id in party else side

    sides = tuple(it for it in scene.sides if it.id in known or seat.sees(it, usually=_is_noticed(scene, it, survey)))
    remotes = (it for it in all_remotes(scene) if it.fitting.square in survey.seen)
    # Waiting for an unknown side would give it away.
    in_order = replace(scene, sides=sides)
    return KnownRun(
        run.name,
        tuple(map(redacted, sides)),
        round=run.round,
        columns=columns,
        rows=rows,
        incoming=_masked_attack(run.incoming, party),
        pen=run.pen,
        unseen=paper.difference(survey.seen),
        opaque=scene.obstacles,
        has_map=scene.mapped,
        up=tuple(side.id for side in in_order.first_up),
        held=tuple(side.id for side in survey.party if in_order.must_wait(side)),
        rivals_known=all(holder_of(run, it).id in known for it in remotes),
    )
