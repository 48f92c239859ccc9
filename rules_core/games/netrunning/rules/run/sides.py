"""A netrunner or a system in a run, and what has happened to it."""

from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property, reduce
from typing import Annotated, Any, Self

from rules_core import Actor, Field, RuleError, Square, Sum, Timer

from ...data.catalogue import Effect
from ...data.hardware import MOST_CPUS
from ...data.net import MOST_COLUMNS, MOST_ROWS, Unit
from ...rulings import Spazz
from ..fortresses.layout import MOST_FILES, Barrier, Figures, File, Fitting, Post, square_name
from ..initiative import actions_for, initiative_modifier
from ..programs.loadouts import Loadout, ready, with_changed
from ..scores import Scores
from ..sheets import harm, haul
from ..sheets.fortress import Fortress
from ..sheets.netrunner import Netrunner
from ..sheets.warnings import files_problem
from .pieces import Condition, Ldl, Runner

ENTRY = Square(0, 0)
_STACKING = (Effect.CPU_CRASHED, Effect.CPU_DESTROYED, Effect.TIED_UP, Effect.ERASING)
SENSELESS = (Effect.STUNNED, Effect.COMATOSE, Effect.REWRITTEN, Effect.MINDLESS, Effect.KILLED)
HELPLESS = (*SENSELESS, Effect.WIPED, Effect.DISABLED, Effect.DECK_CRASHED)


@dataclass(frozen=True)
class Side(Actor):
    """A netrunner with their deck, or a system. `running` names the program that it ran last.

    `walls` are the squares of its wall that have no STR of their own. `hidden` and `chips` name programs, and
    `forced` is the one that Murphy has launched. `trail` is what Instant Replay has recorded.

    It has `seen` the squares whose bits are set in each row, `met` other sides' programs, and `located` the remotes.
    `befell` is what happened to it as this turn began. Only a netrunner keeps a `sheet`.

    `origin` has the figures that a system entered the run with. It is empty for one that was generated here, and None
    in a save that did not record them.
    """

    name: Annotated[str, Field("Name", min=1, max=50)]
    initiative: Annotated[int | None, Field("Initiative", min=-999, max=999)] = None
    cpus: Annotated[int, Field("CPUs", min=0, max=MOST_CPUS)] = 1
    runner: Runner | None = None
    scores: Annotated[Scores, Field("Scores")] = Scores()
    barriers: Annotated[tuple[Barrier, ...], Field("Walls and gates", count=(0, 50))] = ()
    programs: Loadout = ()
    running: str = ""
    _: KW_ONLY
    timers: tuple[Condition, ...] = ()
    square: Square = ENTRY
    moved: Annotated[int, Field("Spaces moved", min=0, max=99)] = 0
    walls: tuple[Square, ...] = ()
    fittings: Annotated[tuple[Fitting, ...], Field("CPUs, memories and remotes", count=(0, 50))] = ()
    files: Annotated[tuple[File, ...], Field("Files", count=(0, MOST_FILES))] = ()
    posts: tuple[Post, ...] = ()
    hidden: tuple[str, ...] = ()
    chips: tuple[str, ...] = ()
    forced: str = ""
    padlock: Annotated[str, Field("PadLock's code word", max=40)] = ""
    trail: tuple[Square, ...] = ()
    opponent: Annotated[bool, Field("A netrunner who opposes the players")] = False
    next_d10: Annotated[int | None, Field("Next initiative's d10", min=1, max=10)] = None
    seen: tuple[int, ...] = ()
    met: tuple[tuple[int, str], ...] = ()
    located: bool = False
    befell: tuple[str, ...] = ()
    sheet: Annotated[Netrunner | None, Field("Copy of the sheet")] = None
    origin: Figures | None = None

    def __post_init__(self) -> None:
        if not all(0 <= x < MOST_COLUMNS and 0 <= y < MOST_ROWS for x, y in (*self.footprint, *self.trail)):
            raise RuleError(f"The map stops at {MOST_COLUMNS} columns and {MOST_ROWS} rows.")
        if any(each.square and each.square not in self.drawn for each in self.files):
            raise RuleError("A file is kept in a memory that is not on the map.")

    @cached_property
    def drawn(self) -> tuple[Square, ...]:
        """Every square of its fortress."""
        return (
            *self.walls,
            *(each.square for each in self.barriers if each.square),
            *(it.square for it in self.fittings),
        )

    @property
    def footprint(self) -> tuple[Square, ...]:
        return (self.square, *self.drawn, *(post.square for post in self.posts))

    @property
    def wall(self) -> Barrier | None:
        """The Data Wall itself, which stands for each square that has no STR of its own."""
        return next((each for each in self.barriers if not (each.gate or each.square)), None)

    @cached_property
    def sections(self) -> tuple[Barrier, ...]:
        """A barrier for each of the squares in `walls`."""
        strength, down = self.wall.strength if self.wall else 0, self.wall_is_down
        return tuple(Barrier(f"Wall {square_name(it)}", strength, opened=down, square=it) for it in self.walls)

    @property
    def wall_is_down(self) -> bool:
        return self.wall is not None and self.wall.built_at is not None and self.wall.is_open

    @property
    def as_mapped(self) -> Self:
        """A wall that has been hit as one shows that on every square."""
        if self.wall is None or self.wall.built_at is None:
            return self
        return replace(self, walls=(), barriers=(*self.barriers, *self.sections))

    def squares_of(self, unit: Unit) -> tuple[Square, ...]:
        return tuple(each.square for each in self.fittings if each.unit is unit)

    def places(self, program: str = "") -> tuple[Square, ...]:
        """Where it is, or one of its programs. A system is at its CPUs, and a subprogram is with its Demon."""
        if program and self.posts:
            host = next((each.carrier for each in self.programs if each.name == program), "") or program
            if posted := tuple(post.square for post in self.posts if post.program == host):
                return posted
        return (self.square,) if self.runner else self.squares_of(Unit.CPU)

    def may_run(self, program: str) -> bool:
        """The first action of a turn goes to whatever Murphy has launched."""
        return self.forced in ("", program) or self.acted > 0 or not self.suffers(Effect.HAYWIRE)

    def suffers(self, *effects: Effect) -> int:
        """How many of these effects are in force."""
        return sum(each.effect in effects and each.in_force for each in self.timers)

    @property
    def present(self) -> bool:
        return self.runner is None or self.runner.online

    @property
    def friendly(self) -> bool:
        """Whether it is on the players' side."""
        return self.runner is not None and not self.opponent

    @property
    def route(self) -> tuple[Ldl, ...]:
        return self.runner.route if self.runner else ()

    @property
    def working_cpus(self) -> int:
        return max(0, self.cpus - self.suffers(Effect.CPU_CRASHED, Effect.CPU_DESTROYED))

    @property
    def actions(self) -> int:
        if self.suffers(*HELPLESS):
            return 0
        return max(0, actions_for(self.working_cpus) - self.suffers(Effect.TIED_UP))

    @property
    def current_scores(self) -> Scores:
        """Spazz halves MRSpd, and so lowers the MR Category too."""
        return replace(self.scores, mrspd=self.scores.mrspd // 2) if self.suffers(Effect.SLOWED) else self.scores

    @property
    def initiative_modifier(self) -> Sum:
        boost = sum(each.features.speed for each in ready(self.programs) if each.name == self.running)
        if self.runner is None:
            return initiative_modifier(self.current_scores.mrspd, program_speed=boost)
        halved = self.suffers(Effect.SLOWED) and Spazz.current() is Spazz.ALL
        speed = self.runner.deck_speed // 2 if halved else self.runner.deck_speed
        return initiative_modifier(self.current_scores.mrspd, speed, self.runner.link, boost)

    def offline(self) -> Self:
        """A netrunner who drops out takes their programs with them, and comes back at the map's corner."""
        return replace(self.free_of(Effect.HIDDEN).with_runner(online=False), square=ENTRY, posts=())

    def free_of(self, effect: Effect) -> Self:
        return replace(self, timers=tuple(each for each in self.timers if each.effect is not effect))

    def held(self, effect: Effect, source: "Side", program: str, absorbed: int = 0) -> Self:
        """An effect that lasts while another side's program does. That program causes it only once."""
        others = (it for it in self.timers if (it.effect, it.source, it.by) != (effect, source.id, program))
        hold = Condition(effect.label, effect, source=source.id, by=program, absorbed=absorbed)
        return replace(self, timers=(*others, hold))

    def with_runner(self, **changes: Any) -> Self:
        return replace(self, runner=replace(self.runner, **changes)) if self.runner else self

    def suffering(self, effect: Effect, turns: int | None = None, starts_in: int = 0) -> Self:
        """Timed effects run side by side. A lasting one is listed once, unless a second does more harm."""
        condition = Condition(effect.label, effect, rounds=turns, starts_in=starts_in)
        return self if condition in self.timers and effect not in _STACKING else self.with_timer(condition)

    def timer_ended(self, timer: Timer) -> Self:
        if isinstance(timer, Condition) and timer.program:
            return replace(self, programs=with_changed(self.programs, timer.program, packed=False))
        return self

    def round_begun(self) -> Self:
        barriers = tuple(barrier.a_turn_later() for barrier in self.barriers)
        posts = tuple(Post(post.program, post.square) for post in self.posts)
        side = replace(self, barriers=barriers, posts=posts, moved=0, forced="", next_d10=None, befell=())
        if side.suffers(Effect.WIPED):
            side = replace(side, files=(), programs=(), posts=(), hidden=())
        return side.offline() if side.suffers(Effect.DECK_CRASHED) else side

    def session_ended(self) -> Self:
        """A mind is only ever drained here, so a score that the game master has raised stays in the run."""
        if not (self.sheet and self.runner):
            return self
        sheet, effects = self.sheet, [each.effect for each in self.timers]
        was = harm.counts(sheet.damage, sheet.m_trait, sheet.scores, (), ())
        now = harm.counts(self.runner.damage, self.runner.m_trait, self.scores, self.programs, effects)
        now |= {name: min(now[name], was[name]) for name in (harm.M_TRAIT, *harm.ATTRIBUTES)}
        now |= haul.program_counts(self.programs) | haul.program_counts(sheet.programs)
        # Poison Flatline does not empty the deck until the next turn, and there may be none.
        files = () if Effect.WIPED in effects else self.files
        return replace(self, sheet=replace(sheet, files=()).with_tallies(now | haul.file_counts(files)))

    def updated(self, sheet: Netrunner) -> Self:
        """The sheet already has this run's harm and haul. Packing, and hits on the Data Wall, are the run's alone."""
        if not self.sheet:
            return self
        was = {it.name: it.packed for it in self.sheet.programs}
        packed = {it.name: it.packed for it in self.programs if it.packed != was.get(it.name)}
        wall, *others = self.barriers or (Barrier(),)
        side = replace(
            self,
            sheet=sheet,
            scores=sheet.scores,
            files=_files_of(sheet),
            programs=tuple(replace(it, packed=packed.get(it.name, it.packed)) for it in sheet.programs),
            barriers=(replace(wall, strength=max(0, wall.strength + sheet.wall - self.sheet.wall)), *others),
            timers=tuple(it for it in self.timers if it.effect not in harm.LASTING),
        )
        side = side.with_runner(
            deck_speed=sheet.deck.speed, link=sheet.link, m_trait=sheet.m_trait, damage=sheet.damage
        )
        return reduce(Side.suffering, sheet.lasting, side)


def _files_of(sheet: Netrunner) -> tuple[File, ...]:
    if problem := files_problem(sheet):
        raise RuleError(problem)
    return sheet.files


def side_from(sheet: Netrunner | Fortress) -> Side:
    """A copy of a sheet, with any harm and files that it carries from an earlier run."""
    wall, hidden = Barrier(strength=sheet.wall), tuple(it.name for it in sheet.programs if it.features.invisibility)
    side = Side(sheet.name, scores=sheet.scores, barriers=(wall,), programs=sheet.programs, hidden=hidden)
    if isinstance(sheet, Netrunner):
        side = replace(side, runner=Runner(sheet.deck.speed, sheet.link, sheet.m_trait, sheet.damage), sheet=sheet)
        return reduce(Side.suffering, sheet.lasting, replace(side, files=_files_of(sheet)))
    gates = (Barrier(f"Gate {number}", each, gate=True) for number, each in enumerate(sheet.hardware.all_gates, 1))
    return replace(side, cpus=sheet.hardware.cpus, barriers=(wall, *gates))
