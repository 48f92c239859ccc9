"""Marked words are planted wherever an author keeps something back, and every byte of the site is searched for them."""

import gzip
import json
import lzma
import re

import pytest

from rulebook_macros.compiler import compile_site
from rulebook_macros.project import Project
from rulebook_macros.site.launcher import tool_list
from rulebook_macros.sources.privacy import without_comments
from site_tests.support.authoring import edit, write, write_fight
from site_tests.support.drivers import parse_html
from site_tests.support.hosting import run

TABLE = "## {0}\n\n| d4 | Find |\n|---|---|\n| 1-3 | {1} |\n| 4 | dust |\n"
FILES = {
    "docs/foes/rat.md": "---\n_gm: HIDfield\n---\n# Rat\n\nSHOWNrat <!-- HIDentry --> %%HIDpercent%%",
    "docs/foes/excluded.md": "# HIDexcluded",
    "docs/foes/drafted.md": "# HIDdrafted",
    "docs/foes/unpublished.md": "---\npublish: false\n---\n# HIDunpublished",
    "docs/foes/wip.md": "---\ndraft: true\n---\n# HIDunfinished",
    "docs/monsters.json": json.dumps(
        [
            {"name": name, "health": 3, "armour": 9, "twist": "HIDtwist", "_gm": "HIDgamemaster", "lair": lair}
            for name, lair in [(f"Bat {number}", {"place": "SHOWNcave", "trap": "HIDtrap"}) for number in range(4)]
        ]
        + [{"name": "HIDboss", "health": 9, "armour": 9, "draft": True}]
    ),
    "monster.jinja": "<!-- HIDtemplate -->{{ health }} in {{ lair.place }}{% if twist %}!{% endif %}",
    "docs/monsters.md": ":: collection monsters\n\n[[Bat 1]]\n\n:: tracker lantern.brawl",
    "docs/page.md": "# Page\n\nSHOWNpage<!-- HIDcomment -->\n\n%%\n" + TABLE.format("Hoard", "HIDcommented") + "%%\n",
    "docs/plan.md": "---\ntitle: Plan: two\npublish: false\n---\n# HIDplan",
    "docs/wip/.meta.yml": "draft: true",
    "docs/wip/next.md": "# HIDnext",
    "docs/unlisted.md": "---\nsearch:\n  exclude: true\n---\n" + TABLE.format("Rumours", "OWNunlisted"),
    "docs/locked.md": "---\npassword: a long and secret phrase 42!\n---\n" + TABLE.format("Twists", "HIDlocked"),
    "docs/naming.md": "[[Rumours]] [[Twists]] [[Hoard]]\n\n" + TABLE.format("Public", "[[Rumours]] and [[Twists]]"),
}
SETTINGS = """collections:
        foes: docs/foes
        monsters: {path: docs/monsters.json, template: monster.jinja}
  - encryptcontent
exclude_docs: foes/excluded.md
draft_docs: drafted.md
"""


def test_no_byte_of_the_site_holds_what_its_author_kept_back(book):
    write(book, FILES)
    write_fight(book / "rules/lantern")
    edit(book / "mkdocs.yml", "collections:\n        monsters: data/monsters.yaml\n", SETTINGS)
    built = run("mkdocs", "build", cwd=book)
    assert built.returncode == 0, built.stderr
    # Whole words are sought, because the locked page's random cipher can spell any short mark.
    planted = set(re.findall(r"(?:HID|OWN|SHOWN)[a-z]+", str(FILES)))
    found = {}
    for file in filter(lambda each: each.is_file() and "pyodide" not in each.parent.name, (book / "site").rglob("*")):
        data = {".bin": lzma.decompress, ".gz": gzip.decompress}.get(file.suffix, bytes)(file.read_bytes())
        data = (data + bytes(file)).lower()
        for word in (each for each in planted if each.lower().encode() in data):
            found.setdefault(word, set()).add(file.relative_to(book / "site").as_posix())
    assert set(found) == {"SHOWNrat", "SHOWNcave", "SHOWNpage", "OWNunlisted"}, found
    assert found["OWNunlisted"] == {"unlisted/index.html"}


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("a <!-- b\nc --> d %%e%% f", "a  d  f"),
        ("| a |\n<!-- b -->\n| c |", "| a |\n| c |"),
        ("a\n%% to the end", "a\n"),
        ("`<!-- a -->`\n```\n%% b %%\n```", None),
        ("Roll d%% or d%%, at 100%%", None),
    ],
)
def test_comments_go_and_code_stays(text, kept):
    assert without_comments(text) == (kept or text)


def test_each_excerpt_of_a_blog_is_drawn_as_itself(book):
    post = "---\ndate: 2026-01-0{0}\n{1}---\n# Day {0}\n\nTake {0}d6.\n\n{2}\n<!-- more -->\n\nThe rest."
    posts = {1: ("dice: false\n", ""), 2: ("", TABLE.format("Loot", "gold") + "\n[[Finds]]\n")}
    write(book, {f"docs/blog/posts/{day}.md": post.format(day, *parts) for day, parts in posts.items()})
    edit(book / "mkdocs.yml", "plugins:", "plugins:\n  - blog")
    built = run("mkdocs", "build", cwd=book)
    assert built.returncode == 0, built.stderr
    page = parse_html((book / "site/blog/index.html").read_text("utf-8"))
    assert [each.text for each in page.having("data-dice") if each.text != "d4"] == ["2d6"]
    assert page.of_class("rb-reference")[0].attrs["href"] == "../mine/#table-finds"
    assert [json.loads(each.attrs["data-table-plans"]).keys() for each in page.having("data-table-plans")] == [
        {"blog/posts/2.md#table-loot"}
    ]


def test_the_launcher_leads_only_to_pages_that_search_may_find(book):
    unlisted = "---\nsearch: {exclude: true}\n---\n:: tracker lantern.delve\n\n:: calculator lantern.fall"
    write(book, {"docs/delve.md": unlisted})
    (listed,) = tool_list(compile_site(Project.from_config(book / "mkdocs.yml")).pages)
    addresses = {each["id"]: each["address"] for each in listed["tools"]}
    assert (addresses["lantern.fall"], "lantern.delve" in addresses) == ("falling/", False)
