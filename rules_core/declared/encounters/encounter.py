"""A rules file's encounter as a tracker: what the game master sees, and what each seat does."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import Any

from ...api.blocks.kinds import Button, Buttons, Facts, Form, Headline, Note, Panel, Spotlight, Tile, Tiles, Token
from ...api.blocks.plain_text import part_of
from ...api.blocks.rich_text import Text
from ...api.language import tr, trn
from ...api.results import Block, Result
from ...api.tools import Tracker
from ...api.words import listed
from ...dice.rolling import Roller
from ...formulas.values import Measure, as_text
from ...play.controls import delay, end_turn, interrupt, lineup, next_round, removal
from ...play.seats import Known, Seat
from ...play.timers import Timer
from ..places import Place
from ..sheets.sheet import DeclaredSheet
from ..sheets.views import SheetView
from ..tools import Rule
from .fighters import Fight, Fighter, left_of
from .moves import Moves
from .rules import FightRules
from .setting_up import SetUp


class DeclaredEncounter:
    def __init__(self, place: Place, sheet: DeclaredSheet) -> None:
        self.rules = rules = FightRules(place, sheet.layout)
        own = [deed for deed in sheet.deeds if all(each.reaches_sheet for each in deed.effects)]
        self._set_up, self._moves, self._sheet = SetUp(rules), Moves(rules, own), SheetView(sheet.layout, own)
        blank = rules.fight(place.title[:60])
        example = blank.join(rules.ally(sheet.tool.example.name, sheet.tool.example))
        with place["example"].blamed():
            foes = place["example"].text(next(iter(rules.kinds), "") + ";")
            example = self._set_up.meet(example, foes, Roller(0)).state
        rule = Rule(place.name, place, self._result, place["summary"].text())
        self.tool = Tracker(rule, place.title, "tracker", replace(example, news=()), blank, (), self._known)
        self.tool.meeting = Button("", self._set_up.join), Button("", self._set_up.meet)

    def _result(self, fight: Fight) -> Result:
        who, moves = fight.find(fight.acting), self._moves
        is_on = bool(who) or (not fight.takes_turns and bool(fight.everyone))
        answers = list(moves.answers(fight))
        passing = Button(tr("End turn"), end_turn) if who else Button(tr("Next round"), next_round)
        spotlight = Spotlight(
            Buttons(*answers) if answers else None,
            Buttons(*([] if answers else moves.buttons(fight, who)), moves.wounding(), moves.afflicting(), passing)
            if is_on
            else Buttons(self._set_up.beginning() if fight.everyone else None, *self._set_up.buttons(fight)),
            *(_stat_block(who) if who else ()),
        )
        waiting = [each for each in fight.up_next if each is not who] if who else []
        order = Buttons(*(Button(each.name, interrupt, {"who": each}) for each in waiting))
        setting_up = Buttons(*self._set_up.buttons(fight)) if is_on else None
        leaving = Buttons(*map(removal, fight.everyone), title=tr("Remove")) if fight.everyone else None
        return Result(
            _headline(fight),
            lineup(fight, self._token) if fight.everyone else None,
            spotlight,
            *self._roster(fight, as_gm=True),
            self._own_sheet(fight, who, folded=True) if who and not who.is_foe else None,
            *self._stat_blocks(fight, who),
            Panel(tr("Still to act: tap to cut in"), order, Buttons(Button(tr("Delay"), delay)), folded=True)
            if waiting
            else None,
            Panel(tr("Add and remove"), setting_up, leaving, folded=True) if fight.everyone else None,
        )

    def _stat_blocks(self, fight: Fight, acting: Fighter | None) -> Iterator[Block]:
        kinds = {each.kind: each for each in fight.foes if each.row and not each.is_veiled and not each.out}
        for kind, foe in kinds.items():
            if kind != getattr(acting, "kind", None) and (blocks := list(_stat_block(foe))):
                yield Panel(foe.row.name, *blocks, folded=True)

    def _token(self, who: Fighter) -> Token:
        subject, health = who.subject, () if who.is_veiled else self.rules.health
        most = sum(subject.field(name).most for name in health)
        about = [f"{subject.layout.label_of(name)} {_measure(subject.field(name))}" for name in health]
        return Token(
            who,
            side=1 if who.is_foe else 0,
            mark=who.name[:1] + number if (number := who.name.rpartition(" ")[2]).isdecimal() else "",
            wounds=(most - sum(left_of(subject, name) for name in health), most) if most else None,
            about=listed([*about, *map(_lasting, who.timers)]),
        )

    def _roster(self, fight: Fight, *, as_gm: bool) -> Iterator[Block]:
        for title, side in ((tr("The party"), fight.party), (tr("The foes"), fight.foes)):
            if side:
                yield Tiles((self._row(each, as_gm=as_gm) for each in side), title=title, is_list=True)

    def _row(self, who: Fighter, *, as_gm: bool) -> Tile:
        subject, health = who.subject, () if who.is_veiled else self.rules.health
        measures = ((subject.layout.label_of(name), subject.field(name)) for name in health)
        parts = [Tile(label, int(value), value.most, look="gauge") for label, value in measures]
        parts += [
            Tile(_lasting(each), "", look="tag", boxes=[self._moves.clearing(who, each.name)] * as_gm)
            for each in who.timers
        ]
        button = self._moves.wounding(who) if as_gm else None
        return Tile(who.name, tr("Out") if who.out else "", look="item", button=button, parts=parts)

    def _own_sheet(self, fight: Fight, who: Fighter, *, folded: bool) -> Panel:
        blocks = self._sheet.blocks(who.subject, who, lambda deed, score: self._moves.button(fight, who, deed, score))
        return Panel(tr("{name}'s sheet", name=who.name), *blocks, folded=folded)

    def _known(self, fight: Fight, seat: Seat) -> Known:
        told = self.rules.players_see

        def knows(who: Any) -> bool:
            return not who.is_foe or (told == "numbers" and not who.lurking)

        known = seat.known(fight, sees=lambda it: not it.is_foe or (told != "nothing" and not it.lurking), knows=knows)
        veiled = (each for each in fight.everyone if known.find(each.id) and not seat.knows(each, usually=knows(each)))
        known = known.with_members(*(_as_seen(known.who(each.id), each) for each in veiled))
        party = [each for each in known.everyone if seat.in_party(each, usually=not each.is_foe)]
        who, moves = known.find(seat.who), self._moves
        answers = list(moves.answers(known, who.id)) if who else []
        is_theirs = who is not None and (known.acting == who.id or not known.takes_turns) and not fight.asked
        turn = [*moves.buttons(known, who), Button(tr("End turn"), end_turn) if known.acting else None] * is_theirs
        return Known(
            known,
            _headline(known),
            lineup(known, self._token) if known.everyone else None,
            Spotlight(Buttons(*answers, *turn)) if answers or turn else None,
            *self._roster(known, as_gm=False),
            self._own_sheet(known, who, folded=False) if who and not who.is_foe else None,
            party=party,
            odds=[action for deed, action in moves.actions.items() if not deed.place["target"]],
            joining=Form("", self._set_up.join),
        )


def _as_seen(outline: Fighter, true: Fighter) -> Fighter:
    """Anyone can see who goes when, who is down, and what has befallen them."""
    return replace(outline, initiative=true.initiative, timers=true.timers, _seems_out=true.out)


def _headline(fight: Fight) -> Headline:
    who, round = fight.find(fight.acting), f"{fight.round_name} {fight.round}" if fight.round else ""
    if who:
        return Headline(who.name, listed([round, *map(_lasting, who.timers)]))
    return Headline(round or (tr("Before the first round") if fight.takes_turns else fight.name))


def _measure(value: Any) -> str:
    return part_of(int(value), value.most)


def _lasting(timer: Timer) -> str:
    left = trn("{count} round", "{count} rounds", timer.rounds) if timer.rounds else ""
    return f"{timer.name} ({left})" if left else timer.name


def _stat_block(who: Fighter) -> Iterator[Block]:
    """A foe's numbers, and whatever its entry rolls."""
    if who.is_foe:
        subject, entry = who.subject, who.row.entry if who.row else None
        values = {subject.layout.label_of(name): subject.field(name) for name in who.rules.foes.used}
        plain = (each for each in values.items() if isinstance(each[1], int | Fraction | str) and each[1] != "")
        facts = {label: Text.dice(as_text(value)) for label, value in plain if not isinstance(value, Measure)}
        if facts := ({tr("Foe"): entry} if entry else {}) | facts:
            yield Facts(facts)
        for name, text in (each for each in getattr(who.row, "attacks", ()) if each[0] not in facts):
            yield Note(Text(Text.strong(f"{name}. ") if name else None, Text.dice(text)))
