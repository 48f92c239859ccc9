"""Actions that run a program which attacks nobody."""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, Any

from rules_core import Check, Field, Outcome, action, listed

from ....data.programs import MOST_PAGES, Effect, Function, Job, Split
from ....rules.combat.turns import after_running, cleansed, unpacking
from ....rules.fortresses.layout import Contents, File, FileName
from ....rules.net import files, remotes
from ....rules.net.files import Found
from ....rules.net.remotes import Remote
from ....rules.net.rolls import control_test, unopposed_limit
from ....rules.programs.loadouts import derezzed, memory_of, ready, with_changed
from ....rules.programs.program import Program, lock_strength, strength_term
from ....rules.run.scene import Netrun, Side
from ...calculators.net import control_remote
from ...rolls import thrown_by
from .menu import openly

Word = Annotated[str, Field("Code word", min=1, max=40, when=lambda program: program.job in _WORDED)]
_WORDED = (Job.LOCKS_BY_WORD, Job.GUARDS_DECK)


def _attempt(
    scene: Netrun, who: Side, program: Program, done: Callable[[Netrun], Netrun], rival: int | None = None
) -> Check:
    """Spend the action, and do the program's work if its roll succeeds."""

    def works(roll: int, rival_roll: int) -> bool:
        if rival is None:
            return roll <= unopposed_limit(program.strength)
        return control_test(program.strength, rival).attacker_wins(roll, rival_roll)

    def consequence(roll: int, rival_roll: int) -> Netrun:
        after = after_running(scene, who, program.name)
        return done(after) if works(roll, rival_roll) else after

    def aloud(roll: int, rival_roll: int) -> str:
        if not who.friendly:
            return ""
        verdict = f"{deed}: {'it works' if works(roll, rival_roll) else 'it fails'} (rolled {roll})."
        return " ".join((verdict, *consequence(roll, rival_roll).news))

    deed = f"{who.name} runs {program.name}"
    return thrown_by(control_remote(program.strength, rival), who, None).then(deed, consequence, aloud=aloud)


def _remotes(scene: Netrun, who: Side, program: Program) -> dict[Remote, str]:
    return {each: each.fitting.name for each in remotes.remotes_for(scene, who, program)}


@action("Run", in_turn=True)
def control(
    scene: Netrun,
    who: Side,
    program: Program,
    remote: Annotated[
        Remote | None, Field("Remote", choices=_remotes, when=_remotes, help="Blank for one that is not on the map.")
    ] = None,
    intercept: Annotated[bool, Field("Intercept a call", when=lambda program: program.job is Job.PHONES)] = False,
    holder: Annotated[
        int | None,
        Field("Holder's STR", min=0, max=99, help="Blank if there is no rival.", when=lambda remote: not remote),
    ] = None,
    answer: Annotated[str, Field("GM: what happens if it works?")] = "",
) -> Check:
    def done(after: Netrun) -> Netrun:
        if remote:
            after = remotes.taken(after, who, remote).told(f"{who.name} controls {remote.fitting.name}.")
        return after.told(answer and f"GM: {answer}")

    working = replace(program, strength=strength_term(program, Split.CALLS if intercept else None).value)
    return _attempt(scene, who, working, done, remotes.rival_strength(scene, who, remote) if remote else holder)


def _subjects(who: Side, program: Program) -> tuple[Program, ...]:
    """What ReRezz, Packer or Backup can work on. Backup copies nothing that deals damage to programs or people."""
    if program.job is Job.REBUILDS:
        return derezzed(who.programs)
    others = [each for each in ready(who.programs) if each.name != program.name and not each.carrier]
    if program.job is Job.PACKS:
        return tuple(others)
    harmless = (each for each in others if not each.does(Function.ANTI_PROGRAM, Function.ANTI_PERSONNEL))
    return tuple(each for each in harmless if each.name not in who.chips)


@action("Run", in_turn=True)
def work_on_program(
    scene: Netrun, who: Side, program: Program, subject: Annotated[Program, Field("Program", choices=_subjects)]
) -> Check:
    def done(after: Netrun) -> Netrun:
        name = subject.name
        if program.job is Job.COPIES:
            return after.update(who, chips=(*who.chips, name)).told(f"{name} is copied to a chip.")
        if program.job is Job.PACKS:
            news = f"{name} is packed into {memory_of(replace(subject, packed=True))} MU."
            return after.update(who, programs=with_changed(who.programs, name, packed=True)).told(news)
        return after.update(who, programs=with_changed(who.programs, name, damage=0)).told(f"{name} is rebuilt.")

    return _attempt(scene, who, program, done)


def _open_files(scene: Netrun, who: Side, program: Program) -> dict[Found, str]:
    def usable(it: Found) -> bool:
        return files.can_lock(who, it) or (program.job is Job.RENAMES and not it.file.lock)

    return {it: f"{it.owner.name}'s {it.file.title}" for it in filter(usable, files.within_reach(scene, who))}


@action("Run", in_turn=True)
def work_on_file(
    scene: Netrun,
    who: Side,
    program: Program,
    file: Annotated[Found, Field("File", choices=_open_files)],
    alias: Annotated[
        str, Field("False name", min=1, max=40, when=lambda program: program.job is Job.RENAMES)
    ] = "Menus",
    word: Word = "swordfish",
) -> Check:
    def done(after: Netrun) -> Netrun:
        if (lock := lock_strength(program)) is None:
            return files.edited(after, file, alias=alias).told(f"{file.file.title} now looks like {alias}.")
        locked = files.edited(after, file, lock=lock, word=word if program.job in _WORDED else "")
        return locked.told(f"{file.file.title} is locked at STR {lock}.")

    return _attempt(scene, who, program, done)


@action("Run", in_turn=True)
def store(
    scene: Netrun,
    who: Side,
    program: Program,
    name: FileName = "Notes",
    contents: Contents = "",
    pages: Annotated[int, Field("Pages", min=1, max=MOST_PAGES)] = 1,
) -> Check:
    def done(after: Netrun) -> Netrun:
        after = files.with_file(after, who, File(name, contents, pages=pages))
        return after.told(f"{files.newest_file(after, who)} is stored.")

    return _attempt(scene, who, program, done)


@action("Run", in_turn=True)
def work_on_machine(scene: Netrun, who: Side, program: Program, word: Word = "swordfish") -> Check:
    def done(after: Netrun) -> Netrun:
        if program.job is Job.CLEANSES:
            return after.update(who, timers=cleansed(who).timers).told("Every Virizz and VIRAL 15 is cleared.")
        if program.job is Job.GUARDS_DECK:
            return after.update(who, padlock=word).told("Logging on now takes the code word.")
        if who.trail:
            steps = [*(ldl.name for ldl in who.route), *((it.name for it in who.trail) if scene.mapped else ())]
            return after.told(f"The run so far: {listed(steps) or 'no LDLs and no moves'}.")
        return after.update(who, trail=(who.square,)).told("It is recording. Run it again to play the run back.")

    return _attempt(scene, who, program, done)


def _asks(question: str, job: Job | None) -> Field:
    def applies(program: Program) -> bool:
        return program.job is job

    return Field(f"GM: {question}", when=applies)


@action("Run", in_turn=True)
def ask_gm(
    scene: Netrun,
    who: Side,
    program: Program,
    real: Annotated[str, _asks("what here is real?", Job.SEES_REAL)] = "",
    chart: Annotated[str, _asks("what does the map show?", Job.MAPS)] = "",
    answer: Annotated[str, _asks("what happens if it works?", None)] = "",
) -> Check:
    said = real or chart or answer
    return _attempt(scene, who, program, lambda after: after.told(said and f"GM: {said}"))


def errand(scene: Netrun, who: Side, program: Program) -> tuple[Any, bool]:
    """The action that runs a Controller or a Utility, and whether it has anything to work on."""
    match program.job:
        case Job.REBUILDS | Job.PACKS | Job.COPIES:
            return work_on_program, bool(_subjects(who, program))
        case Job.RENAMES | Job.LOCKS | Job.LOCKS_BY_WORD:
            return work_on_file, bool(_open_files(scene, who, program))
        case Job.STORES:
            return store, True
        case Job.CLEANSES:
            return work_on_machine, cleansed(who) != who
        case Job.GUARDS_DECK | Job.RECORDS:
            return work_on_machine, who.runner is not None
    # A device is not a program, so a restricted Controller has nothing to work on.
    if program.does(Function.CONTROLLER):
        return control, not program.needs_a_program(Function.CONTROLLER)
    return ask_gm, True


def first_remote(scene: Netrun, who: Side, program: Program) -> dict[str, Remote]:
    """A Controller's form opens on a device that it can see."""
    seen = remotes.remotes_for(scene, who, program) if program.does(Function.CONTROLLER) else []
    return {"remote": seen[0]} if seen else {}


@action("Hide", in_turn=True)
def hide(scene: Netrun, who: Side, program: str) -> Outcome[Netrun]:
    after = after_running(scene, who, program)
    hidden = after.who(who.id).free_of(Effect.DETECTED).suffering(Effect.HIDDEN)
    return openly(who, after.with_members(hidden), f"{who.name} hides behind {program}.")


@action("Talk")
def talk(
    scene: Netrun, who: Side, program: str, words: Annotated[str, Field("What does it say?", min=1)] = "Who goes there?"
) -> Outcome[Netrun]:
    return Outcome(scene, f"{who.name}'s {program} says: “{words}”", aloud=f"A program says: “{words}”")


@action("Reload", in_turn=True)
def reload_chip(scene: Netrun, who: Side, program: str) -> Outcome[Netrun]:
    after = scene.update(who, programs=with_changed(who.programs, program, damage=0)).spend_action(who)
    return openly(who, after, f"{who.name} reloads {program} from its chip.")


@action("Unpack", in_turn=True)
def unpack(scene: Netrun, who: Side, program: str) -> Outcome[Netrun]:
    return openly(who, unpacking(scene, who, program), f"{who.name} starts to unpack {program}.")
