"""A whole system from a size, a difficulty and a seed. The method is ours."""

from rules_core import Choice, Square
from rules_core.dice import Roller

from ....data import Colour, Damage, IcKind, NodeKind
from ...ic import load_of
from ...nodes.floor import File, Node
from ..play.operations import with_file
from ..state.pieces import IcDesign
from ..state.scene import Run
from .drawing import with_ic, with_node


class SystemSize(Choice):
    """The nodes between the SAN and the CPU, and the datastores and slaves that hang from them."""

    SMALL = "Small", 0, 1, 0
    MEDIUM = "Medium", 1, 2, 0
    LARGE = "Large", 2, 3, 1

    def __init__(self, _label: str, spus: int, datastores: int, slaves: int) -> None:
        self.spus, self.datastores, self.slaves = spus, datastores, slaves
        self.nodes = 2 + spus + datastores + slaves


class Difficulty(Choice):
    """The colours of the outer nodes and of the CPU, the lowest rating, and the damage that its IC does."""

    EASY = "Easy", Colour.GREEN, Colour.GREEN, 2, Damage.LIGHT
    AVERAGE = "Average", Colour.GREEN, Colour.ORANGE, 3, Damage.MODERATE
    HARD = "Hard", Colour.ORANGE, Colour.ORANGE, 4, Damage.SERIOUS
    DEADLY = "Deadly", Colour.ORANGE, Colour.RED, 5, Damage.DEADLY

    def __init__(self, _label: str, outer: Colour, inner: Colour, lowest: int, damage: Damage) -> None:
        self.outer, self.inner, self.lowest, self.damage = outer, inner, lowest, damage


# Each node takes its first guard, and then the second if its Load allows.
_GUARDS = {
    NodeKind.SAN: ((IcKind.ACCESS,), ()),
    NodeKind.SPU: ((IcKind.KILLER, IcKind.TRACE), (IcKind.ACCESS, IcKind.BARRIER)),
    NodeKind.CPU: ((IcKind.KILLER,), (IcKind.BARRIER,)),
    NodeKind.DATASTORE: ((IcKind.SCRAMBLE, IcKind.BARRIER), (IcKind.TRACE,)),
    NodeKind.SLAVE: ((IcKind.ACCESS,), ()),
}
_FILES = {
    "Payroll": "Who is paid what, and three names that draw pay but do no work.",
    "Guard roster": "Next week's shifts, with a gap at the loading dock.",
    "Door codes": "This month's codes for every maglock in the building.",
    "Shipping list": "A crate leaves on Friday with no contents declared.",
    "Board minutes": "A vote on a takeover that nobody has announced.",
    "Lab notes": "Trial results that contradict the published ones.",
    "Canteen menus": "Soy, in five ways. It is worth nothing.",
}


def generated(run: Run, size: SystemSize, difficulty: Difficulty, seed: int) -> Run:
    """A spine runs from the SAN through the SPUs to the CPU. The first datastore lies behind the CPU."""
    roller = Roller(seed)

    def grown(run: Run, kind: NodeKind, neighbour: Node | None) -> Run:
        colour = difficulty.inner if kind is NodeKind.CPU else difficulty.outer
        node = Node(kind.label, colour, difficulty.lowest + roller.pick(range(3)), kind=kind)
        return with_node(run, node, kind.shape, neighbour)

    for kind in (NodeKind.SAN, *[NodeKind.SPU] * size.spus, NodeKind.CPU):
        run = grown(run, kind, run.nodes[-1] if run.nodes else None)
    hubs, names = run.nodes[1:], list(roller.shuffle(list(_FILES)))
    for number, kind in enumerate([NodeKind.DATASTORE] * size.datastores + [NodeKind.SLAVE] * size.slaves):
        run = grown(run, kind, roller.pick(hubs) if number else hubs[-1])
        for name in (names.pop(), names.pop()) if kind is NodeKind.DATASTORE else ():
            run = with_file(run, run.nodes[-1], File(name, 10 * roller.pick(range(1, 13)), _FILES[name]))
    for node in run.nodes:
        run = _guarded(run, node, difficulty, roller)
    return run


def _guarded(run: Run, node: Node, difficulty: Difficulty, roller: Roller) -> Run:
    """White IC stands where the first dataline meets the node. The Load in a node never passes its area."""
    door: Square = next(end for line in run.datalines for end in (line.start, line.end) if end in node.squares)
    room = node.area
    for kinds in filter(None, _GUARDS[node.kind]):
        kind, rating = roller.pick(kinds), node.rating + roller.pick(range(2))
        damage = difficulty.damage if kind.harm else Damage.LIGHT
        if (load := load_of(kind, rating, damage)) <= room:
            square = door if kind.white else roller.pick([each for each in node.squares if each != door])
            run, room = with_ic(run, IcDesign(kind, rating, damage), square), room - load
    return run
