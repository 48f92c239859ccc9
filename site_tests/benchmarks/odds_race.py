"""Runs in stock Pyodide. Each way answers the same four questions about one pool, and they must agree."""

import json
from fractions import Fraction
from statistics import median
from time import perf_counter

import icepool

from rules_core.games.slicing.data.dice import Symbol
from rules_core.games.slicing.rules.dice.notation import read_pool
from rules_core.games.slicing.rules.dice.odds import pool_chances

POOL = read_pool("5y 3g 4b 3r 3p 4k").pool
QUESTIONS = (
    {Symbol.SUCCESS: 1, Symbol.TRIUMPH: 1, Symbol.FAILURE: -1, Symbol.DESPAIR: -1},
    {Symbol.ADVANTAGE: 1, Symbol.THREAT: -1},
    {Symbol.TRIUMPH: 1},
    {Symbol.DESPAIR: 1},
)


def score(face, question):
    return sum(question.get(symbol, 0) for symbol in face)


def rolled(outcome_of):
    kinds = dict.fromkeys(POOL.dice)
    first, *rest = (POOL.dice.count(kind) @ icepool.Die(list(map(outcome_of, kind.die.faces))) for kind in kinds)
    return sum(rest, first)


def at_least_one(die):
    return Fraction(die.quantity(">=", 1), die.denominator())


def ours():
    return tuple(pool_chances(POOL))


def whole_roll():
    """As icepool's symbol dice are usually written: one vector of all the symbols."""
    roll = rolled(lambda face: icepool.Vector(score(face, question) for question in QUESTIONS))
    return tuple(at_least_one(roll.marginals[index]) for index in range(len(QUESTIONS)))


def each_question():
    """Tuned as ours is: a separate sum for each question."""
    return tuple(at_least_one(rolled(lambda face, asked=question: score(face, asked))) for question in QUESTIONS)


def race():
    times, answers = {}, set()
    for way, runs in ((ours, 21), (each_question, 11), (whole_roll, 1)):
        taken = []
        for _ in range(runs):
            start = perf_counter()
            answers.add(way())
            taken.append((perf_counter() - start) * 1000)
        times[way.__name__] = median(taken)
    assert len(answers) == 1
    return json.dumps(times)
