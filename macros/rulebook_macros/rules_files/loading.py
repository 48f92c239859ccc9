"""Gives the core today's rules: its Python afresh, and the JSON of each rules file."""

import json
import os
import re
from collections.abc import Mapping
from functools import cache, partial
from pathlib import Path
from typing import Any

from rules_core import rules_files
from rules_core.api.words import slug

from ..project import Project


def load_rules(project: Project, published: Mapping[str, Any] | None = None) -> None:
    """A rules file can name the tables of the `published` pages, which are otherwise found on the disk."""
    project.load()
    rules_files.source[1:] = [cache(partial(rules_json, project, published))]


def rules_json(project: Project, published: Mapping[str, Any] | None, book_id: str) -> str:
    if book_id not in project.rules_paths:
        return ""
    # A book of Python alone never pays for these imports.
    from rules_core.declared.book import DeclaredBook
    from rules_core.formulas.formula import faults_as_mistakes
    from rules_core.formulas.reading import TABLE

    from ..markdown.page_sources import PageSources, published_on_disk
    from .entries import attacks_of, only_read
    from .page_tables import PageTables
    from .reading import RulesFile

    path = project.rules_paths[book_id]
    file, library = RulesFile(path), project.library
    words = {slug(word) for text in file.texts for word in (text, *re.findall(r"\w+", text))}
    collections = {name: library.data(name) for name in library.collections if slug(name) in words}
    data: dict[str, Any] = {
        "file": Path(os.path.relpath(path, project.root)).as_posix(),
        "rules": file.rules,
        "bands": file.bands,
    }
    data |= {"python": book_id in project.python_books, "collections": collections, "tables": {}, "live": {}}
    if names := sorted({name.strip() for text in file.texts for name in re.findall(TABLE, text)}):
        pages = PageSources(project, published_on_disk(project) if published is None else published)
        tables = PageTables(pages, book_id, names)
        data |= {"tables": tables.tables, "live": tables.live}
    with faults_as_mistakes():
        book = DeclaredBook({**data, "every_collection": list(library.collections)})
    # Reading it has shown what the browser needs. It is given nothing else.
    data["tables"] = {name: each for name, each in data["tables"].items() if "problem" not in each}
    foes = {slug(each.rules.place["foes"].text()) for each in book.encounters.values()}
    for name, collection in list(collections.items()):
        shape: Any = book.lookups.shapes[slug(name)]
        for entry in collection["entries"]:
            entry["fields"] = only_read(entry["fields"], shape)
        if slug(name) in foes:
            attacks = attacks_of(library.collections[name], project.meanings)
            for entry, own in zip(collection["entries"], attacks, strict=True):
                entry["attacks"] = own
    return json.dumps(data, separators=(",", ":"))
