"""The basic and intermediate rules in the tracker. Each expected die and duration is the original's."""

from copy import deepcopy

import pytest

from rules_core.games.slicing.data.encounters import Role
from rules_core.games.slicing.rules.tracker.people import Droid, Participant
from rules_core.games.slicing.rules.tracker.scene import Encounter
from site_tests.games.slicing.scenes import Scene
from site_tests.support.drivers import Player, Widget, calc

SEARCH, DROID, PLAIN = "Search files", "Reprogram a droid (R5)", "2 yellow, 2 green, 3 purple"


@pytest.fixture(scope="module")
def stacked():
    """The intermediate rules, stacked on the basic ones, with no Defensive Slicing."""
    scene = Scene().act("Choose the rules", tier="intermediate", with_basic=True)
    return scene.overrule("customs house", defensive_slicing=0)


@pytest.fixture
def scene(stacked):
    return deepcopy(stacked)


@pytest.fixture
def droid(scene):
    return scene.act("Add a droid", name="R5")


def dice(scene, label, **values):
    """Make a check, and return all that was added up for it."""
    scene.act(label, **{"successes": 0, **values})
    return scene.log[-1].partition("): ")[0].rpartition("(")[2]


def effects(scene):
    return [each["name"] for each in (*scene.slicer("Vex")["timers"], *scene.state["conditions"])]


def test_a_stacked_intermediate_roll_buys_time():
    roll = {"table": "intermediate", "passed": True, "extra_successes": 1, "advantage": 1}
    assert "Work Faster" not in calc("slicing.symbol_spending", **roll)["options"]
    for stacked in ({"with_basic": True}, {"rulings": {"earlier_tables": "always"}}):
        assert {"Work Faster", "Elegant Coding"} <= set(calc("slicing.symbol_spending", **roll, **stacked)["options"])


def test_the_basic_rules_stand_alone():
    scene = Scene().act("Choose the rules", tier="basic").act(SEARCH, successes=2, advantage=1)
    assert "(1 Success, 1 Advantage to spend)" in scene.log[-1]
    assert {"Work Faster", "Learn More", SEARCH} <= set(scene.labels)
    assert not {"Elegant Coding", "Opportunity Identified", "Encrypt data", "Access System"} & set(scene.labels)


def test_all_three_tables_share_one_roll_and_reach_the_slicing_actions():
    scene = Scene().act("Choose the rules", with_basic=True, with_intermediate=True)
    assert SEARCH not in scene.labels
    scene.act("Access System", successes=1, advantage=4).press("Quick Access").press("Elegant Coding")
    assert "Nothing left to spend" in scene.press("Opportunity Identified").text
    pool = dice(scene.turn_of("Vex"), "Disable Security Program", threat=1)
    assert pool == "2 yellow, 2 green, 2 Boost, 3 purple, 1 Setback, +1 Advantage from Quick Access"
    assert "nothing to spend" in scene.log[-1]


@pytest.mark.parametrize(
    ("symbols", "spend", "who", "check", "pool", "ends"),
    [
        ({"triumphs": 1}, "Muddy the Trail", "Warden", "Detect tampering (Vex)", "1 red, 2 purple", "session"),
        ({"threat": 1}, "Leave Clues", "Warden", "Find or learn about a rival (Vex)", "1 Boost, 2 purple", "session"),
        ({"despairs": 1}, "Expose Your System", "Warden", "Slice a rival's own system (Vex)", "1 Boost, 2 purple", ""),
        ({"advantage": 3}, "Covering My Tracks", "Warden", "Detect tampering (Vex)", "2 purple, 2 Setback", "session"),
        ({"advantage": 2}, "Quick Access", "", SEARCH, "3 purple, +1 Advantage from Quick Access", "session"),
        ({"threat": 2}, "Critical Error", "", SEARCH, "3 purple, +1 Threat from Critical Error", ""),
        ({"threat": 3}, "Total Wipe", "", SEARCH, "4 purple, +1 Threat from Total Wipe", ""),
        ({"despairs": 1}, "Tripped Security", "Warden", "Spot a rival (Vex)", "2 Boost, 2 purple", "session"),
        ({"despairs": 1}, "Tripped Security", "", "Stealth in the facility", "2 purple, 2 Setback", "session"),
    ],
)
def test_a_lasting_spend_joins_its_checks_until_it_expires(scene, symbols, spend, who, check, pool, ends):
    scene.act(SEARCH, successes=2, **symbols).press(spend)
    if who:
        scene.press(who)
    assert [dice(scene, check).partition("green, ")[2] for _ in range(2)] == [pool, pool]
    assert spend in effects(scene.act("End the encounter"))
    assert (spend in effects(scene.act("End the encounter", new_session=True))) is (ends != "session")


def test_elegant_coding_helps_one_check_in_this_encounter(scene):
    scene.act(SEARCH, advantage=1).press("Elegant Coding")
    assert dice(scene, "Related Knowledge") == "2 green, 1 Boost, 2 purple"
    assert dice(scene, SEARCH, advantage=1) == PLAIN
    assert effects(scene.press("Elegant Coding").act("End the encounter")) == []


@pytest.mark.parametrize(
    ("symbols", "spend", "values", "pool"),
    [
        ({"advantage": 2}, "Exceptional Performance", {}, "1 Boost, 3 purple"),
        ({"advantage": 2}, "Exceptional Performance", {"ease": True, "setback": 2}, "3 purple, 1 Setback"),
        ({"threat": 1}, "Incomplete Data", {}, "3 purple, 1 Setback"),
    ],
)
def test_a_die_for_one_check_waits_to_be_picked(scene, symbols, spend, values, pool):
    scene.act(SEARCH, **symbols).press(spend).act("End the encounter")
    assert dice(scene, SEARCH) == PLAIN
    use = f"{spend.lower().replace(' ', '_')}_1_{'setback' if 'threat' in symbols else 'boost'}"
    assert (dice(scene, SEARCH, use=use, **values), effects(scene)) == (f"2 yellow, 2 green, {pool}", [])


def test_ticking_only_that_exceptional_performance_removes_a_setback_uses_it(scene):
    scene.act(SEARCH, advantage=2).press("Exceptional Performance").act("End the encounter")
    assert (dice(scene, SEARCH, ease=True, setback=2), effects(scene)) == ("2 yellow, 2 green, 3 purple, 1 Setback", [])


def test_familiar_code_moves_successes_to_a_later_check(scene):
    scene.act(SEARCH, successes=3, advantage=3).press("Familiar Code").fill(moved=4).do("submit")
    assert scene.errors == ["You can move only 3 Successes."]
    assert scene.fill(moved=3).do("submit").headline == "Vex fails"
    assert "Pass with 2 Successes" in scene.act(SEARCH, use="familiar_code_3_successes", failures=1).log[-1]


def test_i_own_this_system_downgrades_one_check(scene):
    scene.act(SEARCH, triumphs=1).press("I Own This System")
    pools = [dice(scene, SEARCH, difficulty_upgrades=1) for _ in range(2)]
    assert pools == [PLAIN, "2 yellow, 2 green, 1 red, 2 purple"]


def test_time_is_saved_and_halved(scene):
    scene.act(SEARCH, successes=1, triumphs=1).act("Work Faster", minutes=40, saved=10).act("High-Speed Connection")
    assert scene.log[-1].endswith("The job takes 15 minutes, not 30.")


def test_discoveries_are_logged_and_kept(scene):
    scene.act(SEARCH, advantage=4)
    for spend in ("Learn More", "Find Targets", "Lucky Find"):
        scene.act(spend, found=f"{spend} clue")
    assert effects(scene) == ["Learn More clue", "Find Targets clue", "Lucky Find clue"]
    assert "has Hard security, 1 program running and no Defensive Slicing." in scene.press("Notice Defences").log[-1]


def test_no_trace_is_left_to_find(scene):
    scene.act(SEARCH, triumphs=1).press("Leave No Trace").press("Warden").act("Detect tampering (Vex)", successes=1)
    assert "nothing to find" in scene.log[-1]


def test_a_cascade_failure_stops_the_system_for_the_encounter(scene):
    scene.act(SEARCH, threat=4).press("Cascade Failure").press("Cascade Failure")
    assert SEARCH not in scene.labels
    assert "reaches connected systems" in scene.log[-1]
    assert SEARCH in scene.act("End the encounter").labels


def test_a_repair_ends_a_total_wipe(scene):
    scene.act(SEARCH, threat=3).press("Total Wipe").act("Repair a computer or droid", successes=1)
    assert dice(scene, SEARCH) == PLAIN


def test_got_it_costs_strain_for_the_encounter(scene):
    scene.act(SEARCH, successes=2, despairs=1).press("Got It! (I Think...)").act(SEARCH, threat=1).press(
        "Suffer strain"
    )
    assert scene.slicer("Vex")["strain"] == 1 + 2
    assert scene.act("End the encounter").act(SEARCH, failures=1).slicer("Vex")["strain"] == 3


def test_each_despair_in_a_hard_crash_makes_the_repair_harder(scene):
    scene.act(SEARCH, despairs=2).press("Hard Crash").press("Hard Crash")
    assert SEARCH not in scene.labels
    assert dice(scene, "Repair gear (Vex)", successes=1) == "2 green, 5 purple"
    assert (scene.slicer("Vex")["gear"], effects(scene)) == ("none", [])


def test_a_wiped_droid_obeys_and_its_faults_are_its_own(droid):
    droid.act(DROID, advantage=3, triumphs=1).press("I Don't Recall Ever Owning a Droid")
    assert droid.act("Pre-Wipe Memories", found="A docking code").log[-1].endswith("Vex finds: A docking code.")
    droid.act(DROID, threat=2).press("Critical Error")
    assert dice(droid, "Command a droid (R5)") == (
        "2 green, 2 purple, +1 Success from I Don't Recall Ever Owning a Droid, +1 Threat from Critical Error"
    )
    assert dice(droid, SEARCH, threat=2) == PLAIN
    assert "Overload" not in droid.labels
    assert effects(droid.press("Remove R5")) == ["A docking code"]


def test_a_droid_is_harmed(droid):
    droid.overrule("Vex", is_droid=True).act(DROID, threat=6, despairs=1).press("Overload").press("That's Not Right")
    droid.act("Lost Skill", skill="Mechanics").press("Angry Droid")
    (r5,) = droid.state["droids"]
    assert (r5["strain"], r5["lost"], droid.slicer("Vex")["strain"]) == (1, ["Mechanics"], 2)
    assert effects(droid) == ["That's Not Right", "Angry Droid"]
    assert effects(droid.act("End the encounter")) == []
    assert "Lost Skill" not in droid.overrule("R5", named=True).act(DROID, threat=3).labels


def test_encryption_adds_a_setback_for_each_success(scene):
    scene.act("Encrypt data", successes=4, failures=1)
    assert "Work Faster" not in scene.labels
    assert dice(scene.press("Warden"), "Decrypt a rival's data (Vex)") == "2 yellow, 1 green, 2 purple, 3 Setback"


def test_teaching_tasks_help_one_check(scene):
    scene.act("Design a training game", lesson="Piloting", successes=1)
    assert dice(scene, "Any other skill", use="training_game_piloting_1_boost") == "2 green, 1 Boost, 2 purple"
    scene.overrule("Warden", computers=0).act("Improve usability", pupil="Warden", successes=1).press("Warden")
    assert dice(scene, SEARCH, use="improved_usability_rank_1") == "1 yellow, 2 green, 3 purple"


def test_spyware_and_study_wait_for_their_checks(scene):
    scene.act("Set spyware", successes=2).act("Study the programmer", successes=1)
    assert dice(scene, "Read your spyware", successes=1) == "2 yellow, 2 green, 2 purple"
    assert "2 users" in scene.log[-1]
    assert ["Boost" in dice(scene, "Talk to the programmer") for _ in range(2)] == [True, False]


@pytest.mark.parametrize(("successes", "gear"), [(1, "none"), (2, "minor")])
def test_malicious_code_damages_whoever_else_takes_data(scene, successes, gear):
    scene.act("Implant malicious code", successes=successes).act(SEARCH, successes=1)
    scene.press("Warden").act(SEARCH, successes=1)
    assert [each["gear"] for each in scene.state["slicers"]] == ["none", gear]


def test_a_passkey_makes_access_simple(scene):
    scene.act("Create passkey", successes=1).act("Choose the rules", tier="encounter")
    assert scene.roll("Access System") == "yygg"


@pytest.mark.parametrize(("advantage", "access", "kept"), [(3, "out", ["Familiar Code"]), (2, "in", [])])
def test_familiar_code_can_take_the_success_that_would_have_gained_access(advantage, access, kept):
    scene = Scene().act("Choose the rules", with_intermediate=True)
    scene.act("Access System", successes=2, advantage=advantage, keeps=True)
    assert (scene.slicer("Vex")["access"], effects(scene)) == (access, kept)


@pytest.mark.parametrize(("reading", "reds"), [("buyer", [True, False]), ("anyone", [False, True])])
def test_i_own_this_system_as_written_downgrades_whoever_checks_next(reading, reds):
    scene = Scene(rulings={"own_this_system": reading}).act("Choose the rules", tier="intermediate")
    scene.act(SEARCH, triumphs=1).press("I Own This System")
    assert ["red" in dice(scene.press(who), SEARCH, difficulty_upgrades=1) for who in ("Warden", "Vex")] == reds


def test_malicious_code_as_written_damages_its_writer_too():
    scene = Scene(rulings={"malicious_code": "everyone"}).act("Choose the rules", tier="intermediate")
    scene.act("Implant malicious code", successes=2).act(SEARCH, successes=1)
    assert scene.slicer("Vex")["gear"] == "minor"


@pytest.mark.parametrize(
    ("lesson", "helped"),
    [("Computers", SEARCH), ("stealth", "Stealth in the facility"), ("Piloting", "Any other skill")],
)
def test_a_training_game_helps_only_its_own_skill(scene, lesson, helped):
    scene.act("Design a training game", lesson=lesson, successes=1)
    for check in (SEARCH, "Stealth in the facility", "Any other skill"):
        assert ("use" in scene.press(check).controls()) is (check == helped)
        scene.do("cancel")


def test_a_dummy_signature_hinders_any_computers_check_against_an_intruder(inside):
    inside.act("Choose the rules", with_basic=True).turn_of("Warden").act("Lockdown", threat=1).press("Dummy Signature")
    pools = [dice(inside.turn_of("Warden"), "Detect tampering (Vex)") for _ in range(2)]
    assert pools == ["2 yellow, 1 green, 2 purple, 1 Setback", "2 yellow, 1 green, 2 purple"]


def test_limited_access_to_enact_command_bars_jobs_in_the_system(inside):
    inside.act("Choose the rules", with_basic=True).act("Lockdown", threat=2).act("Limited Access", chosen="enact")
    assert [SEARCH in inside.turn_of("Vex").labels for _ in range(2)] == [False, True]


@pytest.mark.parametrize(
    ("check", "boost"),
    [("Find or learn about a rival (Vex)", "3 Boost, "), ("Slice a rival's own system (Vex)", ""), (SEARCH, "")],
)
def test_each_fragment_helps_a_check_to_track_its_owner_down(scene, check, boost):
    scene.overrule("Warden › Vex", fragments=3).press("Warden")
    assert dice(scene, check, difficulty="average") == f"2 yellow, 1 green, {boost}2 purple"


def test_the_form_names_a_total_wipe_beside_the_dice(scene):
    scene.act(SEARCH, threat=3).press("Total Wipe")
    assert "2 yellow, 2 green, +1 Threat from Total Wipe Roll only these" in Player(scene, "Vex").press(SEARCH).text
    assert "to pass 2 yellow, 2 green, 4 purple, +1 Threat from Total Wipe" in scene.send().press(SEARCH).text
    assert "Total Wipe +1 purple" in scene.do("cancel").press("Work a door, lift or alarm").text


@pytest.mark.parametrize("for_data", [True, False])
def test_a_command_that_gets_information_meets_a_total_wipe_unasked(inside, for_data):
    inside.act("Choose the rules", with_intermediate=True).act("Add a command", name="TIE roster", for_data=for_data)
    inside.act("Lockdown", threat=3).press("Total Wipe").turn_of("Vex")
    assert ("+1 Threat" in dice(inside, "Enact Command", command="TIE roster")) is for_data
    assert inside.log[-1].startswith("Vex: Enact Command “TIE roster” (")


@pytest.mark.parametrize(("check", "offered"), [(DROID, True), ("Read a droid's memory (R5)", False)])
def test_two_spends_need_the_droid_to_be_reprogrammed(droid, check, offered):
    labels = droid.act(check, triumphs=1, despairs=1).labels
    assert [each in labels for each in ("I Don't Recall Ever Owning a Droid", "That's Not Right")] == [offered] * 2
    assert {"Pre-Wipe Memories", "Overload"} <= set(labels)


def test_a_trace_of_activity_lists_the_jobs_done_in_the_system_too(inside):
    inside.act("Choose the rules", with_basic=True).act(SEARCH, successes=1).turn_of("Vex").act("Lockdown", failures=1)
    inside.turn_of("Warden").act("Trace User", goal="activity", successes=1)
    assert inside.log[-1].endswith("Warden learns Vex's activity: Lockdown, Search files.")


def test_renaming_a_droid_leaves_what_is_known_of_a_slicer_of_that_name():
    before = Encounter().join(Participant("Vex", Role.INTRUDER), Participant("Warden", Role.DEFENDER), Droid("Vex"))
    after = before.update(before.droids[0], name="R5").renamed("Vex", "R5")
    assert [lead.name for lead in after.slicers[1].leads] == ["Vex"]


@pytest.mark.parametrize(
    ("table", "preset", "row", "as_written"),
    [
        ("spend_table", {"tier": "intermediate"}, "Lost Skill", {"lost_skill": "every_droid"}),
        ("spend_table", {"tier": "intermediate"}, "Quick Access", {"quick_access": "everyone"}),
        ("spend_table", {"tier": "intermediate"}, "I Own This System", {"own_this_system": "anyone"}),
        ("spend_table", {}, "Permanent Backdoor", {"backdoor_uses": "once"}),
        ("role_spends", {}, "Permanent Backdoor", {"backdoor_uses": "once"}),
        ("task_table", {}, "Implant malicious code", {"malicious_code": "everyone"}),
    ],
)
def test_a_row_tells_our_ruling_as_ours_and_only_while_it_is_in_force(table, preset, row, as_written):
    def text(rulings):
        rows = Widget(f"slicing.{table}", rulings=rulings, **preset).page.find_all(lambda each: each.tag == "tr")
        return next(each.text for each in rows if each.text.startswith(row))

    assert text({}).partition(" By our ruling, ")[:2] == (text(as_written), " By our ruling, ")
