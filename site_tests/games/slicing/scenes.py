"""Plays encounters through the tracker.

In the example, Vex (4 and 2) breaks into a Hard system with one program and one rank of Defensive Slicing.
Warden (3 and 2) defends it.
"""

from rules_core.games.slicing.rules.dice.notation import read_pool
from site_tests.support.drivers import Widget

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
        return self if self.state["acting"] == self.slicer(name)["id"] else self.turn_of(name)

    def roll(self, action, **symbols):
        """Make a check that shows these symbols, and return its pool."""
        self.act(action, **(symbols or {"successes": 0}))
        return str(read_pool(self.log[-1].partition("(")[2].partition(")")[0]).pool)
