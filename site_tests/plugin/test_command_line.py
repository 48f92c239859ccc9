import json
import subprocess
import sys

import pytest

from site_tests.support.authoring import edit, rule, write
from site_tests.support.hosting import ROOT, run


def values(result):
    status, output, errors = result
    assert (status, errors) == (0, "")
    return json.loads(output)["values"]


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("matrix.node_area colour=Orange rating=5", {"squares": 15}),
        ("matrix.utility_size utility=attack rating=5 damage=deadly", {"size": 200}),
        ("matrix.utility_size utility=armor rating=4", {"size": 48}),
        ("matrix.attack_staging damage=moderate attacker=3 defender=1", {"level": "serious", "boxes": 6}),
        ("matrix.attack_odds rating=5 pool=4 damage=moderate ic_rating=4 colour=green", {"none": "5/256"}),
        ("matrix.success_test dice=1 target=8 needed=1", {"chance": "5/36"}),
        (
            "netrunning.program_cost functions=anti_personnel strength=24 options=movement,trace,recognition icon=20 "
            "programming=60",
            {"final_cost": 130, "difficulty": "difficult", "memory": 5, "hours": 130, "price": 40000},
        ),
        ("netrunning.program_cost functions=intrusion strength=20 options= icon=1 programming=0", {"price": 608}),
        ("netrunning.fortress cpus=4", {"m_trait": 120, "ai": True, "actions": 2, "wall": 16}),
        ("artifact.check attribute=6 skill=3,2,1,1 roll=2", {"successes": 3}),
        (
            "artifact.attack successes=3 damage=50 shield=10 armor_rating=8 armor_hp=5 target_hit=1 extra_damage=2",
            {"damage_taken": 54},
        ),
        ("slicing.pool_odds pool=yygpp", {"success": "6455/9216", "advantage": "245/512", "despair": "0"}),
        (
            "slicing.symbol_spending table=encounter role=defender passed=false triumphs=1",
            {"options": ["Opportunity Identified", "Signature Spotted", "Spread Decoys", "Telltale Sign"]},
        ),
    ],
    ids=lambda value: value.split()[0] if isinstance(value, str) else "",
)
def test_the_shipped_books_answer_from_any_folder(tmp_path, command, expected):
    done = run("rulebook_macros", "calc", *command.split(), "--json", cwd=tmp_path)
    assert expected.items() <= values((done.returncode, done.stdout, done.stderr)).items()


def test_a_books_own_tools_answer_from_any_folder_of_it(book, rulebook, monkeypatch):
    monkeypatch.chdir(book / "docs")
    assert values(rulebook("calc", "lantern.light", "--json", "Hours=7")) == {"pence": 4}
    assert values(rulebook("calc", "lantern.light", "--ruling", "last_lamp=free", "hours=7", "--json")) == {"pence": 3}
    assert rulebook("calc", "lantern.fall")[1] == "Falling\n4 wounds\nMetres past the safe drop: 4\n"
    assert rulebook("calc", "lantern.nerve", "--roll")[1].startswith(("Nerve\nYou hold", "Nerve\nYou bolt"))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("lantern.fall metres=2.5", "metres: “2.5” is not a whole number."),
        ("lantern.fall meters=2", "Did you mean “metres”?"),
        ("lantern.fall metres", "should be written as name=value"),
        ("lantern.fall metres=1 metres=2", "metres: This is given twice."),
        ("lantern.nerve shown=1,2", "shown: Type all 3 dice."),
        ("lantern.fal", "Did you mean “lantern.fall”?"),
        ("fall", "Did you mean “lantern.fall”?"),
        ("lantern.light --ruling last_lamp=fre", "Did you mean “free”?"),
        ("", "Name a tool."),
    ],
)
def test_bad_input_exits_2_and_names_the_field(book, rulebook, arguments, message):
    status, output, errors = rulebook("calc", *arguments.split())
    assert (status, output) == (2, "")
    assert message in errors


def test_list_and_help_describe_the_tools(book, rulebook):
    assert "lantern.delve  tracker     Delve" in rulebook("list")[1]
    described = rulebook("calc", "lantern.light", "--help")[1]
    assert "Lamp: tallow_candle, pitch_torch, miners_lantern" in described
    assert "last_lamp=whole|free" in described


def test_a_new_rule_is_one_file(book, rulebook):
    write(book, {"rules/lantern/swim.py": rule(body="Result(strokes=3)", name="swim")})
    assert values(rulebook("calc", "lantern.swim", "--json")) == {"strokes": 3}
    assert rulebook("check")[1].startswith("No mistakes. Examples checked: 1. Tools: 6.")


@pytest.mark.parametrize(
    ("command", "totals", "chance"),
    [
        ("2d6 --at-least 12", range(2, 13), "1/36"),
        ("1d20 - 1 --at-least -3", range(20), "1"),
        ("-1d4 --at-least -1", range(-4, 0), "1/4"),
    ],
)
def test_roll_works_anywhere_and_repeats_from_a_seed(tmp_path, monkeypatch, rulebook, command, totals, chance):
    monkeypatch.chdir(tmp_path)
    rolls = [json.loads(rulebook("roll", *command.split(), "--json", "--seed", str(n % 20))[1]) for n in range(40)]
    assert rolls[:20] == rolls[20:]
    assert 1 < len({roll["total"] for roll in rolls} & set(totals)) == len({roll["total"] for roll in rolls})
    assert rolls[0]["chance"] == chance


def test_roll_shows_its_dice_and_refuses_bad_notation(rulebook):
    assert rulebook("roll", "2d1kh1+3", "--at-least", "4") == (
        0,
        "4  (2d1kh1+3: 1, 1 dropped)\nAt least 4: 100%, exactly 1\n",
        "",
    )
    status, output, errors = rulebook("roll", "2d")
    assert (status, output, "“2d” is not a roll" in errors) == (2, "", True)


def test_output_to_a_pipe_is_utf_8_and_a_reader_that_stops_early_gets_no_traceback(tmp_path):
    assert run("rulebook_macros", "roll", "d1 - 3", cwd=tmp_path, PYTHONIOENCODING="cp1252").stdout.startswith("−2 ")
    command = [sys.executable, "-m", "rulebook_macros", "list"]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as listing:
        listing.stdout.close()
        assert listing.stderr.read() == b""


def test_new_never_overwrites(tmp_path, rulebook):
    write(tmp_path, {"docs/index.md": "Mine"})
    status, _, errors = rulebook("new", str(tmp_path))
    assert (status, "index.md" in errors) == (1, True)
    assert [(path.name, path.read_text()) for path in tmp_path.rglob("*.*")] == [("index.md", "Mine")]


def test_check_outside_a_book_says_what_to_do(tmp_path, monkeypatch, rulebook):
    monkeypatch.chdir(tmp_path)
    assert "rulebook new FOLDER" in rulebook("check")[2]


def test_as_written_takes_each_literal_reading_unless_a_ruling_is_named(book, rulebook):
    edit(book / "rules/lantern/light.py", 'you get out."', 'you get out.", AS_WRITTEN')
    edit(book / "rules/lantern/light.py", "from rules_core import ", "from rules_core import AS_WRITTEN, ")
    literal = ("calc", "lantern.light", "hours=7", "--json", "--as-written")
    assert values(rulebook(*literal)) == {"pence": 3}
    assert values(rulebook(*literal, "--ruling", "last_lamp=whole")) == {"pence": 4}
