"""Plays a scene at random, and checks at each step that changing only its secrets changes nothing for the players."""

import json
import random
from copy import copy

from site_tests.support.drivers import Player


def _disguised(table, change, chance):
    """A game master's tab whose scene has other secrets, other secret notes, and another log and undo history."""
    key, twin = table.ui["save"], copy(table)
    head, history = map(json.loads, table.saves[key].split("\n"))
    exposures = dict(head.get("marks", {}).get("exposures", []))
    change(head["state"], exposures, chance)
    notes = head.setdefault("marks", {}).setdefault("notes", [])
    notes.insert(0, {"id": 999, "about": 0, "name": "The scene", "text": str(chance.random()), "shown": False})
    history |= {"log": [f"{line}!" for line in history["log"]], "undo": [], "redo": []}
    twin.saves = {key: f"{json.dumps(head)}\n{json.dumps(history)}"}
    return twin


def _all_that_is_sent(table, name):
    """A seat's view, and each of its forms when open."""
    phone = Player(table, name)
    sent, forms = [phone.received], phone.page.having("aria-expanded")
    for key in (form.attrs["data-press"] for form in forms):
        sent.append(phone.send({"type": "press", "key": key}).received)
    return sent


def _odds(tab, key):
    tab.send({"type": "press", "key": key})
    forms = tab.page.of_class("rb-action")
    return [each.text for form in forms for each in (*form.of_class("rb-headline"), *form.of_class("rb-bars"))]


def _any_press(tab, chance, avoid):
    if keys := [key for _, key in tab.buttons if not key.startswith(avoid)]:
        # A map has far more squares than there are actions.
        action = chance.choice(sorted({key.partition("{")[0] for key in keys}))
        tab.send({"type": "press", "key": chance.choice([key for key in keys if key.partition("{")[0] == action])})
        for form in tab.page.of_class("rb-action"):
            for name in ("subject", "exposure") if form.attrs["data-scope"].startswith("expose") else ():
                controls = tab.page.of_class("rb-action")[0].find_all(lambda each, n=name: each.attrs.get("name") == n)
                options = controls[0].children if controls[0].tag == "select" else controls
                tab.fill({name: chance.choice(options).attrs["value"]})
            tab.do("submit").do("cancel")


def check_secrets(table, change, seed, *, steps=12, avoid=("remove",)):
    """`change(state, exposures, chance)` alters nothing but secrets in a state's JSON, in place.

    `exposures` has the game master's reveals by id, such as {7: "revealed"}. The scene itself has the id 0.
    """
    chance, changed = random.Random(seed), False
    for _ in range(steps):
        names = [each["name"] for each in Player(table).scene["party"]]
        twin = _disguised(table.send(), change, chance)
        changed |= twin.state != table.state
        for name in (None, *names):
            assert _all_that_is_sent(twin, name) == _all_that_is_sent(table, name)
        phones = [phone for name in names if (phone := Player(table, name)).buttons]
        _any_press(chance.choice([table.send(), table, *phones]), chance, avoid)
    assert changed, "No secret was ever changed."


def check_odds(table, name, label):
    """The odds that a player is shown are the true ones."""
    phone = Player(table, name)
    theirs, true = (_odds(tab, dict(tab.buttons)[label]) for tab in (phone, table))
    assert theirs == true != []
