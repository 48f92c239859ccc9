"""Whole encounters, played through the tracker.

In the example, Vex (4 and 2) breaks into a Hard system with one program and one rank of Defensive Slicing.
Warden (3 and 2) defends it.
"""

import re

import pytest

from site_tests.drivers import Widget

TOOL = "slicing.encounter"


class Scene(Widget):
    def __init__(self, **options):
        super().__init__(TOOL, **options)

    def slicer(self, name):
        return next(each for each in self.state["slicers"] if each["name"] == name)

    def fragments(self, holder):
        return self.slicer(holder)["leads"][0]["fragments"]

    def turn_of(self, name):
        """End turns until this slicer has a fresh one."""
        self.press("End turn" if "End turn" in self.labels else "Skip turn")
        return self if self.state["turn"] == name else self.turn_of(name)

    def roll(self, action, **symbols):
        """Make a check that shows these symbols, and return its pool."""
        self.act(action, **(symbols or {"successes": 0}))
        return re.search(r"\(([ygbrpk]+)\)", self.log[-1])[1]


@pytest.fixture
def inside():
    """Vex is in, and no program runs."""
    return Scene().overrule("Vex", access="in").overrule("customs house", programs=0)


def test_the_odds_and_the_source_of_each_die_come_before_the_roll():
    scene = Scene()
    assert "2y 2g 3p 1k" in scene.text
    scene.press("Access System")
    (preview,) = scene.page.of_class("rb-preview")
    for words in ("to pass", "2 yellow, 2 green, 3 purple, 1 Setback", "Hard difficulty", "Defensive Slicing 1"):
        assert words in preview.text


def test_blank_dice_are_rolled_and_shown():
    scene = Scene().act("Access System")
    assert len(scene.page.of_class("rb-outcome")[0].of_class("rb-die")) == 8


def test_a_passed_check_is_logged_and_its_symbols_wait():
    scene = Scene().act("Access System", successes=3, failures=1, advantage=2)
    assert scene.log == ["Vex: Access System (yyggpppk). Pass with 2 Successes, 2 Advantage. Vex is in."]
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


@pytest.mark.parametrize(("rulings", "again"), [({}, False), ({"repeat_spends": "unlimited"}, True)])
def test_the_ruling_on_repeats_reaches_the_tracker(rulings, again):
    scene = Scene(rulings=rulings).act("Access System", advantage=2).press("Opportunity Identified")
    assert ("Opportunity Identified" in scene.labels) is again


@pytest.mark.parametrize(
    ("symbols", "spend", "pool"),
    [({"advantage": 1}, "Opportunity Identified", "yyggbpppk"), ({"threat": 1}, "Authorized Access Only", "yyggpppkk")],
)
def test_a_next_check_die_applies_exactly_once_and_only_to_its_owner(symbols, spend, pool):
    scene = Scene().act("Access System", **symbols).press(spend)
    assert scene.turn_of("Warden").roll("Lockdown") == "yygppp"
    assert scene.turn_of("Vex").roll("Access System") == pool
    assert scene.turn_of("Vex").roll("Access System") == "yyggpppk"


def test_a_temporary_bypass_waits_until_it_is_chosen():
    scene = Scene().act("Access System", advantage=2).press("Temporary Bypass")
    assert scene.turn_of("Vex").roll("Access System") == "yyggpppk"
    assert scene.turn_of("Vex").roll("Access System", use=[0], successes=0) == "yyggbbpppk"
    assert scene.slicer("Vex")["effects"] == []


def test_an_accidental_backdoor_goes_to_the_intruder():
    scene = Scene().turn_of("Warden").act("Lockdown", threat=2).press("Accidental Backdoor")
    assert scene.turn_of("Vex").roll("Access System", use=[0], successes=0) == "yyggbbpppk"


@pytest.mark.parametrize(
    ("symbols", "spend", "for_signature", "for_location", "to_expel"),
    [
        ({"advantage": 2}, "Cover the Tracks", "yygrrppk", "yygrrpp", "yygrrpp"),
        ({"threat": 1}, "Evidence of Presence", "yygbrrpp", "yygrrpp", "yygrrpp"),
        ({"advantage": 3}, "Spread Decoys", "yygrrppkk", "yygrrppkk", "yygrrppkk"),
    ],
)
def test_lasting_spends_touch_the_right_opposed_checks(inside, symbols, spend, for_signature, for_location, to_expel):
    inside.act("Enact Command", **symbols).press(spend)
    assert inside.turn_of("Warden").roll("Trace User") == for_signature
    assert inside.turn_of("Warden").roll("Trace User", goal="location", successes=0) == for_location
    assert inside.turn_of("Warden").roll("Expel User") == to_expel


def test_threat_against_decoys_can_plant_false_information(inside):
    inside.act("Enact Command", triumphs=1).press("Spread Decoys").turn_of("Warden")
    assert "false information" in inside.act("Trace User", threat=1).page.of_class("rb-outcome")[0].text


def test_a_dummy_signature_waits_for_a_check_against_an_intruder():
    scene = Scene().turn_of("Warden").act("Lockdown", threat=1).press("Dummy Signature")
    pools = [scene.turn_of("Warden").roll(action) for action in ("Lockdown", "Trace User", "Trace User")]
    assert pools == ["yygppp", "yygrrppk", "yygrrpp"]


def test_fragments_add_boost_and_a_telltale_sign_downgrades_once():
    scene = Scene().turn_of("Warden").act("Trace User", successes=1, advantage=5)
    scene.press("Signature Spotted").press("Telltale Sign")
    assert [scene.turn_of("Warden").roll("Trace User") for _ in range(2)] == ["yygbbpppp", "yygbbrrpp"]


def test_fragments_are_won_and_lost():
    scene = Scene().overrule("Warden › Vex", fragments=3)
    held = [scene.act("Access System", despairs=1).press("Got the Full First Name").fragments("Warden")]
    held.append(scene.act("Replace gear", name="Vex").fragments("Warden"))
    scene.turn_of("Warden").act("Lockdown", advantage=2, despairs=1)
    held += [scene.press(spend).fragments("Warden") for spend in ("Signature Spotted", "Encryption")]
    held.append(scene.act("Replace gear", name="Vex").fragments("Warden"))
    assert held == [4, 2, 3, 0, 0]


@pytest.mark.parametrize(("fragments", "pool"), [(4, "yyygpppppp"), (3, "yyygpppp")])
def test_only_a_full_signature_makes_reentry_harder_and_it_does_not_stack(inside, fragments, pool):
    inside.overrule("customs house", rating="daunting", defensive_slicing=0).overrule("Vex", computers=3)
    inside.overrule("Warden › Vex", fragments=fragments)
    for _ in range(2):
        inside.turn_of("Warden").act("Expel User", successes=1)
        assert inside.turn_of("Vex").roll("Access System", successes=1) == pool


def test_a_backdoor_is_a_maneuver_and_lasts_until_it_is_closed(inside):
    inside.act("Enact Command", advantage=3).press("Permanent Backdoor")
    inside.turn_of("Warden").act("Expel User", successes=1).turn_of("Vex").press("Use the backdoor")
    inside.act("Enact Command", despairs=1).press("Closing the Door")
    assert (inside.slicer("Vex")["access"], inside.slicer("Vex")["backdoor"]) == ("out", False)


def test_limited_access_bars_one_action_for_the_next_round_only(inside):
    inside.act("Lockdown", threat=2).act("Limited Access", chosen="enact")
    assert "Enact Command" not in inside.turn_of("Vex").labels
    assert "Lockdown" in inside.labels
    assert "Enact Command" in inside.turn_of("Vex").labels
    assert inside.slicer("Vex")["effects"] == []


def test_custom_encryption_hardens_an_action_already_tried(inside):
    assert "Custom Encryption" not in inside.turn_of("Warden").act("Trace User", triumphs=2, failures=2).labels
    inside.turn_of("Vex").roll("Enact Command")
    inside.turn_of("Warden").act("Trace User", triumphs=2).act("Custom Encryption")
    pools = [inside.turn_of("Vex").roll(action) for action in ("Enact Command", "Lockdown", "Enact Command")]
    assert pools == ["yyggppppk", "yyggpppk", "yyggppppk"]


def test_a_scripted_command_doubles_the_next_command_only(inside):
    inside.act("Enact Command", triumphs=2).press("Scripted Command")
    assert inside.turn_of("Vex").act("Enact Command", successes=1).log[-1].endswith("carries out 2 commands.")
    assert inside.turn_of("Vex").act("Enact Command", successes=1).log[-1].endswith("carries out the command.")


def test_fried_gear_worsens_until_it_is_replaced(inside):
    pools = []
    for _ in range(3):
        pools.append(inside.roll("Enact Command", successes=2, despairs=1))
        inside.press("Fried Gear").turn_of("Vex")
    assert pools == ["yyggppk", "yyggppkk", "yyggpppk"]
    assert "Enact Command" not in inside.labels
    assert inside.act("Replace gear").roll("Enact Command") == "yyggppk"


def test_literal_footprints_apply_whenever_the_intruder_hides(inside):
    inside.act("Enact Command", successes=2, despairs=1).press("Literal Footprints")
    pools = [inside.turn_of("Vex").roll("Enact Command", use=use, successes=0) for use in ([0], [], [0])]
    assert pools == ["yyggppkk", "yyggppk", "yyggppkk"]


def test_a_lockdown_shuts_everyone_out_until_a_restart():
    scene = Scene().overrule("Vex", backdoor=True).act("Access System", despairs=2).press("Automatic Lockdown")
    assert "Use the backdoor" not in scene.labels
    assert scene.turn_of("Warden").roll("Restart", successes=1) == "yygpp"
    assert [each["access"] for each in scene.state["slicers"]] == ["out", "out"]
    assert scene.state["programs"] == 1
    assert "Use the backdoor" in scene.turn_of("Vex").labels
    assert scene.turn_of("Warden").press("Log in, with no roll").slicer("Warden")["access"] == "in"


def test_a_trace_of_activity_lists_the_actions_taken():
    scene = Scene().act("Access System", successes=1).turn_of("Warden").act("Trace User", goal="activity", successes=1)
    assert scene.log[-1].endswith("Warden learns Vex's activity: Access System.")
    assert scene.fragments("Warden") == 0


def test_a_free_text_spend_is_paid_for_and_can_carry_dice():
    scene = Scene().act("Access System", advantage=3)
    scene.act("Something else", idea="The lights flicker", amount=2, setback=1, bearer="Warden")
    assert "1 Advantage left to spend" in scene.text
    assert scene.press("Something else").do("submit").errors == ["Say what the symbols buy."]
    scene.fill(idea="More", amount=2).do("submit")
    assert scene.errors == ["You have only 1 Advantage left."]
    assert [scene.turn_of("Warden").roll("Lockdown") for _ in range(2)] == ["yygpppk", "yygppp"]


def test_unspent_symbols_are_lost_and_the_round_turns_when_all_have_acted():
    scene = Scene().act("Access System", threat=2).press("Warden")
    assert scene.log[-1] == "Vex leaves 2 Threat unspent. Warden's turn."
    assert scene.act("Lockdown", successes=0).press("Vex").headline == "Round 2: Vex"


def test_a_new_scene_is_set_up_from_sheets_and_by_hand():
    scene = Scene().do("new").act("Set up the system", name="Datavault", rating="daunting")
    scene.act("Add an intruder", name="Glitch", intellect=3, computers=1).act("Add a defender", sheet="Vex")
    assert scene.roll("Access System") == "yggppppk"
    scene.press("Add an intruder").fill(name="Vex").do("submit")
    assert scene.errors == ["Vex is already here."]


def test_with_several_opponents_each_check_and_spend_names_its_target():
    scene = Scene().act("Add an intruder", name="Glitch", intellect=1).turn_of("Warden")
    assert scene.roll("Trace User: Glitch", advantage=2) == "yygp"
    scene.press("Signature Spotted: Glitch")
    assert [(lead["name"], lead["fragments"]) for lead in scene.slicer("Warden")["leads"]] == [
        ("Vex", 0),
        ("Glitch", 1),
    ]


def test_a_lone_intruder_still_suffers_results_that_name_a_defender():
    scene = Scene().act("Remove a slicer", name="Warden").act("Access System", despairs=1)
    assert scene.press("Got the Full First Name").log[-1].endswith("gains 2 fragments of your signature.")
    assert scene.press("End turn").headline == "Round 2: Vex"


def test_the_gm_can_remove_an_effect_or_overrule_its_dice():
    scene = Scene().act("Access System", advantage=3).press("Opportunity Identified").press("Temporary Bypass")
    scene.press("Remove Temporary Bypass").overrule("Opportunity Identified", boost=3)
    assert [effect["name"] for effect in scene.slicer("Vex")["effects"]] == ["Opportunity Identified"]
    assert scene.turn_of("Vex").roll("Access System") == "yyggbbbpppk"


def test_a_pool_too_large_to_roll_is_refused_and_the_scene_stays_playable():
    scene = Scene().overrule("Vex", intellect=10, gear_boost=10).overrule("customs house", defensive_slicing=10)
    scene.press("Access System").fill(boost=10).do("submit")
    assert scene.errors == ["That makes 43 dice, and the limit is 40."]
    assert scene.press("Skip turn").headline == "Round 1: Warden"
