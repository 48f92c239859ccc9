"""Setting up an encounter, and taking its actions in turn."""

import pytest

from site_tests.games.slicing.scenes import Scene


def test_the_odds_and_the_source_of_each_die_come_before_the_roll():
    scene = Scene()
    assert "Access System 62.6% to pass" in scene.text
    scene.press("Access System")
    (form,) = scene.page.of_class("rb-action")
    for words in ("to pass", "2 yellow, 2 green, 3 purple, 1 Setback", "Hard difficulty", "Defensive Slicing 1"):
        assert words in form.text


def test_blank_dice_are_rolled_and_shown():
    scene = Scene().act("Access System")
    assert len(scene.page.of_class("rb-outcome")[0].of_class("rb-die")) == 8


def test_a_passed_check_is_logged_and_its_symbols_wait():
    scene = Scene().act("Access System", successes=3, failures=1, advantage=2)
    assert scene.log == [
        "Vex: Access System (2 yellow, 2 green, 3 purple, 1 Setback): "
        "Pass with 2 Successes (2 Advantage to spend). Vex is in."
    ]
    assert "2 Advantage left to spend" in scene.text
    assert "Temporary Bypass" in scene.labels
    assert "Signature Spotted" not in scene.labels


def test_two_triumphs_leave_no_success_to_spend():
    scene = Scene().act("Access System", triumphs=2).press("Scripted Command")
    assert "Nothing left to spend" in scene.text
    assert "Bought: Scripted Command (2 Triumphs)." in scene.text


def test_a_failed_check_changes_nothing_but_uses_the_action():
    scene = Scene().act("Access System", successes=1, failures=1)
    assert (scene.headline, scene.slicer("Vex")["access"]) == ("Vex fails", "out")
    assert "Access System" not in scene.labels


def test_a_security_program_blocks_the_intruder_until_it_is_disabled():
    scene = Scene().act("Access System", successes=1).turn_of("Vex")
    assert "Blocked by a security program: Enact Command, Expel User, Lockdown, Trace User." in scene.text
    assert "Enact Command" not in scene.labels
    assert "Enact Command" in scene.act("Disable Security Program", successes=3).turn_of("Vex").labels
    scene.turn_of("Warden").act("Activate Security Program", successes=2)
    assert scene.state["programs"] == 1


@pytest.mark.parametrize(("rulings", "offered"), [({}, True), ({"blocked_actions": "all_but_two"}, False)])
def test_the_ruling_on_security_programs_reaches_the_tracker(rulings, offered):
    scene = Scene(rulings=rulings).overrule("Vex", access="in")
    assert ("Activate Security Program" in scene.labels) is offered


@pytest.mark.parametrize(
    ("rulings", "pool"), [({}, "yyggrppk"), ({"improved_defensive_slicing": "replaces"}, "yyggrpp")]
)
def test_the_ruling_on_improved_defensive_slicing_reaches_the_tracker(rulings, pool):
    assert Scene(rulings=rulings).overrule("customs house", improved=True).roll("Access System") == pool


def test_when_both_roll_the_tracker_takes_or_rolls_the_second_roll():
    scene = Scene(rulings={"opposed_checks": "both_roll"}).turn_of("Warden")
    assert scene.roll("Trace User", successes=2, opponent_successes=2) == "yyg"
    assert scene.headline == "Warden fails"
    assert "Your opponent's roll" in scene.do("undo").act("Trace User").text


@pytest.mark.parametrize(("fragments", "pool"), [(4, "yyygpppppp"), (3, "yyygpppp")])
def test_only_a_full_signature_makes_reentry_harder_and_it_does_not_stack(inside, fragments, pool):
    inside.overrule("customs house", rating="daunting", defensive_slicing=0).overrule("Vex", computers=3)
    inside.overrule("Warden › Vex", fragments=fragments)
    for _ in range(2):
        inside.turn_of("Warden").act("Expel User", successes=1)
        assert inside.turn_of("Vex").roll("Access System", successes=1) == pool


def test_a_lockdown_shuts_everyone_out_until_a_restart():
    scene = Scene().overrule("Vex", backdoor=True).act("Access System", despairs=2).press("Automatic Lockdown")
    assert "Use the backdoor" not in scene.labels
    assert scene.turn_of("Warden").roll("Restart", successes=1) == "yygpp"
    assert [each["access"] for each in scene.state["slicers"]] == ["out", "out"]
    assert scene.state["programs"] == 1
    assert "Use the backdoor" in scene.turn_of("Vex").labels
    assert scene.turn_of("Warden").press("Log in, with no roll").slicer("Warden")["access"] == "in"


def test_a_trace_of_activity_lists_the_actions_taken():
    scene = Scene().act("Access System", successes=0).turn_of("Vex").act("Access System", successes=1)
    scene.turn_of("Vex").act("Disable Security Program", successes=0)
    scene.turn_of("Warden").act("Trace User", goal="activity", successes=1)
    assert "Warden learns Vex's activity: Access System ×2, Disable Security Program." in scene.log[-1]
    assert scene.fragments("Warden") == 0


def test_unspent_symbols_are_lost_and_the_round_turns_when_all_have_acted():
    scene = Scene().act("Access System", threat=2).press("Warden")
    assert scene.log[-1] == "Vex leaves 2 Threat unspent. Warden's turn."
    assert scene.act("Lockdown", successes=0).press("Vex").headline == "Round 2: Vex"


def test_a_new_scene_is_set_up_from_sheets_and_by_hand():
    scene = Scene().do("new").act("Set up the system", name="Datavault", rating="daunting")
    scene.act("Add an intruder", name="Glitch", intellect=3, computers=1).act("Add a defender", sheet="Vex")
    assert scene.roll("Access System") == "yggppppk"
    scene.press("Add an intruder").fill(name="Vex").do("submit")
    assert scene.log[-1] == "Vex 2 joins the intruders."


def test_with_several_opponents_each_check_and_spend_names_its_target():
    scene = Scene().act("Add an intruder", name="Glitch", intellect=1).turn_of("Warden")
    assert scene.roll("Trace User", target=scene.slicer("Glitch")["id"], advantage=2) == "yygp"
    scene.press("Signature Spotted: Glitch")
    assert [(lead["name"], lead["fragments"]) for lead in scene.slicer("Warden")["leads"]] == [
        ("Vex", 0),
        ("Glitch", 1),
    ]


def test_the_gm_can_remove_an_effect_or_overrule_its_dice():
    scene = Scene().act("Access System", advantage=3).press("Opportunity Identified").press("Temporary Bypass")
    scene.press("Remove Temporary Bypass").overrule("Opportunity Identified", boost=3)
    assert [effect["name"] for effect in scene.slicer("Vex")["timers"]] == ["Opportunity Identified"]
    assert scene.turn_of("Vex").roll("Access System") == "yyggbbbpppk"


def test_a_pool_too_large_to_roll_is_refused_and_the_scene_stays_playable():
    scene = Scene().overrule("Vex", intellect=10, gear_boost=10).overrule("customs house", defensive_slicing=10)
    scene.press("Access System").fill(boost=10).do("submit")
    assert scene.errors == ["That makes 43 dice, and the limit is 40."]
    assert scene.press("Skip turn").headline == "Round 1: Warden"


@pytest.mark.parametrize("renamed", ["Vex", "Warden"])
def test_a_renamed_slicer_keeps_their_turn_and_what_is_known_of_them(renamed):
    scene = Scene().overrule("Warden › Vex", fragments=2).overrule(renamed, name="Glitch")
    intruder, defender = ("Glitch", "Warden") if renamed == "Vex" else ("Vex", "Glitch")
    assert scene.headline == f"Round 1: {intruder}"
    assert scene.turn_of(defender).roll("Trace User") == "yygbbrrpp"


def test_a_new_name_must_be_the_slicers_own():
    assert Scene().overrule("Vex", name="warden").errors == ["“warden” is already in this scene. Use another name."]


def test_a_restart_is_a_plain_average_check_that_uses_up_nothing():
    scene = Scene().overrule("Vex", gear="minor", gear_boost=1).act("Access System", advantage=3, despairs=2)
    scene.press("Opportunity Identified").press("Temporary Bypass").press("Automatic Lockdown").turn_of("Vex")
    assert "Apply to this check" not in scene.press("Restart").text
    assert scene.do("cancel").roll("Restart", successes=1) == "yyggpp"
    assert scene.slicer("Vex")["tried"] == ["access"]
    assert scene.turn_of("Vex").roll("Access System") == "yyggbbpppkk"


def test_removing_the_last_to_act_starts_the_next_round():
    scene = Scene().press("Skip turn")
    assert scene.headline == "Round 1: Warden"
    assert (scene.press("Remove Warden").headline, scene.slicer("Vex")["acted"]) == ("Round 2: Vex", 0)
