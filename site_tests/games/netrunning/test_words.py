"""Forms, cards and logs say what a person would."""

import pytest

from site_tests.games.netrunning.netruns import MOTH, SYSTEM, WIN, give, side, targets, turn, unmapped
from site_tests.support.drivers import Player, Widget, answer


def label_of(widget, name):
    (field,) = widget.page.find_all(lambda element: element.attrs.get("data-key") == f"field {name}")
    return field.find_all(lambda element: element.tag == "label")[0].text


def test_each_box_for_an_effect_names_its_dice():
    run = unmapped()
    assert label_of(run.press("Hammer"), "effect_roll") == "Hammer's 8d6"
    assert label_of(run.press("Krash"), "effect_roll") == "Krash's 1d6"
    assert label_of(run.press("Hellbolt").fill(ask=True), "effect_roll") == "Hellbolt's 3d10"
    assert label_of(Widget("netrunning.netrunner_sheet").press("Killer IV"), "effect_roll") == "Killer IV's 4d6"
    assert label_of(Widget("netrunning.program_effect", program="glue"), "roll") == "Glue's 1d10"
    workshop = Widget("netrunning.deck_workshop")
    assert label_of(workshop, "special_roll") == "Special Failure's 1d10"
    assert label_of(workshop.fill(stat="wall"), "special_roll") == "Special result's 2d6"


@pytest.mark.parametrize(
    ("strength", "needs", "rolls"),
    [(9, "With no chance", "none"), (10, "Needing 100 or more", "100"), (99, "Needing 11 or more", "11–100")],
)
def test_a_trace_needs_a_roll_that_a_d100_can_show(strength, needs, rolls):
    trace = Widget("netrunning.trace", trace_values=11, strength=strength)
    assert (needs in trace.text, f"Rolls that trace {rolls}" in trace.text) == (True, True)


def test_a_certain_trace_and_a_hopeless_program_say_so():
    run = unmapped().press("Drop last LDL").press("Drop last LDL").press("Drop last LDL")
    assert "(on any roll): Traced" in run.act("Trace", roll=1).log[-1]
    assert answer("netrunning.control_remote", strength=0)["detail"] == "With no chance"


def test_a_card_names_each_wall_that_is_hit_and_counts_the_open_gates():
    run = give(Widget("netrunning.netrun"), MOTH, "worm").act("Hammer", target="Wall C3 (20)", **WIN, effect_roll=8)
    turn(turn(run).act("Hammer", target="Wall E3 (20)", **WIN, effect_roll=20)).act("Wizard's Book", **WIN)
    turn(run).act("Worm", target="Wall C3 (12)", **WIN)
    card = "Data Wall STR 20 Wall C3 STR 12, opens in 2 turns Wall E3 Breached Gates 1 open, 2 shut (STR 8, 8)"
    assert card in run.text


def test_a_file_goes_by_the_name_that_it_was_given():
    run = give(unmapped(), MOTH, "databaser").act("Hammer", **WIN, effect_roll=20).overrule("Manifests", alias="Menus")
    assert "Files: Manifests (looks like Menus), Payoffs." in run.text
    assert turn(run).act("Files", command="copy").log[-1].startswith("Moth copies Menus, which is really Manifests: ")
    assert turn(run).act("Files", command="copy").log[-1].endswith("The copy is called Manifests 2.")
    assert turn(run).act("Databaser", roll=1, name="Manifests").log[-1].endswith("Manifests 3 is stored.")
    assert "Files: Manifests, Manifests 2, Manifests 3." in run.text


def test_a_new_files_name_does_not_betray_one_that_is_out_of_reach():
    run = Widget("netrunning.netrun").act("Wizard's Book", **WIN).tap(2, 4)
    moth = Player(turn(run), "Moth").act("Create file", machine="Halcyon Freight", name="Payoffs")
    assert (moth.log[-1], "Payoffs 2" in moth.received) == ("Moth creates Payoffs.", False)


def test_nobody_else_can_put_a_code_word_on_a_file_in_your_deck():
    run = (
        give(unmapped(), SYSTEM, "filelocker")
        .act("Create file", name="Diary")
        .overrule("Moth › Data Wall", opened=True)
    )
    assert "Diary (own)" not in targets(run, "Files", "file")
    assert "Diary" in targets(run, "Files", "file")
    assert targets(run, "FileLocker", "file") == ["Halcyon Freight's Manifests", "Halcyon Freight's Payoffs"]


def test_set_up_lines_are_sentences():
    run = unmapped().act("Add wall or gate", SYSTEM, gate=True).act("Stun", **WIN, effect_roll=2).press("Frozen")
    assert (run.log[1], run.log[3]) == ("Halcyon Freight gains Gate 4, with STR 8.", "Ended for Moth: Frozen.")
    run.act("Generate a fortress", cpus=1, threat="low", seed=7)
    assert run.log[-1] == f"Generated {side(run, 2)['name']}: 1 CPU, low threat, seed 7."
    armored = unmapped(rulings={"armor_and_stun": "nine_off"}).act("Stun", **WIN, effect_roll=6)
    assert " No effect." in armored.log[-1]
