"""How the basic and intermediate effects find the checks that they touch, whichever rules a check is made under."""

from dataclasses import replace
from typing import NamedTuple

from ...data.encounters import Role
from ...data.jobs import Trait
from ...rulings import MaliciousCode
from ..dice.pools import Modifier, Pool, Skill
from .changes import damage_gear, suffer_strain
from .effects import Effect, Reach, Scope
from .people import Participant
from .scene import Encounter

_SKILLS = {"computers": Trait.COMPUTERS, "leadership": Trait.LEADERSHIP, "stealth": Trait.STEALTH}


class Situation(NamedTuple):
    """What sort of check the acting slicer makes, on whom, and on which droid if not on the system."""

    traits: tuple[Trait, ...]
    target: Participant | None = None
    droid: int | None = None

    @property
    def on_the_system(self) -> bool:
        return Trait.MACHINE in self.traits and self.droid is None

    def could_use(self, skill: str) -> bool:
        """The tracker knows a check of Computers, Leadership or Stealth. Any other check could be of any skill left."""
        if trait := _SKILLS.get(skill.casefold()):
            return trait in self.traits
        return not any(trait in self.traits for trait in _SKILLS.values())

    def meets(self, effect: Effect, *reaches: Reach) -> bool:
        scope = effect.scope
        if scope.reach not in reaches or (scope.reach is Reach.OWN_ON_THE_MACHINE and effect.droid != self.droid):
            return False
        if effect.skill:
            return self.could_use(effect.skill)
        return not scope.traits or any(trait in self.traits for trait in scope.traits)

    def effects_to_pick(self, slicer: Participant) -> list[Effect]:
        return [each for each in slicer.timers if self.meets(each, Reach.PICKED)]


def standing_effects(scene: Encounter, situation: Situation) -> list[Effect]:
    """The effects that join this check by themselves. A defender's own system is the one being sliced."""
    actor, own = scene.actor, (Reach.OWN, Reach.OWN_ON_THE_MACHINE)
    effects = [each for each in (*actor.timers, *scene.conditions) if situation.meets(each, *own)]
    if situation.target:
        effects += [each for each in situation.target.timers if situation.meets(each, Reach.AGAINST)]
    if situation.on_the_system and actor.role is Role.INTRUDER:
        effects += scene.openings()
    return effects


def modifier_of(effect: Effect, *, ease: bool) -> Modifier:
    """Exceptional Performance can `ease` a check by a Setback, in place of its Boost."""
    eases = ease and effect.scope is Scope.EXCEPTIONAL
    return effect.modifier._replace(dice=Pool(), setback_removed=1) if eases else effect.modifier


def computers_skill(slicer: Participant, chosen: tuple[Effect, ...]) -> Skill:
    tutored = any(each.scope is Scope.TUTORED for each in chosen)
    return Skill(slicer.intellect, max(slicer.computers, int(tutored)))


def after_the_check(scene: Encounter, situation: Situation, *, passed: bool) -> Encounter:
    """One-off effects are used up, a rattled slicer pays for failing, and data may carry malicious code."""
    used = [each for each in standing_effects(scene, situation) if each.once]
    scene = replace(scene, conditions=tuple(each for each in scene.conditions if each not in used))
    scene = scene.with_members(scene.actor.using(*(each for each in used if each in scene.actor.timers)))
    rattled = any(each.droid == situation.droid for each in scene.actor.effects(Scope.RATTLED))
    if rattled and not passed and Trait.MACHINE in situation.traits:
        return suffer_strain(scene, 1)
    return connected(scene) if passed and situation.on_the_system and Trait.INFORMATION in situation.traits else scene


def connected(scene: Encounter) -> Encounter:
    """Malicious code damages the acting slicer's gear. We spare whoever planted it."""
    spares = MaliciousCode.OTHERS.holds()
    if all(spares and code.by == scene.acting for code in scene.conditions_of(None, Scope.INFECTED)):
        return scene
    scene = damage_gear(scene, scene.actor)
    return scene.told(f"Malicious code leaves {scene.actor.name}'s gear with {scene.actor.gear}.")
