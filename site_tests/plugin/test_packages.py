"""Packages that a book's rules need."""

import lzma

import pytest
from playwright.sync_api import expect

from site_tests.support.authoring import edit, rule, starter, write

WITH_ICEPOOL = rule(
    'n: Annotated[int, Field("N", min=1, max=9)] = 2',
    "Result(Headline((n @ icepool.d6).denominator()))",
    above="import icepool",
)


def need(book, package):
    edit(book / "mkdocs.yml", "- rulebook:", f"- rulebook:\n      packages: [{package}]")


def test_a_named_package_is_self_hosted_with_its_licence_and_answers_in_the_browser(tmp_path, host, visit):
    book = starter(tmp_path, {"rules/lantern/extra.py": WITH_ICEPOOL, "docs/index.md": ":: calculator lantern.extra"})
    need(book, "icepool")
    reader = visit(host.publish(book, book / "site", "/packages/"))
    expect(reader.tool("lantern.extra", "").fill(n=3).headline).to_have_text("216")
    (archive,) = (book / "site/rulebook/python").glob("packages-*")
    assert b"LICENSE" in lzma.decompress(archive.read_bytes()).partition(b"\n")[0]


@pytest.mark.parametrize(
    ("package", "files", "details", "cause"),
    [
        ("nowhere", {}, "", "It is not installed. Run: pip install nowhere"),
        ("quick", {"quick/__init__.py": "", "quick/fast.so": ""}, "", "compiled code (quick/fast.so)"),
        (
            "window",
            {"window/__init__.py": "from . import a", "window/a.py": "import tkinter"},
            "",
            "a.py imports tkinter",
        ),
        ("old", {"old.py": ""}, "Requires-Python: <3.12", "does not support Python 3.14"),
        ("needy", {"needy.py": ""}, "Requires-Dist: greenlet", "“greenlet”, which “needy” needs, cannot go"),
        ("fine", {"fine.py": "", "fine_gui/a.py": "import tkinter"}, "Requires-Dist: x; os_name == 'nt'", None),
    ],
    ids=lambda value: value if isinstance(value, str) and value.isalpha() else "",
)
def test_a_package_that_cannot_run_in_the_browser_says_why(book, rulebook, tmp_path, package, files, details, cause):
    if files:
        info = f"{package}-1.dist-info"
        listed = {f"{info}/METADATA": f"Name: {package}\nVersion: 1\n{details}\n", f"{info}/RECORD": "\n".join(files)}
        write(tmp_path, {**files, **listed})
    need(book, package)
    status, _, errors = rulebook("check")
    assert (status, cause in errors) == (1, True) if cause else (status, errors) == (0, "")
