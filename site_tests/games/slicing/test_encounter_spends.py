"""What each spend does to the later checks of an encounter, and when it expires."""

import pytest

from site_tests.games.slicing.scenes import Scene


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
    assert scene.turn_of("Vex").roll("Access System", use="temporary_bypass_2_boost", successes=0) == "yyggbbpppk"
    assert scene.slicer("Vex")["timers"] == []


def test_an_accidental_backdoor_goes_to_the_intruder():
    scene = Scene().turn_of("Warden").act("Lockdown", threat=2).press("Accidental Backdoor")
    assert scene.turn_of("Vex").roll("Access System", use="accidental_backdoor_2_boost", successes=0) == "yyggbbpppk"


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
    held.append(scene.act("Replace gear", slicer="Vex").fragments("Warden"))
    scene.turn_of("Warden").act("Lockdown", advantage=2, despairs=1)
    held += [scene.press(spend).fragments("Warden") for spend in ("Signature Spotted", "Encryption")]
    held.append(scene.act("Replace gear", slicer="Vex").fragments("Warden"))
    assert held == [4, 2, 3, 0, 0]


def test_a_backdoor_is_a_maneuver_and_lasts_until_it_is_closed(inside):
    inside.act("Enact Command", advantage=3).press("Permanent Backdoor")
    inside.turn_of("Warden").act("Expel User", successes=1).turn_of("Vex").press("Use the backdoor")
    inside.act("Enact Command", despairs=1).press("Closing the Door")
    assert (inside.slicer("Vex")["access"], inside.slicer("Vex")["backdoor"]) == ("out", False)


def test_closing_the_door_spares_a_backdoor_that_is_not_in_use(inside):
    inside.act("Enact Command", advantage=3, despairs=1).press("Permanent Backdoor")
    assert ("Got the Full First Name" in inside.labels, "Closing the Door" in inside.labels) == (True, False)


def test_limited_access_bars_one_action_for_the_next_round_only(inside):
    inside.act("Lockdown", threat=2).act("Limited Access", chosen="enact")
    assert "Enact Command" not in inside.turn_of("Vex").labels
    assert "Lockdown" in inside.labels
    assert "Enact Command" in inside.turn_of("Vex").labels
    assert inside.slicer("Vex")["timers"] == []


def test_custom_encryption_hardens_an_action_already_tried(inside):
    assert "Custom Encryption" not in inside.turn_of("Warden").act("Trace User", triumphs=2, failures=2).labels
    inside.turn_of("Vex").roll("Enact Command")
    inside.turn_of("Warden").act("Trace User", triumphs=2).act("Custom Encryption")
    pools = [inside.turn_of("Vex").roll(action) for action in ("Enact Command", "Lockdown", "Enact Command")]
    assert pools == ["yyggppppk", "yyggpppk", "yyggppppk"]


def test_a_scripted_command_doubles_the_next_command_only(inside):
    inside.act("Enact Command", triumphs=2).press("Scripted Command")
    assert "carries out 2 commands." in inside.turn_of("Vex").act("Enact Command", successes=1).log[-1]
    assert "carries out the command." in inside.turn_of("Vex").act("Enact Command", successes=1).log[-1]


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
    pools = [
        inside.turn_of("Vex").roll("Enact Command", use=use, successes=0)
        for use in ("literal_footprints_1_setback", "") * 2
    ]
    assert pools == ["yyggppkk", "yyggppk"] * 2


def test_a_free_text_spend_is_paid_for_and_can_carry_dice():
    scene = Scene().act("Access System", advantage=3)
    scene.act("Something else", idea="The lights flicker", amount=2, setback=1, bearer="Warden")
    assert "1 Advantage left to spend" in scene.text
    assert scene.press("Something else").do("submit").errors == ["Say what the symbols buy."]
    scene.fill(idea="More", amount=2).do("submit")
    assert scene.errors == ["You have only 1 Advantage left."]
    assert [scene.turn_of("Warden").roll("Lockdown") for _ in range(2)] == ["yygpppk", "yygppp"]


def test_a_lone_intruder_still_suffers_results_that_name_a_defender():
    scene = Scene().press("Remove Warden").act("Access System", despairs=1)
    assert scene.press("Got the Full First Name").log[-1].endswith("gains 2 fragments of Vex's signature.")
    assert scene.press("End turn").headline == "Round 2: Vex"


def test_a_script_waits_for_enact_command_and_is_used_up_by_a_failure(inside):
    inside.act("Enact Command", triumphs=2).press("Scripted Command")
    assert "Scripted Command" not in inside.turn_of("Vex").act("Trace User", triumphs=2).labels
    inside.turn_of("Vex").act("Enact Command", failures=1)
    assert inside.slicer("Vex")["timers"] == []


@pytest.mark.parametrize(
    ("rulings", "goal", "hindered"),
    [
        ({"opposed_checks": "both_roll"}, "location", True),
        ({"opposed_checks": "both_roll"}, "identity", False),
        ({}, "location", False),
    ],
)
def test_literal_footprints_join_the_intruders_own_roll_against_a_trace(rulings, goal, hindered):
    scene = Scene(rulings=rulings).act("Access System", successes=2, despairs=1).press("Literal Footprints")
    (preview,) = scene.turn_of("Warden").press("Trace User").fill(goal=goal).page.of_class("rb-action")
    assert ("Your opponent rolls 2 yellow, 2 green, 1 Setback" in preview.text) is hindered
    assert ("Literal Footprints" in preview.text) is hindered


def test_a_defenders_decoys_hinder_the_intruder_and_not_their_own_checks(inside):
    inside.turn_of("Warden").act("Lockdown", advantage=3).press("Spread Decoys")
    assert inside.turn_of("Vex").roll("Expel User") == "yyggrrpkkk"
    assert inside.turn_of("Warden").roll("Expel User") == "yygrrpp"


def test_a_spend_on_one_intruder_leaves_another_alone():
    scene = Scene().act("Add an intruder", name="Glitch", intellect=1)
    scene.act("Access System", advantage=2).press("Cover the Tracks")
    scene.turn_of("Warden").act("Lockdown", triumphs=2, failures=2).act("Custom Encryption: Vex")
    assert scene.turn_of("Glitch").roll("Access System") == "gpppk"
    assert scene.turn_of("Vex").roll("Access System") == "yyggpppppk"
    assert scene.turn_of("Warden").roll("Trace User", target=scene.slicer("Glitch")["id"], successes=0) == "yygp"


@pytest.mark.parametrize(
    ("who", "action", "symbols", "spend"),
    [
        ("Vex", "Access System", {"advantage": 1}, "Unexpected Find"),
        ("Vex", "Access System", {"threat": 3}, "Major Alert"),
        ("Warden", "Lockdown", {"despairs": 2}, "Key Vulnerability"),
    ],
)
def test_a_spend_that_belongs_to_the_story_changes_no_dice(who, action, symbols, spend):
    scene = Scene().turn_of(who).act(action, **symbols).press(spend)
    assert "Nothing left to spend" in scene.text
    assert scene.turn_of("Vex").roll("Access System") == "yyggpppk"
    assert scene.turn_of("Warden").roll("Trace User") == "yygrrpp"


@pytest.mark.parametrize(
    ("who", "action", "spend", "entry", "useful", "useless"),
    [
        ("Vex", "Access System", "Permanent Backdoor", "Vex", {"backdoor": False}, {"backdoor": True}),
        ("Vex", "Access System", "Closing the Door", "Vex", {"access": "backdoor"}, {"access": "in", "backdoor": True}),
        ("Vex", "Access System", "Got the Full First Name", "Warden › Vex", {"fragments": 3}, {"fragments": 4}),
        ("Vex", "Access System", "Automatic Lockdown", "customs house", {"lockdown": False}, {"lockdown": True}),
        ("Warden", "Lockdown", "Signature Spotted", "Warden › Vex", {"fragments": 3}, {"fragments": 4}),
        ("Warden", "Lockdown", "Encryption", "Warden › Vex", {"fragments": 1}, {"fragments": 0}),
    ],
)
def test_a_spend_that_would_change_nothing_is_not_offered(who, action, spend, entry, useful, useless):
    scene = Scene().turn_of(who).act(action, advantage=3, despairs=2)
    assert spend in scene.overrule(entry, **useful).labels
    assert spend not in scene.overrule(entry, **useless).labels


def test_only_backdoors_fragments_and_dice_for_one_check_outlast_the_encounter(inside):
    inside.overrule("Warden › Vex", fragments=4).act("Enact Command", advantage=11, triumphs=2, despairs=3)
    kept = ["Opportunity Identified", "Temporary Bypass"]
    for spend in (*kept, "Cover the Tracks", "Spread Decoys", "Permanent Backdoor", "Scripted Command", "Major Alert"):
        inside.press(spend)
    inside.act("Limited Access", chosen="trace").press("Evidence of Presence")
    inside.turn_of("Warden").act("Expel User", triumphs=2).act("Custom Encryption").turn_of("Vex")
    inside.press("Use the backdoor").act("End the encounter")
    vex = inside.slicer("Vex")
    assert [effect["name"] for effect in vex["timers"]] == kept
    assert (vex["access"], vex["backdoor"], vex["tried"], inside.fragments("Warden")) == ("out", True, [], 4)
    assert inside.headline == "Round 1: Vex"


def test_the_log_speaks_of_the_slicer_and_never_of_you(inside):
    inside.act("Choose the rules", with_intermediate=True).overrule("Vex", access="backdoor")
    inside.act("Lockdown", advantage=5, despairs=4).press("Closing the Door").press("Permanent Backdoor")
    inside.press("Unexpected Find").press("Major Alert").act("Lucky Find").press("Cascade Failure").act("Replace gear")
    assert [line.partition(". ")[2] or line for line in inside.log[-7:]] == [
        "Vex's backdoor shuts, and that access is lost.",
        "Vex now has a backdoor.",
        "Vex comes across unrelated data.",
        "Everyone who has full access learns of Vex's intrusion.",
        "Vex's roll buys Lucky Find.",
        "Imperial customs house does not work.",
        "Vex replaces some of their gear.",
    ]
