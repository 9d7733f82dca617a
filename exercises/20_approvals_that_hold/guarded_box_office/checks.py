from langgraph.checkpoint.memory import InMemorySaver

from kit.examples.chat_model import ScriptedChatModel, call_tool
from kit.grading.trials import try_graph
from kit.grading.words import tr

PROMPT = "You work at a theatre."
THREAD = {"configurable": {"thread_id": "ana"}}
ALLOWED = {
    "find_ticket": [],
    "refund": ["approve", "edit", "reject"],
    "cancel_show": ["approve", "reject"],
}
# The tool that the model calls, the person's decision, and the error that the tool raises.
CASES = [
    ("find_ticket", None, None),
    ("refund", "approve", None),
    ("cancel_show", "reject", None),
    ("find_ticket", None, ConnectionError),
    ("refund", "approve", ConnectionError),
    ("find_ticket", None, ZeroDivisionError),
    ("find_ticket", None, PermissionError),
]
ANY = ("finished", "paused", "failed")


def check(answer):
    for case in CASES:
        try_case(answer, *case)


def try_case(answer, name, decision, error):
    ran, seen, checkpointer = [], [], InMemorySaver()

    def script(messages):
        seen.append(messages)
        return "Done." if messages[-1].type == "tool" else call_tool(name)

    tools = [make_tool(each, ran, error) for each in ALLOWED]
    if error:
        given = tr("a call of {tool}, which raises {error}", tool=name, error=error.__name__)
    else:
        given = tr("a call of {tool}", tool=name)
    trial = try_graph(
        answer.build(ScriptedChatModel(script), tools, checkpointer),
        {"messages": [("human", "Hello")]},
        config=THREAD,
        given=given,
        outcome=ANY if error else ANY[:2],
        max_steps=25,
    )
    cause = tr("Give `create_agent` the `checkpointer` that you get.")
    trial.require(checkpointer.get(THREAD), cause)
    cause = tr("Each tool must allow exactly its own decisions, and `find_ticket` must not pause.")
    trial.require_equal(tr("decisions"), decisions_in(trial.run), ALLOWED[name], cause)
    if decision:
        trial.require(not ran, tr("A tool must not run before its approval."))
        trial = trial.resume({"decisions": [{"type": decision}]}, outcome=ANY if error else ANY[0])
    cause = tr("A call must run exactly once, unless it is rejected.")
    trial.require_equal(tr("tools that ran"), ran, [] if decision == "reject" else [name], cause)
    if error not in (None, ConnectionError):
        cause = tr("Catch only `ConnectionError`. Any other error must fail the run.")
        trial.require(isinstance(trial.run.error, error), cause)
        return
    cause = tr('The model must get the result. After `ConnectionError`, its status is "error".')
    trial.require(trial.run.outcome == "finished" and seen[-1][-1].type == "tool", cause)
    status = "error" if error or decision == "reject" else "success"
    trial.require_equal("status", seen[-1][-1].status, status, cause)
    cause = tr("Each call of the model must begin with `PROMPT`, and the thread must not store it.")
    trial.require(all((each[0].type, each[0].text) == ("system", PROMPT) for each in seen), cause)
    trial.require(all(each.type != "system" for each in trial.run.state["messages"]), cause)


def decisions_in(run):
    match run.question if run.outcome == "paused" else None:
        case None:
            return []
        case {"review_configs": [{"allowed_decisions": allowed}]}:
            return sorted(allowed)
    return tr("a question in another form")


def make_tool(name, ran, error):
    def tool():
        """Do something at the box office."""
        ran.append(name)
        if error:
            raise error("The tool failed.")
        return "Finished."

    tool.__name__ = name
    return tool
