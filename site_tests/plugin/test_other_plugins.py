"""Real builds with the settings and plugins that authors use. None may leave a dead link or a spoilt offline copy."""

import hashlib
import json
import re
from urllib.parse import unquote, urljoin, urlsplit

import pytest

from rulebook_macros.site import offline
from site_tests.support.authoring import edit, write
from site_tests.support.drivers import parse_html
from site_tests.support.hosting import run

LINKING = (
    "A wound, a Pitch torch and [[Finds]].\n\n:: example lantern.fall\n    expect: 4\n\n:: calculator lantern.light\n"
)
LATE_HOOK = """\
    from pathlib import Path
    from mkdocs.plugins import event_priority

    @event_priority(-1000)
    def on_post_build(config):
        for page in Path(config.site_dir).rglob("*.html"):
            page.write_bytes(page.read_bytes() + b" ")
    """
LANGUAGES = "[{locale: en, name: English, default: true}, {locale: de, name: Deutsch}]"
SITES = {
    "exclude_docs": ("exclude_docs: |\n  falling.md\n  glossary.md\n", {}),
    "flat addresses and a late hook": ("use_directory_urls: false\nhooks: [late.py]\n", {"late.py": LATE_HOOK}),
    "i18n": (
        f"  - i18n: {{languages: {LANGUAGES}}}\n",
        {"docs/falling.de.md": "# Sturz { #falling }\n\n:: calculator lantern.fall"},
    ),
    "macros": ("  - macros\n", {"docs/sum.md": "Roll {{ 1 + 2 }}d6."}),
    "offline": ("  - offline\n", {}),
}


def links_of(site):
    """Every address that our markup names, as a path from the site's root and a fragment."""
    for file in site.rglob("*.html"):
        here = f"http://site/{file.relative_to(site).as_posix()}"
        for article in parse_html(file.read_text("utf-8")).find_all(lambda element: element.tag == "article"):
            named = [each.attrs[name] for name in ("href", "data-to") for each in article.having(name)]
            for holder in article.having("data-book-details"):
                (book,) = json.loads(holder.attrs["data-book-details"]).values()
                named += [article.having("data-root")[0].attrs["data-root"] + each for each in book["links"].values()]
            yield from (urlsplit(urljoin(here, address)) for address in named)
    entries = json.loads((site / "search/search_index.json").read_bytes())["docs"]
    yield from (urlsplit(f"http://site/{entry['location']}") for entry in entries)


@pytest.mark.parametrize("kind", SITES)
def test_a_build_has_no_dead_link_and_a_true_offline_list(book, kind):
    settings, files = SITES[kind]
    write(book, {"docs/more/linking.md": LINKING, **files})
    edit(book / "mkdocs.yml", "monsters.yaml\n", f"monsters.yaml\n{settings}")
    edit(book / "mkdocs.yml", "    - navigation.instant\n", "")
    built = run("mkdocs", "build", "--strict", cwd=book)
    assert built.returncode == 0, built.stderr
    site, links = book / "site", set(links_of(book / "site"))
    assert len(links) > 15
    for link in links:
        file = site / unquote(link.path[1:])
        page = (file / "index.html" if file.is_dir() else file).read_text("utf-8")
        assert not link.fragment or f'id="{link.fragment.partition("?")[0]}"' in page, link
    listed = json.loads(re.search(r"\{.*?\}", (site / offline.WORKER).read_text("utf-8"), re.DOTALL)[0])
    assert {name: hashlib.sha256((site / name).read_bytes()).hexdigest()[:16] for name in listed} == listed
    assert ("need a web server" in built.stderr) == (kind == "offline")
    if kind == "i18n":
        german = parse_html((site / "de/more/linking/index.html").read_text("utf-8"))
        assert german.having("data-try")[0].attrs["href"].startswith("../../../de/falling/#")
    if kind == "macros":
        assert 'data-dice="3d6"' in (site / "sum/index.html").read_text("utf-8")


def test_check_reads_inherited_settings_the_environment_and_exclusions(book, rulebook, monkeypatch):
    (book / "rules").rename(book / "house")
    base = "plugins:\n  rulebook:\n    rules: !ENV [HOUSE, nowhere]\nexclude_docs: |\n  draft.md\n  monsters.md\n"
    write(
        book, {"base.yml": base, "mkdocs.yml": "INHERIT: base.yml\nsite_name: Mine\n", "docs/draft.md": ":: nonsense"}
    )
    assert "There is no folder “nowhere”" in rulebook("check")[2]
    monkeypatch.setenv("HOUSE", "house")
    assert rulebook("check")[1].startswith("No mistakes. Examples checked: 1. Tools: 5.")
    assert run("mkdocs", "build", "--strict", cwd=book).returncode == 0


def test_the_offline_copy_has_underscored_folders_and_leaves_out_what_is_too_large(tmp_path, monkeypatch):
    monkeypatch.setattr(offline, "LARGEST_FILE", 100)
    monkeypatch.setattr(offline, "MOST_BYTES", 150)
    sizes = {"index.html": 999, "_images/a.png": 40, "b.png": 60, "c.png": 70, "film.mp4": 101, "rulebook/a.wasm": 999}
    write(tmp_path, {name: "x" * size for name, size in sizes.items()})
    said = []
    offline.write_offline(tmp_path, "Mine", said.append)
    worker = (tmp_path / offline.WORKER).read_text("utf-8")
    assert [name for name in sizes if f'"{name}"' not in worker] == ["c.png", "film.mp4"]
    assert said[0].endswith("film.mp4, c.png")
