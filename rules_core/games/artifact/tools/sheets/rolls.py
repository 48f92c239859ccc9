"""The rolls that a tap on a sheet makes."""

from dataclasses import replace
from typing import Annotated

from rules_core import Buttons, Check, Field, Form, Outcome, action

from ...data import PRESENTED_WITH, Attribute, Condition
from ...rules.attacks.damage import Defences, Shot
from ...rules.attacks.unspent import RolledAttack, Rounds
from ...rules.checks import Attempt
from ...rules.sheets.arms import Weapon
from ...rules.sheets.character import Character
from ...rules.sheets.gear import item_named
from ...rules.sheets.relationships import Relationship
from ...rules.sheets.skills import Approach, Skill
from ...rules.sheets.vehicle import Vehicle
from ...rules.social import defender_adds_skill, leverage, resisting_with
from ..attacks.blocks import roll_to_hit
from ..attacks.inputs import DefenceInputs
from ..checks.blocks import plain_check, slashed, targets_of
from ..checks.inputs import Advantages, Impairments, modifiers_of, score, skill_values
from ..social.blocks import exchange_check, growth_of
from ..social.inputs import Bribe, further_skills, more_skills_field


def _ways(owner: Character, skill: Skill | None) -> list[Approach]:
    return [each for each in owner.approaches() if each.skill == skill]


@action("Roll")
def roll_check(
    owner: Character,
    skill: Skill | None,
    approach: Annotated[Approach, Field("Rolling", choices=_ways)],
    advantages: Advantages = (),
    impairments: Impairments = (),
) -> Check:
    return plain_check(approach.check(modifiers_of(advantages, impairments))).then(approach.name, lambda _: owner)


def check_buttons(owner: Character) -> Buttons:
    def form(skill: Skill) -> Form:
        first, *others = _ways(owner, skill)
        if others:
            return Form(skill.name, roll_check, {"skill": skill})
        targets = slashed(targets_of(first.check()))
        return Form(skill.name, roll_check, {"skill": skill, "approach": first}, detail=targets)

    return Buttons(*map(form, owner.skills), Form("An attribute", roll_check, {"skill": None}), title="Tap to roll")


def _firing(
    owner: Character | Vehicle, weapon: Weapon, rounds: int, defences: Defences, attempt: Attempt, deed: str
) -> Check:
    def rolled(successes: int) -> Character | Vehicle:
        if not successes:
            return replace(owner, rolled=())
        attack = RolledAttack(weapon.name, successes, weapon.damage, rounds, weapon.beam, defences)
        return replace(owner, rolled=(attack,))

    return roll_to_hit(attempt, Shot(weapon.damage, rounds), defences).then(deed, rolled)


@action("Attack")
def roll_weapon(
    owner: Character,
    weapon: Weapon,
    approach: Annotated[Approach, Field("Rolling", choices=lambda owner: owner.approaches())],
    rounds: Rounds = 1,
    target: DefenceInputs = DefenceInputs(),
    advantages: Advantages = (),
    impairments: Impairments = (),
) -> Check:
    attempt = approach.check(modifiers_of(advantages, impairments))
    return _firing(owner, weapon, rounds, target.defences, attempt, weapon.name)


def _aiming(gunner: Character | None, weapon: Weapon) -> list[Approach]:
    """The weapon's own skill comes first."""
    return list(dict.fromkeys([gunner.approach_for(weapon), *gunner.approaches()])) if gunner else []


@action("Attack")
def roll_mounted_weapon(
    owner: Vehicle,
    weapon: Weapon,
    gunner: Annotated[Character, Field("Fired by")],
    approach: Annotated[Approach, Field("Rolling", choices=_aiming)],
    rounds: Rounds = 1,
    target: DefenceInputs = DefenceInputs(),
    advantages: Advantages = (),
    impairments: Impairments = (),
) -> Check:
    attempt = approach.check(modifiers_of(advantages, impairments))
    return _firing(owner, weapon, rounds, target.defences, attempt, f"{gunner.name} fires {weapon.name}")


def weapon_buttons(owner: Character | Vehicle) -> Buttons | None:
    def form(weapon: Weapon) -> Form:
        args: dict[str, object] = {"weapon": weapon, **({"rounds": 1} if weapon.rounds == 1 else {})}
        inputs: dict[str, object] = {"rounds": weapon.rounds}
        if isinstance(owner, Character):
            inputs["approach"] = owner.approach_for(weapon)
        roll = roll_weapon if isinstance(owner, Character) else roll_mounted_weapon
        broken = item_named(owner.gear, weapon.name).broken
        return Form(weapon.name, roll, args, inputs=inputs, detail="Broken" if broken else "", disabled=broken)

    return Buttons(*map(form, owner.weapons), title="Tap to attack") if owner.weapons else None


def _presenting(owner: Character, bond: Relationship) -> list[Approach]:
    return owner.social_approaches(PRESENTED_WITH[bond.condition])


def _further(owner: Character, approach: Approach | None) -> dict[str, str]:
    return further_skills(owner, approach)


@action("Exchange")
def roll_exchange(
    owner: Character,
    bond: Relationship,
    condition: Condition,
    approach: Annotated[Approach, Field("Rolling", choices=_presenting)],
    more_skills: Annotated[tuple[str, ...], more_skills_field(_further)] = (),
    defender_attribute: Annotated[int, score(f"Their {Attribute.PSYCHE} or {Attribute.IQ}", None)] = 4,
    defender_skill: Annotated[tuple[int, ...], skill_values("Their skill", defender_adds_skill)] = (),
    bribe: Bribe = 0,
    advantages: Advantages = (),
    impairments: Impairments = (),
) -> Check:
    modifiers = leverage(condition, bond.times, bribe) + modifiers_of(advantages, impairments)
    mine = owner.with_skills(approach, more_skills).check(modifiers)
    theirs = resisting_with(defender_attribute, defender_skill)
    after = owner.credited(bond.person, bond.condition) if bond.grows_by_rolling else owner
    return exchange_check(bond.condition, mine, theirs).then(f"{bond.condition} on {bond.person}", lambda *_: after)


@action("Count it")
def count_acceptance(
    owner: Character,
    bond: Annotated[
        Relationship,
        Field(
            "Who accepted", choices=lambda owner: [each for each in owner.relationships if not each.grows_by_rolling]
        ),
    ],
) -> Outcome[Character]:
    after = owner.counted_once_more(bond)
    growth = growth_of(owner.name, bond, bond.plus(1))
    return Outcome(after, f"{bond.person} accepts {bond.condition}. {growth}".strip())


def relationship_buttons(owner: Character) -> Buttons | None:
    forms = [
        Form(each.name, roll_exchange, {"bond": each, "condition": each.condition}) for each in owner.relationships
    ]
    by_hand = any(not each.grows_by_rolling for each in owner.relationships)
    counting = Form("Count an acceptance", count_acceptance) if by_hand else None
    return Buttons(*forms, counting, title="Tap to start an exchange") if forms else None
