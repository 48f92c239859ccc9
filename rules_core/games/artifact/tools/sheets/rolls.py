"""The rolls that a tap on a sheet makes, and the spending of an attack's successes."""

from dataclasses import replace
from typing import Annotated

from rules_core import Block, Button, Buttons, Check, Field, Form, Outcome, Panel, action, counted, sentences

from ...data import MOST_BEAM_TARGETS, Attribute, Condition
from ...rules.attacks.damage import Hit, Picks, Shot, require_legal
from ...rules.attacks.ranking import ranked
from ...rules.attacks.unspent import RolledAttack, Rounds
from ...rules.sheets.arms import Weapon
from ...rules.sheets.character import Character
from ...rules.sheets.gear import item_named
from ...rules.sheets.relationships import Relationship
from ...rules.sheets.skills import Approach, Skill
from ...rules.social import leverage, resisting_with
from ...rulings import DefenderSkill
from ..attacks.blocks import SPENDS_RANKED, effects_of, folded_working, ranking_blocks, roll_to_hit, spend_preview
from ..attacks.inputs import DefenceInputs, PickInputs
from ..checks.blocks import plain_check, slashed, targets_of
from ..checks.inputs import Bribe, ModifierInputs, further_skills, more_skills_field, score, skill_values
from ..social.blocks import exchange_check, growth_of
from .blocks import Owner


def _ways(owner: Character, skill: Skill | None) -> list[Approach]:
    return [each for each in owner.approaches() if each.skill == skill]


@action("Roll")
def roll_check(
    owner: Character,
    skill: Skill | None,
    approach: Annotated[Approach, Field("Rolling", choices=_ways)],
    typed: ModifierInputs = ModifierInputs(),
) -> Check:
    return plain_check(approach.check(typed.modifiers)).then(approach.name, lambda _: owner)


def check_buttons(owner: Character) -> Buttons:
    def form(skill: Skill) -> Form:
        first, *others = _ways(owner, skill)
        if others:
            return Form(skill.name, roll_check, {"skill": skill})
        targets = slashed(targets_of(first.check()))
        return Form(skill.name, roll_check, {"skill": skill, "approach": first}, detail=targets)

    return Buttons(*map(form, owner.skills), Form("An attribute", roll_check, {"skill": None}), title="Tap to roll")


def _aiming(owner: Owner, gunner: Character | None, weapon: Weapon) -> list[Approach]:
    """The weapon's own skill comes first."""
    gunner = owner if isinstance(owner, Character) else gunner
    return list(dict.fromkeys([gunner.approach_for(weapon), *gunner.approaches()])) if gunner else []


@action("Attack")
def roll_weapon(
    owner: Owner,
    weapon: Weapon,
    gunner: Annotated[Character, Field("Fired by")],
    approach: Annotated[Approach, Field("Rolling", choices=_aiming)],
    rounds: Rounds = 1,
    target: DefenceInputs = DefenceInputs(),
    typed: ModifierInputs = ModifierInputs(),
) -> Check:
    def rolled(successes: int) -> Owner:
        if not successes:
            return replace(owner, rolled=())
        attack = RolledAttack(weapon.name, successes, weapon.damage, rounds, weapon.beam, target.defences)
        return replace(owner, rolled=(attack,))

    check = roll_to_hit(approach.check(typed.modifiers), Shot(weapon.damage, rounds), target.defences)
    return check.then(f"{gunner.name} fires {weapon.name}" if gunner else weapon.name, rolled)


def weapon_buttons(owner: Owner) -> Buttons | None:
    def form(weapon: Weapon) -> Form:
        args: dict[str, object] = {"weapon": weapon, **({"rounds": 1} if weapon.rounds == 1 else {})}
        args |= {"gunner": None} if isinstance(owner, Character) else {}
        inputs, broken = {"rounds": weapon.rounds}, item_named(owner.gear, weapon.name).broken
        return Form(weapon.name, roll_weapon, args, inputs=inputs, detail="Broken" * broken, disabled=broken)

    return Buttons(*map(form, owner.weapons), title="Tap to attack") if owner.weapons else None


@action("Exchange")
def roll_exchange(
    owner: Character,
    bond: Relationship,
    condition: Condition,
    approach: Annotated[Approach, Field("Rolling", choices=lambda owner, condition: owner.presenting(condition))],
    more_skills: Annotated[tuple[str, ...], more_skills_field(further_skills)] = (),
    defender_attribute: Annotated[int, score(f"Their {Attribute.PSYCHE} or {Attribute.IQ}", None)] = 4,
    defender_skill: Annotated[tuple[int, ...], skill_values("Their skill", DefenderSkill.ADDED.holds)] = (),
    bribe: Bribe = 0,
    typed: ModifierInputs = ModifierInputs(),
) -> Check:
    modifiers = leverage(condition, bond.times, bribe) + typed.modifiers
    mine = owner.with_skills(approach, more_skills).check(modifiers)
    theirs = resisting_with(defender_attribute, defender_skill)
    after = owner.credited(bond.person, bond.condition) if bond.grows_by_rolling else owner
    return exchange_check(bond.condition, mine, theirs).then(f"{bond.condition} on {bond.person}", lambda *_: after)


def _counted_by_hand(owner: Character) -> list[Relationship]:
    return [each for each in owner.relationships if not each.grows_by_rolling]


@action("Count it")
def count_acceptance(
    owner: Character, bond: Annotated[Relationship, Field("Who accepted", choices=_counted_by_hand)]
) -> Outcome[Character]:
    log = sentences(f"{bond.person} accepts {bond.condition}.", growth_of(owner.name, bond, bond.plus(1)))
    return Outcome(owner.counted_once_more(bond), log)


def relationship_buttons(owner: Character) -> Buttons | None:
    forms = [Form(it.name, roll_exchange, {"bond": it, "condition": it.condition}) for it in owner.relationships]
    counting = Form("Count an acceptance", count_acceptance) if _counted_by_hand(owner) else None
    return Buttons(*forms, counting, title="Tap to start an exchange") if forms else None


def _spent(owner: Owner, attack: RolledAttack, hit: Hit) -> Outcome[Owner]:
    after = replace(owner, rolled=attack.after(hit))
    return Outcome(after, f"{attack.weapon}: {effects_of(hit)}.", folded_working(hit))


@action("Spend")
def take_ranked_spend(owner: Owner, attack: RolledAttack, picks: Picks) -> Outcome[Owner]:
    return _spent(owner, attack, Hit(attack.shot, attack.defences, picks))


def _hit(attack: RolledAttack, target: DefenceInputs, beam_targets: int, chosen: PickInputs) -> Hit:
    shot, picks = attack.shot._replace(beam_targets=beam_targets), chosen.picks(attack.successes)
    require_legal(picks, attack.successes, shot)
    return Hit(shot, target.defences, picks)


def _working(attack: RolledAttack, target: DefenceInputs, beam_targets: int, chosen: PickInputs) -> list[Block | None]:
    return spend_preview(_hit(attack, target, beam_targets, chosen), attack.successes)


@action("Spend", preview=_working)
def spend_successes(
    owner: Owner,
    attack: RolledAttack,
    beam_targets: Annotated[int, Field("Split the beam between", min=1, max=MOST_BEAM_TARGETS)] = 1,
    target: DefenceInputs = DefenceInputs(),
    chosen: PickInputs = PickInputs(),
) -> Outcome[Owner]:
    return _spent(owner, attack, _hit(attack, target, beam_targets, chosen))


@action("End the attack")
def end_attack(owner: Owner) -> Outcome[Owner]:
    return Outcome(replace(owner, rolled=()), "The attack ends.")


def spend_panel(attack: RolledAttack) -> Panel:
    """Only the first target's defences are known, so only its spends are ranked."""

    def button(label: str, picks: Picks, detail: str) -> Button:
        return Button(label, take_ranked_spend, {"attack": attack, "picks": picks}, detail=detail)

    first = not attack.targets_struck
    ranking = ranked(attack.shot, attack.defences, attack.successes, SPENDS_RANKED) if first else []
    args = {"attack": attack, **({} if first and attack.beam else {"beam_targets": attack.beam_targets})}
    inputs = {"target_hit": 1, **(attack.defences._asdict() if first else {})}
    choosing = Form("Spend", spend_successes, args, inputs=inputs, detail="Choose your own picks")
    return Panel(
        f"{attack.weapon}: spend {counted(attack.successes, 'success')}" + ("" if first else " on another target"),
        *ranking_blocks(ranking, attack.successes, button),
        Buttons(choosing, Button("End the attack", end_attack)),
        tone="warn",
    )
