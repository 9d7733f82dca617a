from exercises.close_agent_loop.checks import (
    FIND,
    TRACK,
    Shop,
    check_answer,
    check_conversation,
    path_for,
)

from kit.grading.inputs import generated

NO_ORDER = ("find_order", {"order_id": "Z99"})
NO_REPLY = ("track_parcel", {"parcel": "P-377"})
NO_TOOL = ("cancel_order", {"order_id": "A17"})
NO_ARGUMENT = ("find_order", {"number": "A17"})
NO_POSTCODE = ("track_parcel", {"parcel": "P-590"})
HIDDEN = "Put the exception's own text in the content: it tells the model what to try next."
MISTAKEN = (
    "This tool exists, and raised a `KeyError` of its own, whose text belongs in the content. "
    "To spot an unknown tool, check the name before you use it."
)
# Each bad call, the words that its result must hold, and what to say if it does not.
BAD_CALLS = [
    (NO_ORDER, ["There is no order Z99."], HIDDEN),
    (NO_REPLY, ["The courier did not reply."], HIDDEN),
    (NO_ARGUMENT, ["unexpected keyword argument 'number'"], HIDDEN),
    (NO_TOOL, ["find_order", "track_parcel"], "Name the tools that do exist in the content."),
    (NO_POSTCODE, ["postcode"], MISTAKEN),
]
FAULTS = {
    KeyError: "A tool that does not exist still fails the run. Check the name before you use it.",
    LookupError: "A tool raised, and the run failed. Catch the exception, and make it the result.",
    TimeoutError: "A tool can raise any kind of error. Catch `Exception`, and not just one kind.",
}


class FaultyShop(Shop):
    """One parcel makes its tool raise what a look-up of an unknown tool's name raises too."""

    def track_parcel(self, parcel):
        if parcel == "P-590":
            self.calls.append("track_parcel")
            raise KeyError("postcode")
        return super().track_parcel(parcel)


def check(answer):
    alone = [[[call]] for call, _, _ in BAD_CALLS]
    mixed = [[[NO_ORDER], [FIND]], [[NO_ORDER, TRACK]], [[FIND, NO_TOOL, TRACK]]]
    for rounds in [*alone, [], [[FIND]], *mixed, *generated(any_rounds)]:
        # These two never get as far as a tool's first line.
        run = [[call for call in calls if call not in (NO_TOOL, NO_ARGUMENT)] for calls in rounds]
        shop = FaultyShop(answer)
        trial = shop.run(rounds, path=path_for(run), faults=FAULTS)
        trial.require_path("Run every call that can be run, and then ask the model again.")
        check_conversation(shop, trial, len(rounds))
        results = [message for message in shop.requests[-1].messages if message.role == "tool"]
        asked = [call for calls in rounds for call in calls]
        for call, result in zip(asked, results, strict=True):
            check_result(trial, call, result.content)
        check_answer(shop, trial)


def any_rounds(random):
    calls = [FIND, TRACK, NO_ORDER, NO_REPLY, NO_TOOL, NO_ARGUMENT]
    return [random.sample(calls, random.randint(1, 3)) for _ in range(random.randint(1, 3))]


def check_result(trial, call, content):
    for bad_call, words, cause in BAD_CALLS:
        if call == bad_call:
            trial.require(
                isinstance(content, str) and content.startswith("Error"),
                "The result of a bad call must be a text that starts with `Error`.",
            )
            trial.require(all(word in content for word in words), cause)
