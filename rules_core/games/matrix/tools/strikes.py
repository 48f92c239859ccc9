"""How an attack is read out, the same in the calculators and in the tracker."""

from rules_core import Bars, Block, Headline, Note, Step, Steps, Track, percent, signed
from rules_core.dice import Odds

from ..data import Colour, Damage
from ..rules.combat import Exchange, Strike, Verdict, by_ic, damage_odds, faces_security, stages
from ..rules.execution import successes_needed
from .showing import boxes_of, dice_of, plural, successes_of, summary, working


def verdict_of(blow: Strike) -> str:
    if not blow.hit:
        return blow.verdict.label
    return "No damage" if blow.level is Damage.NONE else blow.level.label


def strike_headline(blow: Strike, colour: Colour) -> Headline:
    harmless = "Still a hit, so defences wear"
    details = {
        Verdict.MISS: "No successes",
        Verdict.STOPPED: f"{colour} needs {successes_of(successes_needed(colour))}",
        Verdict.CLEAN_MISS: "The target's pool dice beat the attack",
        Verdict.HIT: boxes_of(blow.level.boxes) if blow.level.boxes else harmless,
    }
    return Headline(verdict_of(blow), details[blow.verdict], tone="good" if blow.level.boxes else "muted")


def staging_blocks(blow: Strike, colour: Colour, *, from_ic: bool) -> list[Block]:
    steps = [Step("Attacker's successes", blow.attacker, rule="attack-test")]
    if blow.verdict is Verdict.STOPPED:
        steps.append(Step("Needed", successes_needed(colour), f"{colour} node", rule="security-in-combat", total=True))
    elif blow.verdict is not Verdict.MISS and faces_security(from_ic):
        taken = signed(-blow.taken_by_node) if blow.taken_by_node else "Reached"
        steps.append(Step("Security Rating", taken, f"{colour} node: {colour.security}", rule="security-in-combat"))
    if blow.verdict is Verdict.CLEAN_MISS:
        steps.append(Step("Target's pool successes", blow.defender_pool, rule="clean-miss", total=True))
    if not blow.hit:
        return [Steps(*steps, title="Result")]
    shift, levels = stages(blow.margin), list(Damage)
    move = f"{plural(abs(shift), 'level')} {'up' if shift > 0 else 'down'}" if shift else "No change"
    steps += [
        Step("Target's successes", -blow.defender, rule="resistance-test"),
        Step("Margin", signed(blow.margin), rule="staging", total=True),
        Step("Base damage", blow.base, rule="staging"),
        Step("Staging", move, "1 for every 2 successes", rule="staging"),
        Step("Damage", blow.level, boxes_of(blow.level.boxes), rule="condition-monitors", total=True),
    ]
    return [Track(levels, mark=levels.index(blow.level)), Steps(*steps, title="Result")]


def odds_blocks(fight: Exchange, odds: Odds[Damage]) -> list[Block]:
    harm = odds.chance(lambda level: level is not Damage.NONE)
    likeliest = max(Damage, key=odds.__getitem__)
    return [
        Headline(percent(harm), f"to do damage: {summary(fight.attack)}. {resistance_summary(fight)}"),
        Bars({level.label: odds[level] for level in Damage}, title="Damage", mark=[likeliest.label]),
    ]


def resistance_summary(fight: Exchange) -> str:
    pool = f" + {fight.dodge.dice} pool" if fight.dodge.dice else ""
    return f"Resisted by {dice_of(fight.resistance.dice)}{pool}, target {fight.resistance.target}"


def security_note(fight: Exchange) -> list[Block]:
    if not faces_security(by_ic(fight)):
        return []
    needed = successes_needed(fight.colour)
    chance = percent(fight.attack.odds().at_least(needed))
    return [Note(f"{chance} to score the {successes_of(needed)} that this {fight.colour} node demands.")]


def exchange_working(fight: Exchange) -> list[Block]:
    return [working(fight.attack, "Attack"), working(fight.whole_resistance, "Damage Resistance Test")]


def attack_forecast(fight: Exchange) -> list[Block]:
    odds = damage_odds(fight, fight.attack.odds(), fight.resistance.odds(), fight.dodge.odds())
    return [*odds_blocks(fight, odds), *security_note(fight), *exchange_working(fight)]
