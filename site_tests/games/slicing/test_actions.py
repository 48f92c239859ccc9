"""Systems, signatures, actions and tasks."""

import pytest

from site_tests.support.drivers import Refused, Widget, answer, calc

INSTEAD = {"improved_defensive_slicing": "replaces"}
SEVEN = [
    "Access System",
    "Disable Security Program",
    "Activate Security Program",
    "Enact Command",
    "Expel User",
    "Lockdown",
    "Trace User",
]


def pool(**inputs):
    return calc("slicing.action_check", **{"intellect": 3, "computers": 2, **inputs})["pool"]


@pytest.mark.parametrize(
    ("security", "purple", "system"),
    [
        ("simple", 0, "passcode"),
        ("easy", 1, "cantina terminal"),
        ("average", 2, "civilian ship"),
        ("hard", 3, "local HoloNet hub"),
        ("daunting", 4, "Imperial datavault"),
        ("formidable", 5, "ancient archive"),
    ],
)
def test_each_security_rating_has_its_purple_dice(security, purple, system):
    result = answer("slicing.system_security", security=security)
    assert result["values"]["pool"] == "p" * purple
    assert system in result["text"]


@pytest.mark.parametrize(
    ("security", "ranks", "improved", "rulings", "dice"),
    [
        ("hard", 2, False, {}, "pppkk"),
        ("hard", 2, False, INSTEAD, "pppkk"),
        ("hard", 2, True, {}, "rrpkk"),
        ("hard", 2, True, INSTEAD, "rrp"),
        ("easy", 4, True, {}, "rrpkkkk"),
    ],
)
def test_defensive_slicing_hinders_intruders(security, ranks, improved, rulings, dice):
    system = {"security": security, "defensive_slicing": ranks, "improved": improved, "rulings": rulings}
    assert calc("slicing.system_security", **system)["pool"] == dice
    assert pool(action="access", **system) == f"yyg{dice}"


def test_defensive_slicing_applies_to_an_intruders_opposed_checks_and_never_to_a_defender():
    assert pool(action="trace", opponent_intellect=1, defensive_slicing=1) == "yygpk"
    assert pool(action="trace", opponent_intellect=1, defensive_slicing=1, role="defender") == "yygp"
    assert pool(action="restart", defensive_slicing=1) == "yygpp"


@pytest.mark.parametrize(
    ("action", "dice"),
    [
        ("access", "ppppp"),
        ("disable", "ppppp"),
        ("activate", "pp"),
        ("enact", "p"),
        ("expel", "rppp"),
        ("lockdown", "ppp"),
        ("trace", "rppp"),
        ("restart", "pp"),
    ],
)
def test_each_action_has_its_difficulty(action, dice):
    situation = {"security": "formidable", "difficulty": "easy", "opponent_intellect": 4, "opponent_computers": 1}
    assert pool(action=action, **situation) == f"yyg{dice}"


def test_a_restart_needs_physical_access_and_an_hour():
    assert "physical access and 1 hour" in answer("slicing.action_check", action="restart")["text"]


def test_authorised_access_is_simple():
    assert pool(action="access", security="daunting", authorised=True) == "yyg"
    assert pool(action="disable", security="daunting", authorised=True) == "yygpppp"


def test_each_fragment_is_a_boost_on_opposed_checks():
    inputs = {"action": "expel", "intellect": 4, "opponent_intellect": 3, "opponent_computers": 2, "fragments": 3}
    assert pool(**inputs) == "yyggbbbrrp"
    assert pool(**inputs, rulings={"opposed_checks": "both_roll"}) == "yyggbbb"


def test_telltale_sign_wastes_downgrades_that_find_no_red_die():
    opponent = {"opponent_intellect": 4, "opponent_computers": 1}
    assert pool(action="trace", role="defender", computers=3, fragments=3, telltale=True, **opponent) == "yyybbbpppp"


def test_expulsion_can_take_a_check_past_formidable():
    result = answer("slicing.action_check", intellect=4, computers=3, security="daunting", expelled=True)
    assert result["values"]["pool"] == "yyygpppppp"
    assert "harder than Formidable" in result["text"]


@pytest.mark.parametrize(
    ("inputs", "field"),
    [({"action": "trace", "telltale": True}, "telltale"), ({"action": "enact", "expelled": True}, "expelled")],
)
def test_a_circumstance_that_cannot_apply_is_refused(inputs, field):
    with pytest.raises(Refused) as refusal:
        pool(**inputs)
    assert refusal.value.field == field


@pytest.mark.parametrize(
    ("inputs", "allowed"),
    [
        ({"role": "intruder", "access": True, "programs": 1}, SEVEN[:3]),
        ({"role": "intruder", "access": True, "programs": 1, "rulings": {"blocked_actions": "all_but_two"}}, SEVEN[:2]),
        ({"role": "intruder", "access": True, "programs": 0}, SEVEN),
        ({"role": "defender", "access": True, "programs": 2}, SEVEN),
        ({"role": "defender", "access": False, "programs": 0}, SEVEN[:1]),
    ],
)
def test_access_and_security_programs_limit_the_actions(inputs, allowed):
    assert calc("slicing.open_actions", **inputs)["allowed"] == allowed


@pytest.mark.parametrize(
    ("before", "event", "after"),
    [
        (3, "full_first_name", 4),
        (4, "some_gear", 2),
        (2, "spotted", 3),
        (3, "encryption", 0),
        (0, "some_gear", 0),
        (4, "all_gear", 0),
        (1, "full_first_name", 3),
        (0, "traced", 1),
        (4, None, 4),
    ],
)
def test_fragments_stay_between_none_and_four(before, event, after):
    assert calc("slicing.signature", fragments=before, event=event) == {"fragments": after, "boost": after}


@pytest.mark.parametrize(
    ("task", "figures"),
    [
        ("Create passkey", ["50 credits"]),
        ("Design a training game", ["1 hour", "1 Boost"]),
        ("Encrypt data", ["1 Setback per Success"]),
        ("Improve usability", ["rank 1"]),
        ("Set spyware", ["one user per Success", "24 hours", "Average Computers"]),
        ("Study the programmer", ["1 Boost"]),
        ("Implant malicious code", ["1 Triumph or 2 Successes", "one level"]),
    ],
)
def test_each_task_is_average_and_says_what_it_does(task, figures):
    result = answer("slicing.task_check", task=task, intellect=3, computers=2)
    assert result["values"]["pool"] == "yygpp"
    assert all(figure in result["text"] for figure in figures)


@pytest.mark.parametrize(
    ("task", "symbols", "amount"),
    [
        ("encrypt", {"successes": 4, "failures": 1}, 3),
        ("encrypt", {"successes": 1, "failures": 3}, 0),
        ("spyware", {"successes": 1, "triumphs": 1}, 2),
        ("malicious_code", {"successes": 1}, 0),
        ("malicious_code", {"successes": 2}, 1),
        ("malicious_code", {"successes": 4, "triumphs": 1}, 1),
        ("malicious_code", {"triumphs": 1}, 1),
        ("malicious_code", {"triumphs": 1, "failures": 1}, 0),
        ("passkey", {"successes": 2}, None),
    ],
)
def test_tasks_count_net_successes(task, symbols, amount):
    assert calc("slicing.task_check", task=task, **symbols)["amount"] == amount


def test_a_sheet_fills_in_the_slicer_the_opponent_and_the_administrator():
    saves = {}
    sheet = Widget("slicing.slicer", saves=saves).do("new")
    sheet.fill(name="Glitch", intellect=2, computers=3, gear_boost=1, defensive_slicing=2, improved=True)
    assert sheet.headline == "2 yellow, 1 green, 1 Boost"
    assert "2 Setback, 2 difficulty upgrades" in sheet.text

    (key,) = saves
    check = Widget("slicing.action_check", saves=saves, action="trace")
    check.fill({"sheet.Slicer": key, "sheet.Opponent": key, "sheet.Administrator": key})
    assert "2 yellow, 1 green, 1 Boost, 3 red, 1 purple, 2 Setback" in check.text
