"""How an attack and its damage are read out, the same in the calculators and in the tracker."""

from collections.abc import Callable
from functools import partial

from rules_core import (
    Bars,
    Block,
    Check,
    Headline,
    Member,
    Note,
    Result,
    Step,
    Steps,
    Track,
    Verdict,
    counted,
    percent,
    signed,
)

from ...data import TRACK_BOXES, Colour, Damage
from ...rules.combat import Ending, Exchange, Strike, faces_security, stages
from ...rules.deckers import MONITOR, Decker
from ...rules.execution import successes_needed
from .successes import Sixes, dice_of, summary


def verdict_of(blow: Strike, colour: Colour, *blocks: Block) -> Verdict:
    harm = counted(blow.level.boxes, "box") if blow.level.boxes else "but still a hit"
    details = {
        Ending.MISS: "no successes",
        Ending.STOPPED: f"{blow.attacker} scored, and {colour} needs {successes_needed(colour)}",
        Ending.CLEAN_MISS: f"the target's pool dice beat the attack, {blow.defender_pool} to {blow.counted}",
        Ending.HIT: f"{blow.attacker} against {blow.defender}, {harm}",
    }
    text = blow.verdict.label if not blow.hit else blow.level.label if blow.level.boxes else "No damage"
    return Verdict(text, blow.level.boxes > 0, details[blow.verdict], *blocks)


def staging_blocks(blow: Strike, colour: Colour, *, from_ic: bool = False) -> list[Block]:
    steps = [Step("Attacker's successes", blow.attacker, rule="attack-test")]
    if blow.verdict is Ending.STOPPED:
        steps.append(Step("Needed", successes_needed(colour), f"{colour} node", rule="security-in-combat", total=True))
    elif blow.verdict is not Ending.MISS and faces_security(from_ic):
        taken = signed(blow.counted - blow.attacker) if blow.counted < blow.attacker else "Reached"
        steps.append(Step("Security Rating", taken, f"{colour} node: {colour.security}", rule="security-in-combat"))
    if blow.verdict is Ending.CLEAN_MISS:
        steps.append(Step("Target's pool successes", blow.defender_pool, rule="clean-miss", total=True))
    if not blow.hit:
        return [Steps(*steps, title="Result")]
    shift, levels = stages(blow.margin), list(Damage)
    move = f"{counted(abs(shift), 'level')} {'up' if shift > 0 else 'down'}" if shift else "No change"
    steps += [
        Step("Target's successes", -blow.defender, rule="resistance-test"),
        Step("Margin", signed(blow.margin), rule="staging", total=True),
        Step("Base damage", blow.base, rule="staging"),
        Step("Staging", move, "1 for every 2 successes", rule="staging"),
        Step("Damage", blow.level, counted(blow.level.boxes, "box"), rule="condition-monitors", total=True),
    ]
    return [Track(levels, mark=levels.index(blow.level)), Steps(*steps, title="Result")]


def _staged_verdict(fight: Exchange, *scores: int) -> Verdict:
    blow = fight.strike(*scores)
    return verdict_of(blow, fight.colour, *staging_blocks(blow, fight.colour, from_ic=fight.by_ic))


def resistance_summary(fight: Exchange) -> str:
    pool = f" + {fight.dodge.dice} pool" if fight.dodge.dice else ""
    return f"Resisted by {dice_of(fight.resistance.dice)}{pool}, target {fight.resistance.target}"


def both_summaries(fight: Exchange) -> str:
    return f"{summary(fight.attack)}. {resistance_summary(fight)}"


def resistance_rolls(
    fight: Exchange, when: Callable[..., object] | None, who: str = "", suffix: str = ""
) -> list[Sixes]:
    """Pool dice are counted apart from the target's own, for the clean miss."""
    return [
        Sixes(fight.resistance, f"{who}Damage Resistance Test", f"resisted{suffix}", f"{who}Resist successes", when),
        Sixes(fight.dodge, f"{who}Pool dice", f"dodged{suffix}", f"{who}Pool successes", when),
    ]


def attack_check(fight: Exchange, target: Member | None = None) -> Check:
    rolls = [
        Sixes(fight.attack, "Attack", label="Attack successes"),
        *(roll.by(target) for roll in resistance_rolls(fight, lambda attack, *_: fight.gets_through(attack))),
    ]

    def forecast(*scores: int | None) -> Result:
        odds, needed = fight.damage_odds(*scores), successes_needed(fight.colour)
        chances, harm = {level.label: odds[level] for level in Damage}, 1 - odds[Damage.NONE]
        gate = f"{percent(fight.attack.odds().at_least(needed))} to score the {counted(needed, 'success')}"
        return Result(
            Headline(f"{percent(harm)} to do damage", both_summaries(fight)),
            Bars(chances, title="Damage", mark=[max(chances, key=chances.__getitem__)]),
            Note(f"{gate} that this {fight.colour} node demands.") if faces_security(fight.by_ic) else None,
            chance=harm,
            **{level.id: odds[level] for level in Damage},
        )

    return Check(*rolls, read=partial(_staged_verdict, fight), summary=summary(fight.attack), forecast=forecast)


def opening_verdict(fight: Exchange, attack: int) -> Verdict:
    if fight.gets_through(attack):
        return Verdict("Gets through", True, counted(attack, "success"))
    return verdict_of(fight.strike(attack, 0, 0), fight.colour)


def opening_check(fight: Exchange) -> Check:
    """The attacker's half of an attack whose target will resist afterwards."""
    roll = Sixes(fight.attack, "Attack", label="Attack successes")
    return Check(roll, read=partial(opening_verdict, fight), aim="to get through", summary=summary(fight.attack))


def resistance_check(fight: Exchange, attack: int) -> Check:
    """The target's half, for whom no damage is the good result."""

    def read(*scores: int) -> Verdict:
        verdict = _staged_verdict(fight, attack, *scores)
        return Verdict(verdict.text, not verdict.good, verdict.detail, *verdict.blocks)

    return Check(*resistance_rolls(fight, None), read=read, aim="to take no damage", summary=resistance_summary(fight))


def monitor(title: str, boxes: int) -> Track:
    return Track(MONITOR, title=title, filled=boxes)


def body_monitors(decker: Decker) -> list[Track]:
    past_full = f", {decker.physical} in all" if decker.physical > TRACK_BOXES else ""
    body = ((f"Physical{past_full}", decker.physical), ("Stun", decker.stun))
    return [monitor(f"{decker.name}: {track}", boxes) for track, boxes in body if boxes]
