from exercises.case_9.checks import THREAD, says
from langgraph.checkpoint.memory import InMemorySaver

from kit.examples.chat_model import ScriptedChatModel, call_tool, call_tools
from kit.grading.trials import try_graph
from kit.grading.words import tr

# Each turn of one thread, as the tools that the desk's model asks for in one reply.
TURNS = ["wash + to_tailor", "wash", "to_tailor + wash + wash", "to_tailor", "no tool"]


def check(answer):
    tickets, speakers, seen = [], [], []

    def wash():
        """Take one piece for washing."""
        tickets.append("ticket")
        return "It has a ticket."

    def desk(messages):
        speakers.append("desk")
        if messages[-1].type == "tool" or messages[-1].text == "no tool":
            return "Goodbye."
        return call_tools(*map(call_tool, messages[-1].text.split(" + ")))

    def tailor(messages):
        speakers.append("tailor")
        seen[:] = [message.text for message in messages]
        return "I can mend that."

    models = ScriptedChatModel(desk), ScriptedChatModel(tailor)
    graph = answer.build(*models, [wash], InMemorySaver())
    results = tr("The tailor must get the whole conversation, with the real result of every call.")
    faults = {"unanswered_tool_call": results, "orphan_tool_result": results}
    for number, turn in enumerate(TURNS, 1):
        speakers.clear()
        given = tr(
            "turn {number}, in which the desk's model asks for {calls}", number=number, calls=turn
        )
        trial = try_graph(graph, says(turn), config=THREAD, given=given, faults=faults)
        washed = " ".join(TURNS[:number]).count("wash")
        trial.require_equal(tr("runs of `wash`"), len(tickets), washed, tr("Every call runs once."))
        if "to_tailor" in turn:
            cause = tr("After `to_tailor`, only the tailor's model is asked.")
            trial.require_equal(tr("models that were asked"), speakers, ["desk", "tailor"], cause)
            trial.require_equal(
                tr("results of `wash`"), seen.count("It has a ticket."), washed, results
            )
            said = [text for text in seen if text in TURNS]
            trial.require_equal(tr("messages of the customer"), said, TURNS[:number], results)
        else:
            cause = tr("Without `to_tailor`, the desk's model ends the turn.")
            expected = ["desk"] * (1 + turn.count("wash"))
            trial.require_equal(tr("models that were asked"), speakers, expected, cause)
        reply = "I can mend that." if "to_tailor" in turn else "Goodbye."
        last = trial.run.state["messages"][-1].text
        trial.require_equal(tr("last message"), last, reply, tr("The customer must get the reply."))
