"""Whatever a parser is given, the outcome is a result or one of our own errors."""

import json

from hypothesis import given
from hypothesis import strategies as st

from rulebook_macros.project import Project
from rulebook_macros.sources.directives import parse_directive, split_block
from rules_core import RuleError, read_csv
from rules_core.api.errors import AuthorError
from rules_core.engine.saves.packing import pack
from site_tests.core.data.test_spreadsheets import CLEAN, Row
from site_tests.support.drivers import Widget, ask

SCENE = Widget("cliff.ascent").act("Join").press("Slip").press("Slip").do("undo")
((KEY, SAVE),) = SCENE.saves.items()
awkward = st.text(st.sampled_from("0123456789 +-−,.;:/d\"'\\{}[]%&=?<>\n\t²٣é\0\ud800") | st.characters(), max_size=20)
any_json = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | awkward,
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["name", "height", "party", "camp", "rope"]), inner)
    ),
    max_leaves=6,
)


def damaged(text):
    """The text with one stretch of it replaced."""
    return st.builds(
        lambda at, cut, new: text[:at] + new + text[at + cut :], st.integers(0, len(text)), st.integers(0, 9), awkward
    )


@given(
    st.sampled_from([("fall", "metres"), ("fall", "ground"), ("fall", "kit"), ("hold", "shown"), ("train", "who")]),
    awkward,
)
def test_field_values(field, text):
    response = ask(op="calc", tool=f"cliff.{field[0]}", inputs={field[1]: text})
    assert "values" in response or response["field"] == field[1]


@given(damaged("cliff.fall?metres=11&ground=earth&kit=helmet&ruling.halving=up&dice.seed=3"))
def test_calculator_links(fragment):
    widget = Widget("cliff.fall").follow(fragment)
    assert widget.ui.get("shared") or "This link cannot be opened" in widget.text


@given(damaged(SCENE.link) | any_json.map(lambda state: "cliff.ascent?save.=" + pack(snapshot_of(state))))
def test_scene_links(fragment):
    widget = Widget("cliff.ascent").follow(fragment)
    assert widget.ui.get("shared") or "This link cannot be opened" in widget.text
    assert widget.saves == {}


def snapshot_of(state, version=2):
    return json.dumps({"format": 1, "tool": "cliff.ascent", "version": version, "state": state})


@given(damaged(SAVE) | st.builds(snapshot_of, any_json, st.integers(0, 3)))
def test_saves(text):
    scene = Widget("cliff.ascent", saves={KEY: text}).fill(save=KEY)
    opened = "cannot be opened" not in scene.text
    scene.do("redo").do("undo").do("undo")
    assert scene.headline.endswith("m up") if opened else scene.saves == {KEY: text}


@given(damaged(KEY), damaged(SAVE.partition("\n")[0]))
def test_exported_saves(key, snapshot):
    (result,) = ask(op="import", book="cliff", incoming=[[key, snapshot]], rulings={}, seed=1)["imported"]
    assert result.get("refused") or result["outcome"] == "added"


@given(data=damaged(CLEAN).map(lambda text: text.encode(errors="surrogatepass")) | st.binary(max_size=40))
def test_spreadsheets(tmp_path, data):
    Project(tmp_path).load()
    (tmp_path / "gear.csv").write_bytes(data)
    try:
        assert all(type(row.list_price) is int for row in read_csv(tmp_path / "gear.csv", Row))
    except AuthorError as error:
        assert "gear.csv" in error.where


@given(damaged("alculator cliff.fall\n    metres: 3\n    ground: water\nText."))
def test_directives(text):
    before, lines, after = split_block(block := f":: c{text}")
    assert (before + "\n".join([*lines, after])).rstrip("\n") == block.rstrip("\n")
    try:
        assert len(parse_directive(lines).values) == len(lines) - 1
    except RuleError as error:
        assert "name: value" in str(error) or "twice" in str(error)
