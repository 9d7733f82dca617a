"""Follow one message through the edge groups that leave its sender."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from inspect import isawaitable
from typing import Any

from agent_framework import Executor, WorkflowMessage

from kit.record.reads import ReadLog
from kit.record.sent_messages import Answer, Delivery, Fate, SentMessage
from kit.record.steps import Decision
from kit.record.wiring import Edge
from kit.runners.agent_framework.values import recorded
from kit.runners.agent_framework.wiring import Route


@dataclass(eq=False)
class Passage:
    """One message in one edge group."""

    route: Route
    answers: list[Answer] = field(default_factory=list)
    fates: dict[Edge, Fate] = field(default_factory=dict)
    has_failed: bool = False  # A condition raised, or a selection was not valid.

    def asking(self, function: Callable[..., Any], *, selects: bool = False) -> Callable[..., Any]:
        """Wrap a condition or a selection function, so that its answer is noted."""
        log = ReadLog(function, lambda key, value: value) if selects else None

        def ask(*arguments: Any) -> Any:
            answer = log.call(*arguments) if log else function(*arguments)
            return ask_later(answer) if isawaitable(answer) else note(answer)

        async def ask_later(pending: Awaitable[Any]) -> Any:
            return note(await pending)

        def note(answer: Any) -> Any:
            assert self.route.router
            edge = None if selects else self.route.edges[len(self.answers)]
            line = log.note().line if log else None
            value = recorded(answer) if selects or isinstance(answer, str) else bool(answer)
            self.answers.append(Answer(self.route.router.name, value, edge, line))
            return answer

        return ask

    def arrive(self, target: str) -> None:
        """The target has started with the message. In a switch, two cases can have one target."""
        edges = [edge for edge in self.route.edges if edge.target == target]
        self.fates[next(filter(self._was_chosen, edges), edges[0])] = "delivered"

    def settle(self, message: WorkflowMessage, executors: Mapping[str, Executor]) -> None:
        """The group is done with the message. Find out why each other edge did not take it."""
        for edge in self.route.edges:
            if edge not in self.fates:
                self.fates[edge] = self._why_not(edge, message, executors[edge.target])

    def _why_not(self, edge: Edge, message: WorkflowMessage, target: Executor) -> Fate:
        if message.target_id and message.target_id != edge.target:
            return "other_target"
        if any(answer.edge == edge and not answer.value for answer in self.answers):
            return "condition_false"
        if self.has_failed:
            return "stopped"
        has_chosen = self.route.router and (self.answers or "delivered" in self.fates.values())
        if has_chosen and not self._was_chosen(edge):
            return "not_selected"
        if edge.kind == "barrier":  # Its target gets a list.
            as_list = WorkflowMessage([message.data], message.source_id)
            return "waiting" if target.can_handle(as_list) else "wrong_type"
        return "stopped" if target.can_handle(message) else "wrong_type"

    def _was_chosen(self, edge: Edge) -> bool:
        if not self.answers:
            return edge == self.route.edges[0]
        last = self.answers[-1]
        if last.edge is None:
            return isinstance(last.value, list | tuple | set) and edge.target in last.value
        # A switch that has found no true case goes on to its Default.
        return self.route.edges.index(edge) == len(self.answers) - bool(last.value)


@dataclass(eq=False)
class MessageLog:
    """A message that an executor has sent. The edge groups get it in the next superstep."""

    live: WorkflowMessage
    passages: dict[str, Passage]  # By the id of the edge group.
    value: Any = None

    @classmethod
    def along(cls, routes: Mapping[str, Route], message: WorkflowMessage) -> "MessageLog":
        return cls(message, {group_id: Passage(route) for group_id, route in routes.items()})

    def take_copy(self) -> None:
        """The sender can change the value until its superstep ends, so it is copied only then."""
        self.value = recorded(self.live.data)

    def as_message(self) -> SentMessage:
        passages = self.passages.values()
        deliveries = [
            Delivery(edge, passage.fates.get(edge, "stopped"))
            for passage in passages
            for edge in passage.route.edges
        ]
        answers = [answer for passage in passages for answer in passage.answers]
        type_name, target = type(self.live.data).__name__, self.live.target_id or None
        return SentMessage(self.value, type_name, target, tuple(deliveries), tuple(answers))

    def decisions(self) -> list[Decision]:
        """What each router chose, in the form that every framework's record has."""
        return [
            Decision(router.name, tuple(edge.target for edge in taken), taken)
            for passage in self.passages.values()
            if (router := passage.route.router) and passage.fates
            for taken in [tuple(e for e, fate in passage.fates.items() if fate == "delivered")]
        ]
