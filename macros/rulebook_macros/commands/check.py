"""`rulebook check`: looks for mistakes without building."""

import argparse
from contextlib import nullcontext

from ..compiler import compile_site
from ..project import Project
from ..verify.report import report
from ..verify.trials import try_tool
from .folders import config_for
from .projects import config_file


def run(options: argparse.Namespace) -> str:
    with config_for(options.folder) if options.folder else nullcontext(config_file()) as config:
        return _checked(Project.from_config(config), everything=options.all)


def _checked(project: Project, *, everything: bool) -> str:
    writers = compile_site(project, afresh=True).findings()
    examples = sum(writer.examples for writer in writers)
    books = [project.book(book_id) for book_id in project.books]
    trials = [try_tool(project, book, tool) for book in books for tool in book.tools.values()]
    verdict = f"No mistakes. Examples checked: {examples}. Tools: {len(trials)}. Trials at their bounds: {sum(trials)}."
    return "\n".join([verdict, *report(writers, everything=everything)])
