from collections import Counter

from exercises.case_9.checks import THREAD, says
from langchain_core.tools import tool
from langgraph.checkpoint.memory import InMemorySaver

from kit.examples.chat_model import ScriptedChatModel, call_tool, call_tools
from kit.grading.trials import try_graph
from kit.grading.words import tr
from kit.text.names import join_items

# For each car of a reply: the answer, and how often the tool fails before it works.
REPLIES = [
    {"van": ("yes", 2)},
    {"van": ("yes", 0), "taxi": ("yes", 0)},
    {"van": ("no", 0), "taxi": ("yes", 1)},
    {"van": ("yes", 2), "taxi": ("yes", 0), "bus": ("yes, if it is free", 0)},
    {"bus": ("YES", 0)},
]


def check(answer):
    for cars in REPLIES:
        try_reply(answer, cars)
    try_other_error(answer)


def try_other_error(answer):
    @tool
    def buy_permit(car: str):
        """Buy a parking permit for a car."""
        raise LookupError("a bug in the tool")

    def script(messages):
        return "That is all." if messages[-1].type == "tool" else call_tool("buy_permit", car="van")

    graph = answer.build(ScriptedChatModel(script), buy_permit, InMemorySaver())
    given = tr("van (the tool raises LookupError)")
    trial = try_graph(
        graph, says("A permit, please."), config=THREAD, given=given, outcome="paused"
    )
    trial.resume(
        "yes", outcome="failed", faults={"finished": tr("Any other error must fail the run.")}
    )


def try_reply(answer, cars):
    tries, seen = Counter(), {}

    @tool
    def buy_permit(car: str):
        """Buy a parking permit for a car."""
        tries[car] += 1
        if tries[car] <= cars[car][1]:
            raise ConnectionError("no connection")
        return "Bought."

    def script(messages):
        if messages[-1].type != "tool":
            return call_tools(*(call_tool("buy_permit", car=car) for car in cars))
        calls = [call for each in messages if each.type == "ai" for call in each.tool_calls]
        car_of = {call["id"]: call["args"]["car"] for call in calls}
        seen.update({car_of[each.tool_call_id]: each for each in messages if each.type == "tool"})
        return "That is all."

    graph = answer.build(ScriptedChatModel(script), buy_permit, InMemorySaver())
    given = join_items(
        tr("{car} (the tool fails {count} times)", car=car, count=fails)
        for car, (_, fails) in cars.items()
    )
    either = ("finished", "paused")
    trial = try_graph(graph, says("Permits, please."), config=THREAD, given=given, outcome=either)
    for car, (reply, _) in cars.items():
        cause = tr("Ask about each car, in order.")
        trial.require(trial.run.outcome == "paused", cause)
        trial.require_equal(tr("question"), trial.run.question, car, cause)
        trial = trial.resume(reply, outcome=either)
    trial.require(seen and trial.run.outcome == "finished", tr("The model must get the results."))

    for car, (reply, fails) in cars.items():
        what, result = tr("tries for the {car}", car=car), seen[car]
        if reply != "yes":
            cause = tr('Only the answer "yes" buys a permit. Any other gets the result "Refused.".')
            trial.require_equal(what, tries[car], 0, cause)
            trial.require_equal(tr("result"), result.text, "Refused.", cause)
        elif fails < 2:
            cause = tr('An approved car gets exactly one permit, and the result "Bought.".')
            trial.require_equal(what, tries[car], fails + 1, cause)
            trial.require_equal(
                tr("result"), (result.text, result.status), ("Bought.", "success"), cause
            )
        else:
            trial.require_equal(what, tries[car], 2, tr("A call that fails is tried twice in all."))
            cause = tr("The model must be told that the call failed.")
            trial.require_equal(tr("status of the result"), result.status, "error", cause)
            trial.require(result.text != "Bought.", cause)
