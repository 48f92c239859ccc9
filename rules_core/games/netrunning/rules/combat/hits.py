"""What a program does when it wins."""

from dataclasses import replace

from rules_core import swapped

from ...data.checks import Contest
from ...data.net import TURNS_PER_HOUR, Unit
from ...data.programs import Effect, Function, Job, Option
from ...rulings import DataWalls, Reflection
from ..fortresses.layout import Barrier
from ..net.files import Found, edited
from ..programs.effects import DRAINS, drained, hit_of
from ..programs.loadouts import find, ready, with_changed
from ..programs.program import Program
from ..run.scene import Netrun, Side
from .attacks import Attack


def is_noticed(attacker: Side, attack: Attack) -> bool:
    """Whether the victim learns what ran at them. A program that looks is seen to, unless it is hidden."""
    if attack.contest is Contest.DETECTION:
        return attack.program.name not in attacker.hidden and not attacker.suffers(Effect.HIDDEN)
    return attack.hit.effect is not Effect.TUNNELLED and attack.function is not Function.DECRYPTION


def given_away(scene: Netrun, attacker: Side, attack: Attack) -> Netrun:
    """An attack, won or lost, shows the program and its owner. Worms and Decryptors are quiet, and so is looking."""
    side = scene.who(attacker.id).showing(attack.program.name)
    if attack.hit.effect is Effect.TUNNELLED:
        return scene.update(side, hidden=(*side.hidden, attack.program.name))
    if attack.function is Function.DECRYPTION or attack.contest is Contest.DETECTION:
        return scene
    shown = f"{side.name} is no longer hidden." if side.suffers(Effect.HIDDEN) else ""
    return scene.with_members(side.free_of(Effect.HIDDEN)).told(shown)


def after_hit(scene: Netrun, attacker: Side, attack: Attack, amount: int) -> Netrun:
    """The scene after a winning attack, whose effect came to `amount`."""
    side, effect = scene.who(attack.victim.id), attack.hit.effect
    if attack.barrier:
        return scene.with_members(_barrier_hit(side, attack.barrier, effect, amount))
    if attack.file:
        return edited(scene, Found(side, attack.file), lock=0, word="")
    if attack.unmasks and attack.defender:
        return scene.with_members(side.showing(attack.defender.name))
    if attack.contest is Contest.PROGRAM and attack.defender:
        program = find(side.programs, attack.defender.name)
        damage = program.strength if effect is Effect.DEREZZED else min(program.strength, program.damage + amount)
        return without_the_dead(scene.update(side, programs=with_changed(side.programs, program.name, damage=damage)))
    if effect is Effect.OPENED:
        return scene
    side = _victim_hit(side, attack, amount)
    if effect is Effect.DETECTED:
        side = side.free_of(Effect.HIDDEN)
        if attack.program.has(Option.MEMORY):
            side = side.held(Effect.REMEMBERED, attacker, attack.program.name)
    elif attack.program.job is Job.MAULS:
        side = side.held(Effect.MAULED, attacker, attack.program.name, attack.hit.absorbed)
    elif attack.program.job is Job.BURNS:
        side = replace(side, files=())
    return scene.with_members(side)


def is_reflected(attacker: Side, attack: Attack) -> bool:
    """Whether a winning defence would turn this attack on a netrunner who made it."""
    mirror = attack.contest is Contest.PERSONNEL and attack.defender and attack.defender.job is Job.REFLECTS
    return bool(mirror and attacker.runner) and Reflection.RETURNS.holds()


def after_reflection(scene: Netrun, attacker: Side, attack: Attack, rolled: int) -> Netrun:
    back = attack._replace(victim=attacker, defender=None)
    return after_hit(scene, attack.victim, back, hit_of(attack.program, attack.function).amount(rolled))


def without_the_dead(scene: Netrun) -> Netrun:
    """A de-rezzed Worm leaves the wall shut, and a de-rezzed Dog lets go. So do those whose owner has left the Net."""
    alive = {
        (side.id, program.name): program for side in scene.sides if side.present for program in ready(side.programs)
    }
    diggers = {owner for (owner, _), program in alive.items() if program.effect is Effect.TUNNELLED}
    for side in scene.sides:
        if not diggers - {side.id} and any(barrier.opens_in for barrier in side.barriers):
            scene = scene.update(side, barriers=tuple(replace(barrier, opens_in=None) for barrier in side.barriers))
        if ended := [it for it in side.timers if it.source is not None and (it.source, it.by) not in alive]:
            scene = scene.update(side, timers=tuple(it for it in side.timers if it not in ended))
            scene = scene.told(*(f"{side.name} is free of {it.by}." for it in ended))
    return scene


def _victim_hit(side: Side, attack: Attack, amount: int) -> Side:
    effect = attack.hit.effect
    if effect is Effect.WRECKED:
        return side
    if side.runner and effect is Effect.WOUNDED:
        return side.with_runner(damage=side.runner.damage + amount)
    if side.runner and effect in DRAINS:
        scores, m_trait, ended = drained(side.scores, side.runner.m_trait, amount)
        side = replace(side, scores=scores).with_runner(m_trait=m_trait)
        return side.suffering(DRAINS[effect]) if ended else side
    if attack.hit.absorbed and not amount:
        return side
    # A victim who has already acted still loses the full number of turns.
    waits = attack.function is Function.ANTI_SYSTEM or (effect.unit == "turns" and side.acted > 0)
    turns = amount * (TURNS_PER_HOUR if effect.unit == "hours" else 1)
    return side.suffering(effect, turns or None, starts_in=1 if waits else 0)


def parts_of(side: Side) -> list[str]:
    """What a destructive Anti-System program can choose from."""
    drawn = [each.name for each in side.fittings if each.unit is not Unit.CPU]
    return [Unit.CPU.label, *([] if side.squares_of(Unit.MEMORY) else [Unit.MEMORY.label]), *drawn]


def wrecked(side: Side, part: str) -> Side:
    """A memory takes its files with it."""
    for fitting in side.fittings:
        if fitting.name == part:
            files = tuple(each for each in side.files if each.square != fitting.square)
            return replace(side, fittings=swapped(side.fittings, fitting, None), files=files)
    return replace(side, files=()) if part == Unit.MEMORY.label else side.suffering(Effect.CPU_DESTROYED, starts_in=1)


def _struck(barrier: Barrier, effect: Effect, amount: int) -> Barrier:
    if not (barrier.gate or barrier.square):
        barrier = replace(barrier, built_at=barrier.repaired.strength)
    if effect is Effect.WEAKENED:
        return replace(barrier, strength=max(0, barrier.strength - amount))
    if effect is Effect.TUNNELLED:
        return replace(barrier, opens_in=barrier.opens_in or amount)
    return replace(barrier, opened=True)


def _whole_wall_hit(side: Side, wall: Barrier, effect: Effect, amount: int) -> Side:
    """Squares that were hit before the table switched its ruling take this hit too."""
    barriers = swapped(side.barriers, wall, _struck(wall, effect, amount))
    return replace(
        side, barriers=tuple(_struck(it, effect, amount) if it.square and not it.gate else it for it in barriers)
    )


def _barrier_hit(side: Side, barrier: Barrier, effect: Effect, amount: int) -> Side:
    """A square of wall that has its own STR is listed with the barriers from its first hit."""
    if barrier.square and not barrier.gate and side.wall and DataWalls.ONE_STRENGTH.holds():
        return _whole_wall_hit(side, side.wall, effect, amount)
    after = _struck(barrier, effect, amount)
    if barrier.square and barrier.square in side.walls:
        return replace(side, walls=swapped(side.walls, barrier.square, None), barriers=(*side.barriers, after))
    return replace(side, barriers=swapped(side.barriers, barrier, after))


def after_trace(tracer: Side, program: Program, quarry: Side) -> Side:
    """A traced netrunner is known to the tracer's owner. A Pit Bull cuts their line for as long as it lives."""
    quarry = quarry.suffering(Effect.TRACED)
    return quarry.held(Effect.CUT_OFF, tracer, program.name).offline() if program.effect is Effect.CUT_OFF else quarry
