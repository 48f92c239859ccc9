"""The tokens for personas, IC, Mobile utilities and Smoke."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from rules_core import Lineup, Square, Token, listed, signed

from ....data import TRACK_BOXES, IcKind
from ....rules.ic import barrier_load, killer_load
from ....rules.nodes.floor import Node
from ....rules.run.secrets import KnownRun, Unrated
from ....rules.run.state.personas import Persona, Piece
from ....rules.run.state.pieces import Ic
from ....rules.run.state.scene import Run
from ....rules.utilities.effects import combined_smoke

PARTY, FOES, NEUTRAL = range(3)
_MOBILE, _SMOKE = "material/rocket-launch", "material/weather-fog"


def initials(named: Sequence[Node | Persona], letters: int) -> dict[int, str]:
    """The start of each name. Those that start alike are numbered."""
    alike: dict[str, list[int]] = {}
    for each in named:
        alike.setdefault(each.name[:letters], []).append(each.id)
    return {
        id: f"{start[: max(letters - 1, 1)]}{number}" if len(ids) > 1 else start
        for start, ids in alike.items()
        for number, id in enumerate(ids, 1)
    }


def _side(run: Run, piece: Piece) -> int:
    if isinstance(run, KnownRun):
        return PARTY if piece.id in run.ours else FOES
    return FOES if isinstance(piece, Ic) or piece.rival else PARTY


def notes(piece: Piece) -> list[str]:
    """What a piece's name does not say about it."""
    if isinstance(piece, Persona):
        return ["out"] if piece.out else []
    found = ["crashed"] if piece.out else ["misled"] if piece.misled else []
    found += [piece.kind.label] if piece.title else []
    if isinstance(piece, Unrated):
        return [*found, "rating ?"]
    if piece.kind is IcKind.BARRIER:
        return [*found, f"rating {piece.current_rating} as spread", f"Load {barrier_load(piece.rating)}"]
    found += [f"rating {piece.current_rating} on alert"] if piece.alerted else []
    return [*found, f"Load {killer_load(piece.rating, piece.damage)}"] if piece.kind is IcKind.KILLER else found


def _numbers(piece: Piece) -> list[str]:
    body = (("Physical", piece.physical), ("Stun", piece.stun)) if isinstance(piece, Persona) else ()
    return [
        f"{piece.boxes} of {TRACK_BOXES} boxes",
        *(f"{track} {boxes}" for track, boxes in body if boxes),
        f"wounds {signed(piece.wounds)}" if not piece.out and piece.wounds else "",
        f"moves {piece.movement}" if piece.movement else "",
        f"reach {piece.reach}" if isinstance(piece, Persona) or piece.acts else "",
        f"acts on {piece.initiative}" if piece.actions_left else "",
    ]


def piece_tokens(run: Run) -> dict[int, Token]:
    """Each piece's token, by its id. A decker's bar shows the fullest of their three condition monitors."""
    deckers = [each for each in run.personas if not each.owner]
    marks = initials(deckers, 2) if len(deckers) > 1 else {}

    def token(piece: Piece) -> Token:
        if isinstance(piece, Ic):
            icon, mark = piece.kind.icon, f"#{piece.number}" if piece.number > 1 else ""
            rating, boxes, facts = piece.current_rating, piece.boxes, notes(piece)
        else:
            icon, mark = "material/robot" if piece.owner else "material/account", marks.get(piece.owner or piece.id, "")
            rating, boxes = piece.deck.mpcp, max(piece.boxes, piece.physical, piece.stun)
            facts = notes(piece) if isinstance(piece, Unrated) else [*notes(piece), f"MPCP {rating}"]
        rated = not isinstance(piece, Unrated)
        return Token(
            piece,
            *piece.squares,
            icon=icon,
            side=_side(run, piece),
            mark=mark,
            rating=rating if rated else "",
            wounds=(boxes, TRACK_BOXES) if rated else None,
            about=listed([*facts, *(_numbers(piece) if rated else ())]),
            acting=piece.id == run.acting,
            out=piece.out,
            scenery=piece.out,
            initiative=piece.initiative if rated and piece.actions_left else None,
        )

    return {piece.id: token(piece) for piece in run.everyone}


def scenery_tokens(run: Run) -> Iterator[Token]:
    """The Mobile utilities that are away from their personas, and one token for all the Smoke in a square."""
    scenery, clouds = partial(Token, scenery=True), dict[Square, list[int]]()
    for each in run.personas:
        for scout in (it for it in each.scouts if it.square != each.square and not each.out):
            utility, side, about = each.loadout[scout.place], _side(run, each), f"{each.name}'s Mobile utility"
            yield scenery(
                utility.name, scout.square, icon=_MOBILE, side=side, rating=utility.current_rating, about=about
            )
    for cloud in run.clouds:
        clouds.setdefault(cloud.square, []).append(cloud.penalty)
    for square, penalties in clouds.items():
        penalty, about = signed(combined_smoke(penalties)), "added to target numbers"
        yield scenery(f"Smoke {penalty}", square, icon=_SMOKE, side=NEUTRAL, rating=penalty, about=about)


def order_of_play(run: Run, tokens: Mapping[int, Token]) -> Lineup | None:
    """Players do not know a foe's count, so they see it here only while it acts."""
    ids = [each.id for each in run.order()]
    if isinstance(actor := run.find(run.acting), Unrated):
        ids.insert(0, actor.id)
    return Lineup(tokens[id] for id in ids) if ids else None
