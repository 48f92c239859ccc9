"""Everything that a book, a script, a link or a save may depend on."""

import inspect
from collections import defaultdict
from pathlib import Path

import rules_core
import rules_core.dice
from rules_core.api.decoding import all_options
from site_tests.drivers import Widget, book_with, calc, tools_of_kind
from site_tests.hosting import ROOT

FOLDER = Path(__file__).parent


def names_today():
    """One line for each thing, ending in the words that it offers."""
    for module in (rules_core, rules_core.dice):
        for name in module.__all__:
            exported = getattr(module, name)
            function = vars(exported).get("__init__") if isinstance(exported, type) else exported
            parameters = inspect.signature(function).parameters if inspect.isfunction(function) else ()
            yield f"api {module.__name__}.{name}: {' '.join(each for each in parameters if each != 'self')}".strip()
    for tool_id, tool in tools_of_kind("calculator", "table", "tracker", "sheet"):
        yield f"{tool.kind} {tool_id}: {' '.join(calc(tool_id))}".strip()
        if tool.kind == "calculator":
            inputs = tool.signature.inputs
            yield f"inputs {tool_id}: {' '.join(entry.name for entry in inputs)}"
            for entry in inputs:
                if entry.kind == "choice" and (options := all_options(entry)):
                    yield f"choices {tool_id}.{entry.name}: {' '.join(option.id for option in options)}"
        book = book_with(tool_id)
        yield from (f"ruling {book.id}.{name}: {' '.join(each.id for each in r)}" for name, r in book.rulings.items())
    yield from (f"page {page.relative_to(ROOT / 'docs').as_posix()}:" for page in ROOT.glob("docs/**/*.md"))


def offers(lines):
    words = defaultdict(set)
    for line in lines:
        thing, _, offered = line.partition(":")
        words[thing].update(offered.split())
    return dict(words)


def sample_save(tool_id):
    """The example after a little play, with one step undone, and its link."""
    scene = Widget(tool_id).do("copy")
    for turn in range(40):
        if len(scene.log) < 3 and scene.buttons:
            scene.send(
                {"type": "press", "key": scene.buttons[turn % len(scene.buttons)][1]}, {"type": "do", "name": "submit"}
            )
    scene.do("undo")
    return {"tool": tool_id, "save": scene.saves[scene.ui["save"]], "link": scene.response["link"]}
