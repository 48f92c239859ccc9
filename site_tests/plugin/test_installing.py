"""The generator as an outside author gets it, through to a calculator that answers."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

import pytest
from playwright.sync_api import expect

from rulebook_macros.runtime.download import fetch
from rulebook_macros.runtime.pins import IDB, PYODIDE
from site_tests.support.authoring import edit, starter, write
from site_tests.support.hosting import ROOT, run


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """What packaging needs of this checkout, as a git repository of its own."""
    folder = tmp_path_factory.mktemp("source")
    for name in ("rules_core", "macros"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, folder)
    for command in ("init", "add .", "-c user.name=Test -c user.email=test@example.invalid commit -m Source"):
        subprocess.run(["git", *command.split()], cwd=folder, check=True, capture_output=True)
    return folder


def succeeded(done):
    assert done.returncode == 0, done.stderr
    return done.stdout


def falls(reader, address="falling/"):
    """Python answers: a 12 metre fall is 10 wounds."""
    expect(reader.tool("lantern.fall", address).fill(metres=12).headline).to_have_text("10 wounds")


@pytest.mark.parametrize("origin", ["wheel", "git"])
@pytest.mark.thorough
def test_an_installed_generator_writes_a_book_that_builds_and_answers(source, tmp_path, host, visit, origin):
    fetch(IDB, print)
    offline = ["--no-deps", "--no-build-isolation", "--no-index"]
    requirement = f"git+{source.as_uri()}"
    if origin == "wheel":
        succeeded(run("pip", "wheel", *offline, "-w", tmp_path, source))
        (requirement,) = tmp_path.glob("*.whl")
    installed, book = tmp_path / "installed", tmp_path / "mes règles"
    succeeded(run("pip", "install", *offline, "--target", installed, requirement))
    assert {path.name for path in installed.iterdir() if "." not in path.name} == {
        "bin",
        "rules_core",
        "rulebook_macros",
    }

    outside = {"PYTHONPATH": str(installed), "SITE_URL": f"{host.origin}/{origin}/"}
    succeeded(run("rulebook_macros", "new", book, cwd=tmp_path, **outside))
    wanted = (book / "requirements.txt").read_text("utf-8").splitlines()[-1]
    assert (book / wanted).is_file() if origin == "wheel" else wanted.startswith(f"live-rulebook @ {requirement}@")
    assert "pip install -r requirements.txt" in (book / ".github/workflows/pages.yml").read_text()
    assert '"squares": 15' in succeeded(
        run("rulebook_macros", "calc", "matrix.node_area", "colour=orange", "rating=5", "--json", cwd=book, **outside)
    )
    if origin == "wheel":
        # As on a machine with no network: nothing is cached, and only Pyodide's folder is at hand.
        runtime = str(fetch(PYODIDE, print))
        outside |= {"RULEBOOK_CACHE": str(tmp_path / "cache"), "RULEBOOK_RUNTIME": runtime, "PATH": ""}
    built = run("mkdocs", "build", "--strict", cwd=book, **outside)
    assert (built.returncode, "Fetching" in built.stderr) == (0, False), built.stderr
    archives = sorted(path.name.rpartition("-")[0] for path in (book / "site/rulebook/python").iterdir())
    assert archives == ["book-lantern", "core", "library"]
    host.sites[f"/{origin}/"] = book / "site"
    falls(visit(outside["SITE_URL"]))


def test_the_plugin_joins_an_existing_site_with_its_own_layout_and_needs_no_compiler(
    tmp_path, host, visit, monkeypatch
):
    book = starter(tmp_path / "existing")
    (book / "docs").rename(book / "pages")
    (book / "pages/monsters.md").unlink()
    (book / "house").mkdir()
    (book / "rules").rename(book / "house/games")
    settings = """\
        site_name: My campaign
        docs_dir: pages
        use_directory_urls: false
        theme: {name: material, font: false}
        markdown_extensions: [admonition, pymdownx.details, {toc: {permalink: true}}]
        plugins: [search, {rulebook: {rules: house/games}}]
        """
    write(book, {"mkdocs.yml": settings, "no_compiler/sitecustomize.py": NO_COMPILER})
    path = os.pathsep.join(map(str, [ROOT, ROOT / "macros", book / "no_compiler"]))
    built = run("mkdocs", "build", "--strict", cwd=book, PYTHONPATH=path)
    assert "No compiler was found" in built.stderr
    host.sites["/existing/"] = book / "site"
    reader = visit(f"{host.origin}/existing/")
    falls(reader, "falling.html")
    expect(reader.page.get_by_role("link", name="Metres past")).to_have_attribute("href", "./falling.html#falling")


NO_COMPILER = """\
    from rulebook_macros.site import python_archives
    python_archives.best_compiler = lambda runtime: python_archives.SOURCE
    """


def test_the_starter_builds_under_zensical(tmp_path, host, visit):
    book = starter(tmp_path / "zen")
    with (book / "mkdocs.yml").open("a") as settings:
        settings.write((Path(__file__).parent.parent / "samples/zensical.yml").read_text())
    write(book, {"docs/plot.md": "---\ndraft: true\n---\n\n# The butler did it"})
    url = f"{host.origin}/zen/"
    succeeded(run("zensical", "build", cwd=book, SITE_URL=url))
    succeeded(run("rulebook_macros", "bundle", cwd=book))
    host.sites["/zen/"] = book / "site"
    reader = visit(url)
    falls(reader)
    assert reader.page.get_by_role("link", name="Metres past").evaluate("link => link.href") == f"{url}falling/#falling"
    reader.page.get_by_label("Pins and house rules").click()
    reader.page.get_by_role("button", name="Pin Falling", exact=True).first.click()
    expect(reader.open("screen/").page.locator(".rb-pin-head h2")).to_have_text(["Falling"])
    reader.open("monsters/").page.locator("a[data-entry]").first.click()
    expect(reader.page.locator(".rb-look-up .rb-entry-facts")).to_be_visible()
    for page in (book / "site").rglob("index.html"):
        for link in re.findall(r'href="(\.[^"#?]*)', page.read_text("utf-8")):
            assert (page.parent / link).resolve().is_relative_to(book / "site"), (page, link)
            assert (page.parent / link).exists(), (page, link)
    hits = [each["location"] for each in json.loads((book / "site/search.json").read_bytes())["items"]]
    assert any("#term-" in each for each in hits)
    assert any(re.match("dark/#lantern.", each) for each in hits)
    assert not [path for path in (book / "site").rglob("*.*") if path.is_file() and b"butler" in path.read_bytes()]
    succeeded(run("mkdocs", "build", "--strict", cwd=book))
    assert (book / "site/falling/index.html").read_text("utf-8").count("rulebook/rulebook.js") == 1


def wait_for_page(url, text):
    for _ in range(600):
        try:
            with urllib.request.urlopen(url) as page:
                if text in page.read().decode():
                    return
        except OSError:
            pass
        time.sleep(0.1)
    pytest.fail(f"{url} never showed {text!r}")


def test_serve_shows_an_edited_rule_and_spreadsheet_in_the_page_and_the_calculator(tmp_path, visit):
    book = starter(tmp_path / "served")
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    url = f"http://{address}/"
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(map(str, [ROOT, ROOT / "macros"]))}
    server = subprocess.Popen(
        [sys.executable, "-m", "mkdocs", "serve", "--livereload", "-a", address], cwd=book, env=environment
    )
    try:
        wait_for_page(f"{url}dark/", "5 pence")
        edit(book / "rules/lantern/lamps.csv", "candle,2,3,1", "candle,2,3,7")
        wait_for_page(f"{url}dark/", "35 pence")
        edit(book / "rules/lantern/light.py", "paid_for * lamp", "paid_for + lamp")
        wait_for_page(f"{url}dark/", "12 pence")
        reader = visit(url, service_workers="allow")
        expect(reader.tool("lantern.light", "dark/").fill(hours=20).headline).to_have_text("17 pence")
        assert reader.page.evaluate("navigator.serviceWorker.getRegistrations()") == []
    finally:
        server.terminate()
        server.wait()
