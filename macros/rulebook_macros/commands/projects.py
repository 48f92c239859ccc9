"""Finds the project that a command is about."""

from pathlib import Path

from ..errors import BuildError
from ..project import Project


def nearest_config() -> Path | None:
    """That of the book in this folder or one above it."""
    files = (folder / name for folder in (Path.cwd(), *Path.cwd().parents) for name in ("mkdocs.yml", "mkdocs.yaml"))
    return next(filter(Path.is_file, files), None)


def config_file() -> Path:
    if file := nearest_config():
        return file
    raise BuildError("There is no mkdocs.yml here. Run this in a book's folder, or start one with: rulebook new FOLDER")


def required_project() -> Project:
    return Project.from_config(config_file())


def nearest_project(book_id: str = "") -> Project:
    """The book here, or else the shipped ones."""
    own, shipped = required_project() if nearest_config() else None, Project.shipped()
    if own and own.books and (book_id in own.books or book_id not in shipped.books):
        return own
    return shipped
