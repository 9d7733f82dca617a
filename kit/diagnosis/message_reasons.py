"""For a framework that passes messages: say where each message went, and why."""

from kit.record.notes import IgnoredResult, NotAwaited
from kit.record.sent_messages import Answer, Fate, SentMessage
from kit.record.steps import Task
from kit.record.wiring import Wiring
from kit.text.names import join_sentences, join_words
from kit.text.translation import tr, tr_later
from kit.text.values import format_value

_FATES: dict[Fate, str] = {
    "waiting": tr_later("The fan-in of {target} holds it until every source has sent a message."),
    "condition_false": tr_later("The condition for {target} was false."),
    "wrong_type": tr_later("{target} takes only {takes}, so it was dropped there."),
    "stopped": tr_later("The run stopped before it reached {target}."),
}


def describe_message(sender: str, message: SentMessage, wiring: Wiring) -> str:
    """Who got the message, and then what each edge did with it."""
    sentences = [_describe_receivers(sender, message, wiring)]
    if not message.deliveries:
        return sentences[0]
    if message.target and message.edges("other_target"):
        sentences.append(tr("Its target_id was {target!r}.", target=message.target))
    sentences += [_describe_selection(each) for each in message.answers if each.edge is None]
    for edge, fate in message.deliveries:
        takes = join_words(wiring.nodes[edge.target].takes, "or")
        if fate in _FATES and edge.target not in message.receivers:
            sentences.append(tr(_FATES[fate], target=edge.target, takes=takes))
    for router in wiring.nodes[sender].routers:
        taken = [edge for edge in message.edges("delivered") if edge in router.paths.values()]
        if taken and None in router.paths:
            sentences.append(tr("The switch took “{case}”.", case=taken[0].label))
    return join_sentences(*dict.fromkeys(sentences))


def _describe_receivers(sender: str, message: SentMessage, wiring: Wiring) -> str:
    sent = {"sender": sender, "type": message.type_name}
    if not message.deliveries and wiring.nodes[sender].is_agent:
        return tr(
            "{sender} is the last agent of its branch, so its reply went to no other executor.",
            **sent,
        )
    if not message.deliveries:
        return tr(
            "{sender} sent a message of the type {type}, but no edge leaves {sender}, so the "
            "message had no receiver.",
            **sent,
        )
    if message.receivers:
        return tr(
            "{sender} sent a message of the type {type} to {receivers}.",
            receivers=join_words(message.receivers),
            **sent,
        )
    if message.is_lost:
        return tr("{sender} sent a message of the type {type}, and it had no receiver.", **sent)
    return tr("{sender} sent a message of the type {type}.", **sent)


def describe_silence(task: Task) -> str:
    """Why a task that has edges sent nothing along them."""
    if calls := task.noted(NotAwaited):
        return tr(
            "{node} sent no message: it called ctx.{method} without await.",
            node=task.node,
            method=calls[0].method,
        )
    if task.noted(IgnoredResult):
        return tr(
            "{node} sent no message: it returned its result, and nothing reads that.",
            node=task.node,
        )
    if task.pause:
        return tr("{node} sent no message: it waits for the answer to its request.", node=task.node)
    return tr("{node} sent no message.", node=task.node)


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
    return tr(
        "{router} returned {value}.", router=answer.router, value=format_value(answer.value, 120)
    )
