"""Quicker ways to reach the state that a test is about."""

from copy import deepcopy
from functools import cache, wraps

from site_tests.support.drivers import Widget, typed


class Tab(Widget):
    def __getstate__(self):
        """Parsing the page again is quicker than copying it."""
        return {**vars(self), "_page": None}

    def act(self, label, /, nth=0, **values):
        """If the form opens with all of these controls, it is filled in and submitted in one request."""
        (form,) = self.press(label, nth).page.of_class("rb-action")
        if values.keys() <= set(self.controls()):
            edit = {"type": "edit", "scope": form.attrs["data-scope"]}
            edits = ({**edit, "values": {name: typed(value)}} for name, value in values.items())
            self.send(*edits, {"type": "do", "name": "submit"})
        else:
            self.fill(values).do("submit")
        assert not self.errors, self.errors
        return self


def played_once(opening):
    """Each caller gets their own copy of the tabs that `opening` returns."""
    kept = cache(opening)
    return wraps(opening)(lambda *args: deepcopy(kept(*args)))
