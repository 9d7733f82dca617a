"""A pause that asks a person to review tool calls, and the answer that such a pause takes.

LangChain's HumanInTheLoopMiddleware asks about all calls at once or about one at a time. Older
apps ask in the form of LangGraph's Agent Inbox. Each form lists the decisions that it allows.
"""

import json
from ast import literal_eval
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from kit.record.steps import Interrupt
from kit.record.stored import Values
from kit.text.names import join_names
from kit.text.translation import tr

_DECISIONS = ("approve", "edit", "reject", "respond")
# For each decision: the setting of the Agent Inbox that allows it, and its name in the answer.
_INBOX = {
    "approve": ("allow_accept", "accept"),
    "edit": ("allow_edit", "edit"),
    "reject": ("allow_ignore", "ignore"),
    "respond": ("allow_respond", "response"),
}


class Action(NamedTuple):
    """A tool call that waits for one of these decisions."""

    name: str
    args: Any
    description: str
    decisions: list[str]


class Review(NamedTuple):
    actions: list[Action]
    write: Callable[[Action, str, Any], Values]  # One decision, with its text or its arguments.
    pack: Callable[[list[Values]], Any]  # All decisions, as the answer.

    def answer(self, choices: Sequence[Sequence[str]]) -> Any:
        """The answer for a decision and a typed text for each action. A bad one is refused."""
        if len(choices) != len(self.actions):
            raise ValueError(tr("Choose a decision for each call."))
        return self.pack(
            [
                self.write(action, decision, _detail(action, decision, text))
                for action, (decision, text) in zip(self.actions, choices, strict=True)
            ]
        )


def review_in(pause: Interrupt) -> Review | None:
    """The review that a pause asks for, or None if it is another kind of question."""
    with suppress(KeyError, TypeError, ValueError, AttributeError):  # It only looks like one.
        match pause.value:
            case {"action_requests": [_, *_] as requests, "review_configs": configs}:
                pairs = zip(requests, configs, strict=True)
                actions = [_action(each, config["allowed_decisions"]) for each, config in pairs]
                return Review(actions, _decision, lambda made: {"decisions": made})
            case {"type": "tool_approval"} as request:
                allowed = list(_types_allowed_by(pause.answer_schema))
                return Review([_action(request, allowed)], _decision, lambda made: made[0])
            case [{"action_request": _}, *_] as requests:
                return Review(list(map(_inbox_action, requests)), _inbox_decision, list)
    return None


def _action(request: Values, allowed: Sequence[str]) -> Action:
    decisions = [each for each in _DECISIONS if each in allowed]
    if not decisions:
        raise ValueError("It allows no decision that is known here.")
    description = str(request.get("description") or "")
    return Action(str(request["name"]), request["args"], description, decisions)


def _types_allowed_by(schema: Values) -> Iterator[str]:
    for option in [schema, *schema.get("$defs", {}).values()]:
        yield option.get("properties", {}).get("type", {}).get("const")


def _inbox_action(request: Values) -> Action:
    call = request["action_request"]
    allowed = [each for each, (setting, _) in _INBOX.items() if request["config"].get(setting)]
    return _action(request | call | {"name": call["action"]}, allowed)


def _detail(action: Action, decision: str, text: str) -> Any:
    if decision not in action.decisions:
        raise ValueError(
            tr(
                "For {tool}, choose {decisions}.",
                tool=action.name,
                decisions=join_names(action.decisions, "or"),
            )
        )
    if decision == "respond" and not text.strip():
        raise ValueError(
            tr("Type the text that the model gets as the result of {tool}.", tool=action.name)
        )
    if decision != "edit":
        return text
    for parse in (json.loads, literal_eval):
        with suppress(ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
            if isinstance(args := parse(text.strip()), dict):
                return args
    raise ValueError(
        tr(
            "Write the arguments of {tool} as JSON, such as {example}.",
            tool=action.name,
            example='{"name": "value"}',
        )
    )


def _decision(action: Action, decision: str, detail: Any) -> Values:
    if decision == "edit":
        return {"type": decision, "edited_action": {"name": action.name, "args": detail}}
    return {"type": decision} | ({"message": detail} if detail and decision != "approve" else {})


def _inbox_decision(action: Action, decision: str, detail: Any) -> Values:
    args = {"edit": {"action": action.name, "args": detail}, "respond": detail}.get(decision)
    return {"type": _INBOX[decision][1], "args": args}
