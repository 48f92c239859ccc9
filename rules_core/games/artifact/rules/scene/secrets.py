"""What the players know of a scene. The draft says nothing of secrets, so all of this is ours."""

from dataclasses import replace
from typing import Any

from rules_core import Member, Seat, outline

from ..sheets.relationships import Relationship
from .encounter import NOBODY, UNSEEN, Encounter, Offer, Strike, Target
from .members import Participant, Ride


def known_to(scene: Encounter, seat: Seat) -> tuple[Encounter, list[Ride]]:
    """Their copy of the scene, in which `player` marks the party, and the vehicles in sight whose pilots are not."""
    seen = {each.id: each for each in scene.actors if seat.sees(each, usually=not each.unseen)}
    names, all_open = {each.name.casefold() for each in seen.values()}, seat.knows(scene)
    secret = _names_not_seen_leaving(scene, seat) - names
    actors, unpiloted = [], []
    for actor in scene.actors:
        in_sight = actor.id in seen
        in_party = in_sight and seat.in_party(actor, usually=actor.player)
        known = in_sight and seat.knows(actor, usually=in_party or all_open)
        ride = actor.ride and _ride(actor.ride, seat, in_sight=in_sight, known=known or all_open)
        if in_sight:
            told = _without_dealings(actor, secret) if known else actor
            actors.append(_actor(told, ride, names, known=known, in_party=in_party))
        elif ride:
            unpiloted.append(ride)
    cast = Encounter(scene.name, tuple(actors), round=scene.round)
    hit_is_known = scene.last_hit and any(each.id == scene.last_hit.body and not each.masked for each in cast.bodies)
    known_scene = replace(
        cast,
        offer=scene.offer and _offer(scene.offer, cast),
        strike=scene.strike and _strike(scene.strike, cast),
        last_hit=scene.last_hit if hit_is_known else None,
    )
    return known_scene, unpiloted


def _names_not_seen_leaving(scene: Encounter, seat: Seat) -> set[str]:
    """Those of everyone who is here or has left, apart from any who were in sight as they went."""
    in_sight = {each.name.casefold(): seat.sees(Member(id=each.id), usually=not each.unseen) for each in scene.departed}
    names = {each.name.casefold() for each in scene.actors} | in_sight.keys()
    return {name for name in names if not in_sight.get(name)}


def _ride(ride: Ride, seat: Seat, *, in_sight: bool, known: bool) -> Ride | None:
    """A vehicle is as well known as its pilot, unless the game master has ruled otherwise."""
    if not seat.sees(ride, usually=in_sight):
        return None
    if seat.knows(ride, usually=known):
        return replace(ride, gains=())
    return outline(ride, generators=0, masked=True)


def _actor(actor: Participant, ride: Ride | None, names: set[str], *, known: bool, in_party: bool) -> Participant:
    """The source of a condition is named only while they are in sight, so one who has left reads like one who hides."""
    timers = tuple(
        each if each.source.casefold() in names else replace(each, source=UNSEEN)
        for each in actor.conditions
        if known or each.source.casefold() in names
    )
    if not known:
        return outline(actor, acted=0, ride=ride, timers=timers, masked=True)
    uncounted = bool(actor.ride and (ride is None or ride.masked))
    actor = _without_passing_names(actor) if in_party and actor.gains else replace(actor, gains=())
    return replace(actor, ride=ride, timers=timers, player=in_party, unseen=False, met=(), actions_masked=uncounted)


def _without_dealings(actor: Participant, secret: set[str]) -> Participant:
    """As if this scene had not touched their relationships with these people, under any name that they have had.

    What the sheet already said of them stays, since taking it away would tell the player that they are there.
    """
    if not (secret and (actor.gains or actor.nicknames)):
        return actor
    secret, met = set(secret), {name.casefold() for name in actor.met}
    tallies, told = actor.sheet.tallies, []
    for gain in reversed(actor.gains):
        bond, earlier = Relationship.tallied(gain.name), Relationship.tallied(gain.was)
        if not bond or bond.person.casefold() not in secret - met:
            told.append(gain)
            continue
        tallies[gain.name] = max(0, tallies.get(gain.name, 0) - gain.amount)
        if earlier:
            tallies = {gain.was if name == gain.name else name: count for name, count in tallies.items()}
            secret.add(earlier.person.casefold())
    nicknames = tuple(pair for pair in actor.nicknames if pair[0].casefold() not in secret)
    return replace(actor, sheet=actor.sheet.with_tallies(tallies), gains=tuple(reversed(told)), nicknames=nicknames)


def _without_passing_names(actor: Participant) -> Participant:
    """Their gains name only the relationships that they came with or have now. Any other name may never have been seen.

    Gains under such a name join the one that renames it. That takes a new id, so a sheet that had them gives them back.
    """
    at_first, now = actor.sheet.tallies, actor.sheet.tallies
    for gain in reversed(actor.gains):
        at_first[gain.was or gain.name] = at_first.pop(gain.name, 0) - gain.amount
    told, passing = [], dict[str, Any]()
    for gain in actor.gains:
        if (former := gain.was or gain.name) in passing:
            earlier = passing.pop(former)
            gain = replace(gain, id=gain.id ^ earlier.id, amount=gain.amount + earlier.amount, was=earlier.was)
        if gain.name in now or at_first.get(gain.name, 0) > 0 or not Relationship.tallied(gain.name):
            told.append(gain)
        else:
            passing[gain.name] = gain
    ended = (replace(each, name=each.was, was="") for each in passing.values() if each.was)
    return replace(actor, gains=(*told, *ended))


def _offer(offer: Offer, cast: Encounter) -> Offer | None:
    """A player's character must answer even someone whom they cannot see."""
    initiator, defender = cast.find(offer.who), cast.find(offer.defender)
    if not defender or not (initiator or defender.player):
        return None
    if initiator and not initiator.masked:
        return offer
    return replace(offer, who=offer.who if initiator else NOBODY, open_to=(), counted=False, dropping="")


def _strike(strike: Strike, cast: Encounter) -> Strike | None:
    def in_sight(target: Target) -> bool:
        actor = cast.find(target.who)
        return bool(actor and (actor.ride or not target.arc))

    attacker = cast.find(strike.who)
    if not attacker or (strike.target and not in_sight(strike.target)):
        return None
    if strike.landed and strike.target and cast.body_at(strike.target).masked:
        return None
    strike = replace(strike, dodgers=tuple(filter(cast.find, strike.dodgers)))
    if attacker.masked:
        return Strike(
            strike.who, strike.target, strike.successes, 0, dodgers=strike.dodgers, landed=strike.landed, masked=True
        )
    strike = replace(
        strike, struck=tuple(filter(in_sight, strike.struck)), spared=tuple(filter(cast.find, strike.spared))
    )
    return replace(strike, damage=0, masked=True) if attacker.actions_masked else strike
