import pytest

from rulebook_macros.cli import main
from site_tests.authoring import starter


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
