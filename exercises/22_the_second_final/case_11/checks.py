from exercises.case_9.checks import THREAD, says
from langgraph.checkpoint.memory import InMemorySaver

from kit.examples.chat_model import ScriptedChatModel, call_tool, call_tools
from kit.grading.trials import try_graph
from kit.grading.words import tr
from kit.text.names import join_items

# Each turn of one thread: the message, and the answer if it is an order.
TURNS = [
    ("leeks", None),
    ("order", "yes"),
    ("beans beans", None),
    ("order", "no"),
    ("beans", None),
    ("order", "not yet"),
    ("order", "yes, but next week"),
    ("order", "YES"),
    ("order", "yes"),
]


def script(messages):
    if messages[-1].type == "tool":
        return "Anything else?"
    return call_tools(*(call_tool("add", item=item) for item in messages[-1].text.split()))


def check(answer):
    delivered, expected, box = [], [], []
    model = ScriptedChatModel(script)
    graph = answer.build(model, lambda items: delivered.append(list(items)), InMemorySaver())
    for number, (text, reply) in enumerate(TURNS, 1):
        given = tr(
            "the messages {texts}", texts=join_items(repr(text) for text, _ in TURNS[:number])
        )
        outcome = "paused" if reply else "finished"
        trial = try_graph(graph, says(text), config=THREAD, given=given, outcome=outcome)
        if reply:
            trial.require_equal(
                tr("question"), trial.run.question, box, tr("Ask with the box's items.")
            )
            trial = trial.resume(reply)
        if reply == "yes":
            expected, box = [*expected, box], []
            cause = tr("After a delivery, the box must be empty.")
        elif reply:
            cause = tr("Without a delivery, the box stays as it is.")
        else:
            box = box + text.split()
            cause = tr("Each call of `add` puts one more item into the box.")
        only_yes = tr('Only the answer "yes" delivers the box, and it does so once.')
        trial.require_equal(tr("deliveries"), delivered, expected, only_yes)
        trial.require_equal("box", trial.run.state.get("box", []), box, cause)
        last = trial.run.state["messages"][-1]
        trial.require(last.type == "ai", tr("Each turn must end with a reply to the customer."))
