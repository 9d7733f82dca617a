from langchain_core.messages import HumanMessage
from langgraph.checkpoint.memory import InMemorySaver

from kit.examples.chat_model import ScriptedChatModel
from kit.grading.trials import try_graph
from kit.grading.words import tr

AGENTS = ["reception", "tech"]
GREETING = "One moment, please."
REPLY = "Try again."
THREAD = {"configurable": {"thread_id": "1"}}


def check(answer):
    seen = []

    def script(messages):
        seen[:] = [message.content for message in messages]
        return REPLY

    checkpointer = InMemorySaver()
    graph = answer.build(ScriptedChatModel(script), checkpointer, nodes=AGENTS)
    conversation = []
    for turn, question in enumerate(["No wifi", "Still none", "Still none"], 1):
        trial = try_graph(
            graph,
            {"messages": [HumanMessage(question)]},
            config=THREAD,
            given=tr("{question!r}, in turn {turn} of a thread", question=question, turn=turn),
            path=AGENTS,
            max_steps=25,
        )
        trial.require_path(tr("Each turn must go from `reception` to `tech`."))
        trial.require(
            graph.checkpointer is checkpointer, tr("Keep the `checkpointer` that you get.")
        )
        conversation += [question, GREETING, REPLY]
        check_messages(trial, conversation)
        check_actions(trial, ["greet", "check_line"] * turn)
        trial.require_equal(
            tr("messages for the model"),
            seen,
            conversation[:-1],
            tr("The model must get the whole conversation so far, with each message once."),
        )
        trial.require(
            all(ran_subgraph(graph, agent) for agent in AGENTS),
            tr("Both agents must stay subgraphs."),
        )


def ran_subgraph(graph, node):
    """Has this node run a subgraph? One that is called inside a node shows only in checkpoints."""
    saved = graph.checkpointer.storage.values() if graph.checkpointer else ()
    return any(namespace.partition(":")[0] == node for thread in saved for namespace in thread)


def check_messages(trial, expected):
    texts = [getattr(each, "content", each) for each in trial.run.state.get("messages", [])]
    if len(texts) > len(expected):
        cause = tr(
            "Some messages were added twice. An agent returns the messages that it got, too."
        )
    else:
        cause = tr("Every message must stay, in order, even if an earlier one has the same text.")
    trial.require_equal(tr("messages"), texts, expected, cause)


def check_actions(trial, expected):
    actions = trial.run.state.get("actions") or []
    if len(actions) > len(expected):
        cause = tr("The messages are right now, but some `actions` are still added twice.")
    else:
        cause = tr("Each turn must add its two `actions`, and those of earlier turns must stay.")
    trial.require_equal("actions", actions, expected, cause)
