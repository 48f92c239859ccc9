"""The pieces on the map and in the order of play. A Stranger's numbers are stand-ins, so its pieces show none."""

from collections.abc import Iterator

from rules_core import Lineup, Square, Token, counted, lineup, listed, shown

from ....data.net import Unit
from ....data.programs import Effect, Function
from ....rules.combat.attacks import Attack
from ....rules.fortresses.layout import Barrier, Fitting
from ....rules.map.movement import in_sight, spaces_left
from ....rules.net.files import Found
from ....rules.net.remotes import Remote, holder_of
from ....rules.players.aims import Aim
from ....rules.players.secrets import NOWHERE, KnownRun, Stranger
from ....rules.programs.loadouts import ready
from ....rules.programs.program import Program
from ....rules.run.scene import SENSELESS, Netrun, Side
from ..actions.map_taps import MOVE, Stroke, pick_up

PARTY, FOES, WALLS, MEMORIES, REMOTES, GATES = range(6)
_ICONS = {
    Function.EVASION: "material/ghost",
    Function.STEALTH: "material/incognito",
    Function.ANTI_PROGRAM: "material/sword",
    Function.ANTI_SYSTEM: "material/flash",
    Function.DETECTION: "material/eye",
    Function.ALARM: "material/bell-ring",
    Function.ANTI_PERSONNEL: "material/skull",
    Function.INTRUSION: "material/hammer",
    Function.PROTECTION: "material/shield",
    Function.DECRYPTION: "material/key-variant",
    Function.CONTROLLER: "material/remote",
    Function.INTERACTIVE: "material/chat",
    Function.COMPILER: "material/emoticon-devil",
}


class Piece:
    """A part of a side: a square of its fortress, a program on the map, or with "" the side itself.

    It equals each choice in a form that is aimed at it, so the map need not list every program's targets.
    """

    def __init__(self, owner: Side, part: Square | str, name: str) -> None:
        self.id, self.name, self.spot = f"{owner.id} {name}", name, (owner.id, part)

    def __eq__(self, choice: object) -> bool:
        return self.spot == _spot_of(choice)


def _spot_of(choice: object) -> tuple[int, Square | str] | None:
    """Whatever has no piece of its own is picked through its owner's."""
    match choice:
        case Aim():
            return _spot_of(choice.attack)
        case Attack(victim=owner, quarry=quarry):
            thing = choice.barrier or choice.file
            posted = quarry.name if quarry and any(it.program == quarry.name for it in owner.posts) else ""
            return owner.id, (thing and thing.square) or posted
        case Found():
            return choice.owner.id, choice.file.square or ""
        case Remote():
            return choice.owner.id, choice.fitting.square
    return None


def _team(side: Side) -> int:
    return PARTY if side.friendly else FOES


def _side_token(scene: Netrun, side: Side, *squares: Square) -> Token:
    """Namesakes are told apart by their numbers. A bar shows the M Trait or the CPUs that are left."""
    number = side.name.rpartition(" ")[2]
    token = Token(
        side,
        *squares,
        icon="material/account-network" if side.runner else "material/chip",
        side=_team(side),
        mark=number if number.isdigit() else "",
        acting=side in scene.first_up,
        picks=[Piece(side, "", side.name)],
    )
    if isinstance(side, Stranger):
        return token
    if runner := side.runner:
        whole = max(side.sheet.m_trait if side.sheet else 0, runner.m_trait)
        token.rating = f"{runner.damage} PD" if runner.damage else ""
        token.wounds = (whole - runner.m_trait, whole) if runner.m_trait < whole else None
        health = f"{runner.damage} PD, M Trait {runner.m_trait}"
    else:
        token.wounds = (side.cpus - side.working_cpus, side.cpus) if side.working_cpus < side.cpus else None
        health = f"{side.working_cpus} of {counted(side.cpus, 'CPU')} working"
    initiative = None if side.initiative is None else f"initiative {shown(side.initiative)}"
    effects = [each.name for each in side.timers if each.effect]
    token.about = listed([health, initiative, f"{counted(side.actions_left, 'action')} left", *effects])
    token.out, token.initiative = bool(side.suffers(*SENSELESS)), side.initiative
    token.mark += "H" if side.suffers(Effect.HIDDEN) else "!" if effects else ""
    return token


def order_of_play(scene: Netrun) -> Lineup | None:
    """The players know of a Stranger's place only while it acts, so until then it comes last."""
    strangers = [_side_token(scene, side) for side in scene.sides if isinstance(side, Stranger) and side.present]
    tokens = [*lineup(scene, lambda side: _side_token(scene, side)).tokens, *strangers]
    waiting = {str(side.id) for side in scene.sides if side.actions_left}
    if any(each.acting for each in strangers):
        tokens.sort(key=lambda each: (each.key in waiting, not each.acting))
    return Lineup(tokens) if tokens and scene.round else None


def _program_token(side: Side, program: Program, square: Square) -> Token:
    """`program` is at the STR that it fights with."""
    kinds = program.features.functions
    icon = "material/dog-side" if program.dog else next((_ICONS[it] for it in kinds if it in _ICONS), "material/tools")
    token = Token(Piece(side, program.name, program.name), square, icon=icon, side=_team(side))
    if not isinstance(side, Stranger):
        lost, hidden = next(it.damage for it in side.programs if it.name == program.name), program.name in side.hidden
        token.rating, token.mark = str(program.strength), "H" * hidden
        token.wounds = (lost, lost + program.strength) if lost else None
        token.about = listed(
            [f"{side.name}'s {listed(kinds)} program", f"STR {program.strength}", "hidden" if hidden else None]
        )
    return token


def _barrier_token(side: Side, barrier: Barrier, square: Square) -> Token:
    icon, team = ("material/gate", GATES) if barrier.gate else ("material/wall", WALLS)
    token = Token(Piece(side, square, barrier.title), square, icon=icon, side=team)
    hit = not barrier.gate and square not in side.walls
    if isinstance(side, Stranger):
        token.mark = "×" * hit
    else:
        whole = side.wall.repaired.strength if side.wall else 0
        token.rating = str(barrier.strength) if hit or barrier.gate else ""
        token.wounds = (whole - barrier.strength, whole) if hit and barrier.strength < whole else None
        token.about = f"{barrier.name}, STR {barrier.strength}" if barrier.gate else f"STR {barrier.strength}"
    return token


def _fitting_token(scene: Netrun, side: Side, fitting: Fitting) -> Token:
    piece, square = Piece(side, fitting.square, fitting.name), fitting.square
    if fitting.unit is Unit.MEMORY:
        files = listed(each.title for each in side.files if each.square == square)
        holds = files and f"Holds {files}"
        return Token(piece, square, icon="material/database", side=MEMORIES, about=holds, scenery=True)
    holder = holder_of(scene, Remote(side, fitting))
    # The players cannot tell who else holds a remote.
    about = "" if isinstance(scene, KnownRun) and holder.id != fitting.holder else f"Obeys {holder.name}"
    team = _team(holder) if holder.id == fitting.holder else REMOTES
    return Token(piece, square, icon="material/access-point", side=team, about=about, scenery=True)


def _walls_in_reach(scene: Netrun) -> set[Square]:
    """A whole wall is a piece only while someone who acts could break it."""
    armed = (it for it in scene.first_up if it.runner and any(each.does(Function.INTRUSION) for each in it.programs))
    return set[Square]().union(*(in_sight(scene, side) for side in armed if not isinstance(side, Stranger)))


def fixtures(scene: Netrun) -> Iterator[Token]:
    """Walls, shut gates, memories and remotes."""
    near = _walls_in_reach(scene) if scene.mapped else set()
    for side in (each.as_mapped for each in scene.sides):
        sections = (it for it in side.sections if it.square in near) if near else ()
        for barrier in (*(it for it in side.barriers if not it.is_open), *sections):
            if barrier.square:
                yield _barrier_token(side, barrier, barrier.square)
        yield from (_fitting_token(scene, side, it) for it in side.fittings if it.unit is not Unit.CPU)


def _may_pick_up(scene: Netrun, stroke: Stroke | None, side: Side, program: str) -> bool:
    """On its side's turn, the game master's tap on a program that can move takes it in hand."""
    is_free = not isinstance(scene, KnownRun) and (not stroke or stroke.kind == MOVE)
    return is_free and side in scene.first_up and spaces_left(side, program) > 0


def fighters(scene: Netrun, stroke: Stroke | None) -> Iterator[Token]:
    """Netrunners, CPUs and programs. A program that is about to leave its owner is drawn beside them."""
    for side in (each for each in scene.sides if each.present):
        moving = stroke.what if stroke and stroke.kind == MOVE and stroke.side.id == side.id else None
        places = [square for square in side.places() if square != NOWHERE]
        for square in places:
            token = _side_token(scene, side, square)
            token.drags = moving == "" and side.runner is not None
            yield token
        posts = {post.program: post.square for post in side.posts}
        if moving and places:
            posts.setdefault(moving, places[0])
        for program in ready(side.programs) if posts else ():
            if program.name in posts:
                token = _program_token(side, program, posts[program.name])
                token.drags = program.name == moving
                if not token.drags and _may_pick_up(scene, stroke, side, program.name):
                    token.button = pick_up(side, program.name)
                yield token
