from exercises.case_9.checks import THREAD, says
from langchain_core.tools import tool
from langgraph.checkpoint.memory import InMemorySaver

from kit.examples.chat_model import ScriptedChatModel, call_tool, call_tools
from kit.grading.trials import try_graph
from kit.grading.words import tr

PROMPT = "You work for a mountain club. Warn walkers of the snow."
BEDS = {"Eagle": "0 beds", "Lake": "6 beds", "Pine": "2 beds"}
TURNS = ["Eagle Lake", "Pine", "Lake Pine Eagle", "Lake", "Eagle Eagle"]


def check(answer):
    asked, views = [], []

    @tool
    def free_beds(hut: str):
        """Say how many beds are free in a hut."""
        asked.append(hut)
        return BEDS[hut]

    def script(messages):
        views.append(messages)
        if messages[-1].type == "tool":
            return "Those are the beds."
        return call_tools(*(call_tool("free_beds", hut=hut) for hut in messages[-1].text.split()))

    graph = answer.build(ScriptedChatModel(script), free_beds, InMemorySaver())
    for number, turn in enumerate(TURNS, 1):
        asked.clear()
        views.clear()
        huts = turn.split()
        # Translators: It stands between two names.
        names = tr(" and ").join(huts)
        given = tr("turn {number}, with a question about {huts}", number=number, huts=names)
        trial = try_graph(graph, says(turn), config=THREAD, given=given)
        trial.require_equal(
            tr("huts looked up"), sorted(asked), sorted(huts), tr("Each call runs once.")
        )
        trial.require_equal(
            tr("calls of the model"), len(views), 2, tr("The model must get the results.")
        )
        reply, *results = views[-1][-len(huts) - 1 :]
        by_id = {getattr(result, "tool_call_id", None): result.text for result in results}
        got = [by_id.get(call["id"]) for call in getattr(reply, "tool_calls", [])]
        cause = tr("Each call must get the result for its own hut.")
        trial.require_equal(tr("results"), got, [BEDS[hut] for hut in huts], cause)
        for view in views:
            cause = tr("The model must get PROMPT once, as its first message.")
            trial.require_equal(tr("first message"), view[0].text, PROMPT, cause)
            trial.require_equal(tr("system prompts"), texts(view, "system"), [PROMPT], cause)
            cause = tr("The model must get the last 3 turns.")
            trial.require_equal(tr("turns"), texts(view, "human"), TURNS[:number][-3:], cause)
        thread = trial.run.state["messages"]
        cause = tr("The thread keeps the whole conversation, and no system prompt.")
        trial.require_equal(
            tr("stored turns"), texts(thread, "human", "system"), TURNS[:number], cause
        )


def texts(messages, *types):
    return [message.text for message in messages if message.type in types]
