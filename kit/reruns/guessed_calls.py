"""Give a rerun calls to answer from, if its run did not record them.

The thread reader lists only the replies that bear the marks of a real model. A rerun takes every
new reply, because a scripted model leaves no marks, and a call that nobody asks for does no harm.
"""

from dataclasses import replace

from kit.record.calls import Call, GraphCall, ModelCall
from kit.record.from_messages import chat_messages_in, model_call_behind, tool_call_behind
from kit.record.run import Run
from kit.record.steps import Task
from kit.record.stored import StoredValues
from kit.text.messages import ChatMessage, ChatToolCall


def with_guessed_calls(run: Run) -> Run:
    """The run with a model call for each new reply, and a tool call for each new result."""
    return _CallGuesser().with_calls(run)


class _CallGuesser:
    def __init__(self) -> None:
        self._seen: set[str] = set()  # The ids of messages. A node may write old ones again.
        self._asked: dict[str | None, ChatToolCall] = {}

    def with_calls(self, run: Run) -> Run:
        first, *steps = run.history
        for values in (run.before, first.tasks[0].writes):
            self._new_messages(values)
        steps = [step._replace(tasks=tuple(map(self._task, step.tasks))) for step in steps]
        return replace(run, history=(first, *steps))

    def _task(self, task: Task) -> Task:
        inner = task.inner and self.with_calls(task.inner)
        graphs = [
            replace(call, inner=self.with_calls(call.inner))
            for call in task.calls
            if isinstance(call, GraphCall) and call.inner
        ]
        messages = self._new_messages(task.writes)
        # A thread's reader knows more, such as the handoff that a tool returned.
        calls = tuple(call for call in task.calls if call.output is not None)
        calls = calls or tuple(call for each in messages if (call := self._call(each, task.node)))
        # A node that paused started again, and asked its model again each time.
        replies = tuple(call for call in calls if isinstance(call, ModelCall))
        restart = task._replace(calls=replies, inner=None, earlier=())
        earlier = (restart,) * len(task.resumed_with)
        return task._replace(calls=(*graphs, *calls), inner=inner, earlier=earlier)

    def _new_messages(self, values: StoredValues) -> list[ChatMessage]:
        found = [each for each in chat_messages_in(values) if each.id not in self._seen]
        self._seen.update(each.id for each in found if each.id)
        self._asked.update((call.id, call) for each in found for call in each.tool_calls)
        return found

    def _call(self, message: ChatMessage, node: str) -> Call | None:
        if message.role == "assistant":
            return model_call_behind(message, node)
        if message.role == "tool" and (asked := self._asked.get(message.tool_call_id)):
            return tool_call_behind(message, asked, node)
        return None
