"""Sum up one turn of a conversation in a few words, for a list of turns."""

from collections.abc import Iterable
from typing import NamedTuple

from kit.diagnosis.diagnose import findings_in
from kit.record.run import Run
from kit.record.stored import peek
from kit.text.messages import as_chat
from kit.text.translation import tr
from kit.text.values import format_value, one_line
from kit.view.picture.result_line import describe_result


class TurnSummary(NamedTuple):
    asked: str  # The user's message or, if there is none, the input.
    path: str
    outcome: str
    findings: list[str]  # Their codes.

    @property
    def flags(self) -> list[str]:
        """The words that mark this turn as unusual in a list of turns."""
        return [self.outcome] * (self.outcome != "finished") + self.findings

    def __str__(self) -> str:
        return " · ".join(filter(None, [self.asked, self.path, *self.flags]))


def summarize(run: Run) -> TurnSummary:
    result = describe_result(run, ())
    found = dict.fromkeys(each.code for each in findings_in(run))
    # `step_limit` is both an outcome and a finding, and is shown only once.
    codes = [code for code in found if code != result.outcome]
    return TurnSummary(_what_was_asked(run), result.path, result.outcome, codes)


def list_turns(summaries: Iterable[TurnSummary]) -> list[str]:
    return [
        tr("Turn {number}: {summary}", number=number, summary=summary)
        for number, summary in enumerate(summaries, 1)
    ]


def _what_was_asked(run: Run) -> str:
    first = run.history[0]
    given = {key: peek(value) for key, value in first.tasks[0].writes.items()}
    for key in given or first.changes:
        # Read the state and not the input, because the reducer has turned the input into messages.
        value = peek(first.changes.get(key))
        for item in reversed(value) if isinstance(value, list) else ():
            if (message := as_chat(item)) and message.role == "user":
                return one_line(message.text, 120)
    return one_line(", ".join(f"{key}={format_value(new, 60)}" for key, new in given.items()), 120)
