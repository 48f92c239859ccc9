import pytest

from site_tests.support.drivers import Refused, Widget, answer, calc


@pytest.mark.parametrize(
    ("typed", "damage"),
    [(" 12 ", 6), ("+12", 6), ("−4", -2), ("- 4", -2), ("1,000", 500), ("1 000", 500), ("010", 5), ("12.0", 6)],
)
def test_numbers_are_understood_as_people_type_them(typed, damage):
    assert calc("cliff.fall", metres=typed)["damage"] == damage


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("", "Enter a number."),
        ("2.5", "“2.5” is not a whole number."),
        ("1,5", "“1,5” is not a whole number."),
        ("1.000", "“1.000” is not a whole number."),
        ("1_0", "“1_0” is not a whole number."),
        ("2001", "2,001 is out of range: use −10 to 2,000."),
    ],
)
def test_a_bad_number_gets_a_message_keeps_its_text_and_shows_no_old_answer(typed, message):
    widget = Widget("cliff.fall").fill(metres=typed)
    assert widget.errors == [message]
    assert widget.headline == "No answer yet"
    assert "damage" not in widget.text
    (box,) = widget.page.having("aria-invalid")
    assert (box.attrs["name"], box.attrs["value"]) == ("metres", typed)


@pytest.mark.parametrize("typed", ["earth", "EARTH", "Packed earth", " packed_earth "])
def test_a_choice_is_taken_by_name_or_by_label(typed):
    assert calc("cliff.fall", ground=typed)["ground"] == "earth"


def test_a_misspelt_choice_or_input_is_offered_the_nearest():
    with pytest.raises(Refused, match="Did you mean “water”"):
        calc("cliff.fall", ground="watter")
    with pytest.raises(Refused, match="Did you mean “metres”"):
        calc("cliff.fall", meters=3)


def test_a_field_that_stops_applying_is_ignored_but_not_forgotten():
    widget = Widget("cliff.fall").fill(ground="water", depth=2, kit=["helmet", "float"])
    assert widget.headline == "1 damage"
    assert widget.fill(ground="earth").headline == "4 damage"
    assert "Depth" not in widget.text
    assert widget.fill(ground="water").headline == "1 damage"


def test_the_command_line_refuses_what_a_page_would_hide():
    with pytest.raises(Refused, match="Only water has a depth") as refusal:
        calc("cliff.fall", depth=2)
    assert refusal.value.field == "depth"


def test_a_choice_listed_twice_is_refused():
    with pytest.raises(Refused, match="Helmet is listed twice"):
        calc("cliff.fall", kit="helmet,helmet")


def test_two_quick_taps_on_a_button_both_count():
    widget = Widget("cliff.fall")
    tap = {"type": "press", "key": widget.buttons[0][1]}
    assert widget.send(tap, tap).headline == "6 damage"


def test_a_switched_ruling_is_named_only_where_it_changed_the_result():
    assert answer("cliff.fall", metres=11, rulings={"halving": "up"})["rulings"] == {"halving": "up"}
    assert answer("cliff.fall", metres=10, rulings={"halving": "up"})["rulings"] == {}
    assert (
        "Which way does half a metre round? Up" in Widget("cliff.fall", metres=11, rulings={"cliff.halving": "up"}).text
    )


def test_a_stored_ruling_that_no_longer_exists_is_ignored():
    assert Widget("cliff.fall", rulings={"cliff.gone": "x", "cliff.halving": "sideways"}).headline == "5 damage"


def faces(widget):
    return [die.attrs["aria-label"] for die in widget.page.of_class("rb-die")]


def test_rolled_dice_stay_until_the_pool_changes_or_the_reader_types_their_own():
    widget = Widget("cliff.hold")
    assert (widget.headline, faces(widget)) == ("55.6%", [])
    first = faces(widget.do("roll"))
    assert len(first) == 2
    assert faces(widget.send()) == first
    assert (faces(widget.fill(dice=3)), widget.headline) == ([], "70.4%")
    assert "the dice have been cleared" in widget.text
    assert len(faces(widget.do("roll"))) == 3
    assert faces(widget.fill(shown="1 5 2")) == ["1", "5", "2"]
    assert widget.do("clear").headline == "70.4%"


def test_a_link_carries_inputs_rulings_and_dice():
    link = Widget("cliff.fall", rulings={"cliff.halving": "up"}).fill(metres=11).link
    assert link == "cliff.fall?metres=11&ground=earth&kit=&ruling.halving=up"
    assert Widget("cliff.fall", metres=80).follow(link).headline == "6 damage"
    rolled = Widget("cliff.hold").do("roll")
    assert faces(Widget("cliff.hold", seed=99).follow(rolled.link)) == faces(rolled)


def test_resetting_a_link_stays_apart_from_the_readers_own_inputs():
    widget = Widget("cliff.fall").follow("cliff.fall?metres=30").do("reset")
    assert (widget.headline, widget.ui["shared"]) == ("5 damage", True)


def test_a_link_without_rulings_means_the_defaults():
    assert Widget("cliff.fall", rulings={"cliff.halving": "up"}).follow("cliff.fall?metres=11").headline == "5 damage"


@pytest.mark.parametrize("query", ["meters=3", "ground=lava", "ruling.halving=no", "dice.seed=x", "x" * 100_001])
def test_a_broken_link_says_so_and_changes_nothing(query):
    widget = Widget("cliff.fall").fill(metres=20).follow(f"cliff.fall?{query}")
    assert "This link cannot be opened" in widget.text
    assert widget.headline == "10 damage"


@pytest.mark.parametrize("ui", [{"inputs": 3}, {"inputs": {"metres": None}, "seed": "x", "picked": [], "lent": 1}])
def test_damaged_stored_inputs_fall_back_to_the_defaults(ui):
    widget = Widget("cliff.fall")
    widget.ui = ui
    assert widget.send().headline == "5 damage"
