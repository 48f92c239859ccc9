import pytest

from rules_core.games.netrunning.data.programs import DIFFICULTIES, ICONS, SIZES, Function
from site_tests.support.drivers import Refused, Widget, answer, calc

TOOL = "netrunning.program_cost"
HELLHOUND = {"functions": "anti_personnel", "strength": 24, "options": "movement,trace,recognition", "icon": 20}
DEMON = {
    "functions": "compiler",
    "strength": 28,
    "icon": 4,
    "subprograms": "intrusion,decryption,utility",
    "subprogram_options": 1,
    "programming": 60,
}


@pytest.mark.parametrize(
    ("function", "dc", "printed", "markup"),
    [
        ("evasion", 40, 2, 2),
        ("stealth", 60, None, 2),
        ("anti_program", 80, 4, 4),
        ("anti_system", 60, 3, 3),
        ("detection", 40, 2, 2),
        ("alarm", 60, None, 2),
        ("anti_personnel", 80, 25, 25),
        ("intrusion", 60, 1, 1),
        ("protection", 40, None, 1),
        ("decryption", 60, 1, 1),
        ("controller", 40, 1, 1),
        ("utility", 40, 1, 1),
        ("interactive", 40, None, 1),
        ("compiler", 40, None, 4),
    ],
)
def test_a_function_has_its_dc_and_its_market_multiplier(function, dc, printed, markup):
    values = calc(TOOL, functions=function, strength=12)
    assert (values["final_cost"], values["price_type_only"]) == (dc + 12, (dc + 12) * 5 // 2 * markup)
    assert Function[function.upper()].printed_markup == printed


@pytest.mark.parametrize(
    ("function", "extra", "dc"),
    [
        ("utility", {"options": "movement"}, 20),
        ("utility", {"options": "trace"}, 8),
        ("utility", {"options": "auto_re_rez"}, 12),
        ("utility", {"options": "recognition"}, 8),
        ("utility", {"options": "memory"}, 20),
        ("utility", {"options": "endurance"}, 12),
        ("utility", {"options": "conversation"}, 12),
        ("utility", {"options": "pseudo_intellect"}, 24),
        ("utility", {"invisibility": 8}, 24),
        ("utility", {"speed": 4}, 8),
        ("utility", {"icon": 20}, 20),
        ("anti_program", {"restriction": "type"}, -10),
        ("anti_program", {"restriction": "program"}, -15),
        ("protection", {"absorb": 1}, 3),
        ("anti_system", {"wrecks": False}, 0),
        ("anti_system", {"wrecks": True}, 5),
        ("anti_program", {"damage_dice": 1}, -6),
        ("anti_program", {"damage_dice": 2}, -3),
        ("anti_program", {"damage_dice": 3}, 0),
        ("anti_personnel", {"damage_dice": 4}, 3),
        ("anti_personnel", {"damage_dice": 10}, 21),
        ("anti_personnel", {"instant_kill": True}, 25),
    ],
)
def test_an_option_adds_its_dc(function, extra, dc):
    assert calc(TOOL, functions=function, **extra)["final_cost"] - calc(TOOL, functions=function)["final_cost"] == dc


@pytest.mark.parametrize(
    ("low", "high", "grade"),
    [
        (1, 4, "Simple"),
        (5, 8, "Contextual"),
        (9, 12, "Fractal"),
        (13, 16, "Photorealistic"),
        (17, 20, "Superrealistic"),
    ],
)
def test_icon_points_set_its_grade(low, high, grade):
    assert ICONS[low] == ICONS[high] == grade


@pytest.mark.parametrize(
    ("low", "high", "label", "markup"),
    [
        (1, 40, "Easy", 1),
        (41, 80, "Moderate", 2),
        (81, 120, "Hard", 3),
        (121, 160, "Difficult", 4),
        (161, 200, "Very Difficult", 5),
        (201, 999, "Extreme", 6),
    ],
)
def test_final_cost_sets_the_difficulty_and_its_market_multiplier(low, high, label, markup):
    assert [(DIFFICULTIES[cost].label, DIFFICULTIES[cost].markup) for cost in (low, high)] == [(label, markup)] * 2


@pytest.mark.parametrize(
    ("low", "high", "memory"),
    [(1, 60, 1), (61, 80, 2), (81, 100, 3), (101, 120, 4), (121, 160, 5), (161, 200, 6), (201, 999, 7)],
)
def test_final_cost_sets_the_size(low, high, memory):
    assert SIZES[low] == SIZES[high] == memory


@pytest.mark.parametrize(
    ("inputs", "expected"),
    [
        (HELLHOUND, {"final_cost": 160, "memory": 5, "price": 40_000, "price_type_only": 10_000, "chance": None}),
        (
            HELLHOUND | {"programming": 60},
            {
                "final_cost": 130,
                "difficulty": "difficult",
                "memory": 5,
                "hours": 130,
                "chance": "3/10",
                "price": 40_000,
            },
        ),
        (HELLHOUND | {"rulings": {"black_market": "type_only"}}, {"price": 10_000, "price_both_charts": 40_000}),
        ({"functions": "intrusion", "strength": 20}, {"final_cost": 80, "price": 400}),
        (
            {"functions": "intrusion", "strength": 20, "icon": 1},
            {"final_cost": 81, "memory": 3, "price": 608, "price_type_only": 203},
        ),
        (
            {"functions": "utility", "strength": 4, "restriction": "program", "programming": 90},
            {"market_cost": 29, "final_cost": 1, "difficulty": "easy", "memory": 1, "hours": 1},
        ),
        (
            {"functions": "protection", "strength": 16, "absorb": 9},
            {"final_cost": 83, "memory": 3, "price": 623, "price_type_only": 208},
        ),
        ({"functions": "detection,anti_system", "strength": 20}, {"final_cost": 120, "price": 2700}),
        ({"functions": "utility", "strength": 20, "programming": 41, "roll": 1}, {"hours": 20}),
        ({"functions": "utility", "strength": 19, "programming": 41, "roll": 1}, {"hours": "39/2"}),
        ({"functions": "utility", "strength": 19, "programming": 41, "roll": 50}, {"hours": 39, "grade": "success"}),
        (DEMON, {"market_cost": 152, "working_strength": 16, "final_cost": 122, "memory": 5, "price": 6080}),
        (
            DEMON | {"rulings": {"demon_design": "shell_only"}},
            {"market_cost": 72, "working_strength": 16, "final_cost": 42, "memory": 1, "price": 1440},
        ),
        ({"functions": "compiler", "subprograms": "anti_program", "subprogram_options": -21}, {"final_cost": 81}),
        ({"functions": "compiler", "strength": 20, "subprograms": "anti_personnel"}, {"price_type_only": 6250}),
    ],
)
def test_a_whole_design(inputs, expected):
    values = calc(TOOL, **inputs)
    assert {name: values[name] for name in expected} == expected


@pytest.mark.parametrize(
    ("inputs", "field"),
    [
        ({"strength": 21, "programming": 41}, "strength"),
        ({"strength": 41}, "strength"),
        ({"functions": ""}, "functions"),
        ({"invisibility": 9}, "invisibility"),
        ({"speed": 5}, "speed"),
        ({"icon": 21}, "icon"),
        ({"absorb": 1}, "absorb"),
        ({"wrecks": True}, "wrecks"),
        ({"damage_dice": 4}, "damage_dice"),
        ({"instant_kill": True}, "instant_kill"),
        ({"functions": "anti_program", "instant_kill": True, "damage_dice": 4}, "damage_dice"),
        ({"subprograms": "utility"}, "subprograms"),
        ({"functions": "compiler", "subprograms": "compiler"}, "subprograms"),
        ({"functions": "compiler", "subprogram_options": 8}, "subprogram_options"),
        ({"functions": "compiler", "strength": 8, "subprograms": "utility,utility"}, "strength"),
        ({"functions": "compiler", "subprograms": "utility", "subprogram_options": -16}, "subprogram_options"),
        ({"functions": "compiler", "subprograms": "anti_program", "subprogram_options": -22}, "subprogram_options"),
        ({"roll": 20}, "roll"),
    ],
)
def test_a_design_against_the_rules_is_refused(inputs, field):
    with pytest.raises(Refused) as refusal:
        calc(TOOL, **inputs)
    assert refusal.value.field == field


def test_subprograms_are_tapped_aboard_and_leave_with_the_compiler():
    widget = Widget(TOOL, functions="compiler", strength=12).press("Intrusion").press("Intrusion", -1)
    assert widget.headline == f"Final Cost {40 + 12 + 60}"
    assert "Raise its STR" in widget.text
    assert widget.press("Intrusion").headline == f"Final Cost {40 + 12 + 30}"
    assert widget.fill(functions="utility").headline == "Final Cost 52"


def test_the_option_table_gives_a_pseudo_intellect_its_m_trait():
    assert "M Trait of 60" in answer("netrunning.option_table")["text"]


@pytest.mark.parametrize(("reading", "printed"), [("both_charts", True), ("type_only", False)])
def test_the_difficulty_chart_has_price_figures_only_while_they_count(reading, printed):
    assert ("Price" in answer("netrunning.final_cost_table", rulings={"black_market": reading})["text"]) is printed
