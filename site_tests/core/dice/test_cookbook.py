"""Runs the manual's recipes. Each expected chance is counted by hand."""

import re
from dataclasses import dataclass
from fractions import Fraction as F

import pytest

from rules_core import RuleError
from rules_core.dice import Deck, Die, Roller, SymbolDie, symbol_odds
from rules_core.engine.saves.records import plain, read_record
from site_tests.core.dice.test_dice import chi_squared
from site_tests.support.hosting import ROOT

SECTIONS = re.findall(
    r"^#+ (.*?)\n.*?```python\n(.*?)```", (ROOT / "docs/manual/cookbook.md").read_text("utf-8"), re.M | re.S
)
(_, IMPORTS), *RECIPES = SECTIONS
EXPECTED = {
    "Advantage": {"chance": 1 - F(9, 20) ** 2},
    "4d6, drop the lowest": {"average": F(15869, 1296), "len(scores)": 6},
    "A 2d6 move with three bands": {
        "[odds[b] for b in ('miss', 'weak hit', 'strong hit')]": [F(10, 36), F(16, 36), F(10, 36)]
    },
    "A Blades in the Dark pool": {"odds['critical']": F(16, 216), "odds['full']": F(75, 216), "odds['bad']": F(1, 8)},
    "Savage Worlds' wild die": {"success": 1 - F(3, 8) * F(1, 2), "with_a_raise": 1 - F(7, 8) * F(31, 36)},
    "Fate": {"chance": F(16 + 10 + 4 + 1, 81)},
    # After a push, a die shows 6 with 1/6 + 4/6 × 1/6 = 5/18, and 1 likewise.
    "A Year Zero push": {"clean_success": F(13, 18) ** 5 - F(8, 18) ** 5, "len(after_push)": 5},
    "One-Roll Engine sets": {"any_set": 1 - F(10 * 9 * 8 * 7 * 6, 10**5), "widest[5]": F(1, 10**4)},
    "Cards": {"len({*hand, *deck.cards})": 52, "len(deck.cards)": 47},
}


@pytest.mark.parametrize("title", EXPECTED)
def test_a_recipe_is_five_lines_at_most_and_gives_the_right_odds(title):
    assert [name for name, _ in RECIPES] == list(EXPECTED)
    code, names = dict(RECIPES)[title], {}
    exec(IMPORTS + code, names)
    assert len(code.splitlines()) <= 5
    assert {question: eval(question, names) for question in EXPECTED[title]} == EXPECTED[title]


def test_a_pool_of_symbol_dice_can_be_counts():
    coin = SymbolDie("coin", [["hit"], []])
    assert symbol_odds({coin: 4}, {"hit": 1}).chance(lambda totals: totals[0] > 0) == F(15, 16)
    assert Roller(1).roll_symbols({coin: 4}) == Roller(1).roll_symbols([coin] * 4)


def test_a_one_sided_die_works():
    assert (Roller(1).roll(Die(1), 2), Die(1).total(3)[3], Die(1).at_least(2)) == ((1, 1), 1, 0)


def test_picks_and_shuffles_are_fair():
    orders = ["abc", "acb", "bac", "bca", "cab", "cba"]
    assert chi_squared(("".join(Roller(n).shuffle("abc")) for n in range(1200)), dict.fromkeys(orders, F(1, 6))) < 20.5
    assert chi_squared((Roller(n).pick("abc") for n in range(1200)), dict.fromkeys("abc", F(1, 3))) < 13.8


@dataclass(frozen=True)
class Hand:
    deck: Deck


def test_a_deck_is_drawn_to_its_last_card_through_saves():
    state, drawn = Hand(Deck(["ace", "two", "two"])), []
    for seed in range(3):
        cards, deck = state.deck.draw(Roller(seed))
        state, drawn = read_record(Hand, plain(Hand(deck))), [*drawn, *cards]
    assert sorted(drawn) == sorted(state.deck.reshuffle().cards) == ["ace", "two", "two"]
    with pytest.raises(RuleError, match="the deck has 0 left"):
        state.deck.draw(Roller(1))
