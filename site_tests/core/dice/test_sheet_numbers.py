"""The numbers that a saved sheet lends to dice in the text."""

import json
from dataclasses import dataclass
from typing import Annotated

import pytest

from rules_core import Field, Headline, Result, sheet
from rules_core.dice.names import lasting_key
from rules_core.engine.saves.sheet_numbers import numbers_of
from site_tests.samples.cliff.tools import Halving
from site_tests.support.drivers import Widget, ask


@dataclass(frozen=True)
class Hero:
    name: str = "Hero"
    strength: Annotated[int, Field("Strength", min=3, max=18)] = 16
    dex: Annotated[int, Field("DEX", min=3, max=18)] = 12
    wisdom: Annotated[int, Field("Wisdom", min=3, max=18)] = 10
    charisma: Annotated[int, Field("Presence", min=-2, max=3)] = -1
    grit: Annotated[int, Field("Grit", min=1, max=20)] = 11
    level: Annotated[int, Field("Level", min=1, max=20)] = 9
    lucky: Annotated[bool, Field("Lucky")] = True


@sheet("Hero", example=Hero())
def hero(who: Hero):
    reach = 3 if Halving.current() is next(iter(Halving)) else 4
    return Result(Headline(who.name), STR=(who.strength - 10) // 2, dex_mod=(who.dex - 10) // 2, reach=reach)


def taken(numbers, name):
    return next((value for _, value, keys, _ in numbers if lasting_key(name) in keys), None)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("STR", 3),
        ("your Strength modifier", 3),
        ("Strength score", 16),
        ("DEX bonus", 1),
        ("Presence", -1),
        ("CHA", -1),
        ("Charisma modifier", -1),
        ("your level", 9),
        *((name, None) for name in ("Strength", "DEX", "WIS", "Wisdom modifier", "Grit", "Lucky", "Reach", "stat")),
    ],
)
def test_a_name_takes_a_number_only_where_it_cannot_be_a_score_meant_as_a_modifier(name, value):
    assert taken(numbers_of(hero, Hero()), name) == value


def test_a_low_score_is_still_a_score():
    assert taken(numbers_of(hero, Hero(wisdom=3)), "WIS") is None


def stored(saves, name):
    (snapshot,) = [json.loads(text.partition("\n")[0]) for text in saves.values() if '"numbers"' in text]
    return taken(snapshot["numbers"], name)


def test_they_follow_edits_and_undo_and_stay_out_of_links():
    climber = Widget("cliff.climber").fill(grip=7).fill(name="Bo")
    assert stored(climber.saves, "Grip") == 7
    assert stored(climber.do("undo").do("undo").saves, "Grip") == 4
    assert "numbers" not in Widget("cliff.climber").follow(climber.link).ui["snapshot"]


@pytest.mark.parametrize("came_with", [None, [["Grip", 1, ["grip"], ["grip"]]]])
def test_they_are_worked_out_afresh_for_an_older_sheet_that_is_imported_or_opened(came_with):
    ((key, text),) = Widget("cliff.climber").fill(grip=7).saves.items()
    head = {**json.loads(text.partition("\n")[0]), "numbers": came_with}
    snapshot = json.dumps({name: kept for name, kept in head.items() if kept})
    (result,) = ask(op="import", book="cliff", incoming=[[key, snapshot]], names={})["imported"]
    assert (result["snapshot"], taken(result["numbers"], "Grip")) == (snapshot, 7)
    opened = Widget("cliff.climber", saves={key: f"{snapshot}\n"}).fill(save=key).response
    assert (opened["writes"], taken(opened["numbers"][key], "Grip")) == ({}, 7)


def test_end_session_brings_them_up_to_date():
    bob = Widget("brawl.hero").do("new")
    scene = Widget("brawl.brawl", saves=bob.saves).act("Mirrored", who=bob.ui["save"]).overrule("Bob", hurt=4)
    assert stored(bob.saves, "Wounds") == 0
    assert stored(scene.act("End session").saves, "Wounds") == 4
