"""Building a system: nodes, datalines, IC and deckers."""

from dataclasses import replace
from typing import Annotated, Any

from rules_core import Field, Note, Outcome, Square, action, capitalised, counted, swapped
from rules_core.dice import Roller

from ....data import Colour, IcKind, NodeKind, Shape
from ....rules.deckers import MAX_UTILITIES, Decker
from ....rules.nodes.area import area
from ....rules.nodes.floor import LONGEST_NAME, File, Node
from ....rules.run import pens
from ....rules.run.play.operations import with_file
from ....rules.run.setup import drawing
from ....rules.run.setup.generating import Difficulty, SystemSize, generated
from ....rules.run.setup.ready_made import OPPONENTS, Opponent
from ....rules.run.setup.stories import story_of
from ....rules.run.state.personas import Persona
from ....rules.run.state.pieces import Ic, IcDesign
from ....rules.run.state.scene import Run, Tap
from ....rules.utilities.buying import Homebrew, Utility
from ...calculators.ic import described
from ...inputs.fields import NodeColour, SystemRating

_LOOK = "Name and shape"
_LARGEST_SEED = 999_999
AnyNode = Annotated[Node, Field("Node", choices=lambda run: run.nodes)]


def _edit(after: Run, log: str) -> Outcome[Run]:
    return Outcome(after, log, recap=False)


def drawn_nodes(run: Run) -> list[Node]:
    return [node for node in run.nodes if node.squares]


@action("Add a node", preview=lambda colour, rating: [Note(f"{counted(area(colour, rating), 'square')}.")])
def add_node(
    run: Run,
    kind: Annotated[NodeKind, Field("Type")] = NodeKind.SPU,
    colour: NodeColour = Colour.GREEN,
    rating: SystemRating = 4,
    name: Annotated[str, Field("Name, if not its type", max=LONGEST_NAME, fold=_LOOK)] = "",
    by_hand: Annotated[bool, Field("Draw it square by square", fold=_LOOK)] = False,
    shape: Annotated[
        Shape | None, Field("Shape, if not its type's", fold=_LOOK, when=lambda by_hand: not by_hand)
    ] = None,
    neighbour: Annotated[
        Node | None,
        Field("Dataline to", choices=drawn_nodes, when=lambda run, by_hand: drawn_nodes(run) and not by_hand),
    ] = None,
) -> Outcome[Run]:
    node = Node(name.strip() or kind.label, colour, rating, kind=kind)
    after = drawing.with_node(run, node, None if by_hand else shape or kind.shape, neighbour)
    joined = f", with a dataline to {neighbour.name}" if neighbour else ""
    return _edit(after, f"Added {after.nodes[-1].name}, {node.code}{joined}.")


@action("Generate", preview=lambda size: [Note(f"{size.nodes} nodes, with IC, files and a story. The method is ours.")])
def generate(
    run: Run,
    roller: Roller,
    size: Annotated[SystemSize, Field("Size")] = SystemSize.MEDIUM,
    difficulty: Annotated[Difficulty, Field("Difficulty")] = Difficulty.AVERAGE,
    seed: Annotated[
        int | None, Field("Seed", min=0, max=_LARGEST_SEED, help="Leave it blank for a new system.")
    ] = None,
) -> Outcome[Run]:
    seed = 1 + roller.pick(range(9_999)) if seed is None else seed
    after = generated(run, size, difficulty, seed)
    what = f"{size}, {difficulty}, seed {seed}"
    line = f"Generated a system by our method ({what}): {len(after.nodes)} nodes, {len(after.ic)} IC."
    story = story_of(after, seed)
    name = story.name if run.name.startswith(Run.name) else run.name
    return Outcome(replace(after, name=name), line, recap=False, note=story.text)


@action("Add IC")
def add_ic(run: Run, design: IcDesign = IcDesign()) -> Outcome[Run]:
    after = drawing.with_ic(run, design)
    return _edit(after, f"Added {after.ic[-1].name}.")


@action("Add a decker")
def add_decker(
    run: Run,
    decker: Annotated[Decker, Field("Decker")],
    rival: Annotated[bool, Field("An opponent of the party")] = False,
) -> Outcome[Run]:
    after = drawing.with_persona(run, decker, rival=rival)
    return Outcome(after, f"{after.personas[-1].name} jacks in.")


@action("Add an opponent", preview=lambda opponent: [Note(f"{described(opponent)}. {opponent.use}. It is ours.")])
def add_opponent(
    run: Run, opponent: Annotated[Opponent, Field("Opponent", choices=OPPONENTS)] = OPPONENTS[0]
) -> Outcome[Run]:
    design = opponent.design
    after = (
        drawing.with_persona(run, design, rival=True) if isinstance(design, Decker) else drawing.with_ic(run, design)
    )
    return _edit(after, f"Added {after.who(after.pen.subject).name}.")


def datastores(run: Run) -> list[Node]:
    return [node for node in run.nodes if node.kind is NodeKind.DATASTORE]


@action("Add a file")
def add_file(
    run: Run, node: Annotated[Node, Field("Datastore", choices=datastores)], file: File = File()
) -> Outcome[Run]:
    after = with_file(run, node, file)
    stored = next(each for each in after.nodes if each.id == node.id).files[-1]
    return _edit(after, f"Stored {stored.name} in {node.name}.")


def personas_with_room(run: Run) -> list[Persona]:
    return [each for each in run.personas if not each.owner and len(each.utilities) < MAX_UTILITIES]


@action("Add your own utility")
def load_own_utility(
    run: Run,
    persona: Annotated[Persona, Field("For", choices=personas_with_room)],
    own: Homebrew = Homebrew(),
    design: Utility = Utility(),
) -> Outcome[Run]:
    utility = replace(design, own=own)
    after = run.with_members(persona.loading(utility))
    return _edit(after, f"{persona.name} loads {utility.name}, {utility.size.mp:,} Mp.")


def _with_pen(run: Run, tool: str, subject: int = 0) -> Outcome[Run]:
    return _edit(pens.taken_up(run, tool, subject), f"{tool}: tap the map.")


@action("Add a dataline")
def add_dataline(run: Run) -> Outcome[Run]:
    return _with_pen(run, Tap.JOIN)


@action("Place a piece")
def place_piece(run: Run, piece: Annotated[Any, Field("Piece", choices=lambda run: run.everyone)]) -> Outcome[Run]:
    return _with_pen(run, Tap.PLACE, piece.id)


def barriers(run: Run) -> list[Ic]:
    return [each for each in run.ic if each.kind is IcKind.BARRIER and each.square in run.floor.nodes]


@action("Spread a Barrier")
def spread_barrier(run: Run, piece: Annotated[Ic, Field("Barrier", choices=barriers)]) -> Outcome[Run]:
    return _with_pen(run, Tap.SPREAD, piece.id)


@action("Move or redraw a node")
def change_node(
    run: Run, node: AnyNode, redraw: Annotated[bool, Field("Redraw it, instead of moving it")] = False
) -> Outcome[Run]:
    return _with_pen(run, Tap.DRAW if redraw or not node.squares else Tap.SHIFT, node.id)


@action("Done")
def drop_pen(run: Run) -> Outcome[Run]:
    piece = run.find(run.pen.subject)
    log = f"Placed {piece.name} in {run.node_of(piece).name}." if piece and piece.unplaced else "Back to play."
    return _edit(pens.put_down(run), log)


@action("Cancel")
def cancel_pen(run: Run) -> Outcome[Run]:
    return _edit(pens.cancelled(run), "Cancelled.")


@action("Remove")
def remove_node(run: Run, node: AnyNode) -> Outcome[Run]:
    after = drawing.without_node(run, node)
    lines = len(run.datalines) - len(after.datalines)
    return _edit(after, f"Removed {node.name}" + (f" and {counted(lines, 'dataline')}." if lines else "."))


def nodes_with_files(run: Run) -> list[Node]:
    return [node for node in run.nodes if node.files]


@action("Remove")
def remove_file(
    run: Run,
    node: Annotated[Node, Field("Node", choices=nodes_with_files)],
    file: Annotated[File, Field("File", choices=lambda node: node.files)],
) -> Outcome[Run]:
    return _edit(run.update(node, files=swapped(node.files, file, None)), f"Removed {file.name} from {node.name}.")


def _datalines(run: Run) -> dict[Square, str]:
    return {line.square: capitalised(run.floor.dataline_name(line)) for line in run.datalines}


@action("Remove")
def remove_dataline(run: Run, square: Annotated[Square, Field("Dataline", choices=_datalines)]) -> Outcome[Run]:
    line = run.floor.datalines[square]
    after = drawing.redrawn(run, run.nodes, swapped(run.datalines, line, None))
    return _edit(after, f"Removed the {run.floor.dataline_name(line)}.")
