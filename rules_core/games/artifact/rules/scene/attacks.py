"""An attack between actors, from choosing a target to marking the damage."""

from dataclasses import replace
from operator import neg

from rules_core import RuleError

from ...data import MOST_PICKS, Condition, Stress
from ..attacks.damage import Hit, Picks, require_legal
from ..attacks.ranking import ranked
from ..sheets.gear import damaged, item_named
from .encounter import Encounter, Harm, Strike, Target
from .members import Participant


def targets_for(scene: Encounter, attacker: int, struck: tuple[Target, ...] = ()) -> list[Target]:
    """Each person whom the attacker may be hostile to, and each arc of their vehicle."""
    done = [(target.who, bool(target.arc)) for target in struck]
    return [
        Target(each.id, arc)
        for each in scene.open_to_hostility(scene.who(attacker))
        for arc in (*(each.ride.sheet.arc_names if each.ride else ()), "")
        if (each.id, bool(arc)) not in done
    ]


def targets_left(scene: Encounter, strike: Strike) -> list[Target]:
    return [each for each in targets_for(scene, strike.who, strike.struck) if each.who not in strike.spared]


def held_dear(scene: Encounter, attacker: Participant) -> list[Participant]:
    """Those against whom Attachment would impair an attack."""
    return attacker.sources_among(scene.open_to_hostility(attacker), Condition.ATTACHMENT)


def likely_target(scene: Encounter, attacker: Participant, targets: list[Target]) -> Target | None:
    """Whoever they last attacked, or else whoever first attacked them, or else the first on the other side."""
    known = [each for each in targets if each.who == attacker.opponent]
    foes = known or [each for each in targets if scene.who(each.who).player != attacker.player]
    return next(iter([each for each in known if each.arc == attacker.opponent_arc] or foes or targets), None)


def fired(scene: Encounter, strike: Strike, target: Target) -> Encounter:
    """An attack costs an action, hit or miss."""
    attacker, victim = scene.who(strike.who), scene.who(target.who)
    scene = scene.spend_action(attacker).update(attacker, opponent=victim.id, opponent_arc=target.arc)
    scene = scene.update(victim, opponent=victim.opponent or attacker.id)
    return replace(scene, strike=strike if strike.successes else None)


def dodged(scene: Encounter, strike: Strike, target: Target, successes: int = 1) -> Strike | None:
    """A dodge or cover takes successes. A split beam that has already hit someone sweeps on, even with none."""
    strike = replace(strike, successes=max(0, strike.successes - successes))
    if strike.successes:
        return strike
    missed = Hit(strike.shot, scene.defences_of(target), Picks(target_hit=0))
    return _rest_of(scene, strike, target, missed) if strike.struck else None


def may_dodge(strike: Strike, who: Participant) -> bool:
    """Ours: the target rolls once against each attack, for an action."""
    return who.id not in strike.dodgers and bool(who.actions_left or who.actions_masked)


def dodge_rolled(scene: Encounter, strike: Strike, target: Target, successes: int) -> Encounter:
    who = scene.who(target.who)
    scene = replace(scene, strike=None).spend_action(who)
    return replace(scene, strike=dodged(scene, replace(strike, dodgers=(*strike.dodgers, who.id)), target, successes))


def beam_reach(scene: Encounter, strike: Strike) -> int:
    """How many people and vehicles there are for a beam to be split between."""
    return len({(target.who, bool(target.arc)) for target in targets_left(scene, strike)})


def aimed(strike: Strike, target: Target) -> Strike:
    return replace(strike, target=target, successes=strike.shot.on_next_target(strike.successes))


def best_spends(scene: Encounter, strike: Strike, target: Target, most: int) -> list[Hit]:
    """The ranked spends. Successes to spare go on Wear Down, unless another target could use them."""
    hits = ranked(strike.shot, scene.defences_of(target), strike.successes, most)
    return [hit if _rest_of(scene, strike, target, hit) else _topped_up(hit, strike.successes) for hit in hits]


def _topped_up(hit: Hit, successes: int) -> Hit:
    worn = Hit(hit.shot, hit.defences, hit.picks._replace(wear_down=hit.picks.spare(successes)))
    return worn if (worn.wear_stress or worn.criticals) and worn.hits == hit.hits else hit


def landed(scene: Encounter, strike: Strike, target: Target) -> tuple[Encounter, Hit]:
    """Spend every success on this one target, for the most damage."""
    (best,) = ranked(strike.shot, scene.defences_of(target), strike.successes, 1)
    hit = _topped_up(best, strike.successes)
    harm = _harm_of(hit, Stress.PHYSICAL)
    return replace(_harmed(scene, target, harm), strike=replace(strike, landed=harm)), hit


def reopened(scene: Encounter) -> tuple[Encounter, Strike]:
    """The attack under way, with any hit that has landed taken back."""
    if (strike := scene.strike) is None:
        raise RuleError("No attack is under way.")
    if strike.landed and strike.target:
        scene = _harmed(scene, strike.target, Harm(*map(neg, strike.landed))).told("The earlier picks are taken back.")
        strike = replace(strike, landed=None)
        scene = replace(scene, strike=strike, last_hit=None)
    return scene, strike


def blind_spends(strike: Strike) -> list[Picks]:
    """Plain spends for an attacker who does not know the defences. Each favours one condition, then Wear Down."""
    spare = strike.successes - 1
    twice, rest = min(spare, MOST_PICKS), max(0, spare - MOST_PICKS)
    spends = [
        *([Picks(strike.successes)] if strike.shot.rounds > 1 else []),
        Picks(extra_damage=twice, wear_down=rest),
        Picks(avoid_armor=twice, wear_down=rest),
        Picks(avoid_shields=twice, wear_down=rest),
    ]
    return list(dict.fromkeys(spends)) if strike.successes else []


def items_at(scene: Encounter, target: Target) -> list[str]:
    """The weapons and other gear that Damage Gear could be aimed at."""
    sheet = scene.body_at(target).sheet
    names = [item_named(sheet.gear, each.name).name for each in sheet.weapons] + [each.name for each in sheet.gear]
    return list(dict.fromkeys(names))


def spent(
    scene: Encounter, strike: Strike, target: Target, picks: Picks, wear: Stress, item: str = ""
) -> tuple[Encounter, Hit]:
    """Apply picks to the target and its `item`. The attack stays open if it can go on to another."""
    require_legal(picks, strike.successes, strike.shot)
    hit = Hit(strike.shot, scene.defences_of(target), picks)
    scene = _harmed(scene, target, _harm_of(hit, wear))
    if hit.gear_damage:
        body = scene.body_at(target)
        scene = scene.update(body, sheet=replace(body.sheet, gear=damaged(body.sheet.gear, item, hit.gear_damage)))
    return replace(scene, strike=_rest_of(scene, strike, target, hit)), hit


def _rest_of(scene: Encounter, strike: Strike, target: Target, hit: Hit) -> Strike | None:
    rest = replace(strike, target=None, successes=hit.picks.spare(strike.successes), struck=(*strike.struck, target))
    if not (targets_left(scene, rest) and hit.can_go_on(strike.successes, len(rest.struck))):
        return None
    return replace(rest, rounds_landed=hit.next_shot.rounds_landed)


def _harm_of(hit: Hit, wear: Stress) -> Harm:
    mental = hit.wear_stress if wear is Stress.MENTAL else 0
    return Harm(hit.shield_stopped, hit.armor_stopped, hit.damage_taken, hit.stress - mental, mental, hit.criticals)


def _harmed(scene: Encounter, target: Target, harm: Harm) -> Encounter:
    """No count goes below 0, though it may have been overruled before the harm is taken back."""
    body, changes = scene.body_at(target), {"armor_hp": -harm.armor, "damage": harm.damage}
    if isinstance(body, Participant):
        changes.update(shield=-harm.shield, physical_stress=harm.physical_stress, mental_stress=harm.mental_stress)
    else:
        changes.update(criticals=harm.criticals)
        scene = scene.update(body, shields=body.shields_less(target.arc, harm.shield))
    return scene.update(body, **{name: max(0, getattr(body, name) + change) for name, change in changes.items()})
