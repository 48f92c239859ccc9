"""Data fortresses: what their CPUs give, and what they cost."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

from rules_core import Field, Sum, Term

from ...data import hardware as data
from ...data.hardware import TERMS, Stat
from ...rulings import CpuPrices, LoneCpu
from ..initiative import actions_for

_WALLS = TERMS[Stat.WALL]
_DEAR_CPUS = {CpuPrices.DOUBLING: (2, 4, 8), CpuPrices.RISING: (2, 3, 4), CpuPrices.FLAT: (2, 2, 2)}


@dataclass(frozen=True)
class Hardware:
    """A fortress's CPUs, and what has been added to the wall and gates that come with them."""

    cpus: Annotated[int, Field("CPUs", min=1, max=data.MOST_CPUS)] = 1
    wall_added: Annotated[int, Field("STR added to the wall", min=0, max=76)] = 0
    gates: Annotated[
        tuple[int, ...],
        Field(
            "STR of each code gate",
            min=data.GATE_STRENGTH,
            max=_WALLS.home_limit,
            count=(0, 30),
            help="Such as 12, 8, 8. Free gates that you leave out stay at 8.",
        ),
    ] = ()
    cpu_price: Annotated[int, Field("Price of one CPU", min=0, max=1_000_000, fold="Base game price")] = data.CPU_PRICE

    @property
    def m_trait(self) -> int:
        return data.M_TRAIT_PER_CPU * self.cpus

    @property
    def is_ai(self) -> bool:
        return self.m_trait >= data.AI_M_TRAIT

    @property
    def actions(self) -> int:
        return actions_for(self.cpus)

    @property
    def free_wall(self) -> int:
        return data.WALL_PER_CPU * self.cpus

    @property
    def wall(self) -> int:
        return self.free_wall + self.wall_added

    @property
    def all_gates(self) -> tuple[int, ...]:
        """There is at least one gate for each CPU."""
        return self.gates + (data.GATE_STRENGTH,) * (self.cpus - len(self.gates))

    @property
    def skills(self) -> int:
        """Five K/S areas for each pair of CPUs, and by our ruling five for a lone CPU."""
        return data.SKILLS_PER_PAIR * max(LoneCpu.FIVE.holds(), self.cpus // 2)

    @property
    def memory(self) -> int:
        return data.MEMORY_PER_CPU * self.cpus

    @property
    def even_attribute(self) -> int:
        """Each Mental Attribute, if the M Trait is shared equally."""
        return self.m_trait // data.MENTAL_ATTRIBUTES

    @property
    def home_made(self) -> bool:
        """Whether any STR is beyond what a shop will fit."""
        return max(self.wall, *self.all_gates) > _WALLS.shop_limit


def wall_problem(hardware: Hardware) -> str:
    """Why this wall is against the rules, if it is."""
    if _WALLS.home_limit is not None and hardware.wall > _WALLS.home_limit:
        return f"That makes STR {hardware.wall}, and a Data Wall stops at {_WALLS.home_limit}."
    return ""


def cpu_cost(hardware: Hardware) -> Term:
    """Each CPU past the seventh costs more than the base price."""
    plain = min(hardware.cpus, data.CPUS_AT_BASE_PRICE)
    multiples = [plain, *(_DEAR_CPUS[CpuPrices.current()][past] for past in range(hardware.cpus - plain))]
    note = f"({' + '.join(map(str, multiples))})" if multiples[1:] else str(plain)
    return Term("CPUs", sum(multiples) * hardware.cpu_price, note=f"{note} × {hardware.cpu_price:,}")


def fortress_cost(hardware: Hardware, skill_points: int = 0) -> Sum:
    """The price of everything bought. STR above the shop's limit is home work, and is paid for check by check."""
    gate_points = sum(min(gate, _WALLS.shop_limit) - data.GATE_STRENGTH for gate in hardware.gates)
    extras = (
        ("Data Wall STR", min(hardware.wall, _WALLS.shop_limit) - hardware.free_wall, _WALLS.shop_price),
        ("Extra code gates", len(hardware.all_gates) - hardware.cpus, data.GATE_PRICE),
        ("Code gate STR", gate_points, _WALLS.shop_price),
        ("Skill points", skill_points, data.STEEP_PRICE),
    )
    bought = (Term(label, number * price, note=f"{number:,} × {price:,}") for label, number, price in extras if number)
    return Sum(cpu_cost(hardware), *bought)


class Training(NamedTuple):
    """One of a system's skills: 20, plus points bought, plus bonuses, and never above the M Trait."""

    m_trait: int
    bought: int
    bonus: int

    @property
    def base(self) -> int:
        return data.BASE_STEEP + self.bought

    @property
    def steep(self) -> int:
        return min(self.base + self.bonus, self.m_trait)

    @property
    def cost(self) -> int:
        return self.bought * data.STEEP_PRICE

    @property
    def most_bought(self) -> int:
        return max(0, min(data.HIGHEST_BASE_STEEP, self.m_trait - self.bonus) - data.BASE_STEEP)

    @property
    def best(self) -> "Training":
        return self._replace(bought=self.most_bought)

    @property
    def problem(self) -> str:
        """Why this purchase is against the rules, if it is."""
        if self.bought <= self.most_bought:
            return ""
        if self.best.base == data.HIGHEST_BASE_STEEP:
            return f"Base STEEP stops at {data.HIGHEST_BASE_STEEP}, so you can buy {self.most_bought} points at most."
        return f"STEEP stops at the M Trait of {self.m_trait}, so you can buy {self.most_bought} points at most."


def skill_points_problem(hardware: Hardware, points: int) -> str:
    """Why a system cannot hold this many bought points across all its skills, if it cannot."""
    most = hardware.skills * Training(hardware.m_trait, 0, 0).most_bought
    return f"This system's {hardware.skills} skills have room for {most:,} points." if points > most else ""
