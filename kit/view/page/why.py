"""Make the data for the part `why`: each decision of a run, and the nodes that did not run."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from kit.diagnosis.reasons import Reason, reasons, router_crash, why_not
from kit.record.address import Address, format_address
from kit.record.calls import ModelCall
from kit.record.steps import Task
from kit.record.stored import Values, peek
from kit.record.wiring import Wiring
from kit.text.names import display_name, join_sentences
from kit.text.translation import tr, tr_plural
from kit.text.values import one_line
from kit.view.page.value_table import ValueTable, is_conversation
from kit.view.picture.nested_steps import NestedStep

MOST_DECISIONS = 100
_MOST_SOURCE = 200  # Lines. Of a longer function, those that lead up to the return are shown.


def describe_why(
    nested_steps: list[NestedStep], ids: Mapping[Address, str], table: ValueTable
) -> Values:
    """Explain each decision, and say why each node that did not run was left out."""
    made: list[Values] = []
    for position, nested in enumerate(nested_steps):
        for reason in reasons(nested.run, nested.number)[: max(0, MOST_DECISIONS + 1 - len(made))]:
            place = {"position": position, "id": ids[(*nested.within, reason.node)]}
            made.append(place | _describe_decision(nested, reason, table))
        for task in nested.step.tasks:
            if crash := router_crash(nested.run, nested.number, task):
                place = {"position": position, "id": ids[(*nested.within, task.node)]}
                made.append(place | _describe_crash(nested, task, crash, table))

    inputs = defaultdict(list)  # Step 0 of each run of each graph or subgraph.
    for nested in nested_steps:
        if nested.number == 0:
            inputs[nested.within].append(nested)
    absent = [
        {
            "id": ids[address],
            "node": format_address(address),
            "sentence": sentence,
            "inside": [id for inner, id in ids.items() if inner[:-1][: len(address)] == address],
        }
        for address, sentence in _absences(nested_steps[-1].run.wiring, (), inputs)
    ]
    return {
        "made": made[:MOST_DECISIONS]
        + [each for each in made[MOST_DECISIONS:] if "returned" in each],
        "more": len(made) > MOST_DECISIONS,
        "absent": absent,
        "isKnown": "steps" in nested_steps[-1].run.observed,
    }


def _describe_decision(nested: NestedStep, reason: Reason, table: ValueTable) -> Values:
    first = max(0, (reason.line or 0) + 3 - _MOST_SOURCE)
    was_watched = "reads" in nested.run.observed
    values = reason.reads if was_watched else _values_after(nested, reason)
    reply = reason.call.output if isinstance(reason.call, ModelCall) else None
    return {
        "label": nested.label,
        "node": format_address((*nested.within, reason.node)),
        "by": reason.by,
        "sentence": one_line(reason.sentence, 400),
        "notTaken": [display_name(node) for node in reason.not_taken],
        "values": table.describe_keys(values),
        "reply": reply and table.describe(reply),
        "wasEdited": reason.was_edited,
        "wereRead": was_watched,
        "wasSent": "messages" in nested.run.observed,
        "fromCode": reason.from_code,
        "source": [
            one_line(line.expandtabs(4), 400) for line in reason.source[first:][:_MOST_SOURCE]
        ],
        "line": None if reason.line is None else reason.line - first,
        "conditions": reason.conditions,
    }


def _describe_crash(nested: NestedStep, task: Task, crash: Reason, table: ValueTable) -> Values:
    """A router has usually failed on what its node had just returned, and the state lacks that."""
    returned = task.update
    others = {key: value for key, value in crash.reads.items() if key not in returned}
    return _describe_decision(nested, crash, table) | {
        "returned": table.describe_keys(returned),
        "values": table.describe_keys(others),
    }


def _values_after(nested: NestedStep, reason: Reason) -> Values:
    """Where reads were not stored: the conversation, and the keys that the deciding code names."""
    run, number = nested.run, nested.number
    node = run.wiring.nodes[reason.node]
    code = next((each.code for each in node.routers if each.name == reason.by), node.code)
    state = {key: peek(stored) for key, stored in run.stored_state(number).items()}
    return {
        key: value
        for key, value in state.items()
        if (key in code.mentions or is_conversation(value)) and key not in run.unknown_after(number)
    }


def _absences(
    wiring: Wiring, within: Address, inputs: Mapping[Address, list[NestedStep]]
) -> Iterator[tuple[Address, str]]:
    """Yield each node that ran in no run of its graph, with the reason in the last of them."""
    runs = [nested.run for nested in inputs.get(within, ())]
    if not runs or any("steps" not in run.observed for run in runs):
        return
    ran = {name for run in runs for name in run.trace}
    for name in wiring.names:
        if name not in ran:
            yield (*within, name), _absence_sentence(inputs[within], name)
        elif subgraph := wiring.nodes[name].subgraph:
            yield from _absences(subgraph, (*within, name), inputs)


def _absence_sentence(inputs: list[NestedStep], name: str) -> str:
    last = inputs[-1]
    sentence = why_not(last.run, name, last.label.removesuffix("0")).sentence
    if not last.within:
        return sentence
    subgraph, step = format_address(last.within), last.label.removesuffix(".0")
    if len(inputs) == 1:
        ran = tr("The subgraph {subgraph} ran in step {step}.", subgraph=subgraph, step=step)
    else:
        ran = tr_plural(
            "The subgraph {subgraph} ran {count} time. This is about its last run, in step {step}.",
            "The subgraph {subgraph} ran {count} times. "
            "This is about its last run, in step {step}.",
            len(inputs),
            subgraph=subgraph,
            step=step,
        )
    return join_sentences(ran, sentence)
