"""An attack that has been rolled in a scene: the picks against each target."""

from dataclasses import replace
from typing import Annotated, cast

from rules_core import (
    Block,
    Button,
    Buttons,
    Field,
    Form,
    Headline,
    Outcome,
    Panel,
    action,
    counted,
    listed,
)

from ...data import LONGEST_NAME, MOST_BEAM_TARGETS, MOST_PICKS, Stress
from ...rules.attacks import Chooser, Hit, Picks, require_legal, resolve
from ...rules.gear import item_named
from ...rules.scene.state import Encounter, Strike, Target
from ...rules.scene.strikes import (
    aimed,
    beam_reach,
    best_spends,
    dodged,
    items_at,
    spent,
    targets_left,
)
from ..attack_blocks import (
    SPENDS_RANKED,
    hit_working,
    picks_named,
    ranking_blocks,
    side_effects,
    spend_detail,
    wear_of,
)
from ..fields import PickInputs
from ..gear import wear_on

_UNLISTED = "(unlisted)"
Unlisted = Annotated[str, Field("Its name", min=1, max=LONGEST_NAME, when=lambda item: item == _UNLISTED)]
WearStress = Annotated[Stress, Field("Wear Down's stress", when=lambda target, wear_down: wear_down and not target.arc)]


@action("Spend")
def take_spend(
    scene: Encounter, strike: Strike, target: Target, picks: Picks, wear: Stress, item: str
) -> Outcome[Encounter]:
    after, hit = spent(scene, strike, target, picks, wear, item)
    effects = listed([f"{hit.damage_taken:,} damage", *side_effects(hit), wear_of(hit)])
    log = f"{scene.name_of(target)}: {effects} ({picks_named(picks)})."
    if hit.gear_damage:
        gear = item_named(after.body_at(target).sheet.gear, item)
        log += f" {gear.name}: {wear_on(gear)}."
    if hit.location_chooser in (Chooser.ATTACKER, Chooser.DEFENDER):
        chooser = strike.who if hit.location_chooser is Chooser.ATTACKER else target.who
        log += f" {scene.who(chooser).name} picks the hit location."
    return Outcome(after, log, Panel("How that damage was worked out", *hit_working(hit), folded=True))


def _working(scene: Encounter, strike: Strike, target: Target, chosen: PickInputs) -> list[Block | None]:
    picks = chosen.picks(strike.successes)
    require_legal(picks, strike.successes, strike.shot)
    hit = resolve(strike.shot, scene.defences_of(target), picks)
    detail = "; ".join([*side_effects(hit), f"{counted(picks.unused(strike.successes), 'pick')} left"])
    return [Headline(f"{hit.damage_taken:,} damage", detail), *hit_working(hit)]


def _items(scene: Encounter, target: Target) -> dict[str, str]:
    return {**{name: name for name in items_at(scene, target)}, _UNLISTED: "Something else"}


@action("Spend", preview=_working)
def choose_picks(
    scene: Encounter,
    strike: Strike,
    target: Target,
    chosen: PickInputs = PickInputs(),
    item: Annotated[str, Field("Gear to damage", choices=_items, when=lambda damage_gear: damage_gear)] = "",
    unlisted: Unlisted = "Gear",
    wear: WearStress = Stress.PHYSICAL,
) -> Outcome[Encounter]:
    picks, item = chosen.picks(strike.successes), unlisted if item == _UNLISTED else item
    return cast(Outcome[Encounter], take_spend(scene, strike, target, picks, wear, item))


@action("Spend", preview=_working)
def damage_gear(
    scene: Encounter,
    strike: Strike,
    target: Target,
    item: Annotated[str, Field("Gear to damage", choices=_items)],
    unlisted: Unlisted = "Gear",
    chosen: PickInputs = PickInputs(),
    wear: WearStress = Stress.PHYSICAL,
) -> Outcome[Encounter]:
    return cast(Outcome[Encounter], choose_picks(scene, strike, target, chosen, item, unlisted, wear))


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
            for each in targets_left(scene, strike)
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
            _gear_form(strike, aim) if ranking else None,
            Button("Dodge or cover", lose_success, aim, detail="Takes 1 success (ours)"),
        ),
        tone="warn",
    )


def _gear_form(strike: Strike, aim: dict[str, object]) -> Form | None:
    """It opens on as much Damage Gear as the successes buy. With only one success, Lower Damage has to pay."""
    lowering = int(strike.successes == 1)
    if lowering + strike.shot.splits > MOST_PICKS:
        return None
    inputs = {
        "target_hit": 1,
        "damage_gear": min(MOST_PICKS, strike.successes - 1 + lowering),
        "lower_damage": lowering,
    }
    return Form("Damage gear", damage_gear, aim, inputs=inputs)


def _spend_button(hit: Hit, successes: int, aim: dict[str, object]) -> Button:
    label, detail = f"{hit.damage_taken:,} damage", spend_detail(hit, successes)
    return Button(label, take_spend, {**aim, "picks": hit.picks, "wear": Stress.PHYSICAL, "item": ""}, detail=detail)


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
