from langchain_core.messages import AIMessage, HumanMessage, ToolMessage
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph

from kit.examples.chat_model import BadRequestError, ScriptedChatModel
from kit.grading.trials import try_graph
from kit.grading.words import in_turn, tr

THREAD = {"configurable": {"thread_id": "ana"}}
ERRORS = {"Hull": ConnectionError, "Atlantis": KeyError}
RAISED = tr("An error of a tool must become a result, whatever its type is.")
REFUSED = tr(
    "The model refused its messages. Each call needs exactly one result, directly after it."
)
# The replies of the model in one turn. Each lists the towns of its calls.
TURNS = [
    [["Hull"]],
    [["Leeds", "Atlantis"]],
    [["broken"], ["Leeds"]],
    [["broken", "York", "broken"]],
]
OLD_RESULTS = {
    "old_0": "Platform for Leeds",
    "old_1": "error",
    "last_0": "error",
    "last_1": "error",
}


def check(answer):
    for replies in TURNS:
        story = in_turn(" + ".join(towns) for towns in replies)
        try_thread(answer, [], replies, tr("a model whose calls are: {calls}", calls=story))
    old = [
        HumanMessage("Leeds and York?"),
        reply_with(["Leeds", "York"], "old"),
        ToolMessage("Platform for Leeds", tool_call_id="old_0"),
        HumanMessage("Hello?"),
        reply_with(["York", "broken"], "last"),
    ]
    given = tr("an old thread in which two valid calls and a broken one have no result")
    try_thread(answer, old, [["Leeds"]], given)


def try_thread(answer, old, replies, given):
    waiting = [reply_with(towns, f"new_{place}") for place, towns in enumerate(replies)]
    expected = dict(OLD_RESULTS) if old else {}
    for place, towns in enumerate(replies):
        expected |= {f"new_{place}_{n}": result_for(town) for n, town in enumerate(towns)}
    asked = [message.text for message in old if message.type == "human"]
    ran, seen = [], []

    def platform(town: str):
        """Give the platform of the next train to a town."""
        ran.append(town)
        if town in ERRORS:
            raise ERRORS[town](town)
        return result_for(town)

    def script(messages):
        seen[:] = messages
        return waiting.pop(0) if waiting else "Done."

    graph = answer.build(ScriptedChatModel(script), [platform], checkpointer_with(old))
    faults = {BadRequestError: REFUSED, ConnectionError: RAISED}
    for question in ["Where is my train?", "Thank you."]:
        input = {"messages": [("human", question)]}
        trial = try_graph(graph, input, config=THREAD, given=given, faults=faults, max_steps=25)
        cause = tr("After a reply with calls, even broken ones, the model must be called again.")
        trial.require_equal(
            tr("last message"), trial.run.state["messages"][-1].text, "Done.", cause
        )
        asked.append(question)
        questions = [message.text for message in seen if message.type == "human"]
        cause = tr("The model must get the whole conversation of its thread.")
        trial.require_equal(tr("questions"), questions, asked, cause)
        valid = sorted(town for towns in replies for town in towns if town != "broken")
        cause = tr("Each valid call of this turn must run once, and no other call may run.")
        trial.require_equal(tr("calls that ran"), sorted(ran), valid, cause)
        results = {
            message.tool_call_id: "error" if message.status == "error" else message.text
            for message in seen
            if message.type == "tool"
        }
        cause = tr('Each call must get its real result, or else one with the status "error".')
        trial.require_equal(tr("results"), results, expected, cause)
        given = tr("{story}, and then one more turn", story=given)


def result_for(town):
    return "error" if town == "broken" or town in ERRORS else f"Platform for {town}"


def reply_with(towns, id):
    reply = AIMessage("")
    for place, town in enumerate(towns):
        call = {"name": "platform", "id": f"{id}_{place}"}
        if town == "broken":
            reply.invalid_tool_calls.append(call | {"args": "{town", "error": "Not JSON"})
        else:
            reply.tool_calls.append(call | {"args": {"town": town}, "type": "tool_call"})
    return reply


def checkpointer_with(messages):
    checkpointer = InMemorySaver()
    if messages:
        builder = StateGraph(MessagesState).add_node("model", lambda state: None)
        graph = builder.add_edge(START, "model").compile(checkpointer=checkpointer)
        graph.invoke({"messages": messages}, THREAD)
    return checkpointer
