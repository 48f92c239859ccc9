"""Markdown in, HTML out, with no site builder."""

import json
import re

import pytest
from markdown import Markdown

from rulebook_macros.errors import BuildError
from rules_core.engine.saves.packing import unpack
from site_tests.support.authoring import write
from site_tests.support.drivers import parse_html


@pytest.fixture
def convert(book):
    def convert(text):
        write(book, {"docs/index.md": text})
        return parse_html(Markdown(extensions=["pymdownx.superfences", "md_in_html", "rulebook"]).convert(text))

    return convert


def headlines(page):
    return [element.text for element in page.having("data-headline")]


def test_a_calculator_is_already_answered_and_its_values_are_read_as_typed(convert):
    page = convert("Before.\n:: calculator lantern.fall\n    metres: 010\n    roped: no\nAfter.")
    (widget,) = page.having("tool")
    assert (widget.tag, widget.attrs["data-state"], headlines(page)) == ("rule-widget", "static", ["8 wounds"])
    assert page.text.startswith("Before.")
    assert page.text.endswith("After.")


def test_braces_are_text_and_a_sample_does_not_run(convert):
    page = convert(
        "## Armor {#armor}\n\n{{note}} {% x %}\n\n```\n:: calculator no.such\n```\n\nOr:\n\n    :: table no.such"
    )
    assert [heading.attrs["id"] for heading in page.find_all(lambda element: element.tag == "h2")] == ["armor"]
    assert "{{note}} {% x %} :: calculator no.such Or: :: table no.such" in page.text


def test_directives_work_inside_lists_and_admonitions_and_get_ids_of_their_own(convert):
    page = convert(
        "- One\n\n    :: calculator lantern.fall\n        metres: 3\n\n!!! note\n    :: calculator lantern.fall"
    )
    assert headlines(page) == ["1 wound", "4 wounds"]
    ids = [element.attrs["id"] for element in page.having("id")]
    assert len(ids) == len(set(ids))


def test_the_working_links_to_its_rule(convert):
    assert [link.attrs["href"] for link in convert(":: calculator lantern.fall").having("href")] == [
        "./falling/#falling"
    ]


@pytest.mark.parametrize("expect", ["expect: 12 WOUNDS", "expect: 12", "expect.wounds: +12"])
def test_an_example_shows_its_answer_and_links_to_the_calculator(convert, expect):
    page = convert(f":: example lantern.fall\n    metres: 14\n    {expect}")
    assert page.text == "12 wounds Try it"
    assert page.having("href")[0].attrs["href"] == "./falling/#lantern.fall?metres=14"


def test_an_example_can_switch_a_ruling(convert):
    page = convert(":: example lantern.light\n    hours: 7\n    ruling.last_lamp: free\n    expect: 3")
    assert page.having("href")[0].attrs["href"].endswith("?hours=7&ruling.last_lamp=free")


@pytest.mark.parametrize(
    ("directive", "line", "cause"),
    [
        (":: calculater lantern.fall", 0, "Did you mean “calculator”?"),
        (":: calculator lantern.fal", 0, "Did you mean “lantern.fall”?"),
        (":: calculator lanten.fall", 0, "Did you mean “lantern.fall”?"),
        (":: calculator", 0, "There is no tool"),
        (":: calculator lantern.delve", 0, "Write :: tracker lantern.delve"),
        (":: calculator lantern.fall\n    roped: yes\n    meters: 3", 2, "Did you mean “metres”?"),
        (":: calculator lantern.fall\n    metres: 300", 1, "300 is out of range"),
        (":: calculator lantern.fall\n    metres 3", 1, "should be written as name: value"),
        (":: calculator lantern.fall\n\n    metres: 3", 0, "Remove the blank line"),
        (":: calculator lantern.light\n    lamp: pitch torh", 1, "Did you mean “pitch_torch”?"),
        (":: example lantern.fall\n    expect: 5", 1, "expects “5”, but the rule gives “4 wounds”"),
        (":: example lantern.fall\n    expect.wound: 4", 1, "Did you mean “wounds”?"),
        (":: example lantern.fall", 0, "must say what it expects"),
        (":: ruling lantern.last_lamb", 0, "Did you mean “lantern.last_lamp”?"),
        (":: tools lanten", 0, "Did you mean “lantern”?"),
        (":: chapters\n    pages: faling.md", 1, "Did you mean “falling.md”?"),
    ],
)
def test_a_mistake_names_the_page_the_line_and_the_nearest_name(convert, directive, line, cause):
    with pytest.raises(BuildError) as mistake:
        convert(f"---\ntitle: Home\n---\n\n```\n{directive}\n```\n\n{directive}\n")
    first = 9 + directive.count("\n")
    assert str(mistake.value).startswith(f"docs/index.md:{first + line}: ")
    assert cause in str(mistake.value)


def test_a_term_previews_once_under_each_heading_and_never_in_code_or_links(convert):
    page = convert(
        "# A wound\n\n`wound` [wound](x) Wounds, *wound*, wounded.\n\n## Next\n\nOne *wound* and 2d6+1, `3d6`."
    )
    assert [(term.text, term.attrs["data-meaning"]) for term in page.of_class("rb-term")] == [
        ("Wounds", "Lasting harm. Ten wounds end a delve."),
        ("wound", "Lasting harm. Ten wounds end a delve."),
    ]
    assert [dice.attrs["data-dice"] for dice in page.of_class("rb-roll")] == ["2d6+1"]
    assert page.text == "A wound wound wound Wounds , wound , wounded. Next One wound and 2d6+1 , 3d6 ."


def test_like_terms_keep_apart_and_a_catalogues_rows_preview_too(convert, book):
    write(book, {"docs/glossary.md": "C++\n:   One.\n\nC#\n:   Two."})
    page = convert("C# and C++ by a Pitch torch, or [[miners lantern]].")
    assert [
        (each.attrs.get("data-to") or each.attrs["href"], each.attrs["data-meaning"])
        for each in page.having("data-term")
    ] == [
        ("./glossary/#term-c_sharp", "Two."),
        ("./glossary/#term-c", "One."),
        ("./dark/#lantern.lamps-pitch_torch", "Hours: 1 · Metres: 10 · Pence: 2"),
        ("./dark/#lantern.lamps-miners_lantern", "Hours: 5 · Metres: 15 · Pence: 40"),
    ]


def test_chapters_join_pages_one_heading_level_down(convert):
    page = convert("# Book\n\n:: chapters\n    pages: falling.md, dark.md")
    headings = [(each.tag, each.text) for each in page.find_all(lambda element: element.tag in ("h1", "h2", "h3"))]
    assert headings == [("h1", "Book"), ("h2", "Falling"), ("h2", "The dark"), ("h3", "Light"), ("h3", "Nerve")]
    assert headlines(page) == ["4 wounds", "5 pence", "70.4% to hold"]


DESCEND = ":: step lantern.delve\n    press: Descend\n    die: 4\n    expect: down 4 m\n\n"


def test_each_step_goes_on_from_the_last_and_opens_the_scene_as_it_stood_before(convert, book):
    steps = convert(DESCEND * 2 + ":: tracker lantern.delve").of_class("rb-step")
    assert [step.text for step in steps] == ["Down 4 m. Try step 1", "Down 4 m. Try step 2"]
    saves = [step.having("href")[0].attrs["href"].partition("save.=")[2] for step in steps]
    assert [json.loads(unpack(save))["state"]["depth"] for save in saves] == [0, 4]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("down 4", "down 5", "index.md:4: The step expects “down 5 m”, but the log says: Down 4 m."),
        ("Descend", "Decend", "index.md:2: There is no button “Decend” to press just now. Did you mean"),
        ("die: 4", "dye: 4", "index.md:3: This form has no input “dye”"),
        ("die: 4", "die: 7", "index.md:3: 7 is out of range"),
        ("    die: 4\n", "", "leaves a die to chance"),
        ("press: Descend", "tap: 1, 1", "There is no square “1, 1”"),
    ],
)
def test_a_step_that_the_rules_do_not_bear_out_stops_the_build(convert, old, new, message):
    with pytest.raises(BuildError, match=re.escape(message)):
        convert(DESCEND.replace(old, new) + ":: tracker lantern.delve")
