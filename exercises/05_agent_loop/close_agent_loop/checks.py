from kit.grading.cases import try_call
from kit.grading.inputs import generated
from kit.grading.structure import loops
from kit.grading.trials import try_graph
from kit.grading.words import in_turn, tr
from kit.models import Request, Scripted

QUESTION = {"role": "user", "content": "Where are my things?"}
ANSWER = "They are on their way."
FIND = ("find_order", {"order_id": "A17"})
FIND_OTHER = ("find_order", {"order_id": "B42"})
TRACK = ("track_parcel", {"parcel": "P-204"})
TRACK_IN_ENGLISH = ("track_parcel", {"language": "en", "parcel": "P-204"})
FAULTS = {
    "two_ways_out": tr(
        "A node has two ways out, and the run takes both. Keep only the router after the model."
    ),
    "unknown_destination": tr(
        "The router returned a value that is not declared, or is not a node. "
        "Declare every destination, including `END`."
    ),
    TimeoutError: tr(
        "A tool got the wrong value. A model gives the arguments in any order, so pass "
        "them by name, with `**`."
    ),
}


def any_rounds(random):
    """A script: for each round, the calls that the model asks for together."""
    calls = [FIND, FIND_OTHER, TRACK]
    return [random.sample(calls, random.randint(1, 3)) for _ in range(random.randint(1, 4))]


class Shop:
    """The learner's graph, built with the tools below and with a model whose calls are a script."""

    def __init__(self, answer, *more_arguments):
        self.graph = answer.build(Scripted(self.reply), self.tools(), *more_arguments)

    def tools(self):
        return [self.find_order, self.track_parcel]

    def find_order(self, order_id):
        self.calls.append("find_order")
        if order_id not in ("A17", "B42"):
            raise LookupError(f"There is no order {order_id}.")
        return f"Found {order_id}."

    def track_parcel(self, parcel, language="en"):
        self.calls.append("track_parcel")
        if parcel != "P-204":
            raise TimeoutError("The courier did not reply.")
        return f"Found {parcel}."

    def reply(self, request):
        # The model counts its own replies, so that a graph that loses messages still finishes.
        turn = len(self.requests)
        self.requests.append(request)
        self.calls.append("model")
        if turn >= len(self.rounds):
            return ANSWER
        return {"content": "I will look." if turn % 2 else "", "tool_calls": self.rounds[turn]}

    def run(self, rounds, *, path, given=None, faults=None, earlier=()):
        """Ask the question. `earlier` holds the messages of a conversation before it."""
        self.calls, self.requests, self.opening = [], [], [*earlier, QUESTION]
        self.rounds = [
            [
                {"name": name, "args": args, "id": f"call_{turn}_{place}"}
                for place, (name, args) in enumerate(calls, start=1)
            ]
            for turn, calls in enumerate(rounds, start=1)
        ]
        return try_graph(
            self.graph,
            {"messages": list(self.opening)},
            given=given or describe(rounds),
            path=path,
            calls=self.calls,
            faults=FAULTS | (faults or {}),
            max_steps=60,
        )


def describe(rounds):
    if not rounds:
        return tr("a model that answers at once")
    # Translators: It stands between two calls that the model asks for together.
    between = tr(" and ")
    asks = in_turn(
        between.join(f"{name}({as_keywords(args)})" for name, args in calls) for calls in rounds
    )
    return tr("a model that asks for {calls}, then answers", calls=asks)


def as_keywords(args):
    return ", ".join(f"{key}={value!r}" for key, value in args.items())


def path_for(rounds):
    """Who is called, in order: the model, and each tool."""
    asked = (["model", *(name for name, _ in calls)] for calls in rounds)
    return [name for names in asked for name in names] + ["model"]


def check(answer):
    faults = {
        IndexError: tr(
            "The tools node ran after a reply with no calls. A router must end the run."
        ),
        "step_limit": tr("The model has answered, but the loop continues. A router must end it."),
    }
    usual = [[[FIND]], [], [[FIND], [TRACK]], [[FIND, FIND_OTHER]]]
    for rounds in [*usual, [[FIND, FIND]], [[TRACK_IN_ENGLISH]], *generated(any_rounds)]:
        shop = Shop(answer)
        trial = shop.run(rounds, path=path_for(rounds), faults=faults)
        check_loop(shop, trial, rounds)
        check_answer(shop, trial)


def check_loop(shop, trial, rounds):
    """The model and the tools ran in turn, and the model got every message."""
    trial.require(
        shop.requests, tr("The model was never asked. Use the `model` that you are given.")
    )
    trial.require(
        len(shop.requests) > len(rounds) or trial.path[-1] == "model",
        tr(
            "The run ends after the tools, so the model never reads their results. "
            "Add an edge back to the model."
        ),
    )
    trial.require(
        len(shop.requests) > len(rounds),
        tr(
            "The model asked for a tool, but the run ended there. "
            "Decide by the reply's `tool_calls`, because a reply with calls can have a text too."
        ),
    )
    trial.require_path(
        tr("Run every call in a reply, once and in order, then ask the model again.")
    )
    for turn in range(len(shop.requests)):
        check_conversation(shop, trial, turn)
    check_back_edge(shop, trial)


def check_back_edge(shop, trial):
    trial.require(
        loops(trial.run, len(shop.requests)),
        tr(
            "The calls are right, but the graph has no loop. Ask the model once in a step, "
            "and use a back edge to ask it again. Do not use `while` for this inside a node."
        ),
    )


def check_conversation(shop, trial, turn):
    """What the model was shown at one of its turns."""
    shown, rounds = shop.requests[turn].messages, shop.rounds[:turn]
    opening, messages = shown[: len(shop.opening)], shown[len(shop.opening) :]
    trial.require(
        {tool.__name__ for tool in shop.requests[turn].tools}
        == {tool.__name__ for tool in shop.tools()},
        tr("The model was not given the tools. Pass `tools=tools` each time that you ask it."),
    )
    trial.require(
        opening == shop.opening,
        tr(
            "The model was not shown the messages of the input. Keep the whole conversation with "
            "`add_messages`, and send all of it."
        ),
    )
    calls = [call for calls in rounds for call in calls]
    results = [message for message in messages if message.role == "tool"]
    trial.require_equal(
        "tool_call_ids",
        [result.tool_call_id for result in results],
        [call["id"] for call in calls],
        tr("Every call needs one tool message, with the id of that call."),
    )
    roles = [role for calls in rounds for role in ["assistant", *["tool"] * len(calls)]]
    trial.require_equal(
        tr("roles"),
        [message.role for message in shown],
        [message["role"] for message in opening] + roles,
        tr("The conversation must contain each reply once, followed by the results of its calls."),
    )
    for call, result in zip(calls, results, strict=True):
        if (call["name"], call["args"]) in (FIND, FIND_OTHER, TRACK):
            [argument] = call["args"].values()
            cause = tr("The content of a tool message must be what its tool returned.")
            trial.require_equal("content", result.content, f"Found {argument}.", cause)


def check_answer(shop, trial):
    """The messages are compared as a model reads them, so one may have more keys, like `name`."""
    kept = trial.run.state.get("messages")
    trial.require(kept and isinstance(kept, list), tr("`messages` must end as a list of messages."))
    trial.require_equal(
        tr("messages"),
        try_call(Request.of, kept, (), None, given=tr("the final `messages`")).result.messages,
        [*shop.requests[-1].messages, {"role": "assistant", "content": ANSWER}],
        tr("`messages` must end as the whole conversation, with the model's answer last."),
    )
