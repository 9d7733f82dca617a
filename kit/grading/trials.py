"""For checks: run the learner's graph on one input, and compare its path and its state."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from kit.diagnosis.finding import Finding
from kit.grading.cases import Case, Comparison, format_for_verdict
from kit.grading.causes import Cause
from kit.grading.tracebacks import cause_of, shorten
from kit.grading.verdict import Evidence
from kit.grading.words import CheckText
from kit.record.run import Outcome, Run
from kit.runners.observe import runner_for
from kit.runners.runner import Settings
from kit.text.translation import tr, tr_as, tr_plural

# One entry a step: a node, or a list of the nodes that run together.
Steps = Sequence[str | Sequence[str]]
# The sentence for each known symptom: an outcome, a type of exception or a finding's code.
Faults = Mapping[str | type[BaseException], str]
Outcomes = Outcome | tuple[Outcome, ...]

_MOST_STEPS = 14
_OUTCOMES = ("finished", "paused", "step_limit", "failed")


class _Missing:
    def __repr__(self) -> str:
        return tr("(not in the state)")


class Trial(Case):
    """One run of the learner's graph. `run` is its record."""

    run: Run

    def __init__(self, given: str, path: Steps | None, calls: list[str] | None) -> None:
        super().__init__(given)
        self._expected = path
        self._calls = calls
        self._question: object = None  # What the run should ask, if that was given.
        self._symptom: object = None  # The known fault that the run showed.

    @property
    def path(self) -> Steps:
        """The path taken, in the form in which an expected path is written."""
        if self._calls is not None:
            return self._calls
        return [step.nodes if step.nodes[1:] else step.nodes[0] for step in self.run.steps]

    def require_path(self, cause: str) -> None:
        """Fail unless the run took the `path` that was given. Within a step, any order is right."""
        if self._expected is None:
            raise TypeError("require_path needs a path to compare with. Pass path=[...].")
        self.require(_labels(self.path) == _labels(self._expected), cause)

    def require_state(self, expected: Mapping[str, Any], cause: str) -> None:
        """Fail unless the final state has these values. It may have other keys as well."""
        state = self.run.state
        for key, value in expected.items():
            self.require_equal(key, state.get(key, _Missing()), value, cause)

    def resume(
        self,
        answer: Any,
        *,
        path: Steps | None = None,
        outcome: Outcomes = "finished",
        faults: Faults | None = None,
        question: object = None,
    ) -> "Trial":
        """Answer the pause, in a new Trial. Its path counts from the start of the run."""
        asked, answered = map(format_for_verdict, [self.run.question, answer])
        given = tr(
            "{input}, answering {question} with {answer}",
            input=self.given,
            question=asked,
            answer=answered,
        )
        trial = Trial(given, path, self._calls)
        trial._question = question
        trial._start(partial(self.run.resume, answer), outcome, faults or {})
        return trial

    def evidence(self, *comparisons: Comparison) -> Evidence:
        if not hasattr(self, "run"):
            return super().evidence(*comparisons)
        if self._question is not None and not any(map(_is_of_questions, comparisons)):
            comparisons = (self._questions(), *comparisons)
        finding = self._most_relevant_finding()
        return replace(
            super().evidence(*comparisons),
            expected_path=None if self._expected is None else self._shown(self._expected),
            path=self._shown(self.path),
            finding=shorten(finding.message, 500) if finding else "",
            run=self.run,
        )

    def _questions(self) -> Comparison:
        paused = self.run.outcome == "paused"
        asked = format_for_verdict(self.run.question) if paused else tr("(the run did not pause)")
        what = tr_as("compared value", "question")
        return Comparison(what, format_for_verdict(self._question), asked)

    def _shown(self, path: Steps) -> list[str]:
        """A path as a verdict shows it. A step that the run took has its nodes in the run's order.

        So an error handler stands after the node that failed.
        """
        taken = [step for step in self.path if not isinstance(step, str)]
        in_order = dict(zip(_labels(taken), map(" + ".join, taken), strict=True))
        return _cut([in_order.get(label, label) for label in _labels(path)])

    def _start(self, start: Callable[[], Run], outcome: Outcomes, faults: Faults) -> None:
        try:
            self.run = start()
        except (ValueError, SystemExit) as error:
            self.error = error
            refused = Cause("input_refused")
            self.fail(cause_of(error) if isinstance(error, SystemExit) else refused)
        self.error = self.run.error
        for symptom, cause in faults.items():
            if self._shows(symptom):
                self._symptom = symptom
                self.fail(cause)
        if self.run.outcome not in (outcome if isinstance(outcome, tuple) else [outcome]):
            failed = self.run.outcome == "failed"
            self.fail(
                cause_of(self.error) if failed and self.error else Cause(f"run_{self.run.outcome}")
            )

    def _shows(self, symptom: str | type[BaseException]) -> bool:
        if isinstance(symptom, type):
            return isinstance(self.error, symptom)
        if symptom in _OUTCOMES:
            return self.run.outcome == symptom
        return any(finding.code == symptom for finding in self._findings())

    def _most_relevant_finding(self) -> Finding | None:
        """The finding that failed the answer, or else the first that may explain this run."""
        findings = [each for each in self._findings() if not self._repeats_error(each)]
        named = [finding for finding in findings if finding.code == self._symptom]
        return next(iter(named or filter(self._is_relevant, findings)), None)

    def _repeats_error(self, finding: Finding) -> bool:
        return finding.code == "unknown_destination" and isinstance(self.error, KeyError)

    def _is_relevant(self, finding: Finding) -> bool:
        expected = self._expected
        if finding.code == "dead_end":  # Harmless where the run was meant to end.
            ended_there = self.run.outcome == "finished" and finding.node in self.run.trace
            return ended_there and (expected is None or len(self.path) < len(expected))
        if finding.level == "notice":
            return False
        if expected is None or self._calls is not None:
            return True
        if finding.code == "unreachable_node":
            return finding.node in _nodes(expected)
        if finding.code == "join_ran_twice":  # It matters only if nodes should run together.
            return len(_nodes(expected)) > len(expected)
        return True

    def _findings(self) -> list[Finding]:
        from kit.diagnosis.diagnose import findings_in  # Most right answers never need it.

        return findings_in(self.run, notices=True)


def try_graph(
    graph: Any,
    input: Any,
    *,
    path: Steps | None = None,
    outcome: Outcomes = "finished",
    faults: Faults | None = None,
    given: str | None = None,
    calls: list[str] | None = None,
    max_steps: int | None = None,
    question: object = None,
    config: Mapping[str, Any] | None = None,
    context: Any = None,
) -> Trial:
    """Run a graph or a workflow. One of the `faults`, or another `outcome`, fails the answer.

    `given` describes the input, where it would not read well as it is. Where the learner names the
    nodes, `calls` is a list that the given functions append to, and it stands for the path.
    Like `path`, the `question` that the run should pause with is shown with any failure.
    `config` and `context` are for a LangGraph graph, which takes them as its `invoke` does.
    """
    trial = Trial(_describe_input(input) if given is None else given, path, calls)
    trial._question = question
    settings = Settings(config=config, context=context, write_back=True, needs_reasons=False)
    runner = runner_for(graph, settings, "try_graph")
    trial._start(partial(runner.run, input, max_steps), outcome, faults or {})
    return trial


def _describe_input(input: Any) -> str:
    if isinstance(input, dict) and input:
        return ", ".join(f"{key}={format_for_verdict(value)}" for key, value in input.items())
    return format_for_verdict(input)


def _is_of_questions(comparison: Comparison) -> bool:
    what = comparison.what
    return (what.original if isinstance(what, CheckText) else what) == "question"


def _nodes(path: Steps) -> list[str]:
    return [node for step in path for node in ([step] if isinstance(step, str) else step)]


def _labels(path: Steps) -> list[str]:
    return [step if isinstance(step, str) else " + ".join(sorted(step)) for step in path]


def _cut(labels: list[str]) -> list[str]:
    if len(labels) > _MOST_STEPS:
        shown = labels[: _MOST_STEPS - 2]
        rest = tr_plural("({count} more step)", "({count} more steps)", len(labels) - len(shown))
        labels = [*shown, rest]
    return [shorten(label, 120) for label in labels]
