"""The table of ready-made opponents."""

from rules_core import Result, Table, listed, table

from ...rules.sheets.character import Character
from ..checks.blocks import slashed, targets_of
from ..examples import OPPONENTS, PILOTED


def _row(who: Character) -> tuple[object, ...]:
    body = PILOTED.get(who.name, who)
    main = who.approaches(who.skills[0].attributes[:1])[0]
    weapons = (f"{each.name} {each.damage}" + (f" ×{each.rounds}" if each.rounds > 1 else "") for each in body.weapons)
    return (
        who.name,
        f"{main.name}: {slashed(targets_of(main.check()))}",
        listed(weapons) or None,
        f"{body.shield} / {body.armor_rating} / {body.armor_hp}",
    )


@table("Ready-made opponents (ours)")
def opponents_table() -> Result:
    return Result(Table(["Opponent", "Main skill", "Weapon", "Shield / AR / armor HP"], map(_row, OPPONENTS)))
