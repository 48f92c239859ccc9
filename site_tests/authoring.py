"""Writes small books, as an author would."""

from textwrap import dedent

from rulebook_macros.scaffold import write_starter

HEADER = "from typing import Annotated\n\nfrom rules_core import *\n\n"


def starter(folder, files=None):
    write_starter(folder)
    write(folder, files or {})
    return folder


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(dedent(text), encoding="utf-8")


def edit(file, old, new):
    text = file.read_text("utf-8")
    assert old in text
    file.write_text(text.replace(old, new), encoding="utf-8")


def rule(parameters="", body='Result(Headline("Done"))', name="extra", above=""):
    """A module of one calculator. With nothing above it, its decorator is on line 6 and its body on line 8."""
    return f'{HEADER}{above}\n@calculator("Extra")\ndef {name}({parameters}):\n    return {body}\n'
