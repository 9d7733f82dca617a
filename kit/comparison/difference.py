"""The first difference between two runs, and how it is put into words."""

from dataclasses import dataclass
from itertools import zip_longest
from typing import Any, Literal

from kit.record.address import Address, format_address
from kit.text.names import code_name
from kit.text.translation import tr, tr_later
from kit.text.values import format_in_full, truncate

Reason = Literal[
    "before",
    "input",
    "nodes",
    "payload",
    "call",
    "prompt",
    "tools",
    "reply",
    "arguments",
    "result",
    "question",
    "answer",
    "error",
    "write",
    "route",
    "state",
    "ending",
]

_SENTENCES: dict[Reason, str] = {
    "before": tr_later("The runs began with different states."),
    "input": tr_later("The runs got different inputs."),
    "nodes": tr_later("Different nodes ran."),
    "payload": tr_later("The worker {node} was sent a different value."),
    "call": tr_later("Only one run of {node} made this call."),
    "prompt": tr_later("{node} sent the model a different prompt."),
    "tools": tr_later("{node} offered the model different tools or a different schema."),
    "reply": tr_later("The model gave {node} a different reply."),
    "arguments": tr_later("{node} called the tool {name} with different arguments."),
    "result": tr_later("The tool {name} gave {node} a different result."),
    "question": tr_later("{node} asked a different question."),
    "answer": tr_later("{node} got a different answer."),
    "error": tr_later("{node} did not end in the same way."),
    "write": tr_later("{node} wrote a different value."),
    "route": tr_later("The route after {node} is different."),
    "state": tr_later("The state is different, although the writes were the same."),
    "ending": tr_later("The runs did not go on in the same way."),
}
_MOST_WRITTEN = 100_000  # Characters of a value that is not a text.


@dataclass(frozen=True)
class Difference:
    reason: Reason
    first: Any  # What the first run has at the place that differs.
    second: Any
    place: str = ""  # Such as `messages[2].content`.
    node: str | None = None
    name: str = ""  # Of the tool or the model, for a difference in a call.
    within: Address = ()  # The nodes whose subgraphs or called graphs lie around `node`.
    steps: tuple[int, ...] = ()  # The step of the run, and then that of each graph inside it.

    @property
    def step_label(self) -> str:
        """Such as "3", or "3.1" for the first step of a graph that ran inside step 3."""
        return ".".join(map(str, self.steps))

    @property
    def sentence(self) -> str:
        address = (*self.within, self.node or "")
        node = code_name(format_address(address) if self.within else self.node)
        return tr(_SENTENCES[self.reason], node=node, name=repr(self.name))

    def excerpts(self, most: int) -> tuple[str, str]:
        """Both values as text. Long ones start a little before the first character that differs."""
        first, second = self.first, self.second
        if not self.is_between_texts:
            first, second = (format_in_full(each, _MOST_WRITTEN) for each in (first, second))
        if max(len(first), len(second)) > most:
            pairs = enumerate(zip_longest(first, second))
            same = next((at for at, (one, other) in pairs if one != other), 0)
            if (start := same - most // 3) > 0:
                first, second = f"…{first[start:]}", f"…{second[start:]}"
        return truncate(first, most), truncate(second, most)

    @property
    def is_between_texts(self) -> bool:
        return isinstance(self.first, str) and isinstance(self.second, str)
