import gzip
import lzma
import re

import pytest

from rulebook_macros.cli import main
from rulebook_macros.project import Project
from site_tests.support.authoring import edit, write
from site_tests.support.hosting import run

PRIVATE = {
    "Plot.md": "---\npublish: false\naliases: [HIDalias]\ntags: [HIDtag]\n---\nHIDplot [[Inn]] ![[clue.png]] ^b",
    "Twist.md": "\n---\nprivate: true\n---\n- HIDlist\n- HIDother\n\n^t\n\n```statblock\nname: HIDboss\nhp: 9\n```",
    "Ending.md": "HIDending #private",
    "Private/HIDname.md": "[[Inn]]",
    "Templates/Town.md": "HIDtemplate",
    "Forms/Foe.md": "HIDform",
    ".obsidian/templates.json": '{"folder": "Forms", "x": "HIDsetting"}',
    ".trash/Old.md": "HIDtrash",
    "clue.png": "HIDclue",
    "unused.png": "HIDunused",
    "Board.canvas": "HIDcanvas",
    "map.png": "SHOWNmap",
    "Inn.md": (
        "---\nsecret: HIDproperty\n---\nSHOWNinn %%HIDcomment ![[unused.png]] #HIDcommented%% <!-- HIDhtml -->\n\n"
        "![[Plot]] ![[Plot#^b]] [[Plot]] ![[Ending]] ![[Town]] ![[Foe]] ![[Board.canvas]] ![[map.png]]\n"
        "`dice: [[Twist^t]]`\n\n```statblock\nname: Cook\nhp: 2\nnotes: Stew %%HIDblock%%\n```\n\n%%\nHIDopen"
    ),
    "Toll.md": "AC 15%%HIDtight%%\n\n```ad-note\n%%HIDadmonition%%\n```\n```encounter\nname: A %%HIDfight%%\n```",
    "Road.md": "To the [[Inn]].\n\n![[Inn]]",
}


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def test_a_build_holds_nothing_private_names_what_it_cannot_read_and_leaves_the_folder_alone(tmp_path):
    write(notes := tmp_path / "my notes é", PRIVATE)
    (notes / "Torn.md").write_bytes(b"\0\1\2\0\0\xff")
    before = contents(notes)
    built = run("rulebook_macros", "build", notes, "--out", site := tmp_path / "site")
    assert built.returncode == 0, built.stderr
    assert ("Torn.md cannot be read" in built.stderr, contents(notes)) == (True, before)
    everything = b"".join(
        bytes(file.relative_to(site)) + {".bin": lzma.decompress, ".gz": gzip.decompress}.get(file.suffix, bytes)(data)
        for file, data in contents(site).items()
        if "pyodide" not in file.parent.name
    ).lower()
    planted = set(re.findall(r"(?:HID|SHOWN)[a-z]+", str(PRIVATE)))
    assert {word for word in planted if word.lower().encode() in everything} == {"SHOWNinn", "SHOWNmap"}


@pytest.mark.parametrize("out", ["notes", "notes/site", ".", "other"])
def test_a_build_refuses_to_write_over_anything_but_a_site(tmp_path, capsys, out):
    write(tmp_path, {"notes/a.md": "A", "other/work.txt": "Mine"})
    before = contents(tmp_path)
    assert main(["build", str(tmp_path / "notes"), "--out", str(tmp_path / out)]) == 2
    assert (contents(tmp_path), "--out" in capsys.readouterr().err) == (before, True)


def test_chapters_follow_their_front_matter_and_then_their_names(folder):
    files = {"10-war.md": "", "2-peace.md": "", "z.md": "---\nnav_order: 1\n---\n# Start", "lore/a.md": "1d6"}
    pages = folder(files)
    assert [each.title for each in pages.project.notebook.menu] == ["Home", "Start", "Peace", "War", "Lore"]
    assert pages.links("index.md") == {"Start": "z/", "Peace": "2-peace/", "War": "10-war/", "A": "lore/a/"}


def test_a_home_page_of_our_making_shows_the_welcome_note_and_leads_to_the_lists(folder):
    pages = folder({"Welcome.md": "Roll 3d6.", "spells.json": '[{"name": "Glow"}, {"name": "Hush"}]'})
    assert (pages.dice("index.md"), pages.links("index.md")["Spells"]) == (["3d6"], "spells/")


def test_a_crowded_folder_is_listed_on_a_page_and_not_in_every_menu(vault):
    pages = vault({f"Foes/Imp {number}.md": "" for number in range(100)})
    (_, (_, _, [(_, listing, _)])) = pages.project.notebook.menu
    assert list(pages.links(listing)) == [f"Imp {number}" for number in range(100)]


def test_new_writes_the_settings_of_that_same_site_with_meanings_to_confirm(tmp_path, capsys):
    write(tmp_path, {"notes/Imp.md": "Bite: +4 to hit."})
    assert main(["new", str(tmp_path / "notes/book"), "--from", str(tmp_path / "notes")]) == 2
    assert main(["new", str(tmp_path), "--from", str(tmp_path / "notes")]) == 0
    assert (tmp_path / ".github/workflows/pages.yml").is_file()
    project = Project.from_config(config := tmp_path / "mkdocs.yml")
    assert (set(project.notebook.pages), project.dice_meanings) == ({"index.md", "Imp.md"}, {})
    edit(config, "# dice_meanings:\n    # ", "dice_meanings:\n    ")
    capsys.readouterr()
    assert main(["check", str(tmp_path)]) == 0
    assert "Dice: 1." in capsys.readouterr().out
