"""Results that only the GM knows are asked for, and logged."""

import pytest

from site_tests.games.slicing.scenes import Scene


def asked(scene):
    return [label for label in scene.labels if label.endswith("?")]


@pytest.mark.parametrize(
    ("action", "values", "question"),
    [
        ("Trace User", {"goal": "location"}, "Where is the opponent?"),
        ("Trace User", {"goal": "identity"}, "Who is the opponent?"),
        ("Enact Command", {}, "What does the system do?"),
    ],
)
def test_a_pass_asks_the_gm_once_and_a_failure_does_not(inside, action, values, question):
    assert asked(inside.act(action, failures=1, **values)) == []
    inside.do("undo").act(action, successes=1, **values).act(question, words="Bay 94")
    assert (inside.log[-1], asked(inside)) == (f"{question} The GM answers: “Bay 94”", [])
    assert asked(inside.do("undo")) == [question]
    assert asked(inside.press("End turn")) == []


def test_a_script_asks_for_two_commands(inside):
    inside.act("Enact Command", triumphs=2).press("Scripted Command").turn_of("Vex").act("Enact Command", successes=1)
    assert asked(inside) == ["What does the system do?", "What is the second command?"]


def test_a_find_and_a_free_command_are_asked_for(inside):
    assert asked(inside.act("Lockdown", advantage=1).press("Unexpected Find")) == ["What turns up?"]
    inside.turn_of("Warden").act("Lockdown", despairs=2).press("Key Vulnerability")
    assert asked(inside) == ["What does the system do?"]


def test_decoys_turn_threat_into_false_information(inside):
    inside.act("Lockdown", advantage=3).press("Spread Decoys").turn_of("Warden")
    assert "False information" not in inside.act("Lockdown", threat=2).labels
    inside.do("undo").act("Trace User", threat=2).act("False information", idea="She seems to be in orbit")
    assert "“She seems to be in orbit” for 1 Threat" in inside.log[-1]
    assert "1 Threat left to spend" in inside.text


def test_the_earlier_rules_ask_too():
    scene = Scene().act("Choose the rules", tier="intermediate").act("Add a droid", name="R5")
    assert asked(scene.act("Search files", successes=1, advantage=3)) == ["What turns up?"]
    assert asked(scene.act("Familiar Code", moved=1)) == []
    scene.act("Set spyware", successes=1).act("Read your spyware", successes=1)
    assert asked(scene) == ["What did the spyware record in its 24 hours?"]
    assert asked(scene.act("Reprogram a droid (R5)", despairs=1).press("Angry Droid")) == [
        "Whom does the droid attack?"
    ]
    assert asked(scene.act("Search files", threat=4).press("Cascade Failure")) == []
    assert asked(scene.press("Cascade Failure")) == ["Which connected systems fail?"]
