from kit.grading.inputs import generated
from kit.grading.trials import try_graph
from kit.models import Scripted

QUESTION = {"role": "user", "content": "Where are my things?"}
ANSWER = "They are on their way."
FIND = ("find_order", {"order_id": "A17"})
FIND_OTHER = ("find_order", {"order_id": "B42"})
TRACK = ("track_parcel", {"parcel": "P-204"})
FAULTS = {
    "two_ways_out": "A static edge stands beside the router, and both fire. Remove the edge.",
    "unknown_destination": "The router's answer leads nowhere. Declare each answer, `END` too.",
}


def any_rounds(random):
    """A script: for each round, the calls that the model asks for together."""
    calls = [FIND, FIND_OTHER, TRACK]
    return [random.sample(calls, random.randint(1, 3)) for _ in range(random.randint(1, 4))]


class Shop:
    """The learner's graph around two tools, and a model that asks for them from a script."""

    def __init__(self, answer, *more_arguments):
        tools = [self.find_order, self.track_parcel]
        self.graph = answer.build(Scripted(self.reply), tools, *more_arguments)

    def find_order(self, order_id):
        self.calls.append("find_order")
        if order_id not in ("A17", "B42"):
            raise LookupError(f"There is no order {order_id}.")
        return f"Found {order_id}."

    def track_parcel(self, parcel):
        self.calls.append("track_parcel")
        if parcel != "P-204":
            raise TimeoutError("The courier did not reply.")
        return f"Found {parcel}."

    def reply(self, request):
        # It counts its own turns, so a graph that forgets is told so, and does not just loop.
        turn = len(self.requests)
        self.requests.append(request)
        self.calls.append("model")
        return {"tool_calls": self.rounds[turn]} if turn < len(self.rounds) else ANSWER

    def run(self, rounds, *, path, prefix="", faults=None):
        self.calls, self.requests = [], []
        self.rounds = [
            [
                {"name": name, "args": args, "id": f"call_{turn}_{place}"}
                for place, (name, args) in enumerate(calls, start=1)
            ]
            for turn, calls in enumerate(rounds, start=1)
        ]
        return try_graph(
            self.graph,
            {"messages": [QUESTION]},
            given=f"{prefix}a model that {worded(rounds)}",
            path=path,
            calls=self.calls,
            faults=FAULTS | (faults or {}),
            max_steps=60,
        )


def worded(rounds):
    asks = [" and ".join(f"{name}({said(args)})" for name, args in calls) for calls in rounds]
    return f"asks for {', then '.join(asks)}, then answers" if asks else "answers at once"


def said(args):
    return ", ".join(f"{key}={value!r}" for key, value in args.items())


def path_for(rounds):
    """Who is called, in order: the model, and each tool."""
    asked = (["model", *(name for name, _ in calls)] for calls in rounds)
    return [name for names in asked for name in names] + ["model"]


def check(answer):
    faults = {
        IndexError: "The tools ran after a reply with no calls. A router must end the run there.",
        "step_limit": "The model has answered, but the loop goes on. A router must end it there.",
    }
    for rounds in [[[FIND]], [], [[FIND], [TRACK]], [[FIND, FIND_OTHER]], *generated(any_rounds)]:
        shop = Shop(answer)
        trial = shop.run(rounds, path=path_for(rounds), faults=faults)
        check_loop(shop, trial, rounds)
        check_answer(shop, trial)


def check_loop(shop, trial, rounds):
    """The model and the tools took turns, and the model was shown all that it needs."""
    trial.require(shop.requests, "The model was never asked. Use the `model` that you are given.")
    trial.require(
        len(shop.requests) > len(rounds) or trial.path[-1] == "model",
        "The run ends after the tools, so the model never reads their results. Lead back to it.",
    )
    trial.require(
        len(shop.requests) > len(rounds), "The model asked for a tool, but the run ended there."
    )
    trial.require_path("Run every call in a reply, once and in order, then ask the model again.")
    for turn in range(len(shop.requests)):
        check_conversation(shop, trial, turn)


def check_conversation(shop, trial, turn):
    """What the model was shown at one of its turns."""
    messages, rounds = shop.requests[turn].messages, shop.rounds[:turn]
    trial.require(
        {tool.__name__ for tool in shop.requests[turn].tools} == {"find_order", "track_parcel"},
        "The model was not told of the tools. Pass `tools=tools` each time that you ask it.",
    )
    trial.require(
        messages[:1] == [QUESTION],
        "The model was not shown the question. Keep the whole conversation with `add_messages`, "
        "and send all of it.",
    )
    calls = [call for calls in rounds for call in calls]
    results = [message for message in messages if message.role == "tool"]
    trial.require_equal(
        "tool_call_ids",
        [result.tool_call_id for result in results],
        [call["id"] for call in calls],
        "Every call needs one tool message, with the id of that call.",
    )
    roles = [role for calls in rounds for role in ["assistant", *["tool"] * len(calls)]]
    trial.require_equal(
        "roles",
        [message.role for message in messages],
        ["user", *roles],
        "The conversation must hold each reply once, followed by the results of its calls.",
    )
    for call, result in zip(calls, results, strict=True):
        if (call["name"], call["args"]) in (FIND, FIND_OTHER, TRACK):
            [argument] = call["args"].values()
            cause = "A tool message holds what its tool returned."
            trial.require_equal("content", result.content, f"Found {argument}.", cause)


def check_answer(shop, trial):
    trial.require_state(
        {"messages": [*shop.requests[-1].messages, {"role": "assistant", "content": ANSWER}]},
        "`messages` must end as the whole conversation, with the model's answer last.",
    )
