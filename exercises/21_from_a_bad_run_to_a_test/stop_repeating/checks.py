from itertools import count, cycle

from langgraph.checkpoint.memory import InMemorySaver

from kit.examples.chat_model import ScriptedChatModel, call_tool, call_tools
from kit.grading.trials import try_graph
from kit.grading.words import in_turn, tr

# The turns of a thread, and the rule that they try.
# Each turn has the model's replies, and whether it must end at `give_up`.
THREADS = [
    (
        [(["find A", "find A", "find A"], True)],
        tr("The same call with the same result 3 times must lead to `give_up`."),
    ),
    (
        [(["find A", "find B", "find A", "weigh A", "find C"], False)],
        tr("Calls with other arguments, or of another tool, are not the same call."),
    ),
    (
        [(["track A", "track A", "track A"], False)],
        tr("A call whose result changes may be repeated."),
    ),
    (
        [(["find A", "find B", "find A + weigh A", "find A + find C"], True)],
        tr("Count every call of the turn, also if others come between them or after them."),
    ),
    (
        [(["find A", "find A"], False), (["find A"], False)],
        tr("Calls of an earlier turn do not count."),
    ),
    (
        [(["find A + find A", "find A + find A"], True)],
        tr("One reply can bring the count from 2 to 4, and that must lead to `give_up` too."),
    ),
    (
        [(["locker A"] * 5, True)],
        tr("The same result counts again, even after the call got another result."),
    ),
    (
        [(["find tag=A city=Oslo", "find city=Oslo tag=A", "find tag=A city=Oslo"], True)],
        tr("The order of the arguments does not matter. Compare them as dicts."),
    ),
    (
        [(["find tag=A", "find city=A", "find tag=A"], False)],
        tr("The names of the arguments matter, and not only their values."),
    ),
]


def check(answer):
    for turns, cause in THREADS:
        try_thread(answer, turns, cause)


def try_thread(answer, turns, cause):
    waiting, kilometres, states = [], count(), cycle(["Open.", "Closed."])

    def find(tag: str = "", city: str = ""):
        """Find a bag."""
        return "Not found."

    def weigh(tag: str):
        """Weigh a bag."""
        return "Not found."

    def track(tag: str):
        """Say how far a bag has come."""
        return f"{next(kilometres)} km"

    def locker(tag: str):
        """Say whether a bag's locker is open."""
        return next(states)

    def script(messages):
        if not waiting:
            return "That is all."
        return call_tools(*map(read_call, waiting.pop(0).split(" + ")))

    tools = [find, weigh, track, locker]
    graph = answer.build(ScriptedChatModel(script), tools, InMemorySaver(), nodes=["give_up"])
    for number, (replies, gives_up) in enumerate(turns, 1):
        waiting[:] = replies + replies[-1:] * 2 if gives_up else replies
        trial = try_graph(
            graph,
            {"messages": [("human", "Where is my bag?")]},
            config={"configurable": {"thread_id": "one"}},
            given=tr(
                "turn {number}, in which the model asks for {calls}",
                number=number,
                calls=in_turn(waiting),
            ),
            path=["model", "tools"] * len(replies) + ["give_up" if gives_up else "model"],
        )
        trial.require_path(cause)
        last = trial.run.state["messages"][-1]
        trial.require(
            last.type == "ai", tr("The turn must still end with a reply to the customer.")
        )


def read_call(text):
    """The call for a text such as "find tag=A city=Oslo". A value with no name is the tag."""
    name, *words = text.split()
    pairs = [word.split("=") if "=" in word else ("tag", word) for word in words]
    return call_tool(name, **dict(pairs))
