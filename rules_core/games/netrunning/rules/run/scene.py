"""The state of a netrun: its sides, what has happened to each, its turn and the size of its map."""

from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property, reduce
from typing import Annotated, Any, Self

from rules_core import Actor, Field, Pen, RuleError, Scene, Square, Sum, Timer

from ...data.hardware import MOST_CPUS
from ...data.net import MOST_COLUMNS, MOST_ROWS, Unit
from ...data.programs import Effect
from ...rulings import Spazz
from ..checks import Scores
from ..fortresses.layout import MOST_FILES, Barrier, Figures, File, Fitting, Post
from ..initiative import actions_for, initiative_modifier
from ..programs.loadouts import Loadout, ready, with_changed
from ..sheets import haul
from ..sheets.fortress import Fortress
from ..sheets.netrunner import ATTRIBUTES, LASTING, M_TRAIT, Netrunner, harm_tallies
from ..sheets.warnings import files_problem
from .pieces import Condition, Incoming, Ldl, Runner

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
        return (*self.walls, *(it.square for it in self.barriers if it.square), *(it.square for it in self.fittings))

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
        return tuple(Barrier(f"Wall {it.name}", strength, opened=down, square=it) for it in self.walls)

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

    def host_of(self, program: str) -> str:
        """The Demon that carries a program, or else the program itself."""
        return next((each.carrier for each in self.programs if each.name == program), "") or program

    @property
    def live_posts(self) -> list[Post]:
        """The posts of the programs that can run."""
        running = {each.name for each in ready(self.programs)} if self.posts else ()
        return [post for post in self.posts if post.program in running]

    def places(self, program: str = "") -> tuple[Square, ...]:
        """Where it is, or one of its programs. A system is at its CPUs, and a subprogram is with its Demon."""
        if program and self.posts:
            host = self.host_of(program)
            if posted := tuple(post.square for post in self.posts if post.program == host):
                return posted
        return (self.square,) if self.runner else self.squares_of(Unit.CPU)

    def may_run(self, program: str) -> bool:
        """The first action of a turn goes to whatever Murphy has launched."""
        return self.forced in ("", program) or self.acted > 0 or not self.suffers(Effect.HAYWIRE)

    def suffers(self, *effects: Effect) -> int:
        """How many of these effects are in force."""
        return sum(each.effect in effects and each.in_force for each in self.timers) if self.timers else 0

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
        halved = self.suffers(Effect.SLOWED) and Spazz.ALL.holds()
        speed = self.runner.deck_speed // 2 if halved else self.runner.deck_speed
        return initiative_modifier(self.current_scores.mrspd, speed, self.runner.link, boost)

    def offline(self) -> Self:
        """A netrunner who drops out takes their programs with them, and comes back at the map's corner."""
        return replace(self.free_of(Effect.HIDDEN).with_runner(online=False), square=ENTRY, posts=())

    def free_of(self, effect: Effect) -> Self:
        return replace(self, timers=tuple(each for each in self.timers if each.effect is not effect))

    def showing(self, program: str) -> Self:
        return replace(self, hidden=tuple(each for each in self.hidden if each != program))

    def held(self, effect: Effect, source: "Side", program: str, absorbed: int = 0) -> Self:
        """An effect that lasts while another side's program does. That program causes it only once."""
        others = (it for it in self.timers if it.cause != (effect, source.id, program))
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
        was = harm_tallies(sheet.damage, sheet.m_trait, sheet.scores, (), ())
        now = harm_tallies(self.runner.damage, self.runner.m_trait, self.scores, self.programs, effects)
        now |= {name: min(now[name], was[name]) for name in (M_TRAIT, *ATTRIBUTES)}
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
            timers=tuple(it for it in self.timers if it.effect not in LASTING),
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


# These keep each tap quick on a phone.
MOST_SIDES, MOST_IN_PLAY = 6, 100


@dataclass(frozen=True)
class Netrun(Scene[Side]):
    """Sides that tie on initiative act together, so nobody holds the turn."""

    round_name = "Turn"
    takes_turns = False

    sides: Annotated[tuple[Side, ...], Field("Sides", count=(0, MOST_SIDES))] = ()
    _: KW_ONLY
    round: Annotated[int, Field("Turn", min=0, max=99_999)] = 0
    columns: Annotated[int, Field("Map columns", min=5, max=MOST_COLUMNS)] = 7
    rows: Annotated[int, Field("Map rows", min=5, max=MOST_ROWS)] = 9
    incoming: Incoming | None = None
    pen: Pen = Pen()

    def __post_init__(self) -> None:
        if sum(len(side.programs) for side in self.sides) > MOST_IN_PLAY:
            raise RuleError(f"A run holds {MOST_IN_PLAY} programs at most, counting every side's.")

    @cached_property
    def mapped(self) -> bool:
        """Until something is drawn, everything is in range of everything else."""
        return any(side.drawn for side in self.sides)

    @cached_property
    def size(self) -> tuple[int, int]:
        """The map is never too small for what is on it."""
        squares = [ENTRY, *(square for side in self.sides for square in side.footprint)]
        return max(self.columns, *(it.x + 1 for it in squares)), max(self.rows, *(it.y + 1 for it in squares))

    @cached_property
    def obstacles(self) -> frozenset[Square]:
        """Walls and shut gates stop both movement and sight."""
        shut = [each.square for side in self.sides for each in side.barriers if each.square and not each.is_open]
        return frozenset((*shut, *(square for side in self.sides if not side.wall_is_down for square in side.walls)))

    @property
    def fog(self) -> frozenset[Square]:
        """The squares that nobody has seen. The game master sees them all."""
        return frozenset()

    def order(self) -> list[Side]:
        """The lowest initiative acts first."""
        rolled = (side for side in self.sides if side.present and side.initiative is not None)
        return sorted(rolled, key=lambda side: side.initiative or 0)

    @property
    def first_up(self) -> list[Side]:
        """Who is next, and anyone tied with them."""
        waiting = self.up_next
        return [side for side in waiting if side.initiative == waiting[0].initiative]

    def must_wait(self, side: Side) -> bool:
        """Whether a lower initiative has yet to act. One who has acted may still move, and a latecomer acts at once."""
        if side.initiative is None or side.acted:
            return False
        return any((each.initiative or 0) < side.initiative for each in self.first_up)
