"""`rulebook check`: looks for mistakes without building."""

import argparse

from ..compiler import compile_site
from ..verify.report import report
from ..verify.trials import try_tool
from .projects import required_project


def run(options: argparse.Namespace) -> str:
    project = required_project()
    writers = compile_site(project, afresh=True).findings()
    examples = sum(writer.examples for writer in writers)
    books = [project.book(book_id) for book_id in project.books]
    trials = [try_tool(project, book, tool) for book in books for tool in book.tools.values()]
    verdict = f"No mistakes. Examples checked: {examples}. Tools: {len(trials)}. Trials at their bounds: {sum(trials)}."
    return "\n".join([verdict, *report(writers, everything=options.all)])
