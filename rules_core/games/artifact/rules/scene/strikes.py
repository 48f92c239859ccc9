"""An attack between actors, from choosing a target to marking the damage."""

from dataclasses import replace

from ...data import Condition, Stress
from ..attacks import Hit, Picks, require_legal, resolve
from ..ranking import ranked
from ..sheets import with_entry
from .state import Actor, Ride, Scene, Strike, Target
from .turns import acted


def targets_for(scene: Scene, attacker: int, struck: tuple[Target, ...] = ()) -> list[Target]:
    """Anyone else, or any arc of their vehicle. Aggression allows only its source, while they are in the scene."""
    others = [who for who in range(len(scene.actors)) if who != attacker]
    hated = [who for who in others if scene.actors[attacker].has(Condition.AGGRESSION, scene.actors[who].name)]
    done = [(target.who, bool(target.arc)) for target in struck]
    targets = []
    for who in hated or others:
        ride = scene.actors[who].ride
        arcs = ride.sheet.arc_names if ride else []
        targets += [Target(who, arc) for arc in (*arcs, "") if (who, bool(arc)) not in done]
    return targets


def likely_target(scene: Scene, attacker: int) -> Target | None:
    """Whoever they last attacked, or else whoever first attacked them."""
    actor = scene.actors[attacker]

    def distance(target: Target) -> tuple[bool, bool]:
        someone_else = scene.actors[target.who].name != actor.opponent
        return someone_else, someone_else or target.arc != actor.opponent_arc

    return min(targets_for(scene, attacker), key=distance, default=None)


def fired(scene: Scene, strike: Strike, target: Target) -> Scene:
    """An attack costs an action, hit or miss."""
    attacker, victim = scene.actors[strike.attacker], scene.actors[target.who]
    scene = scene.with_actor(strike.attacker, replace(attacker, opponent=victim.name, opponent_arc=target.arc))
    scene = scene.with_actor(target.who, replace(victim, opponent=victim.opponent or attacker.name))
    return replace(acted(scene, strike.attacker), strike=strike if strike.successes else None)


def dodged(scene: Scene, strike: Strike, target: Target) -> Strike | None:
    """A dodge or cover takes one success. A split beam that has already hit someone sweeps on, even with none."""
    strike = replace(strike, successes=max(0, strike.successes - 1))
    if strike.successes:
        return strike
    missed = resolve(strike.shot, scene.defences_of(target), Picks(target_hit=0))
    return _rest_of(scene, strike, target, missed) if strike.struck else None


def beam_reach(scene: Scene, strike: Strike) -> int:
    """How many people and vehicles there are for a beam to be split between."""
    return len({(target.who, bool(target.arc)) for target in targets_for(scene, strike.attacker)})


def aimed(strike: Strike, target: Target) -> Strike:
    """Turn to the next target. A split beam hits it for free, which is as good as one more success."""
    return replace(strike, target=target, successes=strike.successes + (strike.beam_targets > 1))


def best_spends(scene: Scene, strike: Strike, target: Target, most: int) -> list[Hit]:
    """The ranked spends. Successes to spare go on Wear Down, if it works and no other target could use them."""

    def topped_up(hit: Hit) -> Hit:
        spare = hit.picks.spare(strike.successes)
        if not spare or _rest_of(scene, strike, target, hit):
            return hit
        worn = resolve(hit.shot, hit.defences, hit.picks._replace(wear_down=spare))
        return worn if worn.wear_stress or worn.criticals else hit

    return list(map(topped_up, ranked(strike.shot, scene.defences_of(target), strike.successes, most)))


def spent(scene: Scene, strike: Strike, target: Target, picks: Picks, wear: Stress) -> tuple[Scene, Hit]:
    """Apply picks to the target. The attack stays open if it can go on to another."""
    require_legal(picks, strike.successes, strike.shot)
    hit = resolve(strike.shot, scene.defences_of(target), picks)
    actor, ride = scene.actors[target.who], scene.ride_at(target)
    actor = replace(actor, ride=_damaged(ride, target.arc, hit)) if ride else _wounded(actor, hit, wear)
    return replace(scene.with_actor(target.who, actor), strike=_rest_of(scene, strike, target, hit)), hit


def _rest_of(scene: Scene, strike: Strike, target: Target, hit: Hit) -> Strike | None:
    rest = replace(strike, target=None, successes=hit.picks.spare(strike.successes), struck=(*strike.struck, target))
    if not targets_for(scene, rest.attacker, rest.struck):
        return None
    if strike.beam_targets > 1:
        return rest if len(rest.struck) < strike.beam_targets else None
    if rest.successes and hit.hits < strike.shot.rounds_left:
        return replace(rest, rounds_landed=strike.rounds_landed + hit.hits)
    return None


def _wounded(actor: Actor, hit: Hit, wear: Stress) -> Actor:
    mental = hit.wear_stress if wear is Stress.MENTAL else 0
    return replace(
        actor,
        shield=hit.shield_left,
        armor_hp=hit.armor_hp_left,
        damage=actor.damage + hit.damage_taken,
        physical_stress=actor.physical_stress + hit.stress - mental,
        mental_stress=actor.mental_stress + mental,
    )


def _damaged(ride: Ride, arc: str, hit: Hit) -> Ride:
    shield = ride.shield(arc)
    worn = replace(shield, hp_lost=shield.hp_lost + hit.shield_stopped)
    return replace(
        ride,
        shields=with_entry(ride.shields, worn) if hit.shield_stopped else ride.shields,
        armor_hp=hit.armor_hp_left,
        damage=ride.damage + hit.damage_taken,
        criticals=ride.criticals + hit.criticals,
    )
