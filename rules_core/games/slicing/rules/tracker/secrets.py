"""What the players know of an encounter, and so which dice of a pool they may see."""

from dataclasses import dataclass, replace
from typing import ClassVar

from rules_core import Choice, Member, Seat, outline, unused_name

from ...data.encounters import SLICING_ACTIONS, Action, Against, Goal, Role
from ..encounters.actions import administrators_dice
from .actions import Plan
from .effects import Effect, Reach, Scope
from .jobs import Errand
from .people import Access, Lead, Participant
from .scene import Encounter, LastRoll

_DEFENCES = "rating", "programs", "defensive_slicing", "improved", "commands"


class Hand(Choice):
    """Who picks up the dice of a check."""

    GM = "The GM rolls them all"
    OPEN = "A player rolls a pool that holds no secret"
    BLIND = "A player rolls the good dice, and the rest are rolled unseen"


@dataclass(frozen=True, kw_only=True)
class KnownEncounter(Encounter):
    """An encounter without its secrets. Members who are `unknown` have placeholders for numbers. It is never saved."""

    behind_the_screen: ClassVar[bool] = False

    party: tuple[int, ...] = ()
    unknown: tuple[int, ...] = ()
    slips: tuple[Effect, ...] = ()

    def knows(self, member: Member) -> bool:
        return member.id not in self.unknown

    def openings(self) -> list[Effect]:
        """The intruders roll these dice, even if they have not noticed whoever let them slip."""
        return list(self.slips)


def as_known(scene: Encounter, seat: Seat) -> KnownEncounter:
    """The party shares all that it learns, so every seat knows the same."""
    party = [each for each in scene.slicers if seat.in_party(each, usually=scene.is_pc(each))]
    seen = [each for each in scene.slicers if seat.sees(each, usually=_noticed(scene, party, each))]
    droids = [each for each in scene.droids if seat.sees(each)]
    unknown = tuple(each.id for each in (*seen, *droids) if not seat.knows(each, usually=each in party))
    names, present = _names(scene, seat, party, seen), {None, *(each.id for each in (*seen, *droids))}
    scouted = seat.knows(scene, usually=scene.scouted or any(each.role is Role.DEFENDER for each in party))
    planters = {each.id for each in party}
    known = outline(
        scene,
        KnownEncounter,
        slicers=tuple(_outline(it, names) if it.id in unknown else _in_full(it, names, present) for it in seen),
        droids=tuple(outline(each) if each.id in unknown else each for each in droids),
        conditions=tuple(
            replace(each, by=None)
            for each in scene.conditions
            if each.droid in present and (each.scope is not Scope.INFECTED or each.by in planters or seat.knows(scene))
        ),
        acting=scene.acting if scene.acting in present else None,
        last_roll=_last_roll(scene.last_roll, present, unknown),
        scouted=scouted,
        party=tuple(each.id for each in party),
        unknown=unknown,
        slips=tuple(scene.openings()),
    )
    if scouted:
        return replace(known, **{name: getattr(scene, name) for name in _DEFENCES})
    if not any(each.has_access for each in party):
        return known
    # From inside, you can tell what the system does and whether you are blocked.
    return replace(known, programs=min(scene.programs, 1), commands=tuple(map(outline, scene.commands)))


def _noticed(scene: Encounter, party: list[Participant], slicer: Participant) -> bool:
    learnt = any(each.lead_on(slicer.name) != Lead(slicer.name) for each in party)
    return slicer.role is scene.side or slicer.noticed or learnt


def _names(scene: Encounter, seat: Seat, party: list[Participant], seen: list[Participant]) -> dict[str, str]:
    """What the players call each slicer. An opponent's name waits for a trace of their identity, or for the GM."""
    names = {}
    for slicer in seen:
        traced = any(Goal.IDENTITY in each.lead_on(slicer.name).traced for each in party)
        if seat.sees(slicer, usually=slicer.role is scene.side or traced):
            names[slicer.name] = slicer.name
    for slicer in seen:
        names.setdefault(slicer.name, unused_name(f"Unknown {slicer.role.id}", names.values()))
    return names


def _in_full(slicer: Participant, names: dict[str, str], present: set[int | None]) -> Participant:
    leads = tuple(replace(each, name=names[each.name]) for each in slicer.leads if each.name in names)
    return replace(slicer, leads=leads, timers=tuple(each for each in slicer.timers if each.droid in present))


def _outline(slicer: Participant, names: dict[str, str]) -> Participant:
    """The players see whether they are in the system, and any Boost that they have given away."""
    boosts = tuple(
        Effect(each.name, each.scope, each.boost)
        for each in slicer.timers
        if each.boost and (each.scope.reach is Reach.AGAINST or each.scope in (Scope.HUNTED, Scope.SIGNATURE))
    )
    access = Access.IN if slicer.has_access else Access.OUT
    return outline(slicer, name=names[slicer.name], access=access, timers=boosts)


def _last_roll(roll: LastRoll | None, present: set[int | None], unknown: tuple[int, ...]) -> LastRoll | None:
    if not roll or roll.who in unknown or not present.issuperset(roll.people):
        return None
    return replace(roll, decoyed=False, questions=(), tracing=roll.tracing if roll.tracing in present else None)


def hand_for_plan(scene: Encounter, plan: Plan) -> Hand:
    action = plan.action
    rated = action.against is Against.SECURITY
    guarded = action in SLICING_ACTIONS and bool(administrators_dice(scene.security, against_security=rated))
    return _hand(scene, plan.target, meets_defences=guarded or action is Action.ENACT)


def hand_for_errand(scene: Encounter, errand: Errand) -> Hand:
    return _hand(scene, errand.target, meets_defences=errand.situation.on_the_system)


def _hand(scene: Encounter, target: Participant | None, *, meets_defences: bool) -> Hand:
    if scene.behind_the_screen:
        return Hand.GM
    secret = (meets_defences and not scene.defences_known) or (target and not scene.knows(target))
    return Hand.BLIND if secret else Hand.OPEN
