"""The `rulebook` command."""

import argparse
import io
import json
import secrets
import sys
from collections.abc import Sequence
from pathlib import Path

from rules_core.api.errors import RuleError, quoted

from .describe import describe_books, describe_tool
from .mistakes import BuildError
from .project import Project


def main(arguments: Sequence[str] | None = None) -> int:
    """Exits 2 for bad input, and 1 for a mistake in a book."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    parser = _parser()
    # Inputs may come after the flags as well as before them.
    options, extra = parser.parse_known_args(arguments)
    if extra and (options.run is not _calc or any(each.startswith("-") for each in extra)):
        parser.error(f"unrecognized arguments: {' '.join(extra)}")
    options.inputs = [*getattr(options, "inputs", ()), *extra]
    try:
        print(options.run(options))
    except RuleError as error:
        print(f"rulebook: {f'{error.field}: ' if error.field else ''}{error}", file=sys.stderr)
        return 2
    except BuildError as error:
        print(f"rulebook: {error}", file=sys.stderr)
        return 1
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="rulebook", description="Tabletop rulebooks that do their own maths.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    new = commands.add_parser("new", help="write a small working book to start from")
    new.add_argument("folder", type=Path, metavar="FOLDER")
    new.set_defaults(run=_new)

    calc = commands.add_parser("calc", help="work out one answer", add_help=False, allow_abbrev=False)
    calc.add_argument("tool", nargs="?", metavar="TOOL", help="a tool's id, as `rulebook list` shows")
    calc.add_argument("inputs", nargs="*", metavar="name=value")
    calc.add_argument("--ruling", action="append", default=[], metavar="name=value", help="switch a ruling")
    calc.add_argument("--roll", action="store_true", help="roll the dice")
    calc.add_argument("--json", action="store_true", help="print the named values as JSON")
    calc.add_argument("-h", "--help", action="store_true", help="describe TOOL, or show this")
    calc.set_defaults(run=_calc, usage=calc.format_help)

    commands.add_parser("list", help="list the tools and rulings").set_defaults(run=_list)
    commands.add_parser("check", help="run every example, and try each tool at its bounds").set_defaults(run=_check)

    bundle = commands.add_parser("bundle", help="add the browser's files to a site that another builder made")
    bundle.add_argument("folder", nargs="?", type=Path, metavar="FOLDER", help="the built site (default: site_dir)")
    bundle.set_defaults(run=_bundle)
    return parser


def _own_project() -> Project | None:
    """The book in this folder or one above it."""
    for folder in (Path.cwd(), *Path.cwd().parents):
        for name in ("mkdocs.yml", "mkdocs.yaml"):
            if (folder / name).is_file():
                return Project.from_config(folder / name)
    return None


def _required_project() -> Project:
    if project := _own_project():
        return project
    raise BuildError("There is no mkdocs.yml here. Run this in a book's folder, or start one with: rulebook new FOLDER")


def _nearest_project(book_id: str = "") -> Project:
    """The book here, or else the shipped ones."""
    own, shipped = _own_project(), Project.shipped()
    if own and own.rules_folder.is_dir() and ((own.rules_folder / book_id).is_dir() or book_id not in shipped.books):
        return own
    return shipped


def _pairs(arguments: Sequence[str]) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for argument in arguments:
        name, equals, value = argument.partition("=")
        name = name.strip().lower()
        if not (name and equals):
            raise RuleError(f"{quoted(argument)} should be written as name=value.")
        if name in pairs:
            raise RuleError("This is given twice.", name)
        pairs[name] = value
    return pairs


def _calc(options: argparse.Namespace) -> str:
    if not options.tool:
        if options.help:
            return str(options.usage())
        raise RuleError("Name a tool. `rulebook list` shows them.")
    tool_id = options.tool.lower()
    project = _nearest_project(tool_id.partition(".")[0])
    project.load()
    with project.explained():
        books = [project.book(each) for each in project.books if each == tool_id.partition(".")[0]]
    try:
        with project.explained():
            book = books[0] if books else project.book_with(tool_id)
            tool = book.tool(tool_id)
    except BuildError as error:
        raise RuleError(str(error)) from None
    inputs, rulings = _pairs(options.inputs), _pairs(options.ruling)
    with project.explained():
        if options.help:
            return describe_tool(book, tool)
        seed = secrets.randbits(48) if options.roll else None
        answer = project.ask("calc", tool=tool_id, inputs=inputs, rulings=rulings, seed=seed)
    if "refused" in answer:
        raise RuleError(answer["refused"], answer["field"])
    return json.dumps({"values": answer["values"]}) if options.json else str(answer["text"])


def _list(options: argparse.Namespace) -> str:
    project = _nearest_project()
    project.load()
    with project.explained():
        return describe_books(project.book(book_id) for book_id in project.books)


# The commands below import what they need themselves, so that `calc` starts quickly.


def _new(options: argparse.Namespace) -> str:
    from .scaffold import write_starter

    return write_starter(options.folder)


def _check(options: argparse.Namespace) -> str:
    from .checks import check_books
    from .extension import check_pages
    from .trials import try_tool

    project = _required_project()
    examples = check_pages(check_books(project))
    books = [project.book(book_id) for book_id in project.books]
    trials = [try_tool(project, book, tool) for book in books for tool in book.tools.values()]
    return f"No mistakes. Examples checked: {examples}. Tools: {len(trials)}. Trials at their bounds: {sum(trials)}."


def _bundle(options: argparse.Namespace) -> str:
    from .bundler import Bundle
    from .checks import check_books
    from .offline import write_offline

    project = _required_project()
    site = options.folder or project.root / project.site
    if not (site / "index.html").is_file():
        raise BuildError(f"There is no built site in {site}. Build it first, then run this.")
    Bundle(check_books(project), lambda line: print(line, file=sys.stderr)).write(site)
    write_offline(site, project.name)
    return f"Added the browser's files to {site}."
