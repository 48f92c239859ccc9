"""An attack in a scene: the roll, and then the picks against each target."""

from dataclasses import replace
from typing import Annotated, cast

from rules_core import (
    Block,
    Button,
    Buttons,
    Check,
    Field,
    Form,
    Headline,
    Outcome,
    Panel,
    Verdict,
    action,
    counted,
    listed,
)

from ...data import MOST_BEAM_TARGETS, MOST_POINTS, Stress
from ...rules.attacks import Hit, Picks, Shot, require_legal, resolve
from ...rules.ranking import prospects
from ...rules.scene.state import Encounter, Participant, Strike, Target
from ...rules.scene.strikes import aimed, beam_reach, best_spends, dodged, fired, likely_target, spent, targets_for
from ...rules.sheets import Weapon
from ..attack_blocks import (
    SPENDS_RANKED,
    forecast,
    hit_working,
    picks_named,
    ranking_blocks,
    side_effects,
    spend_detail,
    wear_of,
)
from ..check_blocks import D10s, check_summary
from ..fields import Advantages, Impairments, PickInputs, Rounds, modifiers_of
from .checks import Rolling


def _targets(scene: Encounter, who: Participant) -> dict[Target, str]:
    return {target: scene.name_of(target) for target in targets_for(scene, who.id)}


@action("Attack", in_turn=True)
def start_attack(
    scene: Encounter,
    who: Participant,
    weapon: str,
    target: Annotated[Target, Field("Target", choices=_targets)],
    approach: Rolling,
    damage: Annotated[int, Field("Weapon damage", min=0, max=MOST_POINTS)] = 20,
    rounds: Rounds = 1,
    beam: Annotated[bool, Field("Beam weapon")] = False,
    advantages: Advantages = (),
    impairments: Impairments = (),
) -> Check:
    attempt = who.check(approach, modifiers_of(advantages, impairments), scene.who(target.who).name)
    return Check(
        D10s(attempt),
        read=lambda successes: Verdict(counted(successes, "success") if successes else "Miss", successes > 0),
        summary=check_summary(attempt),
        forecast=lambda _: forecast(prospects(Shot(damage, rounds), scene.defences_of(target), attempt.odds())),
    ).then(
        f"{who.name} attacks {scene.name_of(target)}" + (f" with {weapon}" if weapon else ""),
        lambda successes: fired(scene, Strike(who.id, target, successes, damage, rounds, beam), target),
    )


def attack_forms(scene: Encounter, who: Participant, *, disabled: bool) -> list[Form]:
    """One for each weapon to hand, which asks only what its sheet leaves open, and one that asks for everything."""
    targets, likely = targets_for(scene, who.id), likely_target(scene, who)
    aim = {"target": likely} if likely else {}

    def form(label: str, weapon: Weapon, known: dict[str, object]) -> Form:
        inputs = {**aim, "approach": who.sheet.approach_for(weapon), "rounds": weapon.rounds}
        args = {"who": who, "weapon": weapon.name, **known, **(aim if len(targets) == 1 else {})}
        return Form(label, start_attack, args, inputs=inputs, disabled=disabled)

    def written(weapon: Weapon) -> dict[str, object]:
        approach = who.sheet.approach_for(weapon)
        return {
            "damage": weapon.damage,
            "beam": weapon.beam,
            **({"rounds": 1} if weapon.rounds == 1 else {}),
            **({"approach": approach} if approach.skill else {}),
        }

    forms = [form(each.name, each, written(each)) for each in who.weapons]
    return [*forms, form("Other attack" if forms else "Attack", Weapon(), {})]


@action("Spend")
def take_spend(scene: Encounter, strike: Strike, target: Target, picks: Picks, wear: Stress) -> Outcome[Encounter]:
    after, hit = spent(scene, strike, target, picks, wear)
    effects = listed([f"{hit.damage_taken:,} damage", *side_effects(hit), wear_of(hit)])
    log = f"{scene.name_of(target)}: {effects} ({picks_named(picks)})."
    return Outcome(after, log, Panel("How that damage was worked out", *hit_working(hit), folded=True))


def _working(scene: Encounter, strike: Strike, target: Target, chosen: PickInputs) -> list[Block | None]:
    picks = chosen.picks(strike.successes)
    require_legal(picks, strike.successes, strike.shot)
    hit = resolve(strike.shot, scene.defences_of(target), picks)
    detail = f"{counted(picks.unused(strike.successes), 'pick')} left"
    return [Headline(f"{hit.damage_taken:,} damage", detail), *hit_working(hit)]


@action("Spend", preview=_working)
def choose_picks(
    scene: Encounter,
    strike: Strike,
    target: Target,
    chosen: PickInputs = PickInputs(),
    wear: Annotated[
        Stress, Field("Wear Down's stress", when=lambda target, wear_down: wear_down and not target.arc)
    ] = Stress.PHYSICAL,
) -> Outcome[Encounter]:
    return cast(Outcome[Encounter], take_spend(scene, strike, target, chosen.picks(strike.successes), wear))


@action("Dodge")
def lose_success(scene: Encounter, strike: Strike, target: Target) -> Outcome[Encounter]:
    rest = dodged(scene, strike, target)
    left = f"{rest.successes} left" if rest and rest.target else f"{scene.name_of(target)} is missed"
    return Outcome(replace(scene, strike=rest), f"A dodge or cover takes a success: {left}.")


@action("Split the beam")
def split_beam(scene: Encounter, strike: Strike, targets: int) -> Outcome[Encounter]:
    after = replace(scene, strike=replace(strike, beam_targets=targets))
    return Outcome(after, f"The beam is aimed at {counted(targets, 'target')}.")


@action("Next target")
def next_target(scene: Encounter, strike: Strike, target: Target | None) -> Outcome[Encounter]:
    log = f"The attack moves to {scene.name_of(target)}." if target else "The attack ends."
    return Outcome(replace(scene, strike=aimed(strike, target) if target else None), log)


def strike_panel(scene: Encounter, strike: Strike) -> Panel:
    if strike.target is None:
        targets = (
            Button(scene.name_of(each), next_target, {"strike": strike, "target": each})
            for each in targets_for(scene, strike.who, strike.struck)
        )
        title = "The beam's next target" if strike.beam_targets > 1 else f"{strike.successes} to spare: hit another?"
        ending = Button("End the attack", next_target, {"strike": strike, "target": None})
        return Panel(title, Buttons(*targets, ending), tone="warn")

    ranking = best_spends(scene, strike, strike.target, SPENDS_RANKED)
    aim: dict[str, object] = {"strike": strike, "target": strike.target}
    return Panel(
        f"Spend {counted(strike.successes, 'success')} on {scene.name_of(strike.target)}",
        _beam_buttons(scene, strike),
        *ranking_blocks([_spend_button(hit, strike.successes, aim) for hit in ranking]),
        Buttons(
            Form("Other picks", choose_picks, aim, inputs={"target_hit": 1}) if ranking else None,
            Button("Dodge or cover", lose_success, aim, detail="Takes 1 success"),
        ),
        tone="warn",
    )


def _spend_button(hit: Hit, successes: int, aim: dict[str, object]) -> Button:
    label, detail = f"{hit.damage_taken:,} damage", spend_detail(hit, successes)
    return Button(label, take_spend, {**aim, "picks": hit.picks, "wear": Stress.PHYSICAL}, detail=detail)


def _beam_buttons(scene: Encounter, strike: Strike) -> Buttons | None:
    most = min(MOST_BEAM_TARGETS, beam_reach(scene, strike))
    if not strike.beam or strike.struck or most < 2:
        return None
    buttons = (
        Button(
            counted(count, "target"), split_beam, {"strike": strike, "targets": count}, on=count == strike.beam_targets
        )
        for count in range(1, most + 1)
    )
    return Buttons(*buttons, title="Split the beam")
