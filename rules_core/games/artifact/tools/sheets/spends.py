"""Spending the successes of an attack that was rolled from a sheet."""

from dataclasses import replace
from typing import Annotated

from rules_core import Block, Button, Buttons, Field, Form, Outcome, Panel, action, counted

from ...data import MOST_BEAM_TARGETS
from ...rules.attacks.damage import Hit, Picks, require_legal, resolve
from ...rules.attacks.ranking import ranked
from ...rules.attacks.unspent import RolledAttack
from ...rules.sheets.character import Character
from ...rules.sheets.vehicle import Vehicle
from ..attacks.blocks import SPENDS_RANKED, effects_of, folded_working, ranking_blocks, spend_detail, spend_preview
from ..attacks.inputs import DefenceInputs, PickInputs

Owner = Character | Vehicle


def _spent(owner: Owner, attack: RolledAttack, hit: Hit) -> Outcome[Owner]:
    after = replace(owner, rolled=attack.after(hit))
    return Outcome(after, f"{attack.weapon}: {effects_of(hit)}.", folded_working(hit))


@action("Spend")
def take_ranked_spend(owner: Owner, attack: RolledAttack, picks: Picks) -> Outcome[Owner]:
    return _spent(owner, attack, resolve(attack.shot, attack.defences, picks))


def _hit(attack: RolledAttack, target: DefenceInputs, beam_targets: int, chosen: PickInputs) -> Hit:
    shot, picks = attack.shot._replace(beam_targets=beam_targets), chosen.picks(attack.successes)
    require_legal(picks, attack.successes, shot)
    return resolve(shot, target.defences, picks)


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
    first = not attack.targets_struck
    spends = [
        Button(
            f"{hit.damage_taken:,} damage",
            take_ranked_spend,
            {"attack": attack, "picks": hit.picks},
            detail=spend_detail(hit, attack.successes),
        )
        for hit in (ranked(attack.shot, attack.defences, attack.successes, SPENDS_RANKED) if first else ())
    ]
    args = {"attack": attack, **({} if first and attack.beam else {"beam_targets": attack.beam_targets})}
    inputs = {"target_hit": 1, **(attack.defences._asdict() if first else {})}
    choosing = Form("Spend", spend_successes, args, inputs=inputs, detail="Choose your own picks")
    return Panel(
        f"{attack.weapon}: spend {counted(attack.successes, 'success')}" + ("" if first else " on another target"),
        *ranking_blocks(spends),
        Buttons(choosing, Button("End the attack", end_attack)),
        tone="warn",
    )
