from itertools import count

from langgraph.checkpoint.memory import InMemorySaver

from kit.examples.chat_model import ScriptedChatModel, call_tool, call_tools
from kit.grading.trials import try_graph

# The turns of a thread. Each has the model's replies, and whether it must end at `give_up`.
THREADS = {
    "The same call with the same result 3 times must lead to `give_up`.": [
        (["find A", "find A", "find A"], True)
    ],
    "Calls with other arguments, or of another tool, are not the same call.": [
        (["find A", "find B", "find A", "weigh A", "find C"], False)
    ],
    "A call whose result changes may be repeated.": [(["track A", "track A", "track A"], False)],
    "Count every call of the turn, also if others come between them or after them.": [
        (["find A", "find B", "find A + weigh A", "find A + find C"], True)
    ],
    "Calls of an earlier turn do not count.": [(["find A", "find A"], False), (["find A"], False)],
}


def check(answer):
    for cause, turns in THREADS.items():
        try_thread(answer, turns, cause)


def try_thread(answer, turns, cause):
    waiting, kilometres = [], count()

    def find(tag: str):
        """Find a bag."""
        return "Not found."

    def weigh(tag: str):
        """Weigh a bag."""
        return "Not found."

    def track(tag: str):
        """Say how far a bag has come."""
        return f"{next(kilometres)} km"

    def script(messages):
        if not waiting:
            return "That is all."
        calls = [each.split() for each in waiting.pop(0).split(" + ")]
        return call_tools(*(call_tool(name, tag=tag) for name, tag in calls))

    tools = [find, weigh, track]
    graph = answer.build(ScriptedChatModel(script), tools, InMemorySaver(), nodes=["give_up"])
    for number, (replies, gives_up) in enumerate(turns, 1):
        waiting[:] = replies + replies[-1:] * 2 if gives_up else replies
        trial = try_graph(
            graph,
            {"messages": [("human", "Where is my bag?")]},
            config={"configurable": {"thread_id": "one"}},
            given=f"turn {number}, in which the model asks for {', then '.join(waiting)}",
            path=["model", "tools"] * len(replies) + ["give_up" if gives_up else "model"],
        )
        trial.require_path(cause)
