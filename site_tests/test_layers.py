"""Who may import whom."""

import ast
import re
import sys
from collections import Counter, defaultdict
from functools import cache
from graphlib import TopologicalSorter

import pytest

import rules_core
import rules_core.dice
from site_tests.support.hosting import ROOT

GAMES = sorted(path.parent.name for path in ROOT.glob("rules_core/games/*/__init__.py"))
OUTSIDE_WORLD = {"time", "datetime", "random", "secrets", "socket", "http", "ssl", "os", "subprocess", "urllib.request"}


@cache
def imports(pattern):
    """Each file's path, with the full name of everything that it imports."""
    return list(_imports(pattern))


def _imports(pattern):
    for path in sorted(ROOT.glob(pattern)):
        package = path.relative_to(ROOT).parent.parts
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from ((path.relative_to(ROOT).as_posix(), alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                base = [*(package[: len(package) - node.level + 1] if node.level else ()), *filter(None, [node.module])]
                yield from ((path.relative_to(ROOT).as_posix(), ".".join([*base, alias.name])) for alias in node.names)


def within(name, *packages):
    return any(f"{name}.".startswith(f"{package}.") for package in packages)


def test_the_core_imports_only_the_standard_library_and_nothing_of_the_outside_world():
    found = list(imports("rules_core/**/*.py"))
    assert found
    assert [pair for pair in found if not within(pair[1], "rules_core", *sys.stdlib_module_names - OUTSIDE_WORLD)] == []
    assert [pair for pair in found if within(pair[1], *OUTSIDE_WORLD)] == []


def test_games_use_only_the_public_api_and_nothing_imports_a_game():
    public = [f"{module.__name__}.{name}" for module in (rules_core, rules_core.dice) for name in module.__all__]
    for path, name in [*imports("rules_core/**/*.py"), *imports("macros/**/*.py")]:
        if game := re.match(r"rules_core/games/(\w+)/", path):
            assert not within(name, "rules_core") or within(name, f"rules_core.games.{game[1]}", *public), (path, name)
        else:
            assert not within(name, "rules_core.games"), (path, name)


def test_inside_a_game_tools_use_rules_and_rules_use_data():
    rank = {"data": 0, "rulings": 0, "migrations": 1, "rules": 1, "tools": 2}
    assert len(GAMES) == 4
    for path, name in imports("rules_core/games/*/**/*.py"):
        layer = path.split("/")[3].removesuffix(".py")
        if within(name, "rules_core.games"):
            assert rank[name.split(".")[3]] <= rank[layer], (path, name)
        elif layer != "tools" and name.startswith("rules_core."):
            assert name.split(".")[1] not in ("Result", "Headline", "Steps", "Table", "Note", "Outcome"), (path, name)


def python_needs():
    """Each file, with a file that it imports."""
    folders = {"rules_core": "", "macros/rulebook_macros": "macros/"}
    files = [path.relative_to(ROOT).as_posix() for folder in folders for path in (ROOT / folder).rglob("*.py")]
    modules = {path.removesuffix(".py").removesuffix("/__init__").replace("/", "."): path for path in files}
    for path, name in (pair for folder in folders for pair in imports(f"{folder}/**/*.py")):
        needed = modules.get(name) or modules.get(name.rpartition(".")[0])
        # A book imports the public names, which are all that the core's own __init__ holds.
        if needed and needed != "rules_core/__init__.py":
            yield path, needed


def script_needs():
    for path in (ROOT / "macros/rulebook_macros/static/app").rglob("*.js"):
        for name in re.findall(r'(?:from |import |import\()"(\.[^"]+)"', path.read_text("utf-8")):
            yield path.relative_to(ROOT).as_posix(), (path.parent / name).resolve().relative_to(ROOT).as_posix()


@pytest.mark.parametrize(
    ("needs", "lower", "higher"),
    [
        (python_needs, "rules_core/api", "rules_core/engine"),
        (script_needs, "macros/rulebook_macros/static/app/storage", "macros/rulebook_macros/static/app/tools"),
    ],
)
def test_no_files_and_no_folders_import_each_other_in_a_circle(needs, lower, higher):
    """An import counts between the two neighbours, files or folders, at which the paths part."""
    graph = defaultdict(set)
    for pair in needs():
        one, other = (path.split("/") for path in pair)
        depth = next(place for place, name in enumerate(one, 1) if name != other[place - 1])
        graph["/".join(one[:depth])].add("/".join(other[:depth]))
    order = list(TopologicalSorter(graph).static_order())
    assert order.index(lower) < order.index(higher)


def test_the_cores_folders_import_only_those_below_them():
    layers = ["api", "dice", "play", "engine", "render", "formulas", "declared"]
    for path, name in imports("rules_core/*/**/*.py"):
        if path.split("/")[1] in layers and within(name, *(f"rules_core.{layer}" for layer in layers)):
            assert layers.index(name.split(".")[1]) <= layers.index(path.split("/")[1]), (path, name)


def test_rendering_is_handed_nothing_that_could_run_a_rule():
    from_engine = {name.rpartition(".")[2] for _, name in imports("rules_core/render/**/*.py") if ".engine." in name}
    finished = {
        "CalculatorDisplay",
        "SheetPicker",
        "TrackerDisplay",
        "SaveMenu",
        "OpenForm",
        "Overruling",
        "SeatDisplay",
    }
    assert from_engine == finished | {"Calculation", "FilledForm", "Control", "Edit", "Printout", "in_order", "SEARCH"}


def test_no_folder_of_code_is_a_heap():
    folders = Counter(
        path.parent
        for top in ("rules_core", "macros")
        for kind in ("py", "js", "css")
        for path in (ROOT / top).rglob(f"[!_]*.{kind}")
    )
    assert [folder for folder, files in folders.items() if files > 14] == []


def test_only_the_plugin_imports_mkdocs():
    assert {path for path, name in imports("macros/**/*.py") if within(name, "mkdocs")} == {
        "macros/rulebook_macros/plugin.py"
    }


def test_no_game_is_named_in_scripts_styles_or_templates():
    files = [path for kind in ("js", "css", "html") for path in ROOT.glob(f"macros/**/*.{kind}")]
    assert files
    assert [path.name for path in files if re.search("|".join(GAMES), path.read_text("utf-8"), re.IGNORECASE)] == []


def test_no_nested_style_starts_with_an_element_name_which_safari_16_would_drop():
    for path in (*ROOT.glob("macros/**/*.css"), *ROOT.glob("docs/**/*.css")):
        within = []
        for selector, brace in re.findall(
            r"([^{};]*)([{}])", re.sub(r"/\*.*?\*/|url\(.*?'\)", "", path.read_text("utf-8"), flags=re.S)
        ):
            if brace == "}":
                within.pop()
                continue
            starts = [each.strip() for each in re.sub(r"\([^()]*\)", "", selector).split(",")]
            assert all(each.startswith("@") for each in within) or not any(each[:1].isalpha() for each in starts), (
                path,
                selector,
            )
            within.append(selector.strip())


def test_every_public_name_is_documented():
    manual = "".join(page.read_text("utf-8") for page in ROOT.glob("docs/manual/*.md"))
    names = [*rules_core.__all__, *rules_core.dice.__all__]
    assert [name for name in names if not re.search(rf"[`@]{name}\b", manual)] == []
