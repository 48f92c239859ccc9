"""How an attack's picks, damage and odds are shown."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial

from rules_core import (
    Bars,
    Block,
    Button,
    Buttons,
    Check,
    Facts,
    Headline,
    Member,
    Note,
    Panel,
    Result,
    Step,
    Steps,
    Table,
    counted,
    listed,
    percent,
    percents,
    signed,
)

from ...data import ARMOR_RATING_LEFT, GEAR_SHARE, LOWER_DAMAGE, Pick
from ...rules.attacks.damage import Defences, Hit, Picks, Shot
from ...rules.attacks.ranking import prospects
from ...rules.checks import Attempt
from ..checks.blocks import passed, plain_check

SPENDS_ON_SHOW, SPENDS_RANKED = 3, 15


def picks_named(picks: Picks) -> str:
    times = picks._asdict()
    return listed(pick.label + (f" ×{times[pick.id]}" if times[pick.id] > 1 else "") for pick in Pick if times[pick.id])


def wear_of(hit: Hit) -> str:
    lost = {"shield": hit.shield_stopped, "armor": hit.armor_stopped}
    return listed(f"{defence} {signed(-points)} HP" for defence, points in lost.items() if points)


def spend_detail(hit: Hit, successes: int) -> str:
    spare = hit.picks.spare(successes)
    notes = [f"{spare} to spare" if spare else "", "" if hit.damage_taken else wear_of(hit)]
    return picks_named(hit.picks) + (f" ({'; '.join(filter(None, notes))})" if any(notes) else "")


def ranking_blocks(ranking: list[Hit], successes: int, button: Callable[..., Button]) -> list[Block]:
    """`button` makes the one that takes a spend, from its label, its picks and its detail."""
    spends = [button(f"{hit.damage_taken:,} damage", hit.picks, spend_detail(hit, successes)) for hit in ranking]
    best, rest = spends[:SPENDS_ON_SHOW], spends[SPENDS_ON_SHOW:]
    blocks: list[Block] = [Buttons(*best, title="Most damage first")] if best else []
    return [*blocks, Panel("Weaker spends", Buttons(*rest), folded=True)] if rest else blocks


def side_effects(hit: Hit) -> list[str]:
    effects = [
        (hit.stress, f"{hit.stress} stress"),
        (hit.criticals, counted(hit.criticals, "critical hit")),
        (hit.gear_damage, f"{hit.gear_damage:,} damage to gear"),
    ]
    return [text for amount, text in effects if amount]


def effects_of(hit: Hit) -> str:
    """For a log, such as "26 damage, 10 stress, armor −20 HP (Target Hit)"."""
    return f"{listed([f'{hit.damage_taken:,} damage', *side_effects(hit), wear_of(hit)])} ({picks_named(hit.picks)})"


def picks_left(picks: Picks, successes: int) -> str:
    return f"{counted(picks.unused(successes), 'pick')} left"


def spend_preview(hit: Hit, successes: int) -> list[Block | None]:
    detail = "; ".join([*side_effects(hit), picks_left(hit.picks, successes)])
    return [Headline(f"{hit.damage_taken:,} damage", detail), *hit_working(hit)]


def folded_working(hit: Hit) -> Panel:
    return Panel("How that damage was worked out", *hit_working(hit), folded=True)


def hit_headline(hit: Hit, best_damage: int) -> Headline:
    if not hit.hits:
        return Headline("Miss", tone="bad")
    better = [f"the best picks do {best_damage:,}"] if best_damage > hit.damage_taken else []
    return Headline(f"{hit.damage_taken:,} damage", "; ".join(side_effects(hit) + better))


def hit_working(hit: Hit) -> list[Block | None]:
    if not hit.hits:
        return []
    wasted_wear = hit.defences.vehicle and hit.picks.wear_down and not hit.criticals
    after: dict[str, object] = {"Shield HP left": hit.shield_left} if hit.defences.shield else {}
    after |= {"Armor HP left": hit.armor_hp_left} if hit.defences.armor_hp else {}
    return [
        Steps(*_shot_steps(hit), *_defence_steps(hit), *_result_steps(hit), title=picks_named(hit.picks)),
        Note("Wear Down does nothing to a vehicle that takes no damage.", tone="warn") if wasted_wear else None,
        Facts({**after, "Picks the hit location": hit.location_chooser}),
    ]


def _lowering(hit: Hit) -> str:
    split = f", with the beam split {hit.shot.beam_targets} ways" if hit.shot.splits else ""
    return f"{LOWER_DAMAGE[hit.halvings]} of the damage{split}"


def _shot_steps(hit: Hit) -> list[Step]:
    steps = [Step("Weapon damage", hit.shot.damage, rule="working-out-damage")]
    if hit.halvings and hit.lowered_first:
        steps.append(Step("Lowered to", hit.round_damage, _lowering(hit), rule="lower-damage"))
    if hit.shot.rounds > 1:
        note = f"{hit.hits:,} × {hit.round_damage:,}"
        steps.append(Step(f"{hit.hits:,} of {hit.shot.rounds:,} rounds hit", hit.incoming, note, rule="bursts"))
    return steps


def _defence_steps(hit: Hit) -> list[Step]:
    picks, defences, each = hit.picks, hit.defences, " from each round" if hit.hits > 1 else ""
    steps = []
    if defences.shield:
        note = f"{hit.shield_in_play:,} of its {defences.shield:,} HP in the way"
        steps.append(Step("Shield", -hit.shield_stopped, note, rule="avoid-shields"))
    if picks.damage_gear:
        share = GEAR_SHARE[picks.damage_gear]
        note = f"{'All' if share == 1 else share} of what is left"
        steps.append(Step("To the gear", -hit.diverted, note, rule="damage-gear"))
    if defences.armor_rating:
        cut = f" ({ARMOR_RATING_LEFT[picks.avoid_armor]} of {defences.armor_rating:,})" if picks.avoid_armor else ""
        note = f"Up to {hit.armor_rating:,}{cut}{each}"
        steps.append(Step("Armor Rating", -hit.rating_stopped, note, rule="avoid-armor"))
    if defences.armor_hp:
        steps.append(Step("Armor HP", -hit.armor_stopped, rule="working-out-damage"))
    return steps


def _result_steps(hit: Hit) -> list[Step | None]:
    late = [Pick.EXTRA_DAMAGE] if hit.picks.extra_damage else []
    late += [Pick.LOWER_DAMAGE] if hit.halvings and not hit.lowered_first else []
    rounding = "each round rounded down" if hit.hits > 1 else "rounded down"
    note = f"{hit.through:,} through, {multiplied(hit.multiplier)}, {rounding}"
    change = signed(hit.damage_taken - hit.through)
    wear = Step("Wear Down stress", hit.wear_stress, "Of the attacker's choice", rule="wear-down")
    return [
        Step(" and ".join(map(str, late)), change, note, rule=late[0].id.replace("_", "-")) if late else None,
        Step("Damage taken", hit.damage_taken, total=True),
        Step("Physical stress", hit.hit_stress, "For taking damage", rule="target-hit") if hit.hit_stress else None,
        wear if hit.wear_stress else None,
    ]


def multiplied(factor: Fraction) -> str:
    """Such as "×2", "×1.5" or "×3/8"."""
    if factor > 1 and factor.denominator == 2:
        return f"×{factor.numerator // 2}.5"
    return f"×{factor}"


def forecast(attempt: Attempt, shot: Shot, defences: Defences) -> Result:
    outlook = prospects(shot, defences, attempt.odds())
    damage, chance = outlook.damage, outlook.successes.at_least(1)
    whole, tenths = divmod((damage.mean() * 20 + 1) // 2, 10)
    detail = f"{whole:,}.{tenths} damage on average" if damage.mean() else "but no damage can get through"
    chances = percents(outlook.successes[count] for count in outlook.best)
    rows = [
        (count, its_chance, hit.damage_taken, spend_detail(hit, count))
        for (count, hit), its_chance in zip(outlook.best.items(), chances, strict=True)
    ]
    return Result(
        Headline(f"{percent(chance)} to hit", detail),
        Bars({f"{dealt:,}": damage[dealt] for dealt in sorted(damage)}, title="Damage, with the best picks"),
        Table(["Successes", "Chance", "Damage", "Best picks"], rows),
        chance=chance,
        mean_damage=damage.mean(),
    )


def roll_to_hit(attempt: Attempt, shot: Shot, defences: Defences | None, who: Member | None = None) -> Check:
    """An attack roll whose successes are spent afterwards. Against unknown defences, it forecasts no damage."""
    odds = None if defences is None else lambda _: forecast(attempt, shot, defences)
    return plain_check(attempt, who, "to hit", partial(passed, failure="Miss"), odds)
