"""Why a run went where it did, and why it did not go elsewhere."""

from dataclasses import dataclass, replace

from kit.diagnosis.block_reasons import describe_decision, describe_skip
from kit.diagnosis.message_reasons import conditions_of, describe_message, describe_silence
from kit.diagnosis.reachability import reachable, with_edges_seen
from kit.diagnosis.sentences import filled
from kit.diagnosis.sentences.grounds import GROUNDS, RULES
from kit.record.calls import Call, ModelCall, ToolCommand
from kit.record.code import joined
from kit.record.failure import Failure
from kit.record.notes import Conditions, Evaluated, Reads, Rule
from kit.record.run import Run
from kit.record.sent_messages import SentMessage
from kit.record.steps import Decision, Task
from kit.record.stored import Values, peek
from kit.record.wiring import Wiring
from kit.text.errors import format_failure
from kit.text.messages import ChatMessage
from kit.text.names import END, START, display_name, join_facts, join_sentences, join_words, suggest
from kit.text.translation import tr, tr_later
from kit.text.values import format_end, format_value

_MOST_FACTS = 6  # A function that uses the whole state has read every key.
_STOPS = {
    "paused": tr_later("{node} did not run: the run paused before it could get there."),
    "failed": tr_later("{node} did not run: the run failed before it could get there."),
    "step_limit": tr_later(
        "{node} did not run: the run reached its step limit before it could get there."
    ),
    "stopped": tr_later("{node} did not run: the run stopped before it could get there."),
}


@dataclass(frozen=True)
class Reason:
    """One decision. What it read, and the line that returned, are known only in a watched run."""

    step: int
    node: str
    by: str  # The router's name, or "Command".
    taken: list[str]
    not_taken: list[str]
    reads: Values
    present: dict[str, bool]  # For each key that it only looked for: was the key in the state?
    from_code: bool  # These keys are named in its code, and were not seen to be read.
    source: list[str]
    line: int | None  # The place in `source` of the line that returned.
    # A gateway's conditions, each with its result. None means that it was not tested.
    conditions: list[tuple[str, bool | None]]
    call: Call | None = None  # The call that the deciding code made, whose outcome it then had.
    failure: Failure | None = None  # The router raised this, and so chose nothing.
    was_edited: bool = False  # There is no source, because its file has changed.
    told: str = ""  # For a message or a block, the whole sentence.

    @property
    def sentence(self) -> str:
        if self.told:
            return self.told
        if self.failure:
            error = format_failure(self.failure.kind, self.failure.message)
            return tr(
                "{node} finished, and then its router {router} failed. {error}",
                node=display_name(self.node),
                router=self.by,
                error=error,
            )
        # What it read only went into the call, so that is not the reason.
        ground, values = _outcome_of(self.call) if self.call else self._ground()
        went_on, went_nowhere = GROUNDS[ground]
        targets = join_words(map(display_name, self.taken))
        values |= {"node": display_name(self.node), "targets": targets}
        return filled(went_on if self.taken else went_nowhere, values)

    def _ground(self) -> tuple[str, dict[str, object]]:
        """What the decision rested on: a key of GROUNDS, and the values for its sentence."""
        facts = [
            tr("{key} was {value}", key=key, value=format_end(value, 60))
            for key, value in self.reads.items()
        ]
        for key, is_present in self.present.items():
            if is_present:
                facts.append(tr("{key} was in the state", key=key))
            else:
                facts.append(tr("{key} was not in the state", key=key))
        if len(facts) > _MOST_FACTS:
            return "unknown" if self.from_code else "many_keys", {"count": len(facts)}
        if facts:  # Of the keys that its code only names, not each need have mattered.
            return "named" if self.from_code else "read", {"facts": join_facts(facts)}
        rules = [f"“{label}”" for label, held in self.conditions if held]
        return "rules" if rules else "unknown", {"rules": join_words(rules)}


@dataclass(frozen=True)
class Absence:
    """Why a node did not run, and the decision behind that if there was one."""

    sentence: str
    reason: Reason | None = None


def reasons(run: Run, step: int) -> list[Reason]:
    """The decisions made in one step of `run.history`."""
    if "messages" in run.observed:
        tasks = [task for task in run.history[step].tasks if task.node != START]
        found = [_about(m, run, step, task) for task in tasks for m in task.messages or [None]]
        return [each for each in found if each.reads or each.not_taken]
    return [
        _reason(run, step, task, decision)
        for task in run.history[step].tasks
        for decision in task.decisions
        if decision.router or decision.answers or decision.edges
    ]


def router_crash(run: Run, step: int, task: Task) -> Reason | None:
    """The decision that a task's router could not make, if it raised an error."""
    failure = task.failure
    routers = [each.name for each in run.wiring.nodes[task.node].routers] if failure else []
    if not failure or failure.router not in routers or failure.node not in (None, task.node):
        return None
    reason = _reason(run, step, task, Decision(failure.router, (), ()))
    return replace(reason, failure=failure, not_taken=[])


def why_not(run: Run, node: str, prefix: str = "") -> Absence:
    """Name what kept a node from running: an early stop, a barrier, or the last decision.

    For the run of a subgraph, `prefix` is the label of the step around it, such as "2.".
    """
    if node not in run.wiring.nodes:
        raise ValueError(
            tr(
                "The graph has no node {node!r}. {suggestion}",
                node=node,
                suggestion=suggest(node, run.wiring.names),
            )
        )
    for number, step in enumerate(run.history):
        if node in step.nodes:
            return Absence(
                tr(
                    "{node} did run, in step {step}.",
                    node=display_name(node),
                    step=prefix + str(number),
                )
            )

    if skip := describe_skip(run, node, prefix):
        sentence, number, task = skip
        behind = (_reason(run, number, task, decision) for decision in task.decisions)
        return Absence(sentence, next(behind, None))
    wiring = with_edges_seen(run.wiring, [run])
    if run.outcome != "finished" and _was_still_ahead(node, run, wiring):
        is_guess = run.outcome == "step_limit" and "limit" not in run.observed
        return Absence(tr(_STOPS["stopped" if is_guess else run.outcome], node=node))

    opening = tr("{node} did not run.", node=node)
    for barrier, came in run.waiting.items():
        if barrier.target == node:
            missing = join_words(sorted(barrier.sources - came))
            opening = tr("{node} was still waiting for {missing}.", node=node, missing=missing)

    for number in reversed(range(len(run.history))):
        for reason in reversed(reasons(run, number)):
            onward = [edge for edge in wiring.edges if edge.source != reason.node]
            if node in reachable(onward, reason.not_taken) or wiring.nodes[reason.node].is_open:
                decision = tr(
                    "The last decision that could have led to it was in step {step}: {reason}",
                    step=prefix + str(number),
                    reason=reason.sentence,
                )
                return Absence(join_sentences(opening, decision), reason)
    no_decision = tr("No decision in this run could have led to it: check its edges.")
    return Absence(join_sentences(opening, no_decision))


def describe_rule(rule: Rule) -> str:
    return tr(RULES[rule.form], **rule._asdict())


def _about(message: SentMessage | None, run: Run, step: int, task: Task) -> Reason:
    """Where a message went. With None, that the task sent no message."""
    node, wiring = run.wiring.nodes[task.node], run.wiring
    asked = dict.fromkeys(answer.router for answer in message.answers) if message else {}
    codes = [node.router(name).code for name in asked] or [node.code]
    code = joined(codes) if codes[1:] else codes[0]
    line = message.answers[0].line if message and message.answers and code.first_line else None
    taken = [edge.target for edge in message.edges("delivered", "waiting")] if message else []
    targets = [] if task.failure and not message else [edge.target for edge in node.ways_out]
    is_plain = message and not asked and not message.is_lost  # Its code would explain nothing.
    return Reason(
        step=step,
        node=task.node,
        by=join_words(asked or [task.node]),
        taken=taken,
        not_taken=[each for each in dict.fromkeys(targets) if each not in (*taken, END)],
        reads={"message": message.value} if message else {},
        present={},
        from_code=False,
        source=[] if is_plain else list(code.lines),
        line=line - code.first_line if line and code.lines else None,
        conditions=conditions_of(task.node, message, wiring) if message else [],
        told=describe_message(task.node, message, wiring) if message else describe_silence(task),
        was_edited=code.was_edited,
    )


def _was_still_ahead(node: str, run: Run, wiring: Wiring) -> bool:
    ahead = reachable(wiring.edges, run.pending)
    return node in ahead or any(wiring.nodes[name].is_open for name in ahead & wiring.nodes.keys())


def _reason(run: Run, step: int, task: Task, decision: Decision) -> Reason:
    node = run.wiring.nodes[task.node]
    router = node.router(decision.router) if decision.router else None
    code = router.code if router else node.code
    declared = (router.paths if router else node.gotos or {}).values()
    taken = list(dict.fromkeys(edge.target for edge in decision.edges))

    reads, conditions = Reads({}, {}, None), []
    for note in task.notes:
        if note.router != decision.router:
            continue
        if isinstance(note, Conditions):
            conditions = [(describe_rule(rule), held) for rule, held in note.results]
        # A workflow block reads the whole state for its evaluator, so its reads explain nothing.
        elif isinstance(note, Reads) and not node.boxes:
            reads = note
    for asked in task.noted(Evaluated):
        reads = Reads(asked.given, {}, None, from_code=True)
    return Reason(
        step=step,
        node=task.node,
        by=decision.router or "Command",
        taken=taken,
        not_taken=list(dict.fromkeys(e.target for e in declared if e.target not in taken)),
        reads={key: peek(value) for key, value in reads.values.items()},
        present=reads.present,
        from_code=reads.from_code,
        source=list(code.lines),
        line=reads.line - code.first_line
        if code.lines and code.first_line and reads.line
        else None,
        conditions=conditions,
        told=describe_decision(task, node) if node.kind else "",
        call=None if node.boxes else _deciding_call(task, decision.router),
        was_edited=code.was_edited,
    )


def _deciding_call(task: Task, router: str | None) -> Call | None:
    """A tool that chose the way itself, or else the last call of a model, or else of a tool."""
    own = tuple(call for call in task.calls if call.router == router)
    calls = task._replace(calls=own, earlier=(), inner=None).all_calls if own else []
    choosers = [call for call in calls if isinstance(call.output, ToolCommand) and call.output.goto]
    models = [call for call in calls if isinstance(call, ModelCall)]
    return next(reversed(choosers or models or calls), None)


def _outcome_of(call: Call) -> tuple[str, dict[str, object]]:
    """A key of GROUNDS, and the values for its sentence."""
    who = "model" if call.kind == "model" else "tool"
    if call.failure:
        return f"{who}_raised", {"tool": call.name, "error": call.failure.kind}
    match call.output:
        case ToolCommand():
            return "tool_command", {"tool": call.name}
        case ChatMessage(tool_calls=[_, *_] as asked) if who == "model":
            requests = (f"{each.name} {format_value(each.args, 80)}" for each in asked)
            return "model_asked", {"calls": join_words(requests)}
    result = call.output.text if isinstance(call.output, ChatMessage) else call.output
    return f"{who}_returned", {"tool": call.name, "result": format_value(result, 80)}
