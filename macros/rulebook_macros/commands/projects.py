"""Finds the project that a command is about."""

from pathlib import Path

from ..errors import BuildError
from ..project import Project


def _own_project() -> Project | None:
    """The book in this folder or one above it."""
    for folder in (Path.cwd(), *Path.cwd().parents):
        for name in ("mkdocs.yml", "mkdocs.yaml"):
            if (folder / name).is_file():
                return Project.from_config(folder / name)
    return None


def required_project() -> Project:
    if project := _own_project():
        return project
    raise BuildError("There is no mkdocs.yml here. Run this in a book's folder, or start one with: rulebook new FOLDER")


def nearest_project(book_id: str = "") -> Project:
    """The book here, or else the shipped ones."""
    own, shipped = _own_project(), Project.shipped()
    if own and own.rules_folder.is_dir() and ((own.rules_folder / book_id).is_dir() or book_id not in shipped.books):
        return own
    return shipped
