"""The scene at a glance. The draft has no map, so where a token stands shows only whose side it is on."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from rules_core import Block, Board, Button, Cell, Token, counted, lineup, listed

from ...data import TIMES_TO_FORM, Condition
from ...rules.scene.encounter import Encounter, Target
from ...rules.scene.members import Participant, Ride
from .attacks import Aim
from .cards import shield_on

Point = tuple[int, int]
Body = Participant | Ride

PARTY, FOES, UNPILOTED = range(3)
_CLOCKWISE = ("front", "right", "rear", "left")
# In squares.
_NARROWEST, _GAP = 9, 3
_LONGEST_CAPTION, _LETTERS_A_SQUARE = 11, 5


class Tie(NamedTuple):
    """A condition that is `in_force`, or a relationship, from whoever presented it to whoever took it."""

    source: int
    subject: int
    condition: Condition
    amount: str
    label: str
    in_force: bool


def picture(
    scene: Encounter,
    onward: Mapping[Target, Button],
    *,
    acting: int | None = None,
    unpiloted: Sequence[Ride] = (),
    in_full: Callable[[Participant], bool] = lambda _: True,
    counts_actions: Callable[[Participant], bool] = lambda _: True,
) -> list[Block]:
    """The strip and the board. `onward` takes an attack to its next target. Relationships show for those `in_full`."""
    if not (scene.actors or unpiloted):
        return []
    acting = next((each.who for each in scene.pending), acting or (scene.strike.who if scene.strike else None))
    tokens = {each.id: _vehicle(each, UNPILOTED) for each in unpiloted}
    sides: dict[int, list[Body]] = {PARTY: [], FOES: []}
    for actor in scene.actors:
        side = PARTY if actor.player else FOES
        tokens[actor.id] = _person(actor, side, counts_actions(actor), onward.get(Target(actor.id)))
        tokens[actor.id].acting = actor.id == acting
        sides[side] += actor.bodies
        if ride := actor.ride:
            arcs = [Target(actor.id, arc) for arc in ride.sheet.arc_names]
            tokens[ride.id] = _vehicle(ride, side, arcs, onward.get(arcs[0]))
    sides[FOES] += unpiloted
    cells, places, gap = _laid_out(sides[FOES], sides[PARTY])
    for id, place in places.items():
        tokens[id].squares = (place,)
    lines = [[places[each.id], places[each.ride.id]] for each in scene.actors if each.ride]
    pairs: dict[tuple[Point, Point], list[Tie]] = {}
    for tie in sorted(_ties(scene, in_full), key=lambda each: not each.in_force):
        pairs.setdefault((places[tie.source], places[tie.subject]), []).append(tie)
    for (start, end), ties in pairs.items():
        lines += _labelled(ties, start, end, cells, gap)
    board = Board(cells.values(), title="The scene", lines=lines, tokens=tokens.values())
    return [lineup(scene, lambda actor: tokens[actor.id]), board] if scene.actors else [board]


def _person(actor: Participant, side: int, counts_actions: bool, button: Button | None) -> Token:
    icon = "material/eye-off" if actor.unseen else "material/account"
    token = Token(actor, icon=icon, side=side, button=button, picks=[Aim(Target(actor.id), actor)])
    facts = [f"{each.condition} from {each.source}" for each in actor.conditions]
    if not actor.masked:
        stress = actor.physical_stress + actor.mental_stress
        facts = [*_harm(token, actor), f"{stress:,} stress", f"shield {actor.shield:,} HP", *facts]
        token.shields = (1,) if actor.shield else ()
        if counts_actions and not actor.actions_masked:
            token.rating = str(left := actor.actions_left)
            facts.insert(0, f"{counted(left, 'action')} left")
    token.about = listed([*facts, "out of the players' sight" if actor.unseen else None]) or "Defences unknown"
    return token


def _vehicle(ride: Ride, side: int, arcs: Sequence[Target] = (), button: Button | None = None) -> Token:
    token = Token(ride, icon="material/tank", side=side, button=button, picks=[Aim(each, ride) for each in arcs])
    if ride.masked:
        token.about = "Defences unknown"
        return token
    shields = (f"{each.name} ({shield_on(ride, each.arc)})" for each in ride.shields if each.layers)
    token.about = listed([*_harm(token, ride), counted(ride.generators, "generator"), *shields])
    token.shields = _facings(ride)
    return token


def _harm(token: Token, body: Body) -> list[str]:
    """Marks the token, and says the same in words. The draft sets no limit to damage, so the bar is the armor's."""
    most = max(body.sheet.armor_hp, body.armor_hp)
    token.mark = f"−{body.damage:,}" if body.damage else ""
    token.wounds = (most - body.armor_hp, most) if most else None
    return [f"{body.damage:,} damage", f"armor {body.armor_hp:,} of {most:,} HP" if most else "no armor HP"]


def _facings(ride: Ride) -> tuple[int, ...]:
    """Arcs that are named for a side are drawn on it, and any others clockwise. A spent shield is not drawn."""
    layers = dict.fromkeys(map(str.casefold, ride.sheet.arc_names), 0)
    for each in ride.shields:
        if each.arc.casefold() in layers and (ride.defences(each.arc).shield or not each.hp_lost):
            layers[each.arc.casefold()] = each.layers
    return tuple(layers.get(arc, 0) for arc in (_CLOCKWISE if layers.keys() <= set(_CLOCKWISE) else layers))


def _laid_out(foes: list[Body], party: list[Body]) -> tuple[dict[Point, Cell], dict[int, Point], range]:
    """The foes stand above the gap and the party below it, in ranks, each with its name on the far side."""
    most = max(len(foes), len(party))
    abreast = min(most, 4 if len(foes) + len(party) <= 10 else 6)
    width, gap = max(2 * abreast + 1, _NARROWEST), range(_GAP)
    cells = {(x, y): Cell(x, y) for x in range(width) for y in gap}
    places = {}
    for bodies, colour, front, away in ((foes, "red", -1, -1), (party, "blue", _GAP, 1)):
        for start in range(0, len(bodies), abreast):
            rank, y = bodies[start : start + abreast], front + away * 2 * (start // abreast)
            cells |= {(x, row): Cell(x, row, colour=colour) for x in range(width) for row in (y, y + away)}
            for place, body in enumerate(rank):
                x = width // 2 - len(rank) + 1 + 2 * place
                places[body.id] = x, y
                cells[x, y + away].text = _caption(body.name)
    return cells, places, gap


def _caption(name: str) -> str:
    """A long name cuts its first word to an initial, and keeps its end, which is where namesakes are numbered."""
    first, _, rest = name.partition(" ")
    if len(name) > _LONGEST_CAPTION and rest and not rest.isdigit():
        name = f"{first[:1]}. {rest}"
    return name if len(name) <= _LONGEST_CAPTION else f"{name[: _LONGEST_CAPTION - 4].rstrip()}…{name[-3:]}"


def _ties(scene: Encounter, in_full: Callable[[Participant], bool]) -> Iterator[Tie]:
    by_name = {each.name.casefold(): each for each in scene.actors}
    for actor in scene.actors:
        for timer in actor.conditions:
            if source := by_name.get(timer.source.casefold()):
                turns = "" if timer.rounds is None else f" ({timer.rounds})"
                label = f"{actor.name} is under {timer.condition}{turns} from {source.name}"
                yield Tie(source.id, actor.id, timer.condition, turns, label, True)
        known_as = {nickname.casefold(): name.casefold() for name, nickname in actor.nicknames}
        for bond in actor.sheet.relationships if in_full(actor) and not actor.masked else ():
            person = bond.person.casefold()
            if bond.times and (other := by_name.get(known_as.get(person, person))):
                amount = f" +{bond.advantage}%" if bond.formed else f" {bond.times}/{TIMES_TO_FORM}"
                label = f"{actor.name}'s relationship with {other.name}: {bond.condition}{amount}"
                yield Tie(actor.id, other.id, bond.condition, amount, label, False)


def _labelled(ties: list[Tie], start: Point, end: Point, cells: dict[Point, Cell], gap: range) -> list[list[Point]]:
    """Writes one pair's ties in the gap, as near to halfway as there is room, and gives the line through them."""
    named = dict.fromkeys(each.condition for each in ties)
    texts = [f"{name}{''.join(each.amount for each in ties if each.condition is name)}" for name in named]
    text = listed(texts[:2]) + " …" * (len(texts) > 2)
    reach, written = _reach(text), [each for each in cells.values() if each.y in gap and each.text]

    def above_or_beside(x: int) -> list[int]:
        return [each.y for each in written if abs(x - each.x) < reach + _reach(each.text)]

    def awkwardness(at: Point) -> int:
        """Lines to a label that is right above another would run through that one."""
        return abs(2 * at[0] - start[0] - end[0]) + 3 * abs(at[1] - _GAP // 2) + 9 * bool(above_or_beside(at[0]))

    inside = ((x, y) for x, y in cells if y in gap and (x - reach, y) in cells and (x + reach, y) in cells)
    if not (free := [(x, y) for x, y in inside if y not in above_or_beside(x)]):
        return [[start, end]]
    x, y = at = min(free, key=awkwardness)
    arrow, label = "↑" if end[1] < y else "↓", ". ".join(each.label for each in ties)
    cells[at] = Cell(x, y, f"{arrow} {text}", label=label, tone="plain" if ties[0].in_force else "muted")
    return [[start, at], [at, end]]


def _reach(text: str) -> int:
    """How many squares a label covers on each side of its own."""
    return min(len(text) // _LETTERS_A_SQUARE // 2 + 1, _NARROWEST // 2)
