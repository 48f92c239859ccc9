"""The letters that stand for things on the map, and the table that explains them."""

from collections.abc import Sequence

from rules_core import Panel, Table, listed

from ....data import IcKind
from ....rules.ic.ratings import barrier_load, killer_load
from ....rules.nodes.floor import Node
from ....rules.run.secrets import Unrated
from ....rules.run.state.personas import Persona
from ....rules.run.state.pieces import Ic
from ....rules.run.state.scene import Run


def _initials(named: Sequence[Node | Persona], letters: int) -> dict[int, str]:
    """The start of each name. Those that start alike are numbered."""
    alike: dict[str, list[int]] = {}
    for each in named:
        alike.setdefault(each.name[:letters], []).append(each.id)
    return {
        id: f"{start[:2]}{number}" if len(ids) > 1 else start
        for start, ids in alike.items()
        for number, id in enumerate(ids, 1)
    }


def map_marks(run: Run) -> dict[int, str]:
    ic = {
        each.id: (each.title[:2] or each.kind.mark) + (str(each.number) if each.number > 1 else "") for each in run.ic
    }
    deckers = _initials([each for each in run.personas if not each.owner], 2)
    frames = {each.id: f"+{deckers.get(each.owner, '')[:2]}" for each in run.personas if each.owner}
    return _initials(run.nodes, 3) | deckers | frames | ic


def _ic_notes(ic: Ic) -> str:
    notes = ["crashed"] if ic.out else ["misled"] if ic.misled else []
    notes += [ic.kind.label] if ic.title else []
    if isinstance(ic, Unrated):
        return f"{ic.name} ({listed([*notes, 'rating ?'])})"
    notes += [f"rating {ic.current_rating} on alert"] if ic.alerted and ic.kind is not IcKind.BARRIER else []
    if ic.kind is IcKind.BARRIER:
        notes += [f"rating {ic.current_rating} as spread", f"Load {barrier_load(ic.rating)}"]
    elif ic.kind is IcKind.KILLER:
        notes.append(f"Load {killer_load(ic.rating, ic.damage)}")
    return f"{ic.name} ({listed(notes)})" if notes else ic.name


def map_key(run: Run) -> Panel:
    """Each node, and beneath it whatever stands there."""
    marks = map_marks(run)
    by_node = {node.id: [(marks[node.id], f"{node.name}, {node.code}")] for node in run.nodes}
    elsewhere: list[tuple[str, str]] = []
    for piece in run.everyone:
        described = _ic_notes(piece) if isinstance(piece, Ic) else piece.name + (" (out)" if piece.out else "")
        if piece.square in run.floor:
            by_node[run.node_of(piece).id].append((marks[piece.id], described))
        else:
            elsewhere.append(("Off the map", described))
    rows = [row for node in by_node.values() for row in node] + elsewhere
    return Panel("Key to the map", Table(("Mark", "Stands for"), rows), folded=True)
