"""The play engine's turns and timers, with no game on top."""

import random
from collections import Counter
from dataclasses import dataclass

import pytest

from rules_core import Actor, Pending, RuleError, Scene, Timer


@dataclass(frozen=True)
class Runner(Actor):
    name: str
    speed: int
    down: bool = False

    @property
    def out(self):
        return self.down


@dataclass(frozen=True)
class Chase(Scene[Runner]):
    runners: tuple[Runner, ...] = ()
    waiting: Pending | None = None

    def order(self):
        return sorted(self.runners, key=lambda each: -each.speed)

    def __getitem__(self, name):
        return next(each for each in self.runners if each.name == name)


@pytest.fixture
def chase():
    return Chase().join(Runner("C", 1), Runner("A", 9), Runner("B", 5)).next_round()


def turns(scene, count):
    names = ""
    for _ in range(count):
        names, scene = names + scene.actor.name, scene.end_turn()
    return names


@pytest.mark.parametrize(("gone", "order"), [("A", "BCBC"), ("B", "CACA"), ("C", "BABA")])
def test_leaving_at_any_place_in_the_order_costs_nobody_a_turn(chase, gone, order):
    assert turns(chase.end_turn().leave(chase[gone]), 4) == order


@pytest.mark.parametrize(("speed", "order"), [(10, "BNCNA"), (7, "BNCAN"), (3, "BNCAB"), (0, "BCNAB")])
def test_a_newcomer_acts_in_the_round_that_they_join(chase, speed, order):
    assert turns(chase.end_turn().join(Runner("N", speed)), 5) == order


def test_a_delay_lasts_for_one_round_or_until_they_cut_in(chase):
    assert turns(chase.delay(), 6) == "BCAABC"
    assert turns(chase.delay().interrupt(chase["A"]), 5) == "ABCAB"


def test_interruptions_unwind_in_order(chase):
    assert turns(chase.interrupt(chase["C"]).interrupt(chase["B"]), 4) == "BCAA"


def test_with_everyone_out_the_rounds_stop(chase):
    for each in chase.runners:
        chase = chase.update(each, down=True)
    assert (chase.end_turn().acting, chase.end_turn().round) == (None, 1)


@pytest.mark.parametrize("seed", range(40))
def test_whatever_happens_everyone_who_is_there_for_a_whole_round_finishes_one_turn_in_it(chase, seed):
    chance, finished, present = random.Random(seed), Counter(), {each.id for each in chase.runners}
    for step in range(80):
        someone, round, move = chance.choice(chase.runners), chase.round, chance.randrange(9)
        if move == 0 and len(chase.runners) < 6:
            chase = chase.join(Runner("N", chance.randrange(10)))
            finished.pop(chase.runners[-1].id, None)
            present.add(chase.runners[-1].id)
        elif move == 1 and len(chase.runners) > 2:
            chase = chase.leave(someone)
            present.discard(someone.id)
        elif move == 2:
            chase = chase.update(someone, name=f"R{step}", speed=chance.randrange(10))
        elif move == 3:
            chase = chase.delay()
        elif move == 4:
            chase = chase.interrupt(chance.choice(chase.up_next))
        else:
            finished[chase.acting] += 1
            chase = chase.end_turn()
        assert max(finished.values(), default=0) <= 1
        if chase.round != round:
            assert (chase.round, present - set(finished)) == (round + 1, set())
            finished.clear()


@pytest.mark.parametrize(
    ("timer", "in_force"),
    [
        (Timer("T", rounds=2), "++++++---"),
        (Timer("T", rounds=1, starts_in=1), "---+++---"),
        (Timer("T", until=3), "+--------"),
        (Timer("T", until=2), "+++------"),
        (Timer("T", until=99), "+++------"),
        (Timer("T"), "+++++++++"),
    ],
)
def test_a_timer_ends_after_its_rounds_or_at_someones_turn(chase, timer, in_force):
    chase, seen = chase.with_members(chase["C"].with_timer(timer)), ""
    for _ in in_force:
        seen, chase = seen + "-+"[chase["C"].has("T")], chase.end_turn()
    assert seen == in_force


def test_only_a_timer_that_works_once_is_used_up(chase):
    runner = chase["A"].with_timer(Timer("Aim", once=True)).with_timer(Timer("Aim", once=True)).with_timer(Timer("Fog"))
    assert [timer.name for timer in runner.using(*runner.timers[1:]).timers] == ["Aim", "Fog"]


@pytest.mark.parametrize("move", [Chase.end_turn, Chase.next_round, lambda scene: scene.leave(scene.actor)])
def test_a_waiting_roll_never_lapses_without_a_word(chase, move):
    after = move(Chase(**{**{name: getattr(chase, name) for name in ("runners", "acting")}, "waiting": Pending(2)}))
    assert (after.waiting, after.news[0]) == (None, "A's roll goes unanswered.")


def test_an_action_that_is_not_there_cannot_be_spent(chase):
    with pytest.raises(RuleError, match="A has no action left this round"):
        chase.spend_action(chase["A"]).spend_action(chase["A"])
