"""What a program can be run against, and the totals when it is."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rules_core import Square, Term

from ...data.checks import Contest
from ...data.net import RANGE
from ...data.programs import SPEEDTRAP_RANGE, Effect, Function, Job, Split
from ..checks import Opposed, contest_test
from ..fortresses.layout import Barrier, File
from ..map.movement import distance
from ..net.files import Found, is_inside
from ..net.rolls import Trace, trace_test
from ..programs.effects import Hit, hit_of
from ..programs.loadouts import find, ready
from ..programs.program import ATTACKS, Program, can_defend, defence_term, scores_with, strength_term, works_against
from ..run.scene import Netrun, Side


class Attack(NamedTuple):
    """One thing that a program could be run against: a side, and the barrier, file or program that is in the way.

    It `unmasks` if it looks for a hidden program. `mark` tells one barrier from another.
    """

    contest: Contest
    function: Function
    program: Program
    victim: Side
    defence: Term
    barrier: Barrier | None = None
    defender: Program | None = None
    file: File | None = None
    unmasks: bool = False
    mark: str = ""
    spaces: int = 0

    @property
    def hit(self) -> Hit:
        return hit_of(self.program, self.function, self.defender if self.contest is Contest.PERSONNEL else None)

    @property
    def id(self) -> str:
        target = Found(self.victim, self.file).id if self.file else self.defender.name if self.defender else ""
        return f"{self.victim.id}/{self.function.id}/{self.mark}/{target}"

    @property
    def quarry(self) -> Program | None:
        """The program that is itself the target, rather than a netrunner's defence."""
        return self.defender if self.unmasks or self.contest in (Contest.PROGRAM, Contest.SYSTEM) else None

    @property
    def squares(self) -> Sequence[Square]:
        """Where the target is. An Anti-System program needs only a sight of the fortress."""
        if self.barrier and self.barrier.square:
            return (self.barrier.square,)
        if self.function is Function.ANTI_SYSTEM and not self.victim.runner:
            return self.victim.drawn or self.victim.places()
        aimed = self.defender and (self.unmasks or self.contest is Contest.PROGRAM)
        return self.victim.places(self.defender.name if self.defender and aimed else "")


def _foes_in_reach(scene: Netrun, attacker: Side, program: Program, contest: Contest) -> Iterator[Side]:
    """Netrunners come first, as they are the quickest to find a line to. Walls and gates are tried one by one."""
    for foe in sorted((side for side in scene.others(attacker) if side.present), key=lambda side: not side.runner):
        squares = () if contest is Contest.SYSTEM else foe.places()
        squares = squares and (*squares, *(post.square for post in foe.posts))
        if _spaces_to(scene, attacker, program, squares) is not None:
            yield foe


def _spaces_to(scene: Netrun, attacker: Side, program: Program, squares: Sequence[Square]) -> int | None:
    senses = program.job is Job.SENSES
    return distance(scene, attacker.places(program.name), squares, SPEEDTRAP_RANGE if senses else RANGE, blind=senses)


def _attacks_for(scene: Netrun, attacker: Side, program: Program) -> Iterator[Attack]:
    """Everything in range and in sight. It is lazy, as the view asks only whether there is any."""
    for attack in _aims(scene, attacker, program):
        facing, use = attack.defender, attack.function
        if program.needs_a_program(use) and not (facing and works_against(program, facing, use)):
            continue
        if attack.file:
            spaces = 0 if is_inside(scene, attacker, attack.victim, attack.file.square) else None
        else:
            spaces = _spaces_to(scene, attacker, program, attack.squares)
        if spaces is not None:
            yield attack._replace(spaces=spaces)


def with_targets(scene: Netrun, attacker: Side, programs: Iterable[Program]) -> set[str]:
    """The names of the programs that have anything to attack. Copies that stand together share one answer."""
    copies: dict[object, list[Program]] = {}
    for each in programs:
        copies.setdefault((each.listed or each.design, attacker.places(each.name)), []).append(each)
    aimed = (group for group in copies.values() if any(_attacks_for(scene, attacker, group[0])))
    return {each.name for group in aimed for each in group}


def _aims(scene: Netrun, attacker: Side, program: Program) -> Iterator[Attack]:
    detects_all = program.does(Function.DETECTION) and not program.limits_on(Function.DETECTION)
    for function, contest in ATTACKS.items():
        if not program.does(function) or (function is Function.ALARM and detects_all):
            continue
        for foe in _foes_in_reach(scene, attacker, program, contest):
            bare = Attack(contest, function, program, foe, Term("No program", 0))
            if contest is Contest.DETECTION:
                yield from _searches(attacker, bare)
            elif program.job is Job.SNIFFS or not foe.suffers(Effect.HIDDEN):
                yield from _on_hardware(bare) if contest is Contest.SYSTEM else _on_defenders(bare)


def listed_attacks(scene: Netrun, attacker: Side, name: str) -> list[Attack]:
    """A program's attacks, victim by victim: the nearest first, and then the strongest defending program.

    Netrunners usually work together, as do systems, so the attacker's own kind comes last.
    """
    places = {side.id: place for place, side in enumerate(scene.sides)}

    def order(attack: Attack) -> tuple[int, ...]:
        alike = bool(attack.victim.runner) == bool(attacker.runner)
        strength = attack.defence.value if attack.defender else 0
        function = list(Function).index(attack.function)
        return alike, places[attack.victim.id], function, attack.spaces, attack.barrier is None, -strength

    return sorted(_attacks_for(scene, attacker, find(ready(attacker.programs), name)), key=order)


def _against(bare: Attack, defender: Program) -> Attack:
    return bare._replace(defence=defence_term(bare.contest, defender, bare.program), defender=defender)


def _defended(bare: Attack) -> Iterator[Attack]:
    """The attack as each of the victim's programs would meet it."""
    return (_against(bare, it) for it in ready(bare.victim.programs) if can_defend(bare.contest, it, bare.program))


def _searches(attacker: Side, bare: Attack) -> Iterator[Attack]:
    """The Dogs look for netrunners, Speedtrap for hidden programs, and SeeYa or a designed Detection for both."""
    program, side = bare.program, bare.victim
    if side.runner and program.job not in (Job.SENSES, Job.SEES_REAL):
        yield bare
        if (Effect.REMEMBERED, attacker.id, program.name) not in (it.cause for it in side.timers):
            yield from _defended(bare)
    if program.job in (Job.SENSES, Job.UNMASKS) or (program.design and bare.function is Function.DETECTION):
        hidden = (each for each in ready(side.programs) if each.name in side.hidden)
        yield from (_against(bare, each)._replace(unmasks=True, mark="hidden") for each in hidden)


def _on_hardware(bare: Attack) -> Iterator[Attack]:
    side, decrypts = bare.victim, bare.function is Function.DECRYPTION
    if bare.function is Function.ANTI_SYSTEM:
        if side.runner or bare.program.effect is not Effect.DECK_CRASHED:
            walls = (0 if each.is_open else each.strength for each in side.barriers if not each.gate)
            yield bare._replace(defence=Term("Data Wall STR", min(walls, default=0)))
        return
    for index, barrier in enumerate(side.barriers):
        if not barrier.is_open and barrier.gate == decrypts and (barrier.square or not side.drawn):
            yield bare._replace(defence=Term(f"{barrier.name} STR", barrier.strength), barrier=barrier, mark=str(index))
    if not decrypts:
        for section in () if side.wall_is_down else side.sections:
            yield bare._replace(defence=Term("Data Wall STR", section.strength), barrier=section, mark=section.name)
    elif side.files:
        yield from (bare._replace(defence=Term("Lock STR", it.lock), file=it) for it in side.files if it.lock)
    else:
        # With no files listed, a locking program stands for whatever it guards.
        yield from _defended(bare)


def _on_defenders(bare: Attack) -> Iterator[Attack]:
    if bare.contest is Contest.PROGRAM:
        # A subprogram is attacked through its Demon. Aardvark finds a Worm however quiet it is.
        unseen = () if bare.program.job is Job.SNIFFS else bare.victim.hidden
        yield from (it for it in _defended(bare) if it.quarry and not (it.quarry.carrier or it.quarry.name in unseen))
    elif bare.victim.runner:
        yield bare
        yield from _defended(bare)


def attack_test(attacker: Side, attack: Attack) -> Opposed:
    """Both totals, from each side's scores as they stand."""
    at_gate = attack.function is Function.DECRYPTION and attack.barrier is not None
    strength = strength_term(attack.program, Split.GATES if at_gate else None)
    mine = scores_with(attack.program, attacker.current_scores.by_score)
    theirs = scores_with(attack.defender, attack.victim.current_scores.by_score)
    return contest_test(attack.contest, strength, mine, attack.defence, theirs)


def quarries(scene: Netrun, who: Side, program: Program) -> list[Side]:
    """The netrunners whom a tracing program can see."""
    shown = (side for side in scene.others(who) if side.runner and side.present and not side.suffers(Effect.HIDDEN))
    return [side for side in shown if distance(scene, who.places(program.name), side.places()) is not None]


def tracers(scene: Netrun, who: Side) -> tuple[Program, ...]:
    able = (each for each in ready(who.programs) if each.traces and who.may_run(each.name))
    return tuple(program for program in able if quarries(scene, who, program))


def trace_test_for(tracer: Side, program: Program, quarry: Side) -> Trace:
    values = [ldl.trace_value for ldl in quarry.route]
    return trace_test(values, program.strength, tracer.scores.system_knowledge, quarry.scores.system_knowledge)
