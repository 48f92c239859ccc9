"""Plays encounters through the tracker.

In the example, Vex (4 and 2) breaks into a Hard system with one program and one rank of Defensive Slicing.
Warden (3 and 2) defends it.
"""

import os
from copy import copy, deepcopy

from rules_core.games.slicing.rules.dice.notation import read_pool
from site_tests.support.drivers import Widget, typed

TOOL = "slicing.encounter"
THOROUGH = bool(os.environ.get("RULEBOOK_THOROUGH"))


class Scene(Widget):
    def __init__(self, **options):
        super().__init__(TOOL, **options)

    def branch(self):
        """A tab of its own at this point of play, so that tests can share their set-up."""
        twin = copy(self)
        twin.saves, twin.ui = dict(self.saves), deepcopy(self.ui)
        return twin

    def act(self, label, /, nth=0, **values):
        """The form is opened, filled and submitted in one request. A thorough run draws it after every value."""
        keys = [key for text, key in self.buttons if text == label]
        if THOROUGH or not keys:
            return super().act(label, nth, **values)
        edit = {"type": "edit", "scope": keys[nth], "values": {name: typed(value) for name, value in values.items()}}
        self.send({"type": "press", "key": keys[nth]}, edit, {"type": "do", "name": "submit"})
        assert not self.errors, self.errors
        return self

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
