from exercises.case_9.checks import THREAD, says
from langgraph.checkpoint.memory import InMemorySaver

from kit.examples.chat_model import ScriptedChatModel, call_tool
from kit.grading.trials import try_graph
from kit.grading.words import tr

BUSY = "We are busy. Please try again."


def script(messages):
    text = messages[-1].text
    if text == "Hello?":
        raise ConnectionResetError("the line is down")
    if text == "Hm.":
        raise LookupError("a bug in the model's client")
    if text == "Well?":
        raise TimeoutError("the model is too slow")
    return call_tool("to_rescue") if text == "My car has stopped." else "Drive safely."


def raising(text, error):
    return tr("{text!r}, and the model raises {error}", text=text, error=error.__name__)


def check(answer):
    trucks = []
    graph = answer.build(ScriptedChatModel(script), trucks.append, InMemorySaver())

    def send(text, given=None, **expected):
        return try_graph(graph, says(text), config=THREAD, given=given or repr(text), **expected)

    cause = tr('After `to_rescue`, the run must pause with "Where are you?".')
    trial = send("My car has stopped.", outcome="paused", faults={"finished": cause})
    trial.require_equal(tr("question"), trial.run.question, "Where are you?", cause)
    rescued = trial.resume("the bridge")
    rescued.require_equal(
        tr("trucks"), trucks, ["the bridge"], tr("Send one truck, to the driver's place.")
    )

    cause = tr("Without a handoff, the turn ends with the model's reply.")
    trial = send("Thank you.", tr("'Thank you.', in the next turn"), faults={"paused": cause})
    trial.require_equal(tr("reply"), trial.run.state["messages"][-1].text, "Drive safely.", cause)

    types = [message.type for message in rescued.run.state["messages"]]
    rescued.require(
        "tool" in types, tr("The thread must keep the call of `to_rescue` and its result.")
    )
    rescued.require(types[-1] == "ai", tr("After the truck is sent, the driver must get a reply."))

    cause = tr("After a ConnectionError, the turn ends with the reply BUSY.")
    faults = {"failed": cause, "paused": cause}
    trial = send("Hello?", raising("Hello?", ConnectionError), faults=faults)
    trial.require_equal(tr("reply"), trial.run.state["messages"][-1].text, BUSY, cause)

    cause = tr("Any other error must fail the run.")
    faults = {"finished": cause, "paused": cause}
    send("Hm.", raising("Hm.", LookupError), outcome="failed", faults=faults)
    send("Well?", raising("Well?", TimeoutError), outcome="failed", faults=faults)
