"""Fetching and compiling, against a server of our own."""

import hashlib
import shutil

import pytest

from rulebook_macros.compiler import compile_site
from rulebook_macros.errors import BuildError
from rulebook_macros.project import Project
from rulebook_macros.runtime.compiler import SOURCE
from rulebook_macros.runtime.download import Package, fetch
from rulebook_macros.site import python_archives
from site_tests.support.authoring import edit, write

FILES = {"a.mjs": "first file", "b.wasm": "second file"}
PACKAGE = Package("sample", "1.0.0", {name: hashlib.sha256(text.encode()).hexdigest() for name, text in FILES.items()})


@pytest.fixture
def cdn(host, tmp_path, monkeypatch):
    """A CDN with the sample package, on a machine with no npm and an empty cache."""
    monkeypatch.setenv("RULEBOOK_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(shutil, "which", lambda name: None)
    write(tmp_path / "cdn", FILES)
    host.sites["/cdn/sample@1.0.0/"] = tmp_path / "cdn"
    yield f"{host.origin}/cdn"
    host.faults.clear()


def test_files_are_fetched_once_with_progress_and_mended_if_the_cache_rots(cdn):
    said = []
    folder = fetch(PACKAGE, said.append, cdn=cdn)
    assert {path.name: path.read_text() for path in folder.iterdir()} == FILES
    assert "  b.wasm (2 of 2)" in said
    fetch(PACKAGE, pytest.fail, cdn=cdn)
    (folder / "a.mjs").write_text("rotten")
    assert (fetch(PACKAGE, said.append, cdn=cdn) / "a.mjs").read_text() == "first file"


@pytest.mark.parametrize(("fault", "cause"), [("cut", "b.wasm is damaged"), ("missing", "404")])
def test_a_failed_download_says_what_to_do_and_caches_nothing(cdn, host, tmp_path, fault, cause):
    host.faults["b.wasm"] = fault
    with pytest.raises(BuildError, match=f"{cause}.*Check your connection"):
        fetch(PACKAGE, print, cdn=cdn)
    assert not (tmp_path / "cache").exists()


def test_a_folder_that_the_author_names_is_checked_too(cdn, tmp_path):
    assert fetch(PACKAGE, pytest.fail, folder=tmp_path / "cdn") == tmp_path / "cdn"
    (tmp_path / "cdn/b.wasm").unlink()
    with pytest.raises(BuildError, match=r"b\.wasm is missing"):
        fetch(PACKAGE, pytest.fail, folder=tmp_path / "cdn")


def test_changing_a_rule_renames_only_its_own_files(book, monkeypatch):
    monkeypatch.setattr(python_archives, "best_compiler", lambda runtime: SOURCE)
    said = []
    before = compile_site(Project(book), report=said.append).bundle.files
    assert any(line.startswith("No compiler was found") for line in said)
    assert compile_site(Project(book), report=said.append).bundle.files == before
    edit(book / "rules/lantern/lamps.csv", "40", "41")
    after = compile_site(Project(book), report=said.append).bundle.files
    assert {name.split("/")[1].split("-")[0] for name in after.keys() - before.keys()} == {"app", "python"}
    assert [
        name.split("/")[2][:12] for name in after.keys() - before.keys() if name.startswith("rulebook/python/")
    ] == ["book-lantern"]
