import re
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules_core import RuleError
from rules_core.games.artifact.data import (
    INITIATING_ATTRIBUTES,
    PRESENTED_WITH,
    RELATIONSHIP_ADVANTAGE,
    RESISTING_ATTRIBUTES,
    Attribute,
    Condition,
)
from rules_core.games.artifact.rules.sheets.character import Character
from rules_core.games.artifact.rules.sheets.relationships import Relationship
from rules_core.games.artifact.rules.sheets.skills import Skill
from rules_core.games.artifact.rules.social import Exchange, leverage, require_presentable, times_to_next_step
from site_tests.support.drivers import answer

FIVE_FRIENDS = tuple(Relationship(name, Condition.ATTACHMENT, 3) for name in "ABCDE")
POPULAR = Character(relationships=(*FIVE_FRIENDS, Relationship("F", Condition.PASSIVE, 2)))


def test_only_charisma_presents_attachment_and_conformity():
    assert {condition.label: {each.label for each in rolled} for condition, rolled in PRESENTED_WITH.items()} == {
        "Attachment": {"Cha"},
        "Aggression": {"Cha", "IQ"},
        "Passive": {"Cha", "IQ"},
        "Coercion": {"Cha", "IQ"},
        "Conformity": {"Cha"},
    }
    with pytest.raises(RuleError, match="Conformity cannot be presented with IQ"):
        require_presentable(Condition.CONFORMITY, Attribute.IQ, "condition")


@pytest.mark.parametrize(
    ("initiator", "defender", "rejected", "expected"),
    [
        (3, 0, False, (3, 0, True)),
        (3, 1, True, (2, 2, False)),
        (2, 2, True, (0, 0, False)),
        (1, 4, False, (0, 0, False)),
    ],
)
def test_successes_left_over_set_the_turns_and_the_stress(initiator, defender, rejected, expected):
    exchange = Exchange(initiator, defender, rejected)
    assert (exchange.turns, exchange.mental_stress, exchange.counts_for_relationship) == expected


def test_the_odds_of_an_exchange_match_a_count_of_every_roll():
    charisma_8, psyche_4 = [4, 3, 2, 2, 1, 1, 1, 1, 0, 0], [3, 2, 1, 1, 0, 0, 0, 0, 0, 0]
    counts = Counter(max(0, mine - theirs) for mine, theirs in product(charisma_8, psyche_4))
    shown = answer("artifact.exchange", attribute=8, defender_attribute=4)
    assert Fraction(shown["values"]["chance"]) == 1 - Fraction(counts[0], 100)
    for turns in (2, 3, 4):
        assert re.search(rf"for {turns} turns\W+{counts[turns]}.0%", shown["text"])


@pytest.mark.parametrize(
    ("times", "advantage", "to_next"),
    [(2, 0, 1), (3, 20, 3), (6, 30, 3), (9, 40, 3), (12, 50, 3), (14, 50, 1), (15, 60, None), (18, 60, None)],
)
def test_a_relationship_grows_every_third_time(times, advantage, to_next):
    assert (RELATIONSHIP_ADVANTAGE[times], times_to_next_step(times)) == (advantage, to_next)


def test_a_relationship_and_a_bribe_are_separate_advantages():
    assert [each.percent for each in leverage(Condition.COERCION, 6, 20)] == [30, 20]


def test_a_bribe_helps_only_coercion():
    with pytest.raises(RuleError, match="only with Coercion"):
        leverage(Condition.PASSIVE, 0, 20)


def test_each_person_and_condition_has_its_own_count():
    character = Character().credited("Oda", Condition.PASSIVE).credited("ODA", Condition.PASSIVE)
    assert character.credited("Oda", Condition.COERCION).relationships == (
        Relationship("Oda", Condition.PASSIVE, 2),
        Relationship("Oda", Condition.COERCION, 1),
    )


def test_a_character_keeps_five_relationships():
    with pytest.raises(RuleError, match="5 relationships at most"):
        Character(relationships=(*FIVE_FRIENDS, Relationship("F", Condition.PASSIVE, 3)))


def test_a_sixth_relationship_is_declined_unless_one_is_dropped():
    assert POPULAR.credited("F", Condition.PASSIVE) == POPULAR
    swapped = POPULAR.credited("F", Condition.PASSIVE, dropping="B (Attachment)")
    assert [each.person for each in swapped.formed_relationships] == ["A", "C", "D", "E", "F"]
    assert swapped.relationship("B", Condition.ATTACHMENT).times == 0


def test_an_exchange_starts_on_the_strongest_roll_and_never_on_an_unrelated_skill():
    skills = (Skill("Gunnery", (5, 4, 3, 2)), Skill("Engineering", (3, 2, 1, 1), (Attribute.IQ,)))
    engineer = Character(charisma=2, iq=6, psyche=7, skills=skills)
    assert engineer.social_approaches(INITIATING_ATTRIBUTES)[0].name == "IQ"
    assert engineer.social_approaches(RESISTING_ATTRIBUTES)[0].name == "Psy"


def test_five_relationships_can_still_deepen():
    assert POPULAR.credited("A", Condition.ATTACHMENT).relationship("A", Condition.ATTACHMENT).times == 4
