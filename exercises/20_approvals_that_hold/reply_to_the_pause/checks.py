from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langgraph.checkpoint.memory import InMemorySaver

from kit.examples.chat_model import BadRequestError, ScriptedChatModel, call_tool, call_tools
from kit.grading.cases import try_call
from kit.grading.words import in_turn, tr

REQUESTS = {"Refund 80": [80], "Refund 20 and 30": [20, 30]}
OFFLINE = "Is the model there?"
# Each story lists a thread, what is typed there, and the amounts that are then paid.
STORIES = [
    [("ana", "Refund 80", []), ("ana", "yes", [80]), ("ana", "yes", [])],
    [("ana", "Refund 80", []), ("ana", "yes, if she has a receipt", []), ("ana", "Thanks", [])],
    [("ana", "Refund 20 and 30", []), ("ben", "Hello", []), ("ana", "yes", [20, 30])],
    [("ana", "Refund 20 and 30", []), ("ana", "Too late", [])],
    [("ana", "Refund 80", []), ("ana", "Yes", []), ("ana", "Refund 80", []), ("ana", "y", [])],
    [("ana", OFFLINE, []), ("ana", "Hello", [])],
]


def check(answer):
    for story in STORIES:
        try_story(answer.function("deliver"), story)


def try_story(deliver, story):
    paid, seen, typed = [], [], []

    def refund(amount: int):
        """Pay money back."""
        paid.append(amount)

    def find_ticket():
        """Find the ticket. It needs no approval."""

    def script(messages):
        seen.append(messages[-3:])
        if messages[-1].text == OFFLINE:
            raise ConnectionError("The model does not answer.")
        calls = [call_tool("refund", amount=n) for n in REQUESTS.get(messages[-1].text, [])]
        return call_tools(call_tool("find_ticket"), *calls) if calls else "Done."

    app = create_agent(
        ScriptedChatModel(script),
        [refund, find_ticket],
        middleware=[HumanInTheLoopMiddleware({"refund": True})],
        checkpointer=InMemorySaver(),
    )
    for thread, text, amounts in story:
        paid[:], seen[:] = [], []
        typed.append(tr("{text!r} in thread {thread}", text=text, thread=thread))
        config = {"configurable": {"thread_id": thread}}
        was_paused = bool(app.get_state(config).interrupts)
        errors = (BadRequestError, ConnectionError)
        call = try_call(deliver, app, config, text, given=in_turn(typed), catch=errors)
        cause = tr("A text during a pause must answer the question, or its calls get no result.")
        call.require(not isinstance(call.error, BadRequestError), cause)
        cause = tr('Exactly "yes" approves all the waiting calls, and no other text approves any.')
        call.require_equal(tr("amounts paid"), sorted(paid), amounts, cause)
        last = seen[-1] if seen else []
        if not was_paused:
            cause = tr("If no question is open, the text must reach the model as a new message.")
            got = [(message.type, message.text) for message in last[-1:]]
            call.require_equal(tr("last message"), got, [("human", text)], cause)
        elif text != "yes":
            cause = tr("After a rejection, the model must get the text that the manager typed.")
            call.require(any(text in message.text for message in last), cause)
            messages = app.get_state(config).values["messages"]
            statuses = {each.status for each in messages if each.name == "refund"}
            cause = tr('Use the decision "reject", so that the model knows that nothing was paid.')
            call.require_equal(tr("statuses of the results"), statuses, {"error"}, cause)
