"""Make the data for the list of calls: each start of a node, and what it asked of whom."""

from collections.abc import Mapping
from itertools import zip_longest

from kit.record.address import Address, format_address
from kit.record.calls import Call, GraphCall, ModelCall, ToolCall, ToolCommand
from kit.record.failure import Failure
from kit.record.run import Run, path_of
from kit.record.steps import Send, Task
from kit.record.stored import Values, peek
from kit.text.errors import format_failure
from kit.text.messages import ChatMessage
from kit.text.names import display_name, join_items, join_words
from kit.text.translation import tr, tr_later
from kit.text.values import format_unquoted, format_value, one_line
from kit.view.page.value_table import ValueTable
from kit.view.picture.nested_steps import NestedStep, flatten_steps

MOST_TASKS = 300
_GIST = 140  # The characters of a call's outcome that its closed row shows.
_ENDINGS = {
    "paused": tr_later("It paused the run."),
    "handed_off": tr_later("It handed off to the graph around it."),
    "cancelled": tr_later("It was cancelled."),
}


def describe_calls(
    nested_steps: list[NestedStep], ids: Mapping[Address, str], table: ValueTable
) -> Values | None:
    """List the tasks that made a call, started more than once or had an error handled."""
    found = [
        (position, nested, task)
        for position, nested in enumerate(nested_steps)
        for task in nested.step.tasks
        if any(map(_has_contents, task.calls))
        or _is_handled(task)
        or (task.earlier and not _only_waited_for_its_subgraph(task))
    ]
    tasks = [
        {
            "position": position,
            "label": nested.label,
            "id": ids.get((*nested.within, task.node)),
            "node": format_address((*nested.within, display_name(task.node))),
            "starts": [
                _start(*pair, table) for pair in zip_longest(task.attempts, task.attempts[1:])
            ],
        }
        for position, nested, task in found[:MOST_TASKS]
    ]
    return {"tasks": tasks, "leftOut": len(found) - len(tasks)} if tasks else None


def _has_contents(call: Call) -> bool:
    """A run that was saved in format 1 only names its calls."""
    return bool(call.input or call.output is not None or call.seconds or call.failure)


def _is_handled(task: Task) -> bool:
    """The run went on after its error, so the result line does not show that error."""
    return bool(task.failure and task.edges)


def _only_waited_for_its_subgraph(task: Task) -> bool:
    """The node inside that asked lists these starts."""
    return task.inner and not any(each.calls or each.inner or each.failure for each in task.earlier)


def _start(attempt: Task, following: Task | None, table: ValueTable) -> Values:
    """One start of a node: its calls, and the question or the error that ended it."""
    calls = list(attempt.calls)
    if following and attempt.inner:  # The steps show only the subgraph's last run.
        calls.insert(0, GraphCall(name=attempt.node, inner=attempt.inner))
    answers = following.resumed_with[len(attempt.resumed_with) :] if following else ()
    return {
        "calls": [_call(call, table) for call in calls],
        "question": attempt.pause and table.describe(attempt.pause.value),
        "answers": [table.describe(answer) for answer in answers],
        "error": _error(attempt.failure, table) if following or _is_handled(attempt) else None,
    }


def _call(call: Call, table: ValueTable) -> Values:
    described = {
        "kind": call.kind,
        "name": one_line(call.name, 80),
        "router": call.router,
        "ending": "raised" if call.failure else call.ending,
        "gist": _gist(call),
        "seconds": round(call.seconds, 6),
        "error": _error(call.failure, table),
    }
    match call:
        case ModelCall():
            return described | _model_call(call, table)
        case ToolCall():
            return described | _tool_call(call, table)
        case GraphCall(inner=Run() as inner):
            return described | _called_run(inner, table)
    return described


def _model_call(call: ModelCall, table: ValueTable) -> Values:
    reply = call.output
    extras = {key: item for key, item in reply.extras.items() if key != "content"} if reply else {}
    return {
        "prompt": table.describe_prompt(call.input),
        "tools": [
            table.texts.index_of(
                {
                    "name": tool.name,
                    "description": table.texts.plain(tool.description),
                    "parameters": table.texts.python(tool.parameters) if tool.parameters else "",
                }
            )
            for tool in call.tools
        ],
        "schema": call.schema,
        "output": reply and table.describe(reply),
        "extras": table.describe(extras) if extras else None,
        "tokens": [reply.input_tokens, reply.output_tokens] if reply else [None, None],
    }


def _tool_call(call: ToolCall, table: ValueTable) -> Values:
    output = vars(call.output) if isinstance(call.output, ToolCommand) else call.output
    has_output = call.output is not None or (call.ending == "returned" and not call.failure)
    return {
        "arguments": format_value(call.input, 60),
        "input": table.describe(call.input),
        "output": table.describe(output) if has_output else None,
        "calls": [_call(each, table) for each in call.calls],
    }


def _called_run(run: Run, table: ValueTable) -> Values:
    given = {key: peek(value) for key, value in run.history[0].tasks[0].writes.items()}
    return {
        "path": path_of(run, most=300),
        "given": table.describe_keys(given),
        "state": table.describe_keys({key: peek(each) for key, each in run.last_state.items()}),
        "inside": describe_calls(list(flatten_steps(run)), {}, table),
    }


def _error(failure: Failure | None, table: ValueTable) -> object:
    return failure and table.texts.plain(f"{failure.kind}: {failure.message}".removesuffix(": "))


def _gist(call: Call) -> str:
    """How a call ended, in one line."""
    if call.failure:
        return one_line(format_failure(call.failure.kind, call.failure.message), _GIST)
    match call.output:
        case ToolCommand(goto=[_, *_] as goto):
            names = (each.node if isinstance(each, Send) else str(each) for each in goto)
            return tr(
                "It returned a Command that goes to {nodes}.",
                nodes=join_words(map(display_name, names)),
            )
        case _ if call.ending in _ENDINGS:
            return tr(_ENDINGS[call.ending])
        case ToolCommand():
            return tr("It returned a Command.")
        case ChatMessage(tool_calls=[_, *_] as asked):
            return one_line(
                tr("calls {tools}", tools=join_items(each.name for each in asked)), _GIST
            )
        case ChatMessage(invalid_tool_calls=[broken, *_]):
            return one_line(tr("Its call of {tool} is not valid.", tool=broken.name), _GIST)
        case ChatMessage(text=text):
            return one_line(text, _GIST) or tr("(no text)")
    if isinstance(call, GraphCall):
        return (
            one_line(path_of(call.inner), _GIST) if call.inner else tr("Its run was not recorded.")
        )
    return format_unquoted(call.output, _GIST)
