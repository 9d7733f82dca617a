from langchain_core.messages import AIMessage
from langgraph.checkpoint.memory import InMemorySaver

from kit.examples.chat_model import ScriptedChatModel, call_tool
from kit.grading.trials import try_graph
from kit.grading.words import in_turn, tr

DOOR, LIGHTS, HEATING = "unlock_door", "lights_on", "heating_on"
DONE = "That is all."
# Each turn is a list of the model's replies: the tools that it asks for, and the owner's answer.
TURNS = [
    [([DOOR], "no")],
    [([LIGHTS, DOOR], "yes")],
    [([DOOR, LIGHTS], "not now")],
    [([LIGHTS, HEATING], None), ([DOOR], "yes"), ([HEATING, DOOR, LIGHTS], "no")],
    [([DOOR], "yes or no, I cannot say")],
    [],
]


def check(answer):
    for replies in TURNS:
        try_turn(answer, replies)


def try_turn(answer, replies):
    used = []  # The tools that ran.
    seen = []  # The results that the model got, in each of its calls.

    def script(messages):
        seen.append([message.content for message in messages if message.type == "tool"])
        place = sum(message.type == "ai" for message in messages)
        if place >= len(replies):
            return DONE
        calls = [call_tool(name).tool_calls[0] for name in replies[place][0]]
        return AIMessage("", tool_calls=calls)

    tools = [make_tool(name, used) for name in (DOOR, LIGHTS, HEATING)]
    if calls := in_turn(" + ".join(names) for names, _ in replies):
        given = tr("a model that asks for {calls}", calls=calls)
    else:
        given = tr("a model that asks for no tool")
    either = ("finished", "paused")
    trial = try_graph(
        answer.build(ScriptedChatModel(script, strict=False), tools, InMemorySaver()),
        {"messages": [("user", "I am nearly home.")]},
        config={"configurable": {"thread_id": "home"}},
        given=given,
        outcome=either,
    )
    allowed, results = [], [[]]
    for names, reply in replies:
        if reply:
            cause = tr(
                "The door must not be unlocked without a question. Ask before the tools run."
            )
            trial.require(trial.run.outcome == "paused", cause)
            trial.require_equal(tr("question"), trial.run.question, "Unlock?", cause)
            require_tools(trial, used, allowed)
            trial = trial.resume(reply, outcome=either)
        runs = reply in (None, "yes")
        allowed += names if runs else []
        results.append(results[-1] + [f"{name}: done" if runs else "Refused." for name in names])

    require_tools(trial, used, allowed)
    trial.require(trial.run.outcome == "finished", tr("Ask only once about each reply."))
    cause = tr("The model must get the result of each call, and be called once after each reply.")
    trial.require_equal(tr("results in each call of the model"), seen, results, cause)


def require_tools(trial, used, allowed):
    if len(used) > len(allowed):
        cause = tr('Only the answer "yes" lets the tools of that reply run, and they run once.')
    elif trial.run.outcome == "paused":
        cause = tr("A reply without `unlock_door` needs no approval.")
    else:
        cause = tr("Each tool of an approved reply must run.")
    trial.require_equal(tr("tools that ran"), sorted(used), sorted(allowed), cause)


def make_tool(name, used):
    def tool():
        """Do something in the house."""
        used.append(name)
        return f"{name}: done"

    tool.__name__ = name
    return tool
