"""All that the tools say about a run, so that two runs can be compared."""

from kit import diagnose
from kit.diagnosis.reasons import reasons, why_not
from kit.text.values import format_value


def shown(run):
    decisions = [reason for step in range(len(run.history)) for reason in reasons(run, step)]
    return {
        "run": (repr(run), run.pending, run.waiting, run.observed, run.failure, run.wiring.edges),
        "question": format_value(run.question),
        "states": [format_value(state, 2000) for state in [*run.replay(), run.state]],
        "tasks": [(task.began, task.edges, format_value(task.update)) for task in run.tasks],
        "reasons": [(each.sentence, each.source, each.line) for each in decisions],
        "absences": [why_not(run, name).sentence for name in run.wiring.names],
        "findings": list(map(str, diagnose(run))),
        "inner": [shown(task.inner) for task in run.tasks if task.inner],
    }
