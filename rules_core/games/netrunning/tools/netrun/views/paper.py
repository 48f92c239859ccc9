"""A fortress on paper: a keyed map for the game master, and its bare walls for the players."""

from collections.abc import Iterable, Iterator

from rules_core import Block, Board, Cell, Facts, Note, Panel, Seat, Table, Token, listed

from ....data.checks import Score
from ....rules.fortresses.layout import box_round
from ....rules.programs.loadouts import as_run
from ....rules.run.scene import Netrun, Side
from .board import plan_board
from .tokens import GATES


def keyed_plan(side: Side) -> Iterator[Block]:
    if side.drawn:
        board = plan_board(side)
        yield Board(board.cells, tokens=board.tokens, axes="lettered")
    files = [
        (
            listed([it.name, it.alias and f"shown as {it.alias}"]),
            it.square and it.square.name,
            listed([f"STR {it.lock}" if it.lock else None, it.word and f"code word {it.word}"]) or None,
            it.contents,
        )
        for it in side.files
    ]
    if files:
        yield Table(("File", "In", "Lock", "Contents"), files, title="Files")


def _figures(side: Side) -> Iterator[Block]:
    scores, wall = side.scores.by_score, side.wall.strength if side.wall else None
    skills = {each.label: scores[each] for each in (Score.INTERFACE, Score.SYSTEM_KNOWLEDGE, Score.COMBAT)}
    mind = {"MRCap": side.scores.mrcap, "MRPow": side.scores.mrpow, "MRSpd": side.scores.mrspd}
    body = {"M Trait": side.runner.m_trait} if side.runner else {"CPUs": side.cpus}
    yield Facts({**body, "Actions": side.actions, "Data Wall": wall, **skills, **mind})
    programs = (f"{it.name} (STR {it.strength}{', hidden' * (it.name in side.hidden)})" for it in as_run(side.programs))
    if side.programs:
        yield Note(f"Programs: {listed(programs)}.")


def keyed_maps(scene: Netrun) -> Iterator[Block]:
    for side in (each for each in scene.sides if not each.friendly):
        yield Panel(side.name, *_figures(side), *keyed_plan(side))


def bare_walls(sides: Iterable[Side]) -> Iterator[Block]:
    """The walls and where the gates are. A gate's STR, and all that stands inside, are left out."""
    drawn = [side.as_mapped for side in sides if side.walls]
    if not drawn:
        return
    colours = {at: "grey" for side in drawn for at in side.walls}
    barriers = [(it.square, it.gate) for side in drawn for it in side.barriers if it.square]
    colours |= {at: "orange" if is_gate else "grey" for at, is_gate in barriers}
    gates = (Token("Code gate", at, icon="material/gate", side=GATES) for at, is_gate in sorted(barriers) if is_gate)
    cells = (Cell(*at, colour=colours.get(at, ""), region="net") for at in box_round(colours))
    yield Note("This plan shows only the Data Walls and the code gates. Draw in the rest as you find it.")
    yield Board(cells, tokens=gates, axes="lettered")


def plan_for_players(scene: Netrun, seat: Seat) -> Iterator[Block]:
    """Once the run is under way, the players get no more than they have seen."""
    return bare_walls(side for side in scene.sides if not (scene.round or side.runner) and seat.sees(side))
