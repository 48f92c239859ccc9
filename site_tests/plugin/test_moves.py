"""Rolls with named numbers, phrases and outcomes, as a page has them and as the commands report them."""

import json
from fractions import Fraction
from itertools import product

import pytest
from markdown import Markdown

from rules_core.api.words import percent
from site_tests.support.authoring import write
from site_tests.support.drivers import parse_html
from site_tests.support.hosting import build

SETTINGS = "site_name: Mine\nplugins:\n  - rulebook:\n"
MEANINGS = '      dice_meanings: {"+N to hit": d20+N, Nd: Nd6kh1, roll+STAT: 2d6+STAT}\n'


@pytest.fixture
def convert(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def convert(text):
        write(tmp_path, {"mkdocs.yml": SETTINGS + MEANINGS, "docs/index.md": text})
        return parse_html(Markdown(extensions=["rulebook"]).convert(text))

    return convert


def outcomes(page):
    """The words of each outcome of each roll that has any."""
    words = {}
    for each in page.having("data-outcome"):
        words[each.attrs["data-outcome"]] = f"{words.get(each.attrs['data-outcome'], '')} {each.text}".strip()
    return {
        button.text: {each["label"]: words[f"{plan['number']}.{place}"] for place, each in enumerate(plan["outcomes"])}
        for button in page.having("data-outcomes")
        for plan in [json.loads(button.attrs["data-outcomes"])]
    }


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "**Roll+STR. On a 10+** you deal 1d6 damage. On a *7–9* you slip. Either way, it wakes.",
            {"Roll+STR": {"10+": "On a 10+ you deal 1d6 damage.", "7–9": "On a 7–9 you slip."}},
        ),
        (
            "Roll 2d6 + Cool.\n\n- **10+:** Yes.\n- **7-9:** Choose:\n    - Noise\n- **6-:** No.",
            {"2d6 + Cool": {"10+": "10+: Yes.", "7–9": "7-9: Choose:", "≤ 6": "6-: No."}},
        ),
        (
            "Then roll+WIS. On a hit, ask:\n\n- Who?\n\nOn a miss, wait.\n\n## Next\n\nOn a 12+, win.",
            {"roll+WIS": {"7+": "On a hit, ask:", "≤ 6": "On a miss, wait."}},
        ),
        (
            "Roll 3d.\n\n- Critical: more.\n- 6: Yes.\n- 4/5: Mixed.\n- 1-3: No.",
            {"3d": {"6": "6: Yes.", "4–5": "4/5: Mixed.", "1–3": "1-3: No."}},
        ),
        ("Roll a d6. On a 5 or 6, it rains. The road is long.", {"d6": {"5–6": "On a 5 or 6, it rains."}}),
        ("Roll d8: it snaps on a 1, and holds on 7+.", {"d8": {"1": "it snaps on a 1", "7+": "and holds on 7+"}}),
        ("Wirf 2W6. Bei 10+ ja. Bei 6- nein.", {"2W6": {"10+": "Bei 10+ ja.", "≤ 6": "Bei 6- nein."}}),
        (
            "Roll 2d6. On a 10+, roll d4 for hold. On a 7-9, hold 1.",
            {"2d6": {"10+": "On a 10+, roll d4 for hold.", "7–9": "On a 7-9, hold 1."}},
        ),
        ("Roll d6. On a 1, roll d8 for the beast. On a 2, an omen.", {}),
        ("Roll 4d6. On a 6, that die hits.", {}),
        ("Take 2d6 damage. On a 10+, you faint.", {}),
        ("Roll 2d6, and then make a save. On a 10+, you live.", {}),
        ("Bite: +5 to hit. On a 20, it swallows. On a hit, it holds.", {}),
        ("Roll d12. Put it on a 10-foot square, or on a 5 ft ledge.", {}),
        ("Roll d6.\n\n1: Read it.\n\n2: Tell the table.", {}),
    ],
    ids=lambda each: ascii(each)[:24],
)
def test_outcomes_go_with_their_own_roll_or_with_none(convert, text, expected):
    assert outcomes(convert(text)) == expected


def test_each_outcome_has_its_chance_for_any_number_and_every_way_to_roll(convert):
    text = "Advantage: roll 3d6 and drop the lowest.\n\nNow roll+DEX. On a 7–9, fair. On a 10+, good. On a 12+, best."
    (button,) = convert(text).having("data-outcomes")
    usual, favoured = json.loads(button.attrs["data-outcomes"])["chances"]
    for chances, count in ((usual, 2), (favoured, 3)):
        throws = [sum(sorted(dice)[-2:]) for dice in product(range(1, 7), repeat=count)]
        assert chances["whole"]
        for added in range(-15, 16):
            row = chances["rows"][min(max(added - chances["least"], 0), len(chances["rows"]) - 1)]
            spans = ((7, 9), (10, 99), (12, 99), (-99, 6))
            ways = [sum(low <= total + added <= high for total in throws) for low, high in spans]
            assert row == [percent(Fraction(each, len(throws))) for each in ways]


def test_dice_that_are_written_alike_and_rolled_differently_have_their_own_odds(convert):
    buttons = convert("Roll 4d6, drop the lowest.\n\nIt deals 4d6, and then 4d6.").having("data-odds")
    assert [json.loads(each.attrs["data-odds"])["mean"] for each in buttons] == ["12.24", "14"]


def test_check_suggests_the_line_for_phrases_in_pages_and_entries_and_that_line_rolls_them(
    tmp_path, monkeypatch, rulebook
):
    monkeypatch.chdir(tmp_path)
    settings = SETTINGS + "      collections: {foes: foes.json}\n"
    foes = [{"name": "Rat", "bite": "+2 to hit"}, {"name": "Bat", "desc": "Claw: -1 to hit, once."}]
    page = "# Moves\n\nNow **roll**+DEX.\n\nRoll 3d, with +1d for help.\n\nA 2d map."
    write(tmp_path, {"mkdocs.yml": settings, "foes.json": json.dumps(foes), "docs/index.md": page})
    report, _, lines = rulebook("check")[1].partition("  dice_meanings:\n")
    assert "index.md:3: “roll+DEX”\n" in report and "index.md:5: “3d”\n" in report
    assert "“+2 to hit”" in report and "“-1 to hit”" in report
    write(tmp_path, {"mkdocs.yml": settings + "      dice_meanings:\n" + lines.replace("    ", " " * 8)})
    report = rulebook("check")[1]
    assert "Came alive. Dice: 5." in report and "dice_meanings" not in report


def test_roll_takes_named_numbers(rulebook):
    answer = json.loads(
        rulebook("roll", "2d6 + STR - dex", "--set", "STR=2", "--set", "DEX=-1", "--at-least", "10", "--json")[1]
    )
    assert (answer["total"] - sum(answer["dice"]), answer["chance"]) == (3, "7/12")


@pytest.mark.parametrize(
    ("flags", "cause"),
    [("", "--set STR=2"), ("--set STR=1.5", "whole number"), ("--set STR=1 --set str=2", "two numbers")],
)
def test_roll_refuses_a_name_with_no_one_number(rulebook, flags, cause):
    status, output, errors = rulebook("roll", "2d6 + STR", *flags.split())
    assert (status, output, cause in errors) == (2, "", True)


def test_a_number_that_an_entry_has_itself_is_not_taken_from_the_readers_sheet(book, charms):
    charms(json.dumps([{"name": "Ogre", "strength": 19, "desc": "It deals 1d6 + STR, less 1d4 + your STR."}]))
    build(book, book / "site", "http://localhost/")
    buttons = parse_html((book / "site/charms/ogre/index.html").read_text("utf-8")).having("data-plan")
    assert [json.loads(each.attrs["data-plan"])[2]["key"] for each in buttons] == ["", "str"]
