"""Cyberdecks and data fortresses. Prices are in BUCs."""

from typing import NamedTuple

from rules_core import Choice

from .checks import Difficulty, Throw


class Stat(Choice):
    MEMORY = "Memory"
    SPEED = "Speed"
    WALL = "Data Wall"


class Terms(NamedTuple):
    """How one of a deck's statistics is improved. `step` is one point in the better direction."""

    standard: int
    step: int
    shop_price: int
    shop_limit: int
    check_price: int
    home_limit: int | None
    checks_per_step: int
    special_gain: Throw
    special_loss: Throw


TERMS = {
    Stat.MEMORY: Terms(10, +1, 500, 20, 100, None, 5, Throw(plus=2), Throw(1, 10)),
    Stat.SPEED: Terms(10, -1, 1000, 0, 200, -10, 2, Throw(plus=2), Throw(plus=1)),
    Stat.WALL: Terms(8, +1, 250, 40, 60, 80, 8, Throw(2, 6), Throw(2, 6)),
}
FIRST_DIFFICULTY = Difficulty.MODERATE

MOST_CPUS = 10
CPUS_AT_BASE_PRICE = 7
M_TRAIT_PER_CPU = 30
AI_M_TRAIT = 120
WALL_PER_CPU = 4
GATE_STRENGTH = 8
GATE_PRICE = 2000
SKILLS_PER_PAIR = 5
BASE_STEEP = 20
HIGHEST_BASE_STEEP = 100
STEEP_PRICE = 10

# From Cyberpunk 2020.
CPU_PRICE = 10_000
MEMORY_PER_CPU = 40

# From Mythus.
MENTAL_ATTRIBUTES = 6
HIGHEST_ATTRIBUTE = 40
HIGHEST_CATEGORY = 120
