"""How an adventure prints its fortress and its netrunners."""

from collections.abc import Iterator

from rules_core import Block, Facts, Note, Result, Square, Text, listed, signed

from ..data.net import Unit
from ..rules.run.scene import Netrun, Side, side_from
from ..rules.sheets.netrunner import Netrunner
from .netrun.actions.menu import file_facts
from .netrun.views.board import board
from .netrun.views.tracker import netrun
from .sheets.netrunner import netrunner_sheet


def _at(square: Square | None) -> str:
    return f" at {square.name}" if square else ""


def _stat_block(side: Side) -> Iterator[Block]:
    posts, runner = {each.program: each.square for each in side.posts}, side.runner
    facts = {
        **{score.label: value for score, value in side.scores.by_score.items()},
        **({"M Trait": runner.m_trait} if runner else {"CPUs": side.cpus}),
        "Initiative": f"d10 {signed(side.initiative_modifier.total)}",
        **{each.name: f"STR {each.strength}{_at(each.square)}" for each in side.barriers},
        "Remotes": listed(each.name for each in side.fittings if each.unit is Unit.REMOTE),
        "Programs": listed(f"{each.name} {each.strength}{_at(posts.get(each.name))}" for each in side.programs),
    }
    yield Facts({label: value for label, value in facts.items() if value != ""}, title=side.name)
    yield from (Note(Text(Text.strong(each.name), f" ({file_facts(each)}): “{each.contents}”")) for each in side.files)


@netrunner_sheet.in_brief
def netrunner_in_brief(runner: Netrunner) -> Result:
    return Result(*_stat_block(side_from(runner)))


@netrun.in_brief
def keyed_map(scene: Netrun) -> Result:
    opposed = (each for each in scene.sides if not each.friendly)
    return Result(board(scene, None), *(block for each in opposed for block in _stat_block(each)))
