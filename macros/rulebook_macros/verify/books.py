"""Finds the mistakes in a book that would otherwise wait for a reader."""

import ast
import contextlib
import os
import re
import sys
from collections.abc import Iterator, Mapping
from functools import cache, partial
from pathlib import Path
from typing import Any

import rules_core
from rules_core import rules_files
from rules_core.api.books import Contents
from rules_core.api.choices import question
from rules_core.api.errors import AuthorError, RuleError, did_you_mean, quoted
from rules_core.api.forms.fields import source_of
from rules_core.api.tools import Calculator
from rules_core.engine.saves.save import Save
from rules_core.render.rich_text import ROOT

from ..markdown.page_sources import Published
from ..markdown.pages import Pages
from ..project import Project
from ..rules_files.loading import load_rules
from ..runtime.pins import MISSING
from ..site.browser_files import Files, book_files
from .cache import Check, Linked, PassedBooks
from .trials import sheet_trials


def check_books(project: Project, published: Mapping[str, Published], *, trust_earlier: bool) -> Pages:
    """Load every book afresh and check it. Raises BuildError at the first mistake.

    With `trust_earlier`, a book that has passed before with exactly these files only has its links checked again.
    """
    load_rules(project, published)
    project.meanings, project.bundled  # noqa: B018  (reading these settings checks them)
    check: Check = partial(_check_book, project)
    if trust_earlier:
        check = PassedBooks(project, check).load_or_check
    with project.explained():
        linked = {book_id: check(book_id, book_files(project, book_id)) for book_id in project.books}
        pages = Pages(project, published)
        for book_id, headings in linked.items():
            _check_links(pages, headings, pages.links[book_id])
    return pages


def _check_book(project: Project, book_id: str, files: Files) -> Linked:
    linked: Linked = []
    for name, source in files.items():
        if name.endswith(".py"):
            file = project.root / name
            tree = ast.parse(source, str(file))
            _check_source(project, file, tree)
            if file.is_relative_to(project.rules_folder / book_id):
                linked += [(name, line, heading) for heading, line in _linked_headings(tree)]
    if book_id in project.rules_paths:
        from .formulas import headings_named, try_formulas  # A book of Python alone never pays for this import.

        try_formulas(declared := rules_files.declared_in(rules_files.source[-1](book_id))[0])
        linked += headings_named(declared)
    with _only_reading(project.rules_folder, *(path for each in project.bundled for path in each.files.values())):
        _check_declarations(project, project.book(book_id))
    return linked


def _check_source(project: Project, file: Path, tree: ast.Module) -> None:
    from ..runtime.packages import imported_by  # A book of Markdown alone never pays for this import.

    if not file.stem.isidentifier():
        raise AuthorError("Name this file with letters, digits and underscores, or it cannot be imported.", str(file))
    package = list(file.relative_to(project.root).parent.parts)
    for node in ast.walk(tree):
        for module in imported_by(node, package):
            if problem := _import_problem(project, ".".join(package), module):
                raise AuthorError(problem, f"{file}:{getattr(node, 'lineno', 1)}")
    # A second function of one name silently replaces the first.
    seen: dict[str, int] = {}
    for node in tree.body:
        if isinstance(node, ast.FunctionDef) and any(map(_declares_tool, node.decorator_list)):
            where = f"{file}:{node.lineno}"
            if file.parent == project.rules_folder:
                raise AuthorError(f"A tool belongs in a book's folder: {', '.join(project.books)}.", where)
            if seen.setdefault(node.name, node.lineno) != node.lineno:
                raise AuthorError(f"Two tools are named “{node.name}”; the other is at line {seen[node.name]}.", where)


def _declares_tool(decorator: ast.expr) -> bool:
    name = ast.unparse(decorator.func).rpartition(".")[2] if isinstance(decorator, ast.Call) else ""
    return name in ("calculator", "table", "tracker", "sheet")


def _import_problem(project: Project, importer: str, module: str) -> str:
    top, _, rest = module.partition(".")
    if f"{module}.".startswith(f"{project.package}."):
        other = next((name for name in project.books.values() if f"{module}.".startswith(f"{name}.")), None)
        if other and not f"{importer}.".startswith(f"{other}."):
            return (
                f"Books load one at a time, so this cannot import {other}. Put shared code loose in {project.rules}/."
            )
        return ""
    if top == rules_core.__name__:
        name = rest.partition(".")[0]
        public = [*rules_core.__all__, "dice"]
        return (
            ""
            if name in ("", "*", *public)
            else f"rules_core has no public {quoted(name)}. {did_you_mean(name, public)}"
        )
    if top in sys.stdlib_module_names and top not in MISSING and (top == "__future__" or not top.startswith("_")):
        return ""
    if any(top in package.modules for package in project.bundled):
        return ""
    return (
        f"The browser has no module {quoted(top)}. Rules can import the standard library, their own folder, "
        "and the pure-Python packages that the plugin's “packages” setting names."
    )


_watched: list[list[Path]] = []


def _audit(event: str, arguments: tuple[Any, ...]) -> None:
    if event == "open" and _watched and isinstance(arguments[0], str | os.PathLike):
        path = Path(arguments[0]).absolute()
        ours = [*_watched[-1], Path(sys.prefix), Path(sys.base_prefix)]
        if path.suffix not in (".py", ".pyc") and not any(Path(os.path.normpath(path)).is_relative_to(f) for f in ours):
            raise AuthorError(f"The browser will not have {path.name}. Move it into the book's own folder.")


@cache
def _start_auditing() -> None:
    """A hook slows all that follows and can never be removed, so it waits until it is needed."""
    sys.addaudithook(_audit)


@contextlib.contextmanager
def _only_reading(*allowed: Path) -> Iterator[None]:
    _start_auditing()
    _watched.append(list(allowed))
    try:
        yield
    finally:
        _watched.pop()


def _check_declarations(project: Project, book: Contents) -> None:
    for ruling in book.rulings.values():
        if len(ruling) < 2 or not question(ruling):
            raise AuthorError(
                "A ruling needs its question as a docstring, and two or more readings.", source_of(ruling)
            )
    for action in book.actions:
        action.signature  # noqa: B018  (reading it is the check)
    for tool in book.tools.values():
        where = source_of(tool.function)
        if not isinstance(tool, Calculator):
            for state in (tool.example, tool.blank):
                try:
                    Save.read(book.id_of(tool), tool, Save(book.id_of(tool), tool, state).snapshot())
                except RuleError as error:
                    raise AuthorError(f"The example or blank state could not be saved. {error}", where) from None
        with project.explained(otherwise=where):
            if refusal := project.ask("calc", tool=book.id_of(tool)).get("refused"):
                raise AuthorError(f"This tool refuses its own defaults: {refusal}")
            project.ask("widget", tool=book.id_of(tool))
        if isinstance(tool, Calculator):
            for described, request in sheet_trials(book, tool):
                with project.explained(f"{book.id_of(tool)} with {described}", where):
                    project.ask("widget", tool=book.id_of(tool), **request)


def _linked_headings(tree: ast.Module) -> Iterator[tuple[str, int]]:
    """Each heading that a step of working names, with its line."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and ast.unparse(node.func) in ("Step", "Text.link"):
            for keyword in node.keywords:
                if keyword.arg == "rule" and isinstance(keyword.value, ast.Constant) and keyword.value.value:
                    yield str(keyword.value.value), keyword.value.lineno


def _check_links(pages: Pages, linked: Linked, links: Mapping[str, str]) -> None:
    for name, line, heading in linked:
        if heading not in links and not pages.is_unpublished(rf"\{{:? *#{re.escape(heading)}[ }}]"):
            offer = did_you_mean(heading, links.keys() - {ROOT}) if len(links) > 1 else ""
            message = f"No heading in this book's pages has the id {{#{heading}}}. {offer}"
            raise AuthorError(message.strip(), f"{pages.project.root / name}:{line}")
