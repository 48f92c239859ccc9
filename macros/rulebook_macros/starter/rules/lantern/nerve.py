from typing import Annotated

from rules_core import Bars, Dice, Face, Field, Headline, Result, RuleError, calculator, percent
from rules_core.dice import Die, Roller

D6 = Die(6)
STEADY = 5


@calculator("Nerve")
def nerve(
    dice: Annotated[int, Field("Nerve dice", min=1, max=12)] = 3,
    shown: Annotated[tuple[int, ...], Field("What your dice show", min=1, max=6, rolled=True)] = (),
    roller: Roller | None = None,
) -> Result:
    """Type your dice, roll here, or just read the odds."""
    if shown and len(shown) != dice:
        raise RuleError(f"Type all {dice} dice.", field="shown")
    odds = D6.successes(dice, STEADY)
    chance = f"{percent(odds.at_least(1))} to hold"
    faces = shown or (roller.roll(D6, dice) if roller else ())
    held = any(face >= STEADY for face in faces)
    return Result(
        Headline("You hold" if held else "You bolt", chance) if faces else Headline(chance),
        Dice(Face(6, face, tone="good" if face >= STEADY else "muted") for face in faces),
        Bars({str(steady): odds[steady] for steady in odds}, title="Steady dice"),
        chance=odds.at_least(1),
    )
