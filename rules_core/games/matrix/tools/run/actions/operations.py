"""System operations and alerts during a run."""

from dataclasses import replace
from typing import Annotated

from rules_core import Check, Field, Outcome, Roll, Verdict, action, sentences

from ....data import FILE_OPERATIONS, Alert, Operation
from ....rules.execution import Pool, execute
from ....rules.nodes.floor import File
from ....rules.run.play import operations
from ....rules.run.state.scene import Run
from ...checks import stakes
from .players_log import alert_heard, success_heard, then_heard

Task = Annotated[
    Operation, Field("Operation", choices=operations.operations, when=lambda run: len(operations.operations(run)) > 1)
]
FoundFile = Annotated[
    File, Field("File", choices=operations.files_found, when=lambda operation: operation in FILE_OPERATIONS)
]
Wording = Annotated[str, Field("New contents", when=lambda operation: operation is Operation.EDIT)]


@action("System operation", in_turn=True)
def system_operation(
    run: Run,
    operation: Task = Operation.OTHER,
    file: FoundFile = File(),
    wording: Wording = "",
    dice: Annotated[int, Field("Base dice", min=1, max=30, help="Usually the Computer skill.")] = 1,
    target: Annotated[int, Field("Base target", min=1, max=40, help="Usually the System Rating.")] = 4,
    pool: Pool = 0,
) -> Check:
    subject = file if operation in FILE_OPERATIONS else None
    operations.check_allowed(run, operation, subject)
    tries, colour = operations.failed_tries(run, operation, subject), run.here.colour
    check = stakes.plain(operations.operation_roll(run, dice, target, pool, tries), colour, "succeed")

    def consequence(successes: int, alert_die: int = 0) -> Run:
        return operations.operated(run, operation, subject, wording, pool, execute(successes, colour).runs, alert_die)

    deed = f"{run.decker.name} tries {operation.attempt}" + (f" {subject.name}" if subject else "")

    def line(verdict: Verdict, after: Run) -> str:
        if run.decker.rival:
            return sentences(f"{run.decker.name} tries {Operation.OTHER.attempt}.", alert_heard(run, after))
        learnt = {Operation.SEARCH: operations.findings(run), Operation.READ: operations.reading(file)}
        news = learnt.get(operation, "") if verdict.good else ""
        return sentences(f"{deed}: {success_heard(verdict)}.", news, alert_heard(run, after))

    return then_heard(_with_alert_die(check, tries) if tries else check, deed, consequence, line)


def _with_alert_die(check: Check, tries: int) -> Check:
    def read(successes: int, _alert_die: int) -> Verdict:
        assert check.read
        return check.read(successes)

    die = Roll("alert_die", f"Alert die (an alert on {min(tries, 6)} or less)", "1d6", title="Alert die", colour="red")
    return Check(*check.rolls, die.by(None), read=read, aim=check.aim, summary=check.summary)


@action("Raise the alert")
def raise_alert(run: Run) -> Outcome[Run]:
    return Outcome(after := run.alarmed(), "", aloud=alert_heard(run, after))


@action("End the alert")
def end_alert(run: Run) -> Outcome[Run]:
    return Outcome(replace(run, alert=Alert.NONE), "The alert is over.", aloud="The alert is over.")
