"""The `rulebook` command."""

import argparse
import importlib
import io
import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path

from rules_core.api.errors import RuleError
from rules_core.api.words import MINUS

from .errors import BuildError
from .pdf.paper import PAPERS


def main(arguments: Sequence[str] | None = None) -> int:
    """Exits 2 for bad input, and 1 for a mistake in a book."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows gives a pipe an old code page, which has no minus sign.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    parser = command_parser()
    # Inputs may come after the flags as well as before them.
    options, extra = parser.parse_known_args(_with_minus_signs(sys.argv[1:] if arguments is None else arguments))
    if extra and (options.command != "calc" or any(each.startswith("-") for each in extra)):
        parser.error(f"unrecognized arguments: {' '.join(extra)}")
    options.inputs = [*getattr(options, "inputs", ()), *extra]
    try:
        # Only the command in hand is imported, so that a quick one starts quickly.
        print(importlib.import_module(f"{__package__}.commands.{options.command}").run(options), flush=True)
    except BrokenPipeError:
        # The reader, such as `head`, has all that it wants. Python would complain again as it closed the pipe.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except RuleError as error:
        print(f"rulebook: {f'{error.field}: ' if error.field else ''}{error}", file=sys.stderr)
        return 2
    except BuildError as error:
        print(f"rulebook: {error}", file=sys.stderr)
        return 1
    return 0


def _with_minus_signs(arguments: Sequence[str]) -> list[str]:
    """Notation such as -1d4 would be taken for a flag."""
    if "roll" not in arguments[:1]:
        return list(arguments)
    return [re.sub(r"^-(?=[0-9]*[dDwW(]|[0-9]+[-+*x×])", MINUS, argument) for argument in arguments]


def command_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="rulebook", description="Tabletop rulebooks that do their own maths.")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    new = commands.add_parser("new", help="write a small working book to start from")
    new.add_argument("folder", type=Path, metavar="FOLDER")
    new.add_argument("--no-python", action="store_true", help="give it a rules file in YAML, in place of Python")
    new.add_argument("--from", dest="source", type=Path, metavar="NOTES", help="write just what publishes that folder")

    serve = commands.add_parser("serve", help="show a vault or any folder of Markdown as a site")
    build = commands.add_parser("build", help="make a site of a vault or any folder of Markdown")
    for command in (serve, build):
        command.add_argument("folder", type=Path, metavar="FOLDER", help="it is never changed")
    serve.add_argument("--port", type=int, default=8000, metavar="N", help="default: 8000")
    build.add_argument("--out", type=Path, required=True, metavar="SITE", help="where the site goes")

    calc = commands.add_parser("calc", help="work out one answer", add_help=False, allow_abbrev=False)
    calc.add_argument("tool", nargs="?", metavar="TOOL", help="a tool's id, as `rulebook list` shows")
    calc.add_argument("inputs", nargs="*", metavar="name=value")
    calc.add_argument("--ruling", action="append", default=[], metavar="name=value", help="switch a ruling")
    calc.add_argument("--as-written", action="store_true", help="read every ruling as literally as the source allows")
    calc.add_argument("--seat", metavar="NAME", help="show a tracker as the “players” or one character would see it")
    calc.add_argument("--roll", action="store_true", help="roll the dice")
    calc.add_argument("--json", action="store_true", help="print the named values as JSON")
    calc.add_argument("-h", "--help", action="store_true", help="describe TOOL, or show this")
    calc.set_defaults(usage=calc.format_help)

    roll = commands.add_parser("roll", help="roll some dice", allow_abbrev=False)
    roll.add_argument("notation", nargs="+", metavar="NOTATION", help="such as 4d6kh3+2")
    roll.add_argument("--set", action="append", default=[], metavar="NAME=N", help="give a named number, as in STR=2")
    roll.add_argument("--seed", type=int, metavar="N", help="roll the same dice each time")
    roll.add_argument("--at-least", type=int, metavar="N", help="also give the exact chance of reaching N")
    roll.add_argument("--json", action="store_true", help="print the total, the dice and the chance as JSON")

    pdf = commands.add_parser("pdf", help="typeset the site, or one of its books")
    pdf.add_argument("book", nargs="?", metavar="BOOK", help="a book's id, or a folder of notes (default: this site)")
    pdf.add_argument("--out", type=Path, required=True, metavar="FILE", help="where the PDF goes")
    pdf.add_argument("--paper", type=str.lower, choices=PAPERS, default="a4", help="default: a4")
    pdf.add_argument("--as-written", action="store_true", help="read every ruling as literally as the source allows")

    commands.add_parser("list", help="list the tools and rulings")
    commands.add_parser("schema", help="print the JSON Schema of a rules file, for an editor")

    check = commands.add_parser("check", help="say what rolls and what to mend, run every example, and try each tool")
    check.add_argument("folder", nargs="?", type=Path, metavar="FOLDER", help="a vault or a book (default: this book)")
    check.add_argument("--all", action="store_true", help="list every finding, in place of three for each cause")

    bundle = commands.add_parser("bundle", help="add the browser's files to a site that another builder made")
    bundle.add_argument("folder", nargs="?", type=Path, metavar="FOLDER", help="the built site (default: site_dir)")
    return parser
