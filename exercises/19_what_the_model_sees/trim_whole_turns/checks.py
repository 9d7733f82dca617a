from langgraph.checkpoint.memory import InMemorySaver

from kit.examples.chat_model import BadRequestError, ScriptedChatModel, call_tool, call_tools
from kit.grading.trials import try_graph
from kit.grading.words import tr

PROMPT, LIMIT = "You help passengers. Be brief.", 6
REFUSED = tr("The model refused its messages. Never cut between a tool call and its result.")
# Each turn lists how many tools the model calls in each of its replies, before it answers.
CONVERSATIONS = [[[2], [], []], [[1], [1], [], [], []], [[2], [], [1, 3], [], [2]]]


def platform(train: int):
    """Give the platform of a train."""
    return f"Platform {train}"


def check(answer):
    for turns in CONVERSATIONS:
        try_conversation(answer, turns)


def try_conversation(answer, turns):
    replies, seen = [], []

    def script(messages):
        seen.append([label(message) for message in messages])
        trains = range(replies.pop(0) if replies else 0)
        return call_tools(*(call_tool("platform", train=n) for n in trains)) if trains else "Done"

    graph = answer.build(ScriptedChatModel(script), [platform], InMemorySaver())
    earlier = []
    for number, rounds in enumerate(turns, 1):
        replies[:], seen[:] = rounds, []
        present = [f"Question {number}"]
        trial = try_graph(
            graph,
            {"messages": [("human", present[0])]},
            config={"configurable": {"thread_id": "ana"}},
            given=tr(
                "turn {number} of a thread. Tool calls in each turn: {calls}",
                number=number,
                calls=list(map(sum, turns)),
            ),
            faults={BadRequestError: REFUSED},
            max_steps=25,
        )
        cause = tr("Call the model once for the question, and once after each round of tools.")
        trial.require_equal(tr("number of model calls"), len(seen), len(rounds) + 1, cause)
        for got, calls in zip(seen, [*rounds, 0], strict=True):
            require_view(trial, got, earlier, present)
            present += ["call", *["result"] * calls] if calls else ["Done"]
        earlier.append(present)
        stored = [label(message) for message in trial.run.state["messages"]]
        whole = [message for turn in earlier for message in turn]
        cause = tr("The thread must keep the whole conversation, and nothing else.")
        trial.require_equal(tr("thread"), stored, whole, cause)


def require_view(trial, got, earlier, present):
    expected = present
    for turn in reversed(earlier):
        if len(turn + expected) > LIMIT:
            break
        expected = turn + expected
    if got[:1] != ["PROMPT"] or got.count("PROMPT") > 1:
        cause = tr("The model must get `PROMPT` once, as its first message.")
    elif got[-len(present) :] != present:
        cause = tr("The model must always get the whole present turn.")
    elif not got[1].startswith("Question"):
        cause = tr("After `PROMPT`, the messages must begin at the start of a turn.")
    elif len(got) > len(expected) + 1:
        cause = tr("An earlier turn may be sent only if it fits in `LIMIT` messages.")
    else:
        cause = tr("The model must get all the latest turns that fit in `LIMIT` messages.")
    trial.require_equal(tr("messages for the model"), got, ["PROMPT", *expected], cause)


def label(message):
    if message.type == "tool":
        return "result"
    if message.type == "system" and message.text == PROMPT:
        return "PROMPT"
    return "call" if getattr(message, "tool_calls", None) else message.text
