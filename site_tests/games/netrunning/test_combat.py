from fractions import Fraction
from itertools import product

import pytest

from site_tests.support.drivers import Refused, Widget, calc


def pick(widget, label, name):
    (picker,) = widget.page.find_all(lambda element: element.attrs.get("name") == f"sheet.{label}")
    return widget.fill({f"sheet.{label}": next(each.attrs["value"] for each in picker.children if name in each.text)})


@pytest.mark.parametrize(
    ("inputs", "result"),
    [
        ({"roll": 5, "mrspd": 16, "deck_speed": 10}, -1),
        ({"roll": 5, "mrspd": 15}, -10),
        ({"roll": 4, "mrspd": 14, "deck_speed": -3}, -13),
        ({"roll": 5, "mrspd": 16, "deck_speed": 10, "link": "trodes"}, 5),
        ({"roll": 5, "mrspd": 16, "deck_speed": 10, "link": "trodes", "rulings": {"trodes": "as_printed"}}, -7),
        ({"roll": 5, "mrspd": 9, "deck_speed": 10, "link": "keyboard"}, 18),
    ],
)
def test_initiative_adds_deck_speed_and_subtracts_mrspd(inputs, result):
    assert calc("netrunning.initiative", **inputs)["initiative"] == result


def test_the_chance_to_act_first_matches_every_pair_of_rolls():
    first = sum(mine + 4 - 14 < theirs - 15 for mine, theirs in product(range(1, 11), repeat=2))
    values = calc("netrunning.initiative", mrspd=14, deck_speed=4, rival_mrspd=15)
    assert Fraction(values["first"]) == Fraction(first, 100)


def test_a_computer_gains_an_action_for_every_two_extra_cpus():
    actions = [calc("netrunning.system_actions", cpus=cpus)["actions"] for cpus in range(1, 11)]
    assert actions == [1, 1, 2, 2, 3, 3, 4, 4, 5, 5]


@pytest.mark.parametrize(
    ("kind", "attacker", "defender", "totals"),
    [
        (
            "detection",
            {"strength": 16, "system_knowledge": 40, "mr_category": 45},
            {"strength": 12, "system_knowledge": 50, "mrpow": 15},
            (81, 77),
        ),
        (
            "system",
            {"strength": 16, "combat": 50, "mrpow": 15},
            {"strength": 12, "combat": 40, "mr_category": 45},
            (81, 77),
        ),
        (
            "program",
            {"strength": 16, "combat": 50, "mrpow": 15},
            {"strength": 8, "combat": 40, "mr_category": 45},
            (81, 73),
        ),
        (
            "personnel",
            {"strength": 24, "combat": 60, "interface": 40},
            {"strength": 16, "combat": 50, "interface": 55},
            (104, 96),
        ),
        ("personnel", {"strength": 24, "combat": 61, "interface": 45}, {"combat": 51, "interface": 55}, (107, 80)),
        ("system", {"program": "Wizard's Book"}, {"strength": 8}, (24, 8)),
        ("system", {"program": "Wizard's Book"}, {"program": "FileLocker"}, (16, 20)),
        ("personnel", {"program": "Hellhound"}, {"program": "Flack"}, (24, 8)),
        ("personnel", {"program": "Sword"}, {"program": "Flack"}, (12, 16)),
        ("detection", {"program": "Watchdog"}, {"program": "Replicator"}, (16, 16)),
        ("detection", {"program": "SeeYa"}, {"program": "Replicator"}, (12, 12)),
    ],
)
def test_each_side_adds_up_its_own_formula(kind, attacker, defender, totals):
    inputs = {f"attack_{name}": value for name, value in attacker.items()}
    inputs |= {f"defence_{name}": value for name, value in defender.items()}
    values = calc("netrunning.contest", kind=kind, **inputs)
    assert (values["attacker"], values["defender"]) == totals


@pytest.mark.parametrize(
    ("inputs", "field"),
    [
        ({"kind": "personnel", "attack_program": "Sword", "defence_program": "Reflector"}, "defence_program"),
        ({"kind": "program", "attack_program": "Dragon", "defence_program": "Worm"}, "defence_program"),
        ({"kind": "system", "attack_program": "Stun"}, "attack_program"),
        ({"kind": "system", "attack_program": "Hammer", "attack_strength": 20}, "attack_strength"),
    ],
)
def test_a_program_is_refused_a_job_that_it_cannot_do(inputs, field):
    with pytest.raises(Refused) as refusal:
        calc("netrunning.contest", **inputs)
    assert refusal.value.field == field


def test_sheets_fill_in_both_sides_of_a_contest():
    widget = Widget("netrunning.contest", attack_program="hammer", defence_strength=20)
    pick(pick(widget, "Attacker", "Moth"), "Defender", "Halcyon")
    assert f"{16 + 50 + 15} against {20 + 25 + 45}" in widget.text


@pytest.mark.parametrize(
    ("tool", "label", "sheet", "headline"),
    [
        ("initiative", "Sheet", "Moth", "Initiative −9 to 0"),
        ("initiative", "Sheet", "Halcyon", "Initiative −14 to −5"),
        ("log_off", "Netrunner", "Moth", "99.0% to succeed"),
        ("ldl_route", "Netrunner", "Moth", "67.6% to win"),
        ("trace", "Tracer", "Halcyon", "83.0% to trace"),
        ("deck_workshop", "Netrunner", "Moth", "80.0% to succeed"),
        ("program_cost", "Designer", "Moth", "Final Cost 42"),
        ("fortress", "Fortress", "Halcyon", "33,550 BUCs"),
    ],
)
def test_a_sheet_fills_in_a_calculator(tool, label, sheet, headline):
    assert pick(Widget(f"netrunning.{tool}"), label, sheet).headline == headline
