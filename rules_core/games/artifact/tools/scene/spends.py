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
    RuleError,
    action,
    counted,
)

from ...data import LONGEST_NAME, MOST_BEAM_TARGETS, MOST_PICKS, Stress
from ...rules.attacks.damage import Chooser, Picks, require_legal, resolve
from ...rules.scene.attacks import aimed, beam_reach, best_spends, blind_spends, dodged, items_at, spent, targets_left
from ...rules.scene.encounter import Encounter, LastHit, Strike, Target
from ...rules.sheets.gear import item_named
from ..attacks.blocks import (
    SPENDS_RANKED,
    effects_of,
    folded_working,
    picks_left,
    picks_named,
    ranking_blocks,
    spend_detail,
    spend_preview,
)
from ..attacks.inputs import PickInputs
from ..sheets.blocks import wear_on
from .cues import Cue

_UNLISTED = "(unlisted)"
Unlisted = Annotated[str, Field("Its name", min=1, max=LONGEST_NAME, when=lambda item: item == _UNLISTED)]
WearStress = Annotated[Stress, Field("Wear Down's stress", when=lambda target, wear_down: wear_down and not target.arc)]


def _under_way(scene: Encounter) -> Strike:
    if scene.strike is None:
        raise RuleError("No attack is under way.")
    return scene.strike


def _is_blind(scene: Encounter, target: Target) -> bool:
    return _under_way(scene).masked or scene.body_at(target).masked


@action("Spend")
def take_spend(
    scene: Encounter, cue: Cue, target: Target, last: bool, picks: Picks, wear: Stress, item: str
) -> Outcome[Encounter]:
    """The attack ends with the `last` target in sight, or its staying open would give away one who is hidden."""
    strike, name = _under_way(scene), scene.name_of(target)
    after, hit = spent(scene, strike, target, picks, wear, item)
    log = f"{name}: {effects_of(hit)}."
    aloud = f"{name} is hit, and takes {'damage' if hit.damage_taken else 'no damage'} ({picks_named(picks)})."
    if hit.gear_damage:
        gear = item_named(after.body_at(target).sheet.gear, item)
        log += f" {gear.name}: {wear_on(gear)}."
    after = replace(after, last_hit=LastHit(scene.body_at(target).id, log), strike=None if last else after.strike)
    if hit.location_chooser in (Chooser.ATTACKER, Chooser.DEFENDER):
        chooser = strike.who if hit.location_chooser is Chooser.ATTACKER else target.who
        log += f" {scene.who(chooser).name} picks the hit location."
        aloud += f" The {hit.location_chooser.label.lower()} picks the hit location."
    return Outcome(after, log, folded_working(hit), aloud=aloud)


def _working(scene: Encounter, target: Target, chosen: PickInputs) -> list[Block | None]:
    strike = _under_way(scene)
    picks = chosen.picks(strike.successes)
    require_legal(picks, strike.successes, strike.shot)
    if _is_blind(scene, target):
        return [Headline(picks_left(picks, strike.successes), picks_named(picks))]
    return spend_preview(resolve(strike.shot, scene.defences_of(target), picks), strike.successes)


def _items(scene: Encounter, target: Target) -> dict[str, str]:
    listed_items = items_at(scene, target)
    return {**{name: name for name in listed_items}, _UNLISTED: "Something else" if listed_items else "Name an item"}


@action("Spend", preview=_working)
def choose_picks(
    scene: Encounter,
    cue: Cue,
    target: Target,
    last: bool,
    chosen: PickInputs = PickInputs(),
    item: Annotated[str, Field("Gear to damage", choices=_items, when=lambda damage_gear: damage_gear)] = "",
    unlisted: Unlisted = "Gear",
    wear: WearStress = Stress.PHYSICAL,
) -> Outcome[Encounter]:
    picks, item = chosen.picks(_under_way(scene).successes), unlisted if item == _UNLISTED else item
    return cast(Outcome[Encounter], take_spend(scene, cue, target, last, picks, wear, item))


@action("Spend", preview=_working)
def damage_gear(
    scene: Encounter,
    cue: Cue,
    target: Target,
    last: bool,
    item: Annotated[str, Field("Gear to damage", choices=_items)],
    unlisted: Unlisted = "Gear",
    chosen: PickInputs = PickInputs(),
    wear: WearStress = Stress.PHYSICAL,
) -> Outcome[Encounter]:
    return cast(Outcome[Encounter], choose_picks(scene, cue, target, last, chosen, item, unlisted, wear))


def _said(scene: Encounter, strike: Strike | None, line: str) -> Outcome[Encounter]:
    return Outcome(replace(scene, strike=strike), line, aloud=line)


@action("Dodge")
def lose_success(scene: Encounter, cue: Cue, target: Target) -> Outcome[Encounter]:
    rest = dodged(scene, _under_way(scene), target)
    left = f"{rest.successes} left" if rest and rest.target else f"{scene.name_of(target)} is missed"
    return _said(scene, rest, f"A dodge or cover takes a success: {left}.")


@action("Split the beam")
def split_beam(scene: Encounter, cue: Cue, targets: int) -> Outcome[Encounter]:
    # The count could take in targets who are hidden, so it is not said aloud.
    after = replace(scene, strike=replace(_under_way(scene), beam_targets=targets))
    return Outcome(after, f"The beam is aimed at {counted(targets, 'target')}.", aloud="", recap=False)


@action("Next target")
def next_target(scene: Encounter, cue: Cue, target: Target | None) -> Outcome[Encounter]:
    if target is None:
        return _said(scene, None, "The attack ends.")
    return _said(scene, aimed(_under_way(scene), target), f"The attack moves to {scene.name_of(target)}.")


def strike_panel(scene: Encounter, strike: Strike, *, by_player: bool = False) -> Panel:
    """The game master alone says whether there is a dodge or cover."""
    cue = strike, scene.who(strike.who)
    if strike.target is None:
        targets = (
            Button(scene.name_of(each), next_target, {"cue": (*cue, scene.body_at(each)), "target": each})
            for each in targets_left(scene, strike)
        )
        title = "The beam's next target" if strike.beam_targets > 1 else f"{strike.successes} to spare: hit another?"
        return Panel(
            title, Buttons(*targets, Button("End the attack", next_target, {"cue": cue, "target": None})), tone="warn"
        )

    target, body = strike.target, scene.body_at(strike.target)
    # The players see a hit land even when they cannot see who made it.
    aim: dict[str, object] = {"cue": (strike, body), "target": target, "last": beam_reach(scene, strike) < 2}
    if _is_blind(scene, target):
        spends = [_spend_button(picks_named(picks), picks, aim) for picks in blind_spends(strike)]
        blocks: list[Block] = [Buttons(*spends)] if spends else []
    else:
        spends = [
            _spend_button(f"{hit.damage_taken:,} damage", hit.picks, aim, spend_detail(hit, strike.successes))
            for hit in best_spends(scene, strike, target, SPENDS_RANKED)
        ]
        blocks = ranking_blocks(spends)
    dodging = {"cue": (*cue, body), "target": target}
    return Panel(
        f"Spend {counted(strike.successes, 'success')} on {scene.name_of(target)}",
        _beam_buttons(scene, strike),
        *blocks,
        Buttons(
            Form("Other picks", choose_picks, aim, inputs={"target_hit": 1}) if spends else None,
            _gear_form(strike, aim) if spends else None,
            None if by_player else Button("Dodge or cover", lose_success, dodging, detail="Takes 1 success (ours)"),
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


def _spend_button(label: str, picks: Picks, aim: dict[str, object], detail: str = "") -> Button:
    return Button(label, take_spend, {**aim, "picks": picks, "wear": Stress.PHYSICAL, "item": ""}, detail=detail)


def _beam_buttons(scene: Encounter, strike: Strike) -> Buttons | None:
    most = min(MOST_BEAM_TARGETS, beam_reach(scene, strike))
    if not strike.beam or strike.struck or most < 2:
        return None
    buttons = (
        Button(
            counted(count, "target"), split_beam, {"cue": (strike,), "targets": count}, on=count == strike.beam_targets
        )
        for count in range(1, most + 1)
    )
    return Buttons(*buttons, title="Split the beam")
