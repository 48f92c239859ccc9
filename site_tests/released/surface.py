"""Everything that a book, a script, a link or a save may depend on."""

import inspect
import re
from collections import defaultdict
from pathlib import Path

import rules_core
import rules_core.dice
from rulebook_macros.cli import command_parser
from rulebook_macros.markdown.directives.writer import DIRECTIVES
from rulebook_macros.project import SETTINGS
from rules_core.api.forms.decoding import all_options
from rules_core.engine.forms.dice import inputs_of
from site_tests.support.drivers import Widget, book_with, calc, tools_of_kind
from site_tests.support.hosting import ROOT

FOLDER = Path(__file__).parent
# The names in each page's code.
MANUAL = [
    set(re.findall(r"\w+", " ".join(re.findall(r"```.*?```|`[^`]+`", page.read_text("utf-8"), re.DOTALL))))
    for page in ROOT.glob("docs/manual/*.md")
]


def documented_members(exported, full_name):
    """A method or a property is public once a page of the manual shows it in code, and shows its class too."""
    pages = [page for page in MANUAL if exported.__name__ in page]
    for name, member in inspect.getmembers_static(exported):
        function = getattr(member, "__func__", None) or getattr(member, "fget", None) or getattr(member, "func", member)
        ours = inspect.isfunction(function) and function.__module__.startswith("rules_core")
        if ours and not name.startswith("_") and any(name in page for page in pages):
            parameters = [each for each in inspect.signature(function).parameters if each not in ("self", "cls")]
            yield f"member {full_name}.{name}: {' '.join(parameters)}".strip()


def names_today():
    """One line for each thing, ending in the words that it offers."""
    for module in (rules_core, rules_core.dice):
        for name in module.__all__:
            exported = getattr(module, name)
            function = vars(exported).get("__init__") if isinstance(exported, type) else exported
            parameters = inspect.signature(function).parameters if inspect.isfunction(function) else ()
            public = (each for each in parameters if each != "self" and not each.startswith("_"))
            yield f"api {module.__name__}.{name}: {' '.join(public)}".strip()
            if isinstance(exported, type):
                yield from documented_members(exported, f"{module.__name__}.{name}")
    yield from (f"directive {name}:" for name in DIRECTIVES)
    yield from (f"setting {name}:" for name in SETTINGS)
    (commands,) = (action.choices for action in command_parser()._actions if action.dest == "command")
    for name, command in commands.items():
        yield f"command {name}: {' '.join(flag for action in command._actions for flag in action.option_strings)}"
    for tool_id, tool in tools_of_kind("calculator", "table", "tracker", "sheet"):
        yield f"{tool.kind} {tool_id}: {' '.join(calc(tool_id))}".strip()
        if tool.kind == "calculator":
            inputs = inputs_of(tool)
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


def holds(new, old):
    """Whether `new` has all of `old`. It may have more members."""
    if isinstance(old, dict):
        return all(name in new and holds(new[name], value) for name, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def sample_save(tool_id):
    """The example after a little play, with one step undone, and its link."""
    scene = Widget(tool_id).do("copy")
    for turn in range(40):
        if len(scene.log) < 3 and scene.buttons:
            scene.send(
                {"type": "press", "key": scene.buttons[turn % len(scene.buttons)][1]}, {"type": "do", "name": "submit"}
            )
    scene.do("undo")
    return {"tool": tool_id, "save": scene.saves[scene.ui["save"]], "link": scene.link}
