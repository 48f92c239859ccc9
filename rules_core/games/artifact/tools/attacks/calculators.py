"""Calculators and tables for attacks."""

from functools import cache
from typing import Annotated

from rules_core import (
    Block,
    Button,
    Buttons,
    Check,
    Field,
    Headline,
    Note,
    Result,
    RuleError,
    Step,
    Steps,
    Table,
    Verdict,
    calculator,
    counted,
    table,
)

from ...data import (
    ARMOR_RATING_LEFT,
    BURST_SHARE,
    EXTRA_DAMAGE,
    GEAR_SHARE,
    LOWER_DAMAGE,
    MOST_BEAM_TARGETS,
    MOST_ROUNDS,
    MOST_SUCCESSES,
    SHIELD_LEFT,
    Pick,
)
from ...rules.attacks.damage import (
    Hit,
    Picks,
    Shot,
    attack_stress,
    require_legal,
    rounds_hitting,
    spread,
)
from ...rules.attacks.ranking import ranked
from ...rules.attacks.unspent import Rounds
from ...rulings import BurstSuccesses, LowerDamageOrder
from ..checks.blocks import plain_check
from ..checks.inputs import CheckInputs
from .blocks import SPENDS_RANKED, forecast, hit_headline, hit_working, multiplied, ranking_blocks, spend_detail
from .inputs import DefenceInputs, PickInputs, WeaponInputs, from_target

SEVERAL_TARGETS = "Several targets"
BEAM_HINT = "Leave Lower Damage at 0. For an added target, count its free hit as one success"


@calculator("Spend an attack's successes", sheets={"Target": from_target})
def attack(
    successes: Annotated[int, Field("Successes", min=0, max=MOST_SUCCESSES)] = 1,
    weapon_inputs: WeaponInputs = WeaponInputs(),
    target: DefenceInputs = DefenceInputs(),
    chosen: PickInputs = PickInputs(),
    beam_targets: Annotated[
        int, Field("Targets of a split beam", min=1, max=MOST_BEAM_TARGETS, help=BEAM_HINT, fold=SEVERAL_TARGETS)
    ] = 1,
    rounds_landed: Annotated[int, Field("Rounds that hit others", min=0, max=MOST_ROUNDS, fold=SEVERAL_TARGETS)] = 0,
) -> Result:
    """The damage that your picks do to one target, and the picks that would do the most. Tap a spend to take it."""
    if beam_targets > 1 and (weapon := weapon_inputs.written) and not weapon.beam:
        raise RuleError(f"{weapon.name} is not a beam weapon, so it cannot be split.", field="beam_targets")
    shot = weapon_inputs.shot._replace(rounds_landed=rounds_landed, beam_targets=beam_targets)
    picks = chosen.picks(successes)
    ranking = ranked(shot, target.defences, successes, SPENDS_RANKED)
    spends = _spends(ranking, successes, picks)
    try:
        require_legal(picks, successes, shot)
    except RuleError as refusal:
        # The last attack's picks are often too dear for this one, and a tap on the ranking mends that.
        raise RuleError(str(refusal), refusal.field, blocks=spends) from None
    hit = Hit(shot, target.defences, picks)
    unused, best_damage = picks.unused(successes), ranking[0].damage_taken if ranking else 0
    return Result(
        hit_headline(hit, best_damage),
        Note(f"You can still pick {counted(unused, 'more condition')}.") if unused else None,
        *spends,
        *hit_working(hit),
        damage_taken=hit.damage_taken,
        hits=hit.hits,
        gear_damage=hit.gear_damage,
        stress=hit.stress,
        criticals=hit.criticals,
        location_chooser=hit.location_chooser,
        shield_left=hit.shield_left,
        armor_hp_left=hit.armor_hp_left,
        best_damage=best_damage,
        ranking=[{**each.picks._asdict(), "damage_taken": each.damage_taken} for each in ranking],
    )


def _spends(ranking: list[Hit], successes: int, taken: Picks) -> list[Block]:
    def button(label: str, picks: Picks, detail: str) -> Button:
        return Button(label, inputs=picks._asdict(), detail=detail, on=picks == taken)

    if not successes and any(taken):
        return [Buttons(Button("Clear the picks", inputs=vars(PickInputs())))]
    return ranking_blocks(ranking, successes, button)


@calculator("Attack roll", sheets={"Target": from_target})
def attack_roll(
    inputs: CheckInputs = CheckInputs(),
    weapon_inputs: WeaponInputs = WeaponInputs(),
    target: DefenceInputs = DefenceInputs(),
) -> Check:
    """Your odds against a target, then the roll and its most damaging picks."""
    shot, defences, attempt = weapon_inputs.shot, target.defences, inputs.check
    best = cache(lambda successes: ranked(shot, defences, successes, 1)[0])

    def read(successes: int) -> Verdict:
        if not successes:
            return Verdict("Miss", False)
        hit = best(successes)
        detail = f"{counted(successes, 'success')}: {spend_detail(hit, successes)}"
        return Verdict(f"{hit.damage_taken:,} damage", True, detail, *hit_working(hit))

    def spending(successes: int) -> Buttons | None:
        handed = {"damage": shot.damage, "rounds": shot.rounds, **vars(target), "successes": successes}
        return Buttons(Button("Spend this roll", to=attack, inputs=handed)) if successes else None

    check = plain_check(attempt, read=read, forecast=lambda _: forecast(attempt, shot, defences))
    return check.adding(
        spending, best_damage=lambda count: count and best(count).damage_taken, successes=lambda count: count
    )


@calculator("Spread a burst")
def burst(
    rounds: Rounds = 10,
    picks: Annotated[
        tuple[int, ...],
        Field("Target Hits on each target", min=1, max=MOST_SUCCESSES, count=(1, MOST_SUCCESSES), help="Such as 2, 1"),
    ] = (1,),
) -> Result:
    """How many rounds hit each target."""
    hits = spread(rounds, picks)
    steps = (
        Step(f"Target {number}", landed, counted(bought, "Target Hit"), rule="bursts")
        for number, (bought, landed) in enumerate(zip(picks, hits, strict=True), 1)
    )
    return Result(
        Headline(f"{sum(hits):,} of {rounds:,} hit", f"For {counted(sum(picks), 'pick')}"),
        Steps(*steps),
        Note("Count every success that you spend on a target as a Target Hit.")
        if BurstSuccesses.EVERY.holds()
        else None,
        hits=hits,
    )


@table("Attack conditions")
def attack_conditions() -> Result:
    stress, order = attack_stress(), LowerDamageOrder.current().label.lower()
    effects = {
        Pick.TARGET_HIT: (
            f"You hit, with {BURST_SHARE} of a burst. Damage causes {stress} physical stress",
            f"Another {BURST_SHARE}, on this target or a new one",
        ),
        Pick.AVOID_ARMOR: [f"Armor Rating {multiplied(share)}" for share in ARMOR_RATING_LEFT[1:]],
        Pick.AVOID_SHIELDS: [f"Shield HP {multiplied(share)}" if share else "No shield" for share in SHIELD_LEFT[1:]],
        Pick.DAMAGE_GEAR: [f"Gear takes {'all' if share == 1 else share} of the damage" for share in GEAR_SHARE[1:]],
        Pick.WEAR_DOWN: (f"{stress} stress, or a critical hit on a vehicle that takes damage", "The same again"),
        Pick.EXTRA_DAMAGE: [f"Damage that gets through {multiplied(factor)}" for factor in EXTRA_DAMAGE[1:]],
        Pick.LOWER_DAMAGE: [
            f"Damage {multiplied(share)} {order}, for {counted(free, 'free pick')} or a beam on {free + 1} targets"
            for free, share in enumerate(LOWER_DAMAGE[1:], 1)
        ],
    }
    return Result(Table(["Condition", "Once", "Twice"], [(pick, *effects[pick]) for pick in Pick], catalogue=True))


@table("Rounds that hit")
def bursts_table() -> Result:
    picks = range(1, 6)
    rows = [
        (rounds, *(rounds_hitting(Shot(0, rounds), each) for each in picks)) for rounds in (3, 5, 8, 10, 12, 20, 30)
    ]
    title = "By successes spent" if BurstSuccesses.EVERY.holds() else "By Target Hits picked"
    return Result(Table(["Rounds fired", *(f"×{each}" for each in picks)], rows, title=title))
