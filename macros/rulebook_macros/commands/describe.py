"""Describes books and tools for the command line."""

from collections.abc import Iterable, Mapping

from rules_core.api.books import Contents
from rules_core.api.choices import question
from rules_core.api.forms.decoding import all_options, spell
from rules_core.api.forms.fields import Input
from rules_core.api.tools import Calculator, Tool
from rules_core.engine.forms.dice import inputs_of


def describe_books(books: Iterable[Contents]) -> str:
    sections = []
    for book in books:
        tools = {book.id_of(tool): f"{tool.kind:<10}  {tool.title}" for tool in book.tools.values()}
        sections += [book.title, *_columns(tools), *_rulings(book), ""]
    return "\n".join(sections).strip()


def describe_tool(book: Contents, tool: Tool) -> str:
    lines = [f"{book.id_of(tool)}: {tool.title}", *filter(None, [tool.summary])]
    if isinstance(tool, Calculator) and (inputs := inputs_of(tool)):
        typed = {
            f"{e.name}={spell(e, e.default, all_options(e) or ())}": f"{e.field.label}: {_accepts(e)}" for e in inputs
        }
        lines += ["", "Inputs, with their defaults:", *_columns(typed)]
    return "\n".join([*lines, *_rulings(book)])


def _accepts(entry: Input) -> str:
    if entry.kind == "number":
        accepts = f"{entry.field.min} to {entry.field.max}"
    elif entry.kind == "choice":
        accepts = ", ".join(option.id for option in all_options(entry) or ()) or "depends on the other inputs"
    else:
        accepts = {"flag": "true or false", "text": "text", "sheet": "the example sheet's name"}[entry.kind]
    return accepts + (" (a list, with commas)" if entry.many else " (or blank)" if entry.optional else "")


def _rulings(book: Contents) -> list[str]:
    rulings = {
        f"{name}={'|'.join(each.id for each in ruling)}": question(ruling) for name, ruling in book.rulings.items()
    }
    return ["", "Rulings, the default first:", *_columns(rulings)] if rulings else []


def _columns(rows: Mapping[str, str]) -> list[str]:
    width = min(max(map(len, rows), default=0), 40)
    return [f"  {name:<{width}}  {text}" for name, text in rows.items()]
