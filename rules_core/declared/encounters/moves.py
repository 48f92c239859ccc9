"""The buttons of a fight: declared actions, rolls that are asked for, and the game master's wounds and conditions."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from ...api.blocks.kinds import Button, Form
from ...api.errors import RuleError
from ...api.forms.fields import Field, Input
from ...api.language import Later, tr
from ...api.results import Outcome
from ...api.tools import Action
from ...formulas.evaluating import Known
from ...play.checks import Check
from ...play.nested_records import swapped
from ...play.timers import Timer
from ..sheets.deeds import SCORE, Deed, is_of_item
from ..slots import WIDEST, Needing
from ..tools import STATE, Rule, listed_action
from .effects import afflicted, cleared, damaged, healed, with_news_of_the_fallen
from .fighters import Fight, Fighter
from .rules import FightRules, Use
from .setting_up import field_input

_ASKED = "_asked"
_FREE = Use("party", "", ends_turn=False)


def _fighter_input(name: str, label: str, choices: Needing) -> Input:
    return Input(name, Field(label, choices=choices), "choice", (Fighter,), False, False, None)


class Moves:
    """`own` are the deeds of the party's sheet, which take no turn."""

    def __init__(self, rules: FightRules, own: list[Deed]) -> None:
        self._rules = rules
        self._uses = {**dict.fromkeys(own, _FREE), **{deed: rules.uses[name] for name, deed in rules.deeds.items()}}
        self.actions = {deed: self._action(deed, is_own=deed in own) for deed in self._uses}
        self._wounding, self._afflicting = self._wound_action(), self._condition_action()
        self._clearing = listed_action(Rule("clear", rules.place, self._clear), Later("Remove"), (), "who", "name")

    def _targets(self, deed: Deed, fight: Fight, who: Fighter, score: str) -> list[Fighter]:
        aim = self._uses[deed].target
        sides = {"foe": [not who.is_foe], "ally": [who.is_foe]}.get(aim, [not who.is_foe, who.is_foe])
        near = [each for side in sides for each in fight.everyone if each.is_foe == side]
        near = [each for each in near if not each.out] if aim == "foe" else near
        if not deed.guards_target:
            return near
        return [each for each in near if deed.allows(self._knowing(deed, fight, who, score, each))]

    def _knowing(self, deed: Deed, fight: Fight, who: Fighter, score: str, target: Fighter | None = None) -> Known:
        return deed.knowing(who.subject, score, round=fight.round, target=target.subject if target else None)

    def _can(self, deed: Deed, fight: Fight, who: Fighter, score: str) -> bool:
        use = self._uses[deed]
        if not use.is_for(who) or (who.out and use is not _FREE):
            return False
        targets = self._targets(deed, fight, who, score)[:1] if use.target else [None]
        return any(deed.allows(self._knowing(deed, fight, who, score, each)) for each in targets)

    def _action(self, deed: Deed, *, is_own: bool) -> Action:
        use, needs = self._uses[deed], (STATE, "who", SCORE, *["target"] * bool(self._uses[deed].target))

        def knowing(given: Mapping[str, Any]) -> Known:
            target = given["target"] if use.target else None
            return self._knowing(deed, given[STATE], given["who"], given[SCORE], target)

        def check(**given: Any) -> Check:
            fight, who, known = given[STATE], given["who"], knowing(given)
            line = f"{who.name}, {deed.titled(who.subject, given[SCORE])}"
            line += f" → {given['target'].name}" if use.target else ""
            ends = use.ends_turn and fight.acting == who.id
            if given[_ASKED]:
                asked = next((each for each in fight.asked if (each.of, each.deed) == (who.id, deed.name)), None)
                if asked is None:
                    raise RuleError(tr("That cannot be done just now."))
                fight, ends = replace(fight, asked=swapped(fight.asked, asked, None)), asked.ends_turn
            return deed.check(fight, known, given, line, lambda after: _gone_on(fight, after, ends_turn=ends), who)

        def able(given: Mapping[str, Any]) -> list[Fighter]:
            return [each for each in given[STATE].everyone if self._can(deed, given[STATE], each, given[SCORE])]

        inputs = [_fighter_input("who", Later("Who"), Needing(able, STATE, SCORE))]
        if use.target:
            targets = Needing(lambda it: self._targets(deed, it[STATE], it["who"], it[SCORE]), *needs[:3])
            inputs.append(_fighter_input("target", Later("Target"), targets))
        rule = Rule(f"{'own' if is_own else 'do'} {deed.name}", deed.place, check, deed.place["summary"].text())
        inputs += deed.inputs(knowing, *needs)
        return listed_action(rule, deed.title, inputs, SCORE, _ASKED, is_check=True, in_turn=use.ends_turn)

    def button(self, fight: Fight, who: Fighter | None, deed: Deed, score: str = "") -> Button:
        """With nobody named, its form asks who."""
        able = next((each for each in ([who] if who else fight.everyone) if self._can(deed, fight, each, score)), None)
        kind = Form if deed.needs_form or self._uses[deed].target or not who else Button
        label = deed.titled((able or who or fight.everyone[0]).subject, score)
        args = {SCORE: score, _ASKED: False, **({"who": who} if who else {})}
        return kind(label, self.actions[deed], args, disabled=not able)

    def buttons(self, fight: Fight, who: Fighter | None) -> Iterator[Button]:
        for name, deed in self._rules.deeds.items():
            use = self._uses[deed]
            if name not in self._rules.asked or deed.place["by"]:
                people = (each for each in ([who] if who else fight.everyone) if use.is_for(each))
                for score in dict.fromkeys(score for each in people for score in deed.scores_of(each.subject)):
                    button = self.button(fight, who, deed, score)
                    yield from [] if button.disabled and is_of_item(score) else [button]

    def answers(self, fight: Fight, of: int | None = None) -> Iterator[Button]:
        """For each roll that is asked for, of anyone or of just one fighter."""
        firsts = {(each.of, each.deed): each for each in reversed(fight.asked) if of in (None, each.of)}
        for asked in reversed(firsts.values()):
            if (deed := self._rules.deeds.get(asked.deed)) and (who := fight.find(asked.of)):
                given = {name: each for name, each in asked.given if name in (s.name for s in deed.procedure.slots)}
                for score in deed.scores_of(who.subject):
                    label = f"{who.name}: {deed.titled(who.subject, score)}"
                    yield Form(
                        label, self.actions[deed], {"who": who, SCORE: score, _ASKED: True, **given}, tone="warn"
                    )

    def _wound_action(self) -> Action:
        rules = self._rules
        pools = {name: rules.sheet.label_of(name) for name in rules.health}
        inputs = [
            field_input("damage", Field(Later("Damage"), min=0, max=WIDEST), 0),
            field_input("healing", Field(Later("Healing"), min=0, max=WIDEST), 0),
            *[field_input("first", Field(Later("Starting with"), choices=pools), None, "choice")] * (len(pools) > 1),
            *[field_input("piercing", Field(Later("Ignore armour")), False, "flag")] * bool(rules.armour),
        ]
        everyone = _fighter_input("target", Later("Target"), Needing(lambda it: it[STATE].everyone, STATE))
        return listed_action(Rule("wound", rules.place, self._wound), Later("Damage or heal"), [everyone, *inputs])

    def _wound(
        self, _state: Fight, target: Fighter, damage: int, healing: int, first: str = "", piercing: bool = False
    ) -> Outcome[Fight]:
        if not (damage or healing):
            raise RuleError(tr("Enter a number."), "damage")
        fight = damaged(_state, target.id, damage, first=first, armour=0 if piercing else None) if damage else _state
        fight = healed(fight, target.id, healing, first) if healing else fight
        fight = with_news_of_the_fallen(_state, fight)
        return Outcome(fight, "", aloud="" if target.is_foe else " ".join(fight.news))

    def _condition_action(self) -> Action:
        known = {name: name for name in self._rules.conditions}
        field = Field(Later("Condition"), choices=known) if known else Field(Later("Condition"), min=1, max=60)
        help = Later("Leave it blank for as long as it usually lasts.")
        inputs = [
            _fighter_input("target", Later("Target"), Needing(lambda it: it[STATE].everyone, STATE)),
            field_input("name", field, None if known else "", "choice" if known else "text"),
            field_input("rounds", Field(Later("Rounds left"), min=1, max=999, help=help), None, optional=True),
        ]
        return listed_action(Rule("afflict", self._rules.place, self._afflict), Later("Condition"), inputs)

    def _afflict(self, _state: Fight, target: Fighter, name: str, rounds: int | None) -> Outcome[Fight]:
        timer = Timer(name, rounds=rounds or self._rules.conditions.get(name))
        fight = with_news_of_the_fallen(_state, afflicted(_state, target.id, timer))
        return Outcome(fight, "", aloud=" ".join(fight.news))

    def _clear(self, _state: Fight, who: Fighter, name: str) -> Outcome[Fight]:
        line = tr("Ended for {name}: {other}.", name=who.name, other=name)
        return Outcome(cleared(_state, who.id, name), line, aloud=line)

    def wounding(self, who: Fighter | None = None) -> Button | None:
        label, args = (who.name, {"target": who}) if who else (tr("Damage or heal"), {})
        return Form(label, self._wounding, args) if self._rules.health else None

    def afflicting(self) -> Button:
        return Form(tr("Condition"), self._afflicting)

    def clearing(self, who: Fighter, name: str) -> Button:
        return Button(tr("Remove {name}", name=name), self._clearing, {"who": who, "name": name})


def _gone_on(before: Fight, after: Fight, *, ends_turn: bool) -> Fight:
    """A turn that is to end waits for any roll that it has asked for."""
    after = with_news_of_the_fallen(before, after)
    if not (ends_turn and after.acting):
        return after
    if after.asked:
        return replace(after, asked=tuple(replace(each, ends_turn=True) for each in after.asked))
    return after.end_turn()
