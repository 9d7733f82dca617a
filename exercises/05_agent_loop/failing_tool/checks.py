from exercises.close_agent_loop.checks import (
    FIND,
    TRACK,
    Shop,
    check_answer,
    check_back_edge,
    check_conversation,
    path_for,
)

from kit.grading.inputs import generated
from kit.grading.words import tr

NO_ORDER = ("find_order", {"order_id": "Z99"})
NO_REPLY = ("track_parcel", {"parcel": "P-377"})
NO_TOOL = ("cancel_order", {"order_id": "A17"})
NO_ARGUMENT = ("find_order", {"number": "A17"})
NO_POSTCODE = ("track_parcel", {"parcel": "P-590"})
NO_COURIER = ("track_parcel", {"parcel": "P-611"})
HIDDEN = tr("Put the exception's own text in the content, so that the model knows what went wrong.")
MISTAKEN = tr(
    "This tool exists, but its own code raised a `KeyError`. Put the text of that error in the "
    "content. To find an unknown tool, check the name before you use it."
)
TYPED = tr(
    "One tool is missing from the content. Take the names from `tools`, and do not type them."
)
# Each bad call, the words that its result must contain, and the message if it does not.
BAD_CALLS = [
    (NO_ORDER, ["There is no order Z99."], HIDDEN),
    (NO_REPLY, ["The courier did not reply."], HIDDEN),
    (NO_ARGUMENT, ["unexpected keyword argument 'number'"], HIDDEN),
    (NO_TOOL, ["find_order", "track_parcel"], tr("The content must name the tools that exist.")),
    (NO_TOOL, ["opening_hours"], TYPED),
    (NO_POSTCODE, ["postcode"], MISTAKEN),
    (NO_COURIER, ["The courier is on strike."], HIDDEN),
]


class CourierError(Exception):
    """An error that no list of Python's own errors includes."""


FAULTS = {
    CourierError: tr(
        "A tool can have an error class of its own, so no list is complete. Catch `Exception`."
    ),
    KeyError: tr("A `KeyError` ended the run. Check the tool's name, and catch the tool's errors."),
    LookupError: tr(
        "A tool raised an exception, and the run failed. Catch it, and return its text."
    ),
    TimeoutError: tr(
        "A tool can raise any kind of error. Catch `Exception`, and not just one kind."
    ),
}


class FaultyShop(Shop):
    """A shop with a tool that the lesson does not have, and with more kinds of error."""

    def tools(self):
        return [*super().tools(), self.opening_hours]

    def opening_hours(self):
        self.calls.append("opening_hours")
        return "From 9 to 17."

    def track_parcel(self, parcel):
        """For one parcel this raises a KeyError, as the name of an unknown tool does."""
        errors = {"P-590": KeyError("postcode"), "P-611": CourierError("The courier is on strike.")}
        if parcel in errors:
            self.calls.append("track_parcel")
            raise errors[parcel]
        return super().track_parcel(parcel)


def check(answer):
    alone = [[[call]] for call, _, _ in BAD_CALLS]
    mixed = [[[NO_ORDER], [FIND]], [[NO_ORDER, TRACK]], [[FIND, NO_TOOL, TRACK]]]
    for rounds in [*alone, [], [[FIND]], *mixed, *generated(any_rounds)]:
        # These two calls fail before the first line of a tool runs.
        run = [[call for call in calls if call not in (NO_TOOL, NO_ARGUMENT)] for calls in rounds]
        shop = FaultyShop(answer)
        trial = shop.run(rounds, path=path_for(run), faults=FAULTS)
        trial.require_path(tr("Run every call that can be run, and then ask the model again."))
        check_conversation(shop, trial, len(rounds))
        results = [message for message in shop.requests[-1].messages if message.role == "tool"]
        asked = [call for calls in rounds for call in calls]
        for call, result in zip(asked, results, strict=True):
            check_result(trial, call, result.content)
        check_answer(shop, trial)
        check_back_edge(shop, trial)


def any_rounds(random):
    calls = [FIND, TRACK, NO_ORDER, NO_REPLY, NO_TOOL, NO_ARGUMENT]
    return [random.sample(calls, random.randint(1, 3)) for _ in range(random.randint(1, 3))]


def check_result(trial, call, content):
    for bad_call, words, cause in BAD_CALLS:
        if call == bad_call:
            trial.require(
                isinstance(content, str) and content.startswith("Error"),
                tr("The result of a bad call must be a text that starts with `Error`."),
            )
            trial.require(all(word in content for word in words), cause)
