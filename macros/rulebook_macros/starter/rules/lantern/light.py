from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from rules_core import Field, Headline, Result, Ruling, Step, Steps, Table, calculator, read_csv, table


@dataclass(frozen=True)
class Lamp:
    name: str
    hours: int
    reach: int
    price: int


LAMPS = read_csv(Path(__file__).with_name("lamps.csv"), Lamp)


class LastLamp(Ruling):
    """Do you pay for a lamp that you only partly burn?"""

    WHOLE = "Yes", "Once lit, it is spent."
    FREE = "No", "You sell the stub when you get out."


@table("Lamps")
def lamps() -> Result:
    rows = [(lamp.name, lamp.hours, lamp.reach, lamp.price) for lamp in LAMPS]
    return Result(Table(["Lamp", "Hours", "Metres", "Pence"], rows, catalogue=True))


@calculator("Light for a trip")
def light(
    lamp: Annotated[Lamp, Field("Lamp", choices=LAMPS)] = LAMPS[0],
    hours: Annotated[int, Field("Hours below", min=1, max=200)] = 7,
) -> Result:
    burnt, left_over = divmod(hours, lamp.hours)
    paid_for = burnt + (1 if left_over and LastLamp.current() is LastLamp.WHOLE else 0)
    pence = paid_for * lamp.price
    return Result(
        Headline(f"{pence} pence"),
        Steps(Step("Lamps to pay for", paid_for, rule="light"), Step("Pence each", lamp.price)),
        pence=pence,
    )
