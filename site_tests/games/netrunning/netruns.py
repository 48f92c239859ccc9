"""Shorthand for playing the example run."""

from site_tests.support.drivers import Widget

MOTH, SYSTEM = 0, 1
WIN, LOSE = {"attack_roll": 1, "defence_roll": 100}, {"attack_roll": 100, "defence_roll": 1}


def unmapped(**options):
    """The example with no map, where everything is in range."""
    return Widget("netrunning.netrun", **options).press("Clear its map")


def side(run, who):
    return run.state["sides"][who]


def effects(run, who):
    return [each["effect"] for each in side(run, who)["timers"]]


def give(run, who, listing):
    return run.act("Add program", who, listing=listing)


def targets(run, program, field="target"):
    run.press(program)
    (field,) = run.page.find_all(lambda element: element.attrs.get("data-key") == f"field {field}")
    names = [each.text for each in field.find_all(lambda element: element.tag in ("span", "option"))]
    run.do("cancel")
    return names


def tokens(run):
    """The pieces on the map, by name."""
    pieces = run.page.of_class("rb-grid")[0].of_class("rb-token")
    return {each.attrs["aria-label"].partition(":")[0]: each for each in pieces}


def turn(run, *more_dice):
    return run.act_with_dice("Next turn", 1, 10, *more_dice)


def with_design(who=MOTH, **design):
    """The example run, joined by a copy of one side who carries Shrike, a program of their own design."""
    saves, (kind, name) = {}, [("netrunner", "Moth"), ("fortress", "Halcyon Freight")][who]
    designer = Widget("netrunning.program_cost", saves=saves, **design)
    designer.fill(owner=f"netrunning.{kind}_sheet/example", name="Shrike").press(f"Save Shrike to {name}")
    run = unmapped(saves=saves).act("Add from a sheet", sheet=next(iter(saves)))
    return turn(run.press("Log on") if who == MOTH else run)
