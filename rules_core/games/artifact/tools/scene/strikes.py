"""An attack in a scene: the roll, and then the picks against each target."""

from dataclasses import dataclass, replace
from typing import Annotated

from rules_core import Block, Button, Buttons, Field, Form, Headline, Note, Outcome, Panel, action
from rules_core.dice import Roller

from ...data import MOST_BEAM_TARGETS, MOST_POINTS, Stress
from ...rules.attacks import Hit, Picks, Shot, require_legal, resolve
from ...rules.checks import Check, Throw
from ...rules.ranking import prospects
from ...rules.scene.state import Scene, Strike, Target
from ...rules.scene.strikes import aimed, beam_reach, best_spends, dodged, fired, likely_target, spent, targets_for
from ...rules.sheets import Weapon
from ..attack_blocks import (
    SPENDS_RANKED,
    damage_bars,
    hit_working,
    picks_named,
    prospect_headline,
    ranking_blocks,
    side_effects,
    spend_detail,
    wear_of,
)
from ..check_blocks import check_summary, counted, dice_against, roll_summary
from ..fields import Advantages, Impairments, PickInputs, Rounds, d10, d10s, modifiers_of, needs_dice
from .checks import Rolling


def _targets(scene: Scene, who: int) -> dict[str, str]:
    return {target.id: scene.name_of(target) for target in targets_for(scene, who)}


@dataclass(frozen=True)
class AttackPlan:
    target: Annotated[str, Field("Target", choices=_targets)] = ""
    approach: Rolling = ""
    damage: Annotated[int, Field("Weapon damage", min=0, max=MOST_POINTS)] = 20
    rounds: Rounds = 1
    beam: Annotated[bool, Field("Beam weapon")] = False
    advantages: Advantages = ()
    impairments: Impairments = ()

    def aim(self, scene: Scene, who: int) -> Target:
        return next(each for each in targets_for(scene, who) if each.id == self.target)

    def check(self, scene: Scene, who: int) -> Check:
        actor, modifiers = scene.actors[who], modifiers_of(self.advantages, self.impairments)
        return actor.check(actor.sheet.approach(self.approach), modifiers, scene.actors[self.aim(scene, who).who].name)


ExtraDice = Annotated[
    tuple[int, ...],
    d10s(
        "Extra dice",
        lambda scene, who, target, approach, advantages, impairments: needs_dice(
            *AttackPlan(target, approach).check(scene, who).modifiers, *advantages, *impairments
        ),
    ),
]


def _odds(scene: Scene, who: int, plan: AttackPlan) -> list[Block]:
    check, target = plan.check(scene, who), plan.aim(scene, who)
    outlook = prospects(Shot(plan.damage, plan.rounds), scene.defences_of(target), check.odds())
    rolling = scene.actors[who].sheet.approach(plan.approach).name
    return [
        prospect_headline(outlook),
        Note(f"{check_summary(check)}. {rolling}, against {scene.name_of(target)}."),
        damage_bars(outlook),
    ]


@action("Attack", preview=_odds)
def start_attack(
    scene: Scene,
    who: int,
    weapon: str,
    plan: AttackPlan = AttackPlan(),
    roll: Annotated[int | None, d10("Your d10")] = None,
    extra_dice: ExtraDice = (),
    *,
    roller: Roller,
) -> Outcome[Scene]:
    rolled = Throw(roll, extra_dice).completed(plan.check(scene, who), roller)
    target = plan.aim(scene, who)
    strike = Strike(who, target, rolled.successes, plan.damage, plan.rounds, plan.beam)
    verb, using = "attacks" if rolled.successes else "misses", f" with {weapon}" if weapon else ""
    log = f"{scene.actors[who].name} {verb} {scene.name_of(target)}{using}: {roll_summary(rolled)}."
    return Outcome(fired(scene, strike, target), log, dice_against(rolled, scene.actors[who].name))


def attack_forms(scene: Scene, who: int, *, disabled: bool) -> list[Form]:
    """One for each weapon to hand, which asks only what its sheet leaves open, and one that asks for everything."""
    actor, targets, likely = scene.actors[who], targets_for(scene, who), likely_target(scene, who)
    aim = {"target": likely.id} if likely else {}

    def form(label: str, weapon: Weapon, known: dict[str, object]) -> Form:
        inputs = {**aim, "approach": actor.sheet.approach_for(weapon).id, "rounds": weapon.rounds}
        args = {"who": who, "weapon": weapon.name, **known, **(aim if len(targets) == 1 else {})}
        return Form(label, start_attack, args, inputs=inputs, disabled=disabled)

    def written(weapon: Weapon) -> dict[str, object]:
        approach = actor.sheet.approach_for(weapon)
        return {
            "damage": weapon.damage,
            "beam": weapon.beam,
            **({"rounds": 1} if weapon.rounds == 1 else {}),
            **({"approach": approach.id} if approach.skill else {}),
        }

    forms = [form(each.name, each, written(each)) for each in actor.weapons]
    return [*forms, form("Other attack" if forms else "Attack", Weapon(), {})]


def _open(scene: Scene) -> Strike:
    assert scene.strike, "Only an open attack shows its buttons."
    return scene.strike


def _aim(scene: Scene) -> Target:
    target = _open(scene).target
    assert target, "Only an aimed attack offers picks."
    return target


def _spend(scene: Scene, picks: Picks, wear: Stress) -> Outcome[Scene]:
    after, hit = spent(scene, _open(scene), _aim(scene), picks, wear)
    effects = ", ".join([f"{hit.damage_taken:,} damage", *side_effects(hit), *filter(None, [wear_of(hit)])])
    log = f"{scene.name_of(_aim(scene))}: {effects} ({picks_named(picks)})."
    return Outcome(after, log, Panel("How that damage was worked out", *hit_working(hit), folded=True))


@action("Spend")
def take_spend(scene: Scene, picks: tuple[int, ...]) -> Outcome[Scene]:
    return _spend(scene, Picks(*picks), Stress.PHYSICAL)


def _working(scene: Scene, chosen: PickInputs) -> list[Block | None]:
    strike = _open(scene)
    picks = chosen.picks(strike.successes)
    require_legal(picks, strike.successes, strike.shot)
    hit = resolve(strike.shot, scene.defences_of(_aim(scene)), picks)
    detail = f"{counted(picks.unused(strike.successes), 'pick')} left"
    return [Headline(f"{hit.damage_taken:,} damage", detail), *hit_working(hit)]


@action("Spend", preview=_working)
def choose_picks(
    scene: Scene,
    chosen: PickInputs = PickInputs(),
    wear: Annotated[
        Stress, Field("Wear Down's stress", when=lambda scene, wear_down: wear_down and not _aim(scene).arc)
    ] = Stress.PHYSICAL,
) -> Outcome[Scene]:
    return _spend(scene, chosen.picks(_open(scene).successes), wear)


@action("Dodge")
def lose_success(scene: Scene) -> Outcome[Scene]:
    strike = dodged(scene, _open(scene), _aim(scene))
    left = f"{strike.successes} left" if strike and strike.target else f"{scene.name_of(_aim(scene))} is missed"
    return Outcome(replace(scene, strike=strike), f"A dodge or cover takes a success: {left}.")


@action("Split the beam")
def split_beam(scene: Scene, targets: int) -> Outcome[Scene]:
    strike = replace(_open(scene), beam_targets=targets)
    return Outcome(replace(scene, strike=strike), f"The beam is aimed at {counted(targets, 'target')}.")


@action("Next target")
def next_target(scene: Scene, who: int, arc: str) -> Outcome[Scene]:
    target = Target(who, arc)
    return Outcome(replace(scene, strike=aimed(_open(scene), target)), f"The attack moves to {scene.name_of(target)}.")


@action("End the attack")
def end_attack(scene: Scene) -> Outcome[Scene]:
    return Outcome(replace(scene, strike=None), "The attack ends.")


def strike_panel(scene: Scene, strike: Strike) -> Panel:
    if strike.target is None:
        targets = (
            Button(scene.name_of(each), next_target, {"who": each.who, "arc": each.arc})
            for each in targets_for(scene, strike.attacker, strike.struck)
        )
        title = "The beam's next target" if strike.beam_targets > 1 else f"{strike.successes} to spare: hit another?"
        return Panel(title, Buttons(*targets, Button("End the attack", end_attack)), tone="warn")

    ranking = best_spends(scene, strike, strike.target, SPENDS_RANKED)
    return Panel(
        f"Spend {counted(strike.successes, 'success')} on {scene.name_of(strike.target)}",
        _beam_buttons(scene, strike),
        *ranking_blocks([_spend_button(hit, strike.successes) for hit in ranking]),
        Buttons(
            Form("Other picks", choose_picks, inputs={"target_hit": 1}) if ranking else None,
            Button("Dodge or cover", lose_success, detail="Takes 1 success"),
        ),
        tone="warn",
    )


def _spend_button(hit: Hit, successes: int) -> Button:
    label, detail = f"{hit.damage_taken:,} damage", spend_detail(hit, successes)
    return Button(label, take_spend, {"picks": tuple(hit.picks)}, detail=detail)


def _beam_buttons(scene: Scene, strike: Strike) -> Buttons | None:
    most = min(MOST_BEAM_TARGETS, beam_reach(scene, strike))
    if not strike.beam or strike.struck or most < 2:
        return None
    buttons = (
        Button(counted(count, "target"), split_beam, {"targets": count}, on=count == strike.beam_targets)
        for count in range(1, most + 1)
    )
    return Buttons(*buttons, title="Split the beam")
