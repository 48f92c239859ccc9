"""The roll that starts an attack in a scene."""

from typing import Annotated, NamedTuple

from rules_core import (
    Check,
    Field,
    Form,
    action,
)

from ...data import MOST_POINTS
from ...rules.attacks.damage import Shot
from ...rules.attacks.unspent import Rounds
from ...rules.scene.attacks import fired, held_dear, likely_target, targets_for
from ...rules.scene.encounter import Encounter, Strike, Target
from ...rules.scene.members import Participant, Ride
from ...rules.sheets.arms import UNNAMED_WEAPON, Weapon
from ...rules.sheets.skills import Approach
from ..attacks.blocks import hit_or_miss, roll_to_hit
from ..checks.inputs import Advantages, Impairments, modifiers_of
from .checks import Rolling


class Aim(NamedTuple):
    """A target, with the `body` that it names. The players hear of no attack upon a member who is hidden."""

    at: Target
    body: Participant | Ride

    @property
    def id(self) -> str:
        return self.at.id


def _aim(scene: Encounter, target: Target) -> Aim:
    return Aim(target, scene.body_at(target))


def _targets(scene: Encounter, who: Participant) -> dict[Aim, str]:
    return {_aim(scene, target): scene.name_of(target) for target in targets_for(scene, who.id)}


def _could_spread_to_dear(scene: Encounter, who: Participant, target: Aim | None, rounds: int, beam: bool) -> bool:
    dear = [each.id for each in held_dear(scene, who)]
    return bool(dear and target and target.at.who not in dear and (rounds > 1 or beam))


@action("Attack", in_turn=True)
def start_attack(
    scene: Encounter,
    who: Participant,
    by_player: bool,
    weapon: str,
    target: Annotated[Aim, Field("Target", choices=_targets)],
    approach: Rolling,
    damage: Annotated[int, Field("Weapon damage", min=0, max=MOST_POINTS)] = 20,
    rounds: Rounds = 1,
    beam: Annotated[bool, Field("Beam weapon")] = False,
    unsparing: Annotated[
        bool, Field("It may spread to someone despite Attachment", when=_could_spread_to_dear)
    ] = False,
    advantages: Advantages = (),
    impairments: Impairments = (),
) -> Check:
    at, dear = target.at, held_dear(scene, who)
    scene.require_open_to_hostility(who, scene.who(at.who), field="target")
    hostile_to = dear[0] if unsparing and dear else scene.who(at.who)
    spared = () if hostile_to in dear else tuple(each.id for each in dear)
    attempt = who.check(approach, modifiers_of(advantages, impairments), hostile_to.name)
    deed = f"{who.name} attacks {scene.name_of(at)}"

    defences = None if scene.body_at(at).masked else scene.defences_of(at)
    return roll_to_hit(attempt, Shot(damage, rounds), defences, who).then(
        deed + (f" with {weapon}" if weapon not in ("", UNNAMED_WEAPON) else ""),
        lambda successes: fired(scene, Strike(who.id, at, successes, damage, rounds, beam, spared=spared), at),
        aloud=None if by_player else lambda successes: f"{deed}: {hit_or_miss(successes)}.",
    )


def attack_forms(scene: Encounter, who: Participant, *, disabled: bool, by_player: bool) -> list[Form]:
    """One for each weapon to hand, which asks only what its sheet leaves open, and one that asks for everything."""
    targets = targets_for(scene, who.id)
    likely = likely_target(scene, who, targets)
    aim = {"target": _aim(scene, likely)} if likely else {}

    def form(label: str, weapon: Weapon) -> Form:
        approach = who.sheet.approach_for(weapon)
        inputs = {**aim, "approach": approach, "rounds": weapon.rounds}
        args = {
            "who": who,
            "by_player": by_player,
            "weapon": weapon.name,
            **(_settled(weapon, approach) if weapon.name else {}),
        }
        return Form(
            label, start_attack, {**args, **(aim if len(targets) == 1 else {})}, inputs=inputs, disabled=disabled
        )

    forms = [form(each.name, each) for each in who.weapons]
    return [*forms, form("Other attack" if forms else "Attack", Weapon())]


def _settled(weapon: Weapon, approach: Approach) -> dict[str, object]:
    return {
        "damage": weapon.damage,
        "beam": weapon.beam,
        **({"rounds": 1} if weapon.rounds == 1 else {}),
        **({"approach": approach} if approach.skill else {}),
    }
