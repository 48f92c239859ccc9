"""The three tables of spends, and paying for them."""

from itertools import combinations, product

import pytest

from rules_core.games.slicing.data.spends import Spend, Tier
from site_tests.support.drivers import Refused, Widget, answer, calc

TOOL = "slicing.symbol_spending"
UNLIMITED = {"repeat_spends": "unlimited"}

# The price, the one role that may buy it, and whether the check must have passed.
INTERMEDIATE = [
    ("Elegant Coding", 1, "advantage", None, None),
    ("Lucky Find", 1, "advantage", None, None),
    ("Exceptional Performance", 2, "advantage", None, None),
    ("Quick Access", 2, "advantage", None, None),
    ("Covering My Tracks", 3, "advantage", None, None),
    ("Familiar Code", 3, "advantage", None, None),
    ("I Don't Recall Ever Owning a Droid", 3, "advantage", None, None),
    ("I Own This System", 1, "triumph", None, None),
    ("Pre-Wipe Memories", 1, "triumph", None, None),
    ("High-Speed Connection", 1, "triumph", None, None),
    ("Incomplete Data", 1, "threat", None, None),
    ("That's Not Right", 1, "threat", None, None),
    ("Critical Error", 2, "threat", None, None),
    ("Overload", 2, "threat", None, None),
    ("Cascade Failure", 3, "threat", None, None),
    ("Lost Skill", 3, "threat", None, None),
    ("Total Wipe", 3, "threat", None, None),
    ("Got It! (I Think...)", 1, "despair", None, True),
    ("Tripped Security", 1, "despair", None, True),
    ("Angry Droid", 1, "despair", None, False),
    ("Hard Crash", 1, "despair", None, False),
]
ENCOUNTER = [
    ("Opportunity Identified", 1, "advantage", None, None),
    ("Unexpected Find", 1, "advantage", "intruder", None),
    ("Temporary Bypass", 2, "advantage", "intruder", None),
    ("Cover the Tracks", 2, "advantage", "intruder", None),
    ("Signature Spotted", 2, "advantage", "defender", None),
    ("Spread Decoys", 3, "advantage", None, None),
    ("Permanent Backdoor", 3, "advantage", "intruder", None),
    ("Telltale Sign", 3, "advantage", "defender", None),
    ("Scripted Command", 2, "triumph", "intruder", None),
    ("Custom Encryption", 2, "triumph", "defender", None),
    ("Evidence of Presence", 1, "threat", None, None),
    ("Authorized Access Only", 1, "threat", "intruder", None),
    ("Dummy Signature", 1, "threat", "defender", None),
    ("Limited Access", 2, "threat", "intruder", None),
    ("Accidental Backdoor", 2, "threat", "defender", None),
    ("Major Alert", 3, "threat", "intruder", None),
    ("Encryption", 3, "threat", "defender", None),
    ("Literal Footprints", 1, "despair", "intruder", True),
    ("Fried Gear", 1, "despair", None, True),
    ("Closing the Door", 1, "despair", "intruder", False),
    ("Got the Full First Name", 1, "despair", None, False),
    ("Automatic Lockdown", 2, "despair", "intruder", None),
    ("Key Vulnerability", 2, "despair", "defender", None),
]


def options(**inputs):
    return calc(TOOL, **inputs)["options"]


@pytest.mark.parametrize(("tier", "rows"), [(Tier.INTERMEDIATE, INTERMEDIATE), (Tier.ENCOUNTER, ENCOUNTER)])
def test_the_tables_list_all_forty_four_spends_in_order(tier, rows):
    listed = [
        (spend.label, terms.amount, terms.symbol.id, terms.role and terms.role.id, terms.passed)
        for spend in Spend
        if (terms := spend.terms).tier is tier
    ]
    assert listed == rows


@pytest.mark.parametrize(("table", "rows"), [("intermediate", INTERMEDIATE), ("encounter", ENCOUNTER)])
@pytest.mark.parametrize("role", ["intruder", "defender"])
@pytest.mark.parametrize("passed", [True, False])
def test_a_roll_offers_just_what_its_role_outcome_and_symbols_allow(table, rows, role, passed):
    for net, triumphs, despairs in product((-3, -2, -1, 0, 1, 2, 3), (0, 1, 2), (0, 1, 2)):
        have = {"advantage": max(net, 0), "threat": max(-net, 0), "triumph": triumphs, "despair": despairs}
        wild = {"advantage": triumphs, "threat": despairs}
        expected = [
            name
            for name, cost, symbol, only, outcome in rows
            if only in (None, role) and outcome in (None, passed) and (have[symbol] >= cost or wild.get(symbol))
        ]
        symbols = {"advantage": have["advantage"], "threat": have["threat"], "triumphs": triumphs, "despairs": despairs}
        assert options(table=table, role=role, passed=passed, **symbols) == expected


def test_one_triumph_buys_any_of_the_defenders_advantage_rows():
    assert options(table="encounter", role="defender", passed=False, triumphs=1) == [
        "Opportunity Identified",
        "Signature Spotted",
        "Spread Decoys",
        "Telltale Sign",
    ]


def test_a_triumph_does_not_hide_cheaper_options():
    offered = options(table="encounter", role="intruder", triumphs=1)
    assert {"Opportunity Identified", "Permanent Backdoor"} <= set(offered)
    assert {"Scripted Command", "Telltale Sign"}.isdisjoint(offered)


def test_advantage_and_threat_cancel():
    assert options(role="defender", advantage=3, threat=2) == ["Opportunity Identified"]
    assert options(advantage=2, threat=2) == []


@pytest.mark.parametrize(
    ("symbols", "offered"),
    [
        ({"extra_successes": 1}, ["Work Faster"]),
        ({"advantage": 1}, ["Learn More", "Find Targets", "Notice Defences"]),
        ({"triumphs": 1}, ["Leave No Trace", "Muddy the Trail"]),
        ({"threat": 1}, ["Leave Clues"]),
        ({"despairs": 1}, ["Expose Your System"]),
    ],
)
def test_each_basic_symbol_has_its_own_uses(symbols, offered):
    assert options(table="basic", passed=True, **symbols) == offered


def test_a_failed_check_has_no_successes_to_spend():
    with pytest.raises(Refused) as refusal:
        options(table="basic", extra_successes=2)
    assert refusal.value.field == "extra_successes"


def test_a_tap_buys_and_a_second_tap_takes_back():
    widget = Widget(TOOL, advantage=3, triumphs=1)
    assert widget.headline == "3 Advantage, 1 Triumph left"
    assert widget.press("Temporary Bypass").headline == "1 Advantage, 1 Triumph left"
    assert widget.press("Permanent Backdoor").headline == "1 Advantage left"
    assert "Spread Decoys" not in widget.labels
    assert widget.press("Opportunity Identified").headline == "Nothing left"
    assert widget.press("Temporary Bypass").headline == "2 Advantage left"
    assert widget.press("Take everything back").headline == "3 Advantage, 1 Triumph left"


def test_a_triumph_gives_no_change():
    assert answer(TOOL, triumphs=1, bought="opportunity_identified")["headline"] == "Nothing left"


@pytest.mark.parametrize(("advantage", "triumphs"), [(3, 1), (4, 1), (2, 2)])
def test_any_basket_that_some_payment_covers_is_allowed_in_either_order(advantage, triumphs):
    prices = {name: cost for name, cost, symbol, role, _ in ENCOUNTER if symbol == "advantage" and role != "defender"}
    for basket in combinations(prices, 3):
        payable = any(
            sum(prices[name] for name in basket if name not in free) <= advantage
            for free in combinations(basket, triumphs)
        )
        for order in (basket, basket[::-1]):
            bought = calc(TOOL, advantage=advantage, triumphs=triumphs, bought=order)["bought"]
            assert (bought == list(order)) is payable


@pytest.mark.parametrize(("rulings", "again"), [({}, False), (UNLIMITED, True)])
def test_a_spend_is_bought_once_unless_the_table_rules_otherwise(rulings, again):
    offered = options(advantage=2, bought="opportunity_identified", rulings=rulings)
    assert ("Opportunity Identified" in offered) is again


def test_a_cascade_failure_worsens_one_threat_at_a_time():
    widget = Widget(TOOL, table="intermediate", threat=5).press("Cascade Failure").press("Cascade Failure again")
    assert widget.headline == "1 Threat left"


@pytest.mark.parametrize(("despairs", "purple"), [(1, 4), (2, 5)])
def test_each_despair_makes_a_hard_crash_harder_to_repair(despairs, purple):
    result = answer(TOOL, table="intermediate", despairs=despairs, bought=["hard_crash"] * despairs)
    assert f"takes {purple} purple dice" in result["text"]


def test_a_named_droid_loses_a_skill_only_for_two_despairs():
    roll = {"table": "intermediate", "subject": "named_droid", "threat": 3}
    assert "Lost Skill" not in options(**roll, despairs=1)
    assert answer(TOOL, **roll, despairs=2, bought="lost_skill")["headline"] == "3 Threat left"


def test_work_on_a_computer_leaves_out_the_droid_results():
    assert options(table="intermediate", subject="computer", threat=2) == ["Incomplete Data", "Critical Error"]


@pytest.mark.parametrize("role", ["intruder", "defender"])
def test_a_card_lists_only_its_own_roles_spends(role):
    card = Widget("slicing.role_spends", role=role)
    names = [row.children[0].text for row in card.page.find_all(lambda e: e.tag == "tr")]
    spends = [name for name, *_ in ENCOUNTER]
    assert [name for name in names if name in spends] == [
        name for name, _, _, only, _ in ENCOUNTER if only in (None, role)
    ]


@pytest.mark.parametrize(
    ("table", "ruling", "words"),
    [
        ("action_table", {"blocked_actions": "all_but_two"}, "Activate Security Program *"),
        ("check_reminders", {"improved_defensive_slicing": "replaces"}, "upgrade instead"),
        ("check_reminders", {"opposed_checks": "both_roll"}, "Your opponent rolls too"),
    ],
)
def test_the_cards_follow_the_rulings(table, ruling, words):
    assert [words in answer(f"slicing.{table}", rulings=each)["text"] for each in ({}, ruling)] == [False, True]


def test_a_purchase_that_another_table_does_not_list_is_named():
    widget = Widget(TOOL, advantage=3).press("Spread Decoys").fill(table="intermediate")
    assert "does not allow it: Spread Decoys" in widget.text


def test_a_new_roll_does_not_buy_the_last_ones_purchases_again():
    assert Widget(TOOL, advantage=3).press("Spread Decoys").fill(advantage=4).headline == "4 Advantage left"


def test_the_pool_builder_leads_to_spending_exactly_its_roll():
    builder = Widget("slicing.pool_builder").fill(successes=2, advantage=4, threat=1).press("Spend this roll")
    assert builder.headline == "3 Advantage left"
    assert builder.press("Spread Decoys").headline == "Nothing left"
    assert builder.do("back").fill(advantage=5).press("Spend this roll").headline == "4 Advantage left"
