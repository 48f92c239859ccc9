"""The system as a picture: what guards it, who is inside it, and who has a backdoor or a trace.

Intruders stand on the left and defenders on the right. A slicer keeps their row, and crosses the wall to get in.
"""

from functools import partial
from itertools import product

from rules_core import Block, Board, Cell, Token, counted, lineup, listed

from ...data.dice import Damage
from ...data.encounters import Role
from ...rules.tracker.effects import Scope
from ...rules.tracker.people import Droid, Lead, Participant
from ...rules.tracker.scene import Encounter
from ..rolling.reports import pool_in_words
from .words import programs_running, system_in_words

Square = tuple[int, int]

_SYSTEM = range(2, 7)
_FROM_THE_MIDDLE = 4, 3, 5, 2, 6
_OUTSIDE = {Role.INTRUDER: 0, Role.DEFENDER: 8}
_DOOR = {Role.INTRUDER: 1, Role.DEFENDER: 7}
_INSIDE = {Role.INTRUDER: 2, Role.DEFENDER: 6}
_EVIDENCE = {Role.INTRUDER: 3, Role.DEFENDER: 5}
_ICONS = {Role.INTRUDER: "material/incognito", Role.DEFENDER: "material/shield-account"}
# With more rows than this, a line of names under each would make the tokens too small to tap.
_MOST_NAMED_ROWS = 2
_MOST_LETTERS = 7


def pictures(scene: Encounter) -> list[Block | None]:
    """Only the encounter rules ask who has access, so the others have no board."""
    return [lineup(scene, partial(_slicer, scene)), _board(scene) if scene.in_rounds else None]


def _board(scene: Encounter) -> Board:
    left, right = ([each for each in scene.slicers if each.role is role] for role in Role)
    sides: list[list[Participant | Droid]] = [[*left], [*right, *scene.droids]]
    rows = max(1, *map(len, sides))
    step = 2 if rows <= _MOST_NAMED_ROWS else 1
    at = {each.id: (_column(each), 1 + row * step) for side in sides for row, each in enumerate(side)}

    texts = {(_OUTSIDE[Role.INTRUDER], 0): "Outside"}
    if step > 1:
        texts |= {
            (at[it.id][0], at[it.id][1] + 1): it.name.partition(" ")[0][:_MOST_LETTERS] for s in sides for it in s
        }

    tokens = [*_defences(scene), *(_slicer(scene, each, at[each.id]) for each in scene.slicers)]
    tokens += [_droid(scene, each, at[each.id]) for each in scene.droids]
    lines: list[list[Square]] = []
    for slicer in scene.slicers:
        role, row = slicer.role, at[slicer.id][1]
        if slicer.backdoor:
            door, about = (_DOOR[role], row), "It gives access as a maneuver, with no check"
            tokens.append(Token(f"{slicer.name}'s backdoor", door, icon="material/door-open", side=3, about=about))
            lines.append([(_OUTSIDE[role], row), (_INSIDE[role], row)])
        leads = [(it, slicer.lead_on(it.name)) for it in scene.opponents(slicer)]
        if leads := [(it, lead) for it, lead in leads if lead.fragments or lead.traced]:
            evidence = _EVIDENCE[role], row
            tokens.append(_traces(slicer, [lead for _, lead in leads], evidence))
            lines += [[at[slicer.id], evidence, (_EVIDENCE[it.role], at[it.id][1]), at[it.id]] for it, _ in leads]

    colour = "red" if scene.lockdown else "blue"
    columns = dict.fromkeys([*_SYSTEM, *(x for x, _ in (*at.values(), *texts, *(line[0] for line in lines)))])
    squares = product(columns, range(1 + rows * step))
    cells = [Cell(x, y, texts.get((x, y), ""), colour=colour if x in _SYSTEM else "") for x, y in squares]
    return Board(cells, title=f"Who is inside {scene.name}", lines=lines, tokens=tokens)


def _column(member: Participant | Droid) -> int:
    if isinstance(member, Droid):
        return _OUTSIDE[Role.DEFENDER]
    return (_INSIDE if member.has_access else _OUTSIDE)[member.role]


def _defences(scene: Encounter) -> list[Token]:
    """The top row. Programs share one token if there are too many to draw, or if their number is a secret."""
    known, crashed = scene.defences_known, bool(scene.conditions_of(None, Scope.CRASHED))
    middle, *slots = ((x, 0) for x in _FROM_THE_MIDDLE)
    about = system_in_words(scene) + ", crashed" * crashed
    rating = scene.rating.dice if known else "?"
    tokens = [Token(scene.name, middle, icon="material/server", side=2, rating=rating, about=about, out=crashed)]
    if scene.lockdown:
        about = "Nobody has access until the system is restarted"
        tokens.append(Token("Lockdown", slots.pop(), icon="material/lock", side=5, about=about))
    program = partial(Token, icon="material/shield-lock", side=4, about=programs_running(scene).capitalize())
    if known and scene.programs <= len(slots):
        tokens += [program(f"Security program {index + 1}", slots[index]) for index in range(scene.programs)]
    elif scene.programs:
        tokens.append(program("Security programs", slots[0], rating=scene.programs if known else "?"))
    return tokens


def _slicer(scene: Encounter, slicer: Participant, *squares: Square) -> Token:
    """The rating is their ranks in Computers, and the bar is the state of their gear."""
    known, damage = scene.knows(slicer), slicer.gear is not Damage.NONE
    facts = [slicer.role.label, slicer.access.label.lower() if scene.in_rounds else None]
    if known:
        facts += [
            f"rolls {pool_in_words(slicer.skill.dice)}",
            f"{slicer.strain} strain" if slicer.strain else None,
            f"gear with {slicer.gear}" if damage else None,
        ]
    return Token(
        slicer,
        *squares,
        icon=_ICONS[slicer.role],
        side=0 if slicer.role is scene.side else 1,
        mark=_initials(slicer.name) if len(scene.allies(slicer)) > 1 else "",
        rating=slicer.computers if known else "",
        wounds=(list(Damage).index(slicer.gear), len(Damage) - 1) if known and damage else None,
        about=listed(facts),
        acting=slicer.id == scene.acting,
    )


def _droid(scene: Encounter, droid: Droid, square: Square) -> Token:
    about = f"Droid, {droid.strain} strain" if scene.knows(droid) else "Droid"
    return Token(droid, square, icon="material/robot", side=2, mark=_initials(droid.name), about=about)


def _traces(holder: Participant, leads: list[Lead], square: Square) -> Token:
    def learnt(lead: Lead) -> str:
        fragments = counted(lead.fragments, "fragment") if lead.fragments else None
        return f"On {lead.name}, {listed([fragments, *(goal.id for goal in lead.traced)])}"

    most = max(lead.fragments for lead in leads)
    return Token(
        f"{holder.name}'s traces",
        square,
        icon="material/fingerprint",
        side=5,
        rating=most or "",
        about="; ".join(map(learnt, leads)),
    )


def _initials(name: str) -> str:
    return name[:1] + name.rpartition(" ")[2][:1] * (" " in name)
