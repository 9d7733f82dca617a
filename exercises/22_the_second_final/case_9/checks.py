from langgraph.checkpoint.memory import InMemorySaver

from kit.examples.chat_model import ScriptedChatModel, call_tool, call_tools
from kit.grading.trials import try_graph
from kit.grading.words import tr

THREAD = {"configurable": {"thread_id": "one"}}
EITHER = ("finished", "paused")
# Each reply of the model, as its tools and the owner's decision about each.
REPLIES = [
    {"erase": "reject"},
    {"erase": "approve"},
    {"share": "approve"},
    {"count": None},
    {"count": None, "share": "reject", "erase": "approve"},
]


def says(text):
    return {"messages": [("human", text)]}


def check(answer):
    for decisions in REPLIES:
        try_reply(answer, decisions)


def try_reply(answer, decisions):
    done = []

    def act(action, album):
        done.append(f"{action} {album}")
        return "Done."

    def script(messages):
        calls = [call_tool(name, album="Rome") for name in decisions]
        return "That is all." if messages[-1].type == "tool" else call_tools(*calls)

    graph = answer.build(ScriptedChatModel(script), act, InMemorySaver())
    given = tr("a model that asks for {calls}", calls=" + ".join(decisions))
    trial = try_graph(graph, says("Tidy up."), config=THREAD, given=given, outcome=EITHER)
    risky = [name for name, decision in decisions.items() if decision]
    question = trial.run.question if trial.run.outcome == "paused" else {"action_requests": []}
    trial.require(
        isinstance(question, dict) and "action_requests" in question,
        tr("Ask with `HumanInTheLoopMiddleware`, which lists the calls that wait."),
    )
    asked = [request["name"] for request in question["action_requests"]]
    cause = (
        tr("`share` and `erase` need approval.")
        if risky[len(asked) :]
        else tr("`count` needs none.")
    )
    trial.require_equal(tr("calls that wait"), asked, risky, cause)
    if risky:
        trial = trial.resume({"decisions": [{"type": decisions[name]} for name in risky]})
    allowed = [f"{name} Rome" for name, decision in decisions.items() if decision != "reject"]
    cause = tr("Each call runs once, unless it was rejected.")
    trial.require_equal(tr("actions"), sorted(done), sorted(allowed), cause)
