"""System operations, and the files in datastores. The original leaves both to the base game."""

from collections.abc import Iterable
from dataclasses import replace

from rules_core import RuleError, Sum, Term, listed, swapped, unused_name

from ....data import FILE_OPERATIONS, Alert, IcKind, NodeKind, Operation
from ...execution import Hindrance, SuccessTest, pool_term
from ...nodes.floor import LONGEST_NAME, File, Node
from ..state.personas import Piece
from ..state.pieces import MAX_COUNT, Ic
from ..state.scene import Run

RETRY_PENALTY = 2


def _node_here(run: Run) -> Node | None:
    """Nothing can be operated from inside a dataline."""
    return run.floor.nodes.get(run.decker.square)


def files_found(run: Run) -> list[File]:
    """The party and its opponents each have to find a file for themselves."""
    files = node.files if (node := _node_here(run)) else ()
    return [file for file in files if (file.found_by_rival if run.decker.rival else file.found)]


def operations(run: Run) -> list[Operation]:
    """What the acting decker can try from here, the likeliest first."""
    node = _node_here(run)
    return [
        *(FILE_OPERATIONS if files_found(run) else ()),
        *([Operation.SEARCH] if node and (node.files or node.kind is NodeKind.DATASTORE) else []),
        *([Operation.CANCEL_ALERT] if node and node.kind is NodeKind.CPU and run.alert is not Alert.NONE else []),
        Operation.OTHER,
    ]


def _task(run: Run, operation: Operation, file: File | None) -> str:
    return f"{run.here.id} {operation.id} {file.name if file else ''}"


def failed_tries(run: Run, operation: Operation, file: File | None) -> int:
    """How often in a row the decker has failed at this. The tracker cannot tell one unnamed operation from another."""
    same = operation is not Operation.OTHER and run.decker.failed_at == _task(run, operation, file)
    return run.decker.failures if same else 0


def check_allowed(run: Run, operation: Operation, file: File | None) -> None:
    decker, node = run.decker, run.here
    if not file:
        return
    for ic in run.ic:
        if ic.kind is IcKind.SCRAMBLE and not (ic.out or ic.misled) and ic.square in node.squares:
            raise RuleError(f"{ic.name} guards these files. Crash it, or run Decrypt beside it.", "file")
    if operation is Operation.DOWNLOAD and file.size > decker.free_storage:
        raise RuleError(
            f"That is {file.size:,} Mp, and the deck has {decker.free_storage:,} Mp of storage free.", "file"
        )


def operation_roll(run: Run, dice: int, target: int, pool: int, tries: int) -> SuccessTest:
    """It needs no utility, but still suffers from those that are running."""
    decker = run.decker
    decker.check_pool(pool, "pool")
    burdens = Hindrance(decker.wounds, decker.workload().burden.penalty, run.smoke(decker))
    return skill_roll(dice, target, pool, burdens, tries)


def skill_roll(dice: int, target: int, pool: int, hindrance: Hindrance, tries: int = 0) -> SuccessTest:
    rule = "system-operations"
    return SuccessTest(
        Sum(Term("Base dice", dice, rule), pool_term(pool, dice, "no more than the base dice", "hacking-pool")),
        Sum(Term("Base target", target, rule), Term("Failed tries", RETRY_PENALTY * tries, rule), *hindrance.terms),
    )


def searched(run: Run) -> Run:
    if not (node := _node_here(run)):
        return run
    found = (replace(it, found_by_rival=True) if run.decker.rival else replace(it, found=True) for it in node.files)
    return run.update(node, files=tuple(found)).told(findings(run))


def findings(run: Run) -> str:
    """What a search from the acting decker's square turns up."""
    files = node.files if (node := _node_here(run)) else ()
    names = listed(f"{file.name} ({file.size:,} Mp)" for file in files)
    return f"Found {names}." if names else "There are no files here."


def reading(file: File) -> str:
    return f"It reads: “{file.contents}”" if file.contents else "The game master says what it holds."


def decrypted(run: Run, near: Iterable[Piece]) -> Run:
    beaten = [each for each in near if isinstance(each, Ic) and each.kind is IcKind.SCRAMBLE and not each.misled]
    run = run.with_members(*(replace(each, misled=True) for each in beaten))
    return run.told(*(f"{each.name} is decrypted." for each in beaten))


def _done(run: Run, operation: Operation, file: File | None, wording: str) -> Run:
    decker, node = run.decker, run.here
    if operation is Operation.SEARCH:
        return searched(run)
    if operation is Operation.CANCEL_ALERT:
        return replace(run, alert=Alert.NONE).told("The alert is over.")
    if not file:
        return run
    if operation is Operation.READ:
        return run.told(reading(file))
    if operation is Operation.DOWNLOAD:
        run = run.update(decker, downloads=(*decker.downloads, file))
        return run.told(f"{run.decker.free_storage:,} Mp of storage left.")
    changed = replace(file, contents=wording) if operation is Operation.EDIT else None
    return run.update(node, files=swapped(node.files, file, changed))


def operated(
    run: Run, operation: Operation, file: File | None, wording: str, pool: int, succeeds: bool, alert_die: int
) -> Run:
    """A retry sets off an alert if the alert die shows no more than the number of failed tries."""
    tries = failed_tries(run, operation, file)
    counts = not succeeds and operation is not Operation.OTHER
    decker = replace(
        run.decker.having_acted().spending(pool),
        failures=min(tries + 1, MAX_COUNT) if counts else 0,
        failed_at=_task(run, operation, file) if counts else "",
    )
    run = _done(run.with_members(decker), operation, file, wording) if succeeds else run.with_members(decker)
    return run.alarmed() if tries and alert_die <= tries else run


def with_file(run: Run, node: Node, file: File) -> Run:
    name = unused_name(file.name, (each.name for each in node.files), LONGEST_NAME)
    return run.update(node, files=(*node.files, replace(file, name=name)))
