"""What sheets and scenes put on paper, and above all what the players' copies leave out."""

import pytest

from site_tests.support.drivers import Widget, book_with, parse_html, tools_of_kind

SHEETS = dict(tools_of_kind("sheet"))


def paper(widget, copy="whole"):
    return widget.send(paper=copy).response["paper"]


def printed(widget, copy="whole"):
    return parse_html(paper(widget, copy))


def space(page, label):
    return next(each for each in page.having("data-look") if each.children[0].text == label)


def ticks(element):
    return "".join("x" if "data-ticked" in each.attrs else "." for each in element.of_class("rb-tick"))


def system(seed, size="large"):
    return Widget("matrix.run").do("new").act("Generate a system", size=size, difficulty="deadly", seed=seed)


def fortress(seed, cpus=5):
    return Widget("netrunning.netrun").do("new").act("Generate a fortress", cpus=cpus, threat="deadly", seed=seed)


@pytest.mark.parametrize("tool_id", SHEETS)
def test_a_sheet_names_its_game_and_its_blank_has_the_same_places_with_nothing_in_them(tool_id):
    widget, name = Widget(tool_id), SHEETS[tool_id].example.name
    whole, blank = printed(widget), printed(widget, "blank")
    assert whole.text.startswith(book_with(tool_id).title) and blank.text.startswith(book_with(tool_id).title)
    assert name in whole.text and name not in blank.text
    assert ticks(blank) and "x" not in ticks(blank)
    assert len(blank.having("data-look")) == len(whole.having("data-look"))
    assert len(blank.having("data-spare")) == len(whole.having("data-spare"))
    assert not any(each.children[-1].text for each in blank.having("data-look") if not ticks(each))
    assert not whole.having("data-press")


def test_wounds_are_ticked_boxes_and_any_beyond_the_last_are_written_out():
    sheet = Widget("matrix.decker").fill(stun=3, physical=12)
    page = parse_html(sheet.response["paper"])
    assert (ticks(space(page, "Stun boxes")), space(page, "Stun boxes").text) == ("xxx.......", "Stun boxes L M S D")
    assert space(page, "Physical boxes").text.endswith("D 12")


def test_a_blank_has_the_lists_that_a_new_sheet_lacks_and_keeps_the_rows_that_never_change():
    blank = printed(Widget("artifact.character"), "blank")
    assert [each.text for each in blank.of_class("rb-leaf-title")][-4:] == [
        "Skills",
        "Weapons",
        "Gear",
        "Relationships",
    ]
    assert "Successes 1 2 3 4 Con Str Ref Agi" in blank.text
    assert "Rifle" not in blank.text


def test_a_readers_text_stays_text():
    assert "<i>" not in paper(Widget("slicing.slicer").fill(name='"><i>Vex', notes="<i>x</i>"))


@pytest.mark.parametrize("seed", range(1, 6))
def test_a_system_prints_whole_for_the_game_master_and_without_one_secret_for_the_players(seed):
    run = system(seed)
    state, mine, theirs = run.state, paper(run), paper(run, "players")
    files = [file[key] for node in state["nodes"] for file in node.get("files", ()) for key in ("name", "contents")]
    guards = [each.attrs["aria-label"].split(",")[0] for each in parse_html(mine).having("data-at")]
    assert len(files) == 12 and len(guards) == len(state["ic"]) > 5
    for secret in (*files, *guards, *(node["name"] for node in state["nodes"]), "Orange-", "Red-", "belongs to"):
        assert secret in mine and secret not in theirs, secret
    assert not parse_html(theirs).of_class("rb-token")
    assert {each.attrs["data-colour"] for each in parse_html(theirs).having("data-colour")} == {"grey"}
    assert sorted(each.text for each in parse_html(theirs).of_class("rb-cell")) == list("12345678")


@pytest.mark.parametrize("seed", range(1, 6))
@pytest.mark.parametrize("on_sheet", [False, True])
def test_a_fortress_prints_whole_for_the_game_master_and_without_one_secret_for_the_players(seed, on_sheet):
    run = fortress(seed)
    (side,) = run.state["sides"]
    if on_sheet:
        run = Widget("netrunning.fortress_sheet").act("Generate a fortress", cpus=5, threat="deadly", seed=seed)
    mine, theirs = printed(run).text, paper(run, "players")
    files = [file[key] for file in side["files"] for key in ("name", "contents")]
    for secret in (*files, *(each["name"] for each in side["programs"]), "STR", "Memory", "CPU", "belongs to"):
        assert secret in mine and secret not in theirs, secret
    assert {each.attrs["data-icon"] for each in parse_html(theirs).having("data-icon")} == {"material/gate"}
    assert not parse_html(theirs).of_class("rb-rating")


@pytest.mark.parametrize(("tool_id", "unexplored"), [("matrix.run", "Datastore"), ("netrunning.netrun", "F5")])
def test_once_a_run_is_under_way_the_players_get_only_what_they_have_seen(tool_id, unexplored):
    run = Widget(tool_id)
    assert unexplored in paper(run) and unexplored not in paper(run, "players")


@pytest.mark.parametrize("tool_id", dict(tools_of_kind("tracker")))
def test_only_a_shown_note_is_printed_for_the_players(tool_id):
    scene = Widget(tool_id).act("Add a note", text="The butler").act("Add a note", text="It rains", shown=True)
    assert "The butler" in paper(scene) and "It rains" in paper(scene)
    assert "The butler" not in paper(scene, "players") and "It rains" in paper(scene, "players")


@pytest.mark.parametrize("generate", [system, fortress])
def test_a_story_is_marked_as_ours_follows_the_seed_and_goes_with_undo(generate):
    stories = [printed(generate(seed)).of_class("rb-note")[0].text for seed in (1, 2, 3, 1)]
    assert len(set(stories)) == 3 and stories[0] == stories[3]
    run = generate(1)
    assert stories[0].startswith(f"{run.state['name']} belongs to") and "story is ours" in stories[0]
    prize = stories[0].partition("“")[2].partition("”")[0]
    assert prize in [row.children[0].text for row in printed(run).find_all(lambda each: each.tag == "tr")]
    assert "belongs to" not in run.do("undo").text


def test_a_story_keeps_a_name_of_your_own_and_never_takes_another_saves():
    first = system(1)
    second = Widget("matrix.run", saves=first.saves, seed=2).do("new").act("Generate a system", size="large", seed=1)
    assert second.state["name"] == f"{first.state['name']} 2"
    own = Widget("matrix.run").do("new").fill(name="Friday").do("overrule").act("Generate a system", seed=1)
    assert own.state["name"] == "Friday"


def test_a_seed_gives_the_map_that_it_gave_before_there_were_stories():
    run = printed(Widget("matrix.run").do("new").act("Generate a system", size="large", seed=7)).text
    assert "CPU, Orange-3 SP2, Da1, Da3, Sla Killer(M)-4 #3, Barrier-4 #2" in run and "Door codes Da1 120" in run
    assert "Code gate B3, C3, D11, E6, E11, F5, F7, F9" in printed(fortress(7, cpus=8), "players").text
