"""Whatever happens to a character reaches their sheet exactly once, and a later change to the sheet stands.

One seeded state machine plays every tracker beside a model that knows only that sentence.
"""

import json
import random
import re
from copy import deepcopy
from functools import reduce
from typing import NamedTuple

import pytest

from site_tests.support.declaring import declare_book
from site_tests.support.drivers import Widget, import_saves, tools_of_kind
from site_tests.support.sweeps import sweep


class Game(NamedTuple):
    """`wound` is the path to the number on a member, `part` what the overrule panel calls its record."""

    tracker: str
    sheet: str
    add: str
    on_sheet: str
    wound: str
    part: str = "{}"
    place: tuple = ()
    named_in: str = "{}"


GAMES = {
    "matrix": Game("matrix.run", "matrix.decker", "Add a decker", "physical", "physical", place=(4, 2)),
    "netrunning": Game(
        "netrunning.netrun", "netrunning.netrunner_sheet", "Add from a sheet", "damage", "runner.damage", "{} › Runner"
    ),
    "artifact": Game(
        "artifact.scene", "artifact.character", "Add from a sheet", "wounds.damage", "damage", named_in="{} › Character"
    ),
    "slicing": Game("slicing.encounter", "slicing.slicer", "Add an intruder", "strain", "strain"),
    "on the copy": Game("brawl.brawl", "brawl.hero", "Plain", "wounds", "sheet.wounds", "{} › {}"),
    "mirrored": Game("brawl.brawl", "brawl.hero", "Mirrored", "wounds", "hurt"),
    "declared": Game("burrow.fight", "burrow.hero", "Add to the party", "hp_lost", "sheet.hp_lost", "{} › {}"),
    "added": Game("brawl.brawl", "brawl.hero", "Added", "wounds", "hurt"),
}
# Under every game's most, so that nobody drops out and no track fills.
ROOM = 9


@pytest.fixture(autouse=True)
def burrow(request, tmp_path, monkeypatch):
    if "declared" in request.node.name:
        rules = "sheets: {hero: {fields: {hp: 20}}}\nencounters: {fight: {party: hero, health: hp}}"
        declare_book(tmp_path, monkeypatch, rules)


def at(record, path):
    return reduce(dict.__getitem__, path.split("."), record)


class Sheet:
    def __init__(self, wounds):
        # For each wound that it has had: the scene that gave it, or None once undone, and how much it counts for.
        self.wounds, self.had = wounds, {}

    def end_session(self, scene, wounds):
        for wound, (giver, amount) in reversed(self.had.items()):
            if giver == scene and wound not in wounds:
                self.had[wound] = None, min(amount, self.wounds)
                self.wounds -= min(amount, self.wounds)
        for wound, amount in wounds.items():
            giver, amount = self.had.get(wound, (None, amount))
            if giver is None:
                self.had[wound] = scene, amount
                self.wounds += amount


class Scene:
    """`past` has the wounds after each step that can be undone."""

    def __init__(self, sheet, wounds):
        self.sheet, self.past, self.undone = sheet, [wounds], []

    def step(self, **wounds):
        self.past, self.undone = [*self.past, {**self.past[-1], **wounds}], []


class Table:
    def __init__(self, game, seed):
        self.game, self.chance, self.count = game, random.Random(seed), 0
        sheet = Widget(game.sheet).do("new").fill({"name": "Kev", game.on_sheet.rpartition(".")[2]: 1})
        self.saves = sheet.saves
        tab = Widget(game.tracker, saves=self.saves, seed=seed)
        before = set(self.members(tab.do("copy" if game.place else "new")))
        (picker,) = {
            each.attrs.get("name") or each.parent.attrs["name"]
            for each in tab.press(game.add).page.having("value")
            if each.attrs["value"] == sheet.ui["save"]
        }
        tab.fill({picker: sheet.ui["save"]}).do("submit")
        if game.place:
            tab.tap(*game.place)
        (self.id,) = set(self.members(tab)) - before
        self.sheets, self.scenes = {sheet.ui["save"]: Sheet(1)}, {tab.ui["save"]: Scene(sheet.ui["save"], {})}
        self.tabs = [tab, self.opened(game.tracker, tab.ui["save"])]

    def opened(self, tool, key):
        self.count += 1
        return Widget(tool, saves=self.saves, seed=self.count * 1_000_003).fill(save=key)

    def members(self, tab):
        lists = (each for each in tab.state.values() if isinstance(each, list))
        return {each["id"]: each for entries in lists for each in entries if isinstance(each, dict) and "gains" in each}

    def name(self, member):
        return member.get("name") or member["sheet"]["name"]

    def play(self, move):
        tab = self.chance.choice(self.tabs)
        if self.chance.random() < 0.2:
            tab.fill(save=self.chance.choice(sorted(self.scenes)))
        scene, steps = self.scenes[tab.ui["save"]], len(tab.log)
        wounds = getattr(self, move)(tab.send(), scene, self.members(tab).get(self.id))
        assert not tab.errors
        if move not in ("undo", "redo", "copy") and len(tab.log) > steps:
            scene.step(**wounds or {})
        for key, sheet in self.sheets.items():
            assert at(json.loads(self.saves[key].partition("\n")[0])["state"], self.game.on_sheet) == sheet.wounds

    def wound(self, tab, scene, member):
        amount, self.count = self.chance.randint(1, 2), self.count + 1
        if member and at(member, self.game.wound) + amount <= ROOM and self.is_room_for(amount):
            number = {self.game.wound.rpartition(".")[2]: at(member, self.game.wound) + amount}
            renamed = self.game.wound.startswith("sheet.") and member["name"] != member["sheet"]["name"]
            tab.overrule(
                self.game.part.format(self.name(member), member["sheet"]["name"] if renamed else "Hero"), **number
            )
            return {f"wound {self.count}": amount}
        return None

    def is_room_for(self, amount):
        sheet_room = []
        for key, sheet in self.sheets.items():
            tied = [each for each in self.scenes.values() if each.sheet == key]
            every = {wound: size for each in tied for step in each.past + each.undone for wound, size in step.items()}
            waiting = sum(size for wound, size in every.items() if not sheet.had.get(wound, (None,))[0])
            sheet_room.append(sheet.wounds + waiting + amount <= ROOM)
        return all(sheet_room)

    def end(self, tab, scene, _):
        if "End session" in tab.labels:
            tab.act("End session")
            self.sheets[scene.sheet].end_session(tab.ui["save"], scene.past[-1])

    def undo(self, tab, scene, _):
        if len(scene.past) > 1:
            tab.do("undo")
            scene.undone.append(scene.past.pop())

    def redo(self, tab, scene, _):
        if scene.undone:
            tab.do("redo")
            scene.past.append(scene.undone.pop())

    def heal(self, _, scene, __):
        sheet = self.sheets[scene.sheet]
        sheet.wounds = self.chance.randint(0, sheet.wounds // 2)
        self.opened(self.game.sheet, scene.sheet).fill({self.game.on_sheet.rpartition(".")[2]: sheet.wounds})

    def update(self, tab, _, member):
        if member and (label := f"Update {self.name(member)}") in tab.labels:
            tab.press(label)

    def rename(self, tab, scene, member):
        self.count += 1
        self.opened(self.game.sheet, scene.sheet).fill(name=f"Kevin {self.count}")
        if member:
            tab.overrule(self.game.named_in.format(self.name(member)), name=f"K{self.count}")

    def remove(self, tab, _, member):
        for _, key in tab.buttons:
            if re.fullmatch(rf"remove\{{'entry': {self.id}, 'owner': None}}", key):
                tab.send({"type": "press", "key": key})

    def copy(self, tab, scene, _):
        self.scenes[tab.do("copy").ui["save"]] = Scene(scene.sheet, scene.past[-1])

    def export(self, tab, scene, _):
        keys = (tab.ui["save"], scene.sheet)
        self.file = {key: self.saves[key] for key in keys}, deepcopy(scene), deepcopy(self.sheets[scene.sheet])

    def bring_in(self, *_):
        if not hasattr(self, "file"):
            return
        self.count += 1
        texts, scene, sheet = deepcopy(self.file)
        homes = import_saves(self.saves, texts, self.count)
        scene_key, scene.sheet = homes.values()
        sheet.had = {wound: (homes.get(giver, giver), amount) for wound, (giver, amount) in sheet.had.items()}
        self.sheets.setdefault(scene.sheet, sheet)
        self.scenes.setdefault(scene_key, scene)


MOVES = {"wound": 6, "end": 6, "undo": 4, "redo": 2, "heal": 3, "update": 2, "rename": 1, "remove": 0.5, "copy": 1}
MOVES |= {"export": 1, "bring_in": 1}


def test_every_tracker_is_played():
    assert {tool_id for tool_id, _ in tools_of_kind("tracker")} <= {game.tracker for game in GAMES.values()}


@pytest.mark.parametrize("seed", sweep(range(2)))
@pytest.mark.parametrize("game", GAMES)
def test_each_wound_reaches_its_sheet_once_and_later_changes_stand(game, seed):
    table = Table(GAMES[game], seed)
    for move in table.chance.choices(list(MOVES), list(MOVES.values()), k=60):
        table.play(move)
    assert any(sheet.had for sheet in table.sheets.values())


@pytest.mark.parametrize(
    ("moves", "wounds"),
    [
        ("wound end undo end heal wound undo end", 0),
        ("wound copy end other end", 3),
        ("wound remove end", 3),
        ("wound end heal update end", 0),
        ("wound end heal undo undo redo end", 0),
    ],
)
@pytest.mark.parametrize("game", GAMES)
def test_the_usual_second_steps(game, moves, wounds):
    """The sheet starts with 1 wound, each wound is 2, and healing takes all of them off."""
    table = Table(GAMES[game], 1)
    table.tabs, first = table.tabs[:1], table.tabs[0].ui["save"]
    table.chance.randint, table.chance.random = (lambda low, _: 2 * low), lambda: 1
    for move in moves.split():
        if move == "other":
            table.tabs[0].fill(save=first)
        else:
            table.play(move)
    assert [sheet.wounds for sheet in table.sheets.values()] == [wounds]
