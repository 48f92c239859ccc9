"""`rulebook list`: lists the tools and rulings."""

import argparse

from ..rules_files.loading import load_rules
from .describe import describe_books
from .projects import nearest_project


def run(options: argparse.Namespace) -> str:
    project = nearest_project()
    load_rules(project)
    with project.explained():
        return describe_books(project.book(book_id) for book_id in project.books)
