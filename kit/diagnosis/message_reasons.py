"""For a framework that passes messages: say where each message went, and why."""

from kit.record.notes import IgnoredResult, NotAwaited
from kit.record.sent_messages import Answer, Fate, SentMessage
from kit.record.steps import Task
from kit.record.wiring import Wiring
from kit.text.names import join_words
from kit.text.values import format_value

_FATES: dict[Fate, str] = {
    "delivered": "",
    "waiting": "The fan-in of {target} holds it until every source has sent a message.",
    "condition_false": "The condition for {target} was false.",
    "not_selected": "",
    "other_target": "",
    "wrong_type": "{target} takes only {takes}, so it was dropped there.",
    "stopped": "The run stopped before it reached {target}.",
}


def describe_message(sender: str, message: SentMessage, wiring: Wiring) -> str:
    """Who got the message, and then what each edge did with it."""
    sent = f"{sender} sent a message of the type {message.type_name}"
    if not message.deliveries and wiring.nodes[sender].is_agent:
        return f"{sender} is the last agent of its branch, so its reply went to no other executor."
    if not message.deliveries:
        return f"{sent}, but no edge leaves {sender}, so the message had no receiver."
    if message.receivers:
        sentences = [f"{sent} to {join_words(message.receivers)}."]
    else:
        sentences = [f"{sent}, and it had no receiver." if message.is_lost else f"{sent}."]
    if message.target and message.edges("other_target"):
        sentences.append(f"Its target_id was {message.target!r}.")
    sentences += [_describe_selection(each) for each in message.answers if each.edge is None]
    for edge, fate in message.deliveries:
        takes = join_words(wiring.nodes[edge.target].takes, "or")
        if edge.target not in message.receivers:
            sentences.append(_FATES[fate].format(target=edge.target, takes=takes))
    for router in wiring.nodes[sender].routers:
        taken = [edge for edge in message.edges("delivered") if edge in router.paths.values()]
        if taken and None in router.paths:
            sentences.append(f"The switch took “{taken[0].label}”.")
    return " ".join(filter(None, dict.fromkeys(sentences)))


def describe_silence(task: Task) -> str:
    """Why a task that has edges sent nothing along them."""
    if calls := task.noted(NotAwaited):
        return f"{task.node} sent no message: it called ctx.{calls[0].method} without await."
    if task.noted(IgnoredResult):
        return f"{task.node} sent no message: it returned its result, and nothing reads that."
    if task.pause:
        return f"{task.node} sent no message: it waits for the answer to its request."
    return f"{task.node} sent no message."


def conditions_of(
    sender: str, message: SentMessage, wiring: Wiring
) -> list[tuple[str, bool | None]]:
    """Each condition with its result. None means that it was not asked."""
    results = {each.edge: bool(each.value) for each in message.answers}
    selectors = {each.router for each in message.answers if each.edge is None}
    return [
        (f"{edge.label} → {edge.target}", results.get(edge))
        for router in wiring.nodes[sender].routers
        for key, edge in router.paths.items()
        if isinstance(key, int) and router.name not in selectors
    ]


def _describe_selection(answer: Answer) -> str:
    return f"{answer.router} returned {format_value(answer.value, 120)}."
