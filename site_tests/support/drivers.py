"""Drives tools through the bridge as a page would, without a browser."""

import json
import os
from copy import copy, deepcopy
from functools import cache, wraps
from pathlib import Path

from lxml import etree

from rules_core.bridge import book_of, handle

ROOT = Path(__file__).parents[2]
BOOKS = {
    path.parent.name: f"rules_core.games.{path.parent.name}" for path in ROOT.glob("rules_core/games/*/__init__.py")
}
THOROUGH = bool(os.environ.get("RULEBOOK_THOROUGH"))
SHIPPED = sorted(BOOKS)
BOOKS |= {name: f"site_tests.samples.{name}" for name in ("cliff", "brawl")}


class Refused(Exception):
    def __init__(self, message, field):
        super().__init__(message)
        self.field = field


def book_with(tool_id):
    return book_of(BOOKS, tool_id)


def tools_of_kind(*kinds):
    """The shipped books' tools, with their ids."""
    books = [book_with(book_id) for book_id in SHIPPED]
    return [(book.id_of(tool), tool) for book in books for tool in book.tools.values() if tool.kind in kinds]


def ask(**request):
    return json.loads(handle(json.dumps({"books": BOOKS, **request})))


def typed(value):
    if isinstance(value, list | tuple):
        return ",".join(map(typed, value))
    return str(value).lower() if isinstance(value, bool) else "" if value is None else str(value)


def answer(tool, /, *, rulings=None, seed=None, **inputs):
    """What `rulebook calc` knows: values, headline, detail, text, and the rulings that mattered."""
    inputs = {name: typed(value) for name, value in inputs.items()}
    response = ask(op="calc", tool=tool, inputs=inputs, rulings=rulings or {}, seed=seed)
    if "refused" in response:
        raise Refused(response["refused"], response["field"])
    return response


def calc(tool, /, **inputs):
    return answer(tool, **inputs)["values"]


class Element:
    def __init__(self, tag, attrs, parent):
        self.tag, self.attrs, self.parent, self.children = tag, dict(attrs), parent, []

    @property
    def text(self):
        return " ".join(" ".join(c if isinstance(c, str) else c.text for c in self.children).split())

    def find_all(self, test):
        found = []
        for child in self.children:
            if isinstance(child, Element):
                found += [child] * bool(test(child)) + child.find_all(test)
        return found

    def having(self, attribute):
        return self.find_all(lambda element: attribute in element.attrs)

    def of_class(self, name):
        return self.find_all(lambda element: name in (element.attrs.get("class") or "").split())


class _Tree:
    """Builds elements as lxml reads them, less the two that it puts round every fragment."""

    def __init__(self):
        self.root = self.open = Element("", {}, None)

    def start(self, tag, attrs):
        if tag not in ("html", "body"):
            self.open.children.append(element := Element(tag, attrs, self.open))
            self.open = element

    def end(self, _):
        self.open = self.open.parent or self.root

    def data(self, text):
        siblings = self.open.children
        siblings.append(siblings.pop() + text if siblings and isinstance(siblings[-1], str) else text)

    def close(self):
        return self.root


def parse_html(html):
    return etree.HTML(html or " ", etree.HTMLParser(target=_Tree()))


def _name_in(snapshot):
    try:
        name = json.loads(snapshot)["state"]["name"]
    except (ValueError, LookupError, TypeError, RecursionError):
        return None
    return name if isinstance(name, str) else None


def import_saves(saves, exported, seed):
    """As the Saves page does it. Returns the key that each exported save has now."""
    homes = {key: f"{key.partition('/')[0]}/{seed}-{place}" for place, key in enumerate(exported) if key in saves}
    incoming = [[key, text.partition("\n")[0]] for key, text in exported.items()]
    snapshots = {key: text.partition("\n")[0] for key, text in saves.items()}
    book = next(iter(exported)).partition(".")[0]
    results = ask(op="import", book=book, incoming=incoming, snapshots=snapshots, homes=homes, seed=seed)["imported"]
    for text, result in zip(exported.values(), results, strict=True):
        if result["snapshot"]:
            saves[result["key"]] = result["snapshot"] + text[text.index("\n") :]
    return {key: result["key"] for key, result in zip(exported, results, strict=True)}


class Widget:
    """One tool on a page. Widgets that are given the same `saves` share a reader's storage."""

    def __init__(self, tool, *, rulings=None, saves=None, seed=1, **preset):
        self.tool, self.rulings, self.seed = tool, rulings or {}, seed
        self.saves = {} if saves is None else saves
        self.preset = {name: typed(value) for name, value in preset.items()}
        self.ui = {}
        self.send()

    def __getstate__(self):
        """Parsing the page again is quicker than copying it."""
        return {**vars(self), "_page": None}

    def send(self, *events, **more):
        self.seed += 1000
        lines = {key: text.partition("\n") for key, text in self.saves.items()}
        # As on a page, a request carries the open save, and any other only when it is asked for.
        self.sent, self.response = {}, {"need": [self.ui.get("save")]}
        while "need" in self.response:
            self.sent.update({key: lines[key] for key in lines if key in self.response["need"]})
            self.response = ask(
                op="widget",
                tool=self.tool,
                preset=self.preset,
                ui=self.ui,
                events=events,
                **more,
                rulings=self.rulings,
                seed=self.seed,
                names={key: _name_in(parts[0]) for key, parts in lines.items()},
                snapshots={key: parts[0] for key, parts in self.sent.items()},
                histories={key: parts[2] for key, parts in self.sent.items()},
            )
        self.ui = self.response["ui"]
        for key, text in self.response["writes"].items():
            if text is None:
                del self.saves[key]
            else:
                self.saves[key] = text
        self._page = None
        return self

    @property
    def page(self):
        self._page = self._page or parse_html(self.response["html"])
        return self._page

    @property
    def link(self):
        """It is asked for by a request of its own, as on a page."""
        return self.response.get("link") or Widget.send(copy(self), link=True).response["link"]

    @property
    def text(self):
        return self.page.text

    @property
    def headline(self):
        return self.page.having("data-headline")[0].text

    @property
    def errors(self):
        """The messages in the forms, and any refusal in the bar at the foot of a tracker."""
        refusals = [
            n for bar in self.page.of_class("rb-latest") for n in bar.children if n.attrs.get("data-tone") == "bad"
        ]
        return [element.text for element in self.page.of_class("rb-error") + refusals]

    @property
    def buttons(self):
        """Each button that can be pressed, as a label and a key. A board's squares go by their own labels."""
        pressable = [each for each in self.page.having("data-press") if "aria-disabled" not in each.attrs]
        return [(each.attrs.get("aria-label") or each.children[0].text, each.attrs["data-press"]) for each in pressable]

    @property
    def labels(self):
        return [label for label, _ in self.buttons]

    @property
    def state(self):
        """The open save's state, as JSON."""
        return json.loads(self.saves[self.ui["save"]].partition("\n")[0])["state"]

    @property
    def log(self):
        return json.loads(self.saves[self.ui["save"]].partition("\n")[2])["log"]

    def press(self, label, nth=0):
        keys = [key for text, key in self.buttons if text == label]
        assert keys, f"No button {label!r} among {self.labels}"
        return self.send({"type": "press", "key": keys[nth]})

    def tap(self, x, y):
        (cell,) = [c for c in self.page.having("data-x") if (c.attrs["data-x"], c.attrs["data-y"]) == (str(x), str(y))]
        return self.send({"type": "press", "key": cell.attrs["data-press"]})

    def do(self, name):
        """roll, clear, reset; submit, cancel, undo, redo, new, copy, delete, confirm_delete, overrule."""
        return self.send({"type": "do", "name": name})

    def fill(self, values=None, /, **named):
        """Type into the open action form if it has the control, else into the first form that does."""
        for name, value in {**(values or {}), **named}.items():
            forms = [
                form
                for form in self.page.having("data-scope")
                if form.find_all(lambda e, n=name: e.attrs.get("name") == n)
            ]
            assert forms, f"No control named {name!r}"
            forms.sort(key=lambda form: "rb-action" not in form.attrs["class"])
            self.send({"type": "edit", "scope": forms[0].attrs["data-scope"], "values": {name: typed(value)}})
        return self

    def submit(self, values=None, /, **named):
        """Fill in the open action form and submit it.

        If the form already shows every control, that takes one request. A thorough run draws it after each value.
        """
        values, forms = {**(values or {}), **named}, self.page.of_class("rb-action")
        if THOROUGH or not forms or not values.keys() <= set(self.controls()):
            return self.fill(values).do("submit")
        edit = {"type": "edit", "scope": forms[0].attrs["data-scope"]}
        edits = [{**edit, "values": {name: typed(value)}} for name, value in values.items()]
        # A request adds 1000 to the seed, and an earlier event in it adds 1. The dice must fall as in a thorough run.
        host = getattr(self, "table", self)
        host.seed += 999 * len(edits)
        self.send(*edits, {"type": "do", "name": "submit"})
        host.seed += len(edits)
        return self

    def act(self, label, /, nth=0, **values):
        """Open an action's form, fill it in and submit it."""
        self.press(label, nth).submit(values)
        assert not self.errors, self.errors
        return self

    def controls(self):
        """The name of each control in the open action form."""
        return list(dict.fromkeys(each.attrs["name"] for each in self.page.of_class("rb-action")[0].having("name")))

    def act_with_dice(self, label, *totals):
        """As `act`, for a form that has a box for each of several people."""
        # Any boxes that are folded away stand before these, in the page.
        in_view = (box for part in self.press(label).page.of_class("rb-own-dice") for box in part.having("name"))
        names = dict.fromkeys([*(box.attrs["name"] for box in in_view), *self.controls()])
        return self.submit(dict(zip(names, totals, strict=False)))

    def overrule(self, label, /, **values):
        """Change the entry whose label in the overrule panel ends with this one."""
        (picker,) = self.page.find_all(lambda element: element.attrs.get("name") == "part")
        options = sorted(picker.children, key=lambda option: option.text != label)
        part = next(option.attrs["value"] for option in options if option.text.endswith(label))
        return self.send(
            {"type": "edit", "scope": "part", "values": {"part": part}},
            {"type": "edit", "scope": part, "values": {name: typed(value) for name, value in values.items()}},
            {"type": "do", "name": "overrule"},
        )

    def follow(self, fragment):
        return self.send({"type": "link", "fragment": fragment})


def played_once(opening):
    """For a function that plays up to the state that tests start from. Each caller gets their own copy of its tabs."""
    kept = cache(opening)
    return wraps(opening)(lambda *args: deepcopy(kept(*args)))


class Player(Widget):
    """A phone at a game master's scene, in the seat of the character with this name. With no name, it only watches."""

    def __init__(self, table, name=None, *, beside=()):
        self.beside = beside
        self.table, self.id, self.ui, self.who = table.do("watch"), f"phone of {name}", {}, None
        self.tool, self.saves, self.response = table.tool, table.saves, {}
        self.send()
        if name:
            (self.who,) = [each["id"] for each in self.scene["party"] if each["name"] == name]
            self.send()

    def send(self, *events):
        self.table.seed += 1000
        key = self.table.ui["save"]
        snapshot, _, history = self.saves[key].partition("\n")
        sent = [{"number": self.table.seed, "revision": self.response.get("revision"), **event} for event in events]
        guests = [{"id": self.id, "who": self.who, "ui": self.ui, "events": sent}]
        guests += [{"id": each.id, "who": each.who} for each in self.beside]
        stored = {"snapshots": {key: snapshot}, "histories": {key: history}}
        self.scene = ask(op="seats", tool=self.tool, save=key, seed=self.table.seed, guests=guests, **stored)
        self.saves.update(self.scene.pop("writes"))
        del self.scene["fingerprints"]
        self.response = self.scene["guests"][0]
        self.ui, self.who, self._page = self.response["ui"], self.response["who"], None
        return self

    def bring(self, sheet, **remembered):
        """Join with the sheet that another widget has open."""
        return self.send({"type": "join", "sheet": sheet.saves[sheet.ui["save"]].partition("\n")[0], **remembered})

    def update(self, sheet):
        """Write what has happened to their character on their own sheet."""
        key, scene = sheet.ui["save"], self.table.ui["save"]
        snapshot, _, history = sheet.saves[key].partition("\n")
        claim = {"scene": scene, "name": "Theirs", "who": self.who, "gains": self.send().response["gains"]}
        stored = {"snapshots": {key: snapshot}, "histories": {key: history}}
        answer = ask(op="credit", book=key.partition(".")[0], key=key, write=True, **claim, **stored)
        sheet.saves.update(answer["writes"])
        return sheet.send()

    @property
    def received(self):
        """All that leaves the game master's device for this phone, now."""
        return json.dumps({**self.send().scene, "guests": {**self.response, "ui": None}})

    @property
    def log(self):
        return [line.text for log in self.page.of_class("rb-log") for line in log.children[1].children][::-1]

    @property
    def errors(self):
        return list(dict.fromkeys([*super().errors, *filter(None, [self.response["refusal"]])]))
