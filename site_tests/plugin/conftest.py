import pytest
from markdown import Markdown

from rulebook_macros.cli import main
from rulebook_macros.project import Project
from site_tests.support.authoring import edit, starter, write
from site_tests.support.drivers import parse_html


@pytest.fixture
def book(tmp_path, monkeypatch):
    """The starter book, as the current folder."""
    monkeypatch.chdir(starter(tmp_path / "my book é"))
    monkeypatch.syspath_prepend(tmp_path)
    return tmp_path / "my book é"


@pytest.fixture
def rulebook(capsys):
    """Runs the command, and returns its status, its output and its errors."""
    return lambda *arguments: (main(arguments), *capsys.readouterr())


@pytest.fixture
def charms(book):
    """Gives the starter a collection from this text or these bytes, or these files, and returns it."""

    def charms(text, suffix="json", more=""):
        path = f"charms.{suffix}" if suffix else "charms"
        if isinstance(text, bytes):
            (book / path).write_bytes(text)
        else:
            write(book, {path: text} if suffix else {f"charms/{name}": each for name, each in text.items()})
        edit(book / "mkdocs.yml", "collections:", f"collections:\n        charms: {{path: {path}{more}}}")
        return Project.from_config(book / "mkdocs.yml").library.collection("charms")

    return charms


@pytest.fixture
def convert(book):
    def convert(text):
        write(book, {"docs/index.md": text})
        return parse_html(Markdown(extensions=["rulebook"]).convert(text))

    return convert
