"""Calculators and tables for initiative and the contests."""

from typing import Annotated

from rules_core import (
    Bars,
    Check,
    Field,
    Headline,
    Note,
    Result,
    Roll,
    RuleError,
    Step,
    Steps,
    Table,
    Term,
    calculator,
    counted,
    from_sheet,
    percent,
    shown,
    signed,
    table,
)
from rules_core.dice import Odds

from ...data.checks import Contest, Formula, Score
from ...data.hardware import MOST_CPUS
from ...data.net import CPUS_PER_ACTION, Link
from ...data.programs import CATALOGUE, Listing, Split
from ...rules.checks import contest_test
from ...rules.initiative import actions_for, initiative_modifier, initiative_odds, race
from ...rules.programs.effects import hit_of
from ...rules.programs.program import ATTACKS, can_defend, copy_of, defence_term, strength_term
from ...rules.sheets.fortress import Fortress
from ...rules.sheets.netrunner import Netrunner
from ..rolls import opposed_roll
from .programs import hit_text

CONTEST_RULES = {
    Contest.DETECTION: "detection",
    Contest.SYSTEM: "system-attacks",
    Contest.PERSONNEL: "personnel-attacks",
    Contest.PROGRAM: "program-attacks",
}


_racer = from_sheet(
    Netrunner | Fortress,
    mrspd="scores.mrspd",
    deck_speed=lambda who: who.deck.speed if isinstance(who, Netrunner) else 0,
    link=lambda who: getattr(who, "link", Link.PLUGS),
)


@calculator("Initiative", sheets={"Sheet": _racer})
def initiative(
    mrspd: Annotated[int, Field("MRSpd", min=0, max=300)] = 0,
    deck_speed: Annotated[int, Field("Deck Speed", min=-14, max=99, help="0 for a computer.")] = 0,
    link: Annotated[Link, Field("Connected by")] = Link.PLUGS,
    rival_mrspd: Annotated[int | None, Field("Its MRSpd", min=0, max=300, fold="Race a computer")] = None,
) -> Check:
    """The lowest result acts first."""
    modifier = initiative_modifier(mrspd, deck_speed, link)

    def forecast(result: int | None) -> Result:
        odds = initiative_odds(modifier) if result is None else Odds({result: 1})
        reach = f"{shown(min(odds))} to {shown(max(odds))}" if result is None else shown(result)
        if rival_mrspd is None:
            chart = Bars({shown(each): odds.at_most(each) for each in sorted(odds)}, title="This or lower")
            return Result(
                Headline(f"Initiative {reach}", "Lowest acts first"), chart if result is None else None, first=None
            )
        order = race(odds, initiative_odds(initiative_modifier(rival_mrspd)))
        return Result(
            Headline(f"Initiative {reach}", f"{percent(order.first)} to act before the computer"),
            Bars({"You first": order.first, "Together": order.together, "Computer first": order.second}),
            first=order.first,
        )

    roll = Roll("roll", "Your d10", "d10", *(term._replace(rule="initiative") for term in modifier))
    return Check(roll, forecast=forecast).adding(initiative=lambda result: result, modifier=modifier.total)


@calculator("A computer's actions")
def system_actions(cpus: Annotated[int, Field("Working CPUs", min=1, max=MOST_CPUS)] = 3) -> Result:
    """How often a system acts in one turn."""
    actions, alone = actions_for(cpus), actions_for(1)
    return Result(
        Headline(counted(actions, "action"), "each turn"),
        Steps(
            Step("The first CPU", alone, rule="actions"),
            Step(f"{cpus - 1} more", signed(actions - alone), f"one for every {CPUS_PER_ACTION}", rule="actions"),
        ),
        actions=actions,
    )


def _attackers(kind: Contest) -> list[Listing]:
    return [listing for listing in CATALOGUE if ATTACKS.get(listing.function) is kind]


def _defenders(kind: Contest, attack_program: Listing | None) -> list[Listing]:
    attacker = copy_of(attack_program) if attack_program else None
    return [listing for listing in CATALOGUE if can_defend(kind, copy_of(listing), attacker)]


def _score(side: str, score: Score) -> Field:
    """A score's field, shown only in the contests where this side adds it."""

    def used(kind: Contest) -> bool:
        return any(part.score is score for part in (kind.attack if side == "Attacker" else kind.defence))

    return Field(score.label, min=0, max=900, group=side, when=used)


_OWN_STR = "Leave blank to type a STR."
_SHEETS = {
    label: from_sheet(Netrunner | Fortress, **{f"{prefix}_{score.id}": f"scores.{score.id}" for score in Score})
    for label, prefix in (("Attacker", "attack"), ("Defender", "defence"))
}


@calculator("Contest", sheets=_SHEETS)
def contest(
    kind: Annotated[Contest, Field("Contest")] = Contest.SYSTEM,
    attack_program: Annotated[
        Listing | None, Field("Program", choices=_attackers, group="Attacker", help=_OWN_STR)
    ] = None,
    attack_strength: Annotated[
        int, Field("STR", min=0, max=99, group="Attacker", when=lambda attack_program: not attack_program)
    ] = 0,
    attack_system_knowledge: Annotated[int, _score("Attacker", Score.SYSTEM_KNOWLEDGE)] = 0,
    attack_combat: Annotated[int, _score("Attacker", Score.COMBAT)] = 0,
    attack_interface: Annotated[int, _score("Attacker", Score.INTERFACE)] = 0,
    attack_mr_category: Annotated[int, _score("Attacker", Score.MR_CATEGORY)] = 0,
    attack_mrpow: Annotated[int, _score("Attacker", Score.MRPOW)] = 0,
    defence_program: Annotated[
        Listing | None, Field("Program", choices=_defenders, group="Defender", help=_OWN_STR, when=_defenders)
    ] = None,
    defence_strength: Annotated[
        int, Field("STR", min=0, max=99, group="Defender", when=lambda defence_program: not defence_program)
    ] = 0,
    defence_system_knowledge: Annotated[int, _score("Defender", Score.SYSTEM_KNOWLEDGE)] = 0,
    defence_combat: Annotated[int, _score("Defender", Score.COMBAT)] = 0,
    defence_interface: Annotated[int, _score("Defender", Score.INTERFACE)] = 0,
    defence_mr_category: Annotated[int, _score("Defender", Score.MR_CATEGORY)] = 0,
    defence_mrpow: Annotated[int, _score("Defender", Score.MRPOW)] = 0,
) -> Check:
    """Add up both sides of a detection or an attack, and settle it."""
    attacker, defender = (copy_of(row) if row else None for row in (attack_program, defence_program))
    if attacker and attack_strength:
        raise RuleError("Give a program or a STR, not both.", field="attack_strength")
    if defender and defence_strength:
        raise RuleError("Give a program or a STR, not both.", field="defence_strength")
    # Unless a file lock is picked, a Decryptor's target is a code gate.
    attack = strength_term(attacker, None if defender else Split.GATES) if attacker else Term("STR", attack_strength)
    defence = defence_term(kind, defender, attacker) if defender else Term("STR", defence_strength)
    attacking = attack_system_knowledge, attack_combat, attack_interface, attack_mr_category, attack_mrpow
    defending = defence_system_knowledge, defence_combat, defence_interface, defence_mr_category, defence_mrpow
    test = contest_test(
        kind, attack, dict(zip(Score, attacking, strict=True)), defence, dict(zip(Score, defending, strict=True))
    )
    stakes = None
    if attacker and attack_program:
        stakes = Note(f"On a win: {hit_text(hit_of(attacker, attack_program.function, defender))}.")
    return opposed_roll(test, CONTEST_RULES[kind]).adding(stakes)


def _formula(formula: Formula) -> str:
    return " + ".join(["STR", *(part.label for part in formula)])


@table("Contests")
def contest_table() -> Result:
    rows = ((each, _formula(each.attack), _formula(each.defence)) for each in Contest)
    return Result(Table(["Contest", "Attacker", "Defender"], rows))


@table("Initiative: lowest first")
def initiative_table() -> Result:
    def runner(link: Link) -> str:
        extra = initiative_modifier(0, link=link).total
        return "d10 + Speed − MRSpd" + (f" {'+' if extra > 0 else '−'} {abs(extra)}" if extra else "")

    return Result(Table(["Who", "Initiative"], [*((link, runner(link)) for link in Link), ("Computer", "d10 − MRSpd")]))
