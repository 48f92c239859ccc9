"""What `rulebook check` tells an author."""

import pytest
import yaml

from rulebook_macros.compiler import compile_site
from rulebook_macros.markdown.html.findings import Finding, Place
from rulebook_macros.project import Project
from rulebook_macros.verify.report import report, suggested_meanings
from site_tests.support.authoring import write

NOTE = "# Note {0}\n\nTake 1d6.\n\nMake a D20 Test.\n\nHeal 1d8 + luck{0}.\n\nSee [[Place {0}]] and [[Atlantis]].\n"


@pytest.fixture
def notes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path, {"mkdocs.yml": "plugins: [rulebook]", **{f"docs/{n:02}.md": NOTE.format(n) for n in range(30)}})
    return tmp_path


def test_a_summary_comes_first_and_each_cause_has_a_count_three_examples_and_a_way_to_mend_it(notes, rulebook):
    summary, *groups = (part.splitlines() for part in rulebook("check")[1].split("\n\n"))
    assert summary[1:] == [
        "Came alive. Dice: 30. Tables: 0. Generators: 0.",
        "Nearly came alive: 120. Causes: 3.",
        "To list everything, run: rulebook check --all",
    ]
    assert [(lines[0], lines[4]) for lines in groups] == [
        ("60 × A name in double brackets leads nowhere.", "  … and 57 more."),
        ("30 × Dice are part of a sum that cannot be rolled.", "  … and 27 more."),
        ("30 × Dice may be the name of something.", "  … and 27 more."),
    ]
    assert all(len(lines) == 6 and lines[5].startswith("  To mend: ") for lines in groups)
    assert groups[0][1].startswith("  docs/00.md:9: “[[Atlantis]]”"), "The commonest is the first example."


def test_the_flag_lists_everything(notes, rulebook):
    everything = rulebook("check", "--all")[1]
    assert (everything.count(" stays text. "), everything.count(".md:3: 1d6\n")) == (120, 30)
    assert " more." not in everything


@pytest.mark.parametrize(("setting", "dice"), [('"D20": false', 30), ('"D20": 1D20', 60)])
def test_the_setting_that_it_gives_mends_the_whole_group(notes, rulebook, setting, dice):
    assert setting in rulebook("check")[1]
    write(notes, {"mkdocs.yml": f"plugins: [rulebook: {{dice_meanings: {{{setting}}}}}]"})
    mended = rulebook("check")[1]
    assert f"Dice: {dice}." in mended and "D20" not in mended


def test_a_readers_findings_are_grouped_by_their_own_sentence_and_an_unread_note_comes_first(notes):
    writers = compile_site(Project.from_config(notes / "mkdocs.yml")).findings()
    writers[0].text.findings += [
        *[Finding("link", "[[Home]]", Place(""), line=1)] * 2,
        Finding("note", "map.md", Place(""), "It cannot be read. Save it as text.", 1),
    ]
    lines = list(report(writers))
    assert lines[0].endswith("Links: 2.")
    assert lines[4:7] == ["1 × It cannot be read. Save it as text.", "  docs/00.md:1: map.md", ""]


def test_suggested_meanings_are_lines_of_yaml(notes):
    write(notes, {"docs/index.md": "Bite: +2 to hit. Claw: +3 to hit.\n\nRoll 3d."})
    lines = suggested_meanings(compile_site(Project.from_config(notes / "mkdocs.yml")).findings())
    assert yaml.safe_load("\n".join(lines)) == {"+N to hit": "d20+N", "Nd": "Nd6kh1"}
