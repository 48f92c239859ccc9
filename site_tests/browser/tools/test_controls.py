"""Forms by finger and by keyboard."""

from playwright.sync_api import expect

from site_tests.support.reading import DESK


def test_a_number_goes_negative_by_touch(reader):
    initiative = reader.tool("netrunning.initiative", "rulebooks/netrunning/combat/")
    initiative.fill(deck_speed=0, roll=4, mrspd=14)
    for _ in range(3):
        initiative.element.get_by_label("Decrease Deck Speed").tap()
    expect(initiative.control("deck_speed")).to_have_value("-3")
    expect(initiative.headline).to_contain_text("−13")


def test_a_list_of_dice_can_be_typed_on_a_number_pad(climber):
    hold = climber.tool("cliff.hold", "hold/")
    hold.control("shown").press_sequentially("2")
    hold.element.get_by_label("Type a comma").tap()
    climber.page.keyboard.type("6")
    expect(hold.headline).to_have_text("Held")
    expect(hold.control("shown")).to_have_value("2, 6")


def test_each_roll_has_a_new_seed(climber):
    climber.tool("cliff.hold", "hold/").press("Roll").press("Roll again")
    assert climber.page.evaluate("fairSeeds.size") == 2


def test_bad_input_gets_a_message_by_its_field_and_keeps_the_caret(climber):
    fall = climber.tool("cliff.fall", "fall/")
    box = fall.control("metres")
    box.fill("")
    expect(box).to_have_accessible_description("Enter a number.")
    box.press_sequentially("2.5", delay=40)
    expect(box).to_have_accessible_description("“2.5” is not a whole number.")
    expect(fall.headline).to_have_text("No answer yet")
    box.press("ArrowLeft")
    for key in ("Backspace", "0"):
        climber.page.keyboard.press(key)
        fall.settled()
    expect(box).to_have_value("205")
    expect(fall.element.get_by_role("status").last).to_have_text("102 damage")


def test_the_answer_stays_in_view_and_the_control_under_the_finger(reader):
    cost = reader.tool("netrunning.program_cost", "rulebooks/netrunning/design/")
    cost.control("programming").scroll_into_view_if_needed()
    expect(cost.fill(programming=60).headline).to_be_in_viewport()
    stepper = cost.control("programming").locator("xpath=following-sibling::button")
    before = stepper.bounding_box()["y"]
    cost.fill(programming=0)
    stepper.tap()
    assert abs(cost.settled() and stepper.bounding_box()["y"] - before) < 1


def test_enter_page_keys_and_the_wheel_set_nothing_off(revisit, lab):
    reader = revisit(lab, **DESK)
    hold = reader.tool("cliff.hold", "hold/")
    hold.control("dice").press("Enter")
    hold.control("dice").hover()
    reader.page.mouse.wheel(0, 200)
    for key in "np,.s":
        hold.element.get_by_role("button", name="Clear dice").press(key)
    reader.page.wait_for_timeout(300)
    expect(hold.headline).to_have_text("55.6%")
    expect(hold.element.get_by_role("button", name="Clear dice")).to_be_focused()
    assert reader.page.url == f"{lab}hold/"


def test_a_tracker_and_its_board_are_played_by_keyboard(revisit, lab):
    reader = revisit(lab, **DESK)
    ascent = reader.tool("cliff.ascent", "ascent/")

    def keys(*names):
        for name in names:
            reader.page.keyboard.press(name)
            ascent.settled()

    climb = ascent.element.get_by_role("button", name="Climb", exact=True).first
    climb.focus()
    keys("Enter", "Tab", "Tab", "Tab", "ArrowUp", "ArrowUp", "Enter")
    expect(ascent.headline).to_have_text("7 m up")
    expect(climb).to_be_focused()
    keys("Tab", "Tab", "Tab", "ArrowRight", "ArrowDown", "Space")
    expect(ascent.latest).to_have_text("Camped at 1, 1.")
    keys("Tab", "Shift+Tab")
    expect(ascent.element.get_by_label("Camp 1 1")).to_be_focused()
