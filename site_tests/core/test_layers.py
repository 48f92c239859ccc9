"""Who may import whom."""

import ast
import re
import sys
from collections import defaultdict
from graphlib import TopologicalSorter

import rules_core
import rules_core.dice
from site_tests.hosting import ROOT

GAMES = sorted(path.parent.name for path in ROOT.glob("rules_core/games/*/__init__.py"))
OUTSIDE_WORLD = {"time", "datetime", "random", "secrets", "socket", "http", "ssl", "os", "subprocess", "urllib.request"}


def imports(pattern):
    """Each file's path, with the full name of everything that it imports."""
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


def test_no_modules_import_each_other_in_a_circle():
    files = {
        path.relative_to(ROOT).as_posix(): ".".join(path.relative_to(ROOT).with_suffix("").parts)
        for folder in ("rules_core", "macros/rulebook_macros")
        for path in (ROOT / folder).rglob("*.py")
    }
    modules = {name.removesuffix(".__init__"): path for path, name in files.items()}
    needs = defaultdict(set)
    for path, name in [*imports("rules_core/**/*.py"), *imports("macros/rulebook_macros/**/*.py")]:
        if needed := modules.get(name) or modules.get(name.rpartition(".")[0]):
            needs[path].add(needed)
    order = list(TopologicalSorter(needs).static_order())
    assert order.index("rules_core/api/results.py") < order.index("rules_core/api/errors.py")


def test_the_cores_folders_import_only_those_below_them():
    layers = ["api", "dice", "play", "engine", "render"]
    for path, name in imports("rules_core/*/*.py"):
        if within(name, *(f"rules_core.{layer}" for layer in layers)):
            assert layers.index(name.split(".")[1]) <= layers.index(path.split("/")[1]), (path, name)


def test_rendering_is_handed_nothing_that_could_run_a_rule():
    from_engine = {name.rpartition(".")[2] for _, name in imports("rules_core/render/*.py") if ".engine." in name}
    finished = {"CalculatorScreen", "SheetPicker", "TrackerScreen", "SaveMenu", "OpenForm", "Overruling", "SeatScreen"}
    assert from_engine == finished | {"Calculation", "FilledForm", "Control", "Edit", "in_order", "SEARCH"}


def test_the_generator_and_the_scripts_keep_to_their_folders():
    def listed(folder):
        return {path.name for path in (ROOT / "macros/rulebook_macros" / folder).glob("[!_.]*")}

    assert listed("") == {
        *("plugin.py", "extension.py", "cli.py", "project.py", "errors.py", "files.py"),
        *("markdown", "verify", "site", "runtime", "commands", "static", "starter"),
    }
    assert {name for name in listed("static/app") if "." not in name} == {
        "elements",
        "catalogue",
        "dice",
        "dom",
        "python",
        "screen",
        "search",
        "storage",
        "table",
    }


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
