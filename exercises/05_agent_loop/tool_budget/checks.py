from itertools import accumulate

from exercises.close_agent_loop.checks import (
    FIND,
    FIND_OTHER,
    TRACK,
    TRACK_IN_ENGLISH,
    Shop,
    any_rounds,
    check_answer,
    check_loop,
    describe,
    path_for,
)

from kit.grading.inputs import generated
from kit.grading.words import tr

# Each case is a budget and a script.
CASES = [
    (5, []),
    (5, [[FIND]]),
    (2, [[FIND], [TRACK]]),
    (1, [[FIND], [TRACK], [TRACK], [TRACK]]),
    (1, [[FIND, FIND_OTHER]]),
    (3, [[FIND, FIND_OTHER], [TRACK], [TRACK]]),
    (0, []),
    (0, [[FIND]]),
    (3, [[FIND, FIND], [FIND, FIND]]),
    (1, [[TRACK_IN_ENGLISH]]),
    *generated(lambda random: (random.randint(0, 8), any_rounds(random))),
]
EARLIER = [
    {"role": "user", "content": "Where is order B42?"},
    {
        "role": "assistant",
        "content": "",
        "tool_calls": [{"name": "find_order", "args": {"order_id": "B42"}, "id": "call_0_1"}],
    },
    {"role": "tool", "content": "Found B42.", "tool_call_id": "call_0_1"},
    {"role": "assistant", "content": "It is on its way."},
]
FAULTS = {
    "unknown_key": tr("A node wrote a key that the state does not have, so the write was ignored."),
    KeyError: tr(
        "Your code read a key that is not there. The input holds only `messages`, "
        "so read a counter with `state.get`."
    ),
}


def check(answer):
    for budget, rounds in CASES:
        check_run(Shop(answer, budget), budget, rounds)
    check_second_run(answer)
    check_second_question(answer)


def check_second_run(answer):
    shop = Shop(answer, 1)
    check_run(shop, 1, [[FIND]])
    path = path_for([[FIND]])
    given = tr("a second run of one graph, with budget=1 and {model}", model=describe([[FIND]]))
    again = shop.run([[FIND]], path=path, given=given)
    again.require_path(
        tr("The second run does not get the full budget. Count the calls in the state.")
    )


def check_second_question(answer):
    shop, rounds = Shop(answer, 1), [[FIND]]
    given = describe_run(1, rounds, EARLIER)
    trial = shop.run(rounds, path=path_for(rounds), given=given, earlier=EARLIER)
    trial.require(
        "find_order" in trial.path,
        tr("A call for an earlier question was counted. Count only the calls that this run makes."),
    )
    for budget, rounds in CASES[:6]:
        check_run(Shop(answer, budget), budget, rounds, EARLIER)


def check_run(shop, budget, rounds, earlier=()):
    fitting = rounds[: sum(spent <= budget for spent in accumulate(map(len, rounds)))]
    path = path_for(fitting)
    given = describe_run(budget, rounds, earlier)
    trial = shop.run(rounds, path=path, given=given, faults=FAULTS, earlier=earlier)
    if trial.path != path:
        check_spending(trial, budget, rounds, fitting)
    check_loop(shop, trial, fitting)
    status = "answered" if fitting == rounds else "out_of_budget"
    trial.require(
        "status" in trial.run.state,
        tr("The run ends with no `status`. A node must write it, because a router cannot."),
    )
    if status == "answered":
        check_answer(shop, trial)
        cause = tr("A reply with no calls is `answered`, even if the whole budget is spent.")
    else:
        cause = tr("If a reply has more calls than the budget has left, write `out_of_budget`.")
    trial.require_state({"status": status}, cause)


def describe_run(budget, rounds, earlier):
    model = describe(rounds)
    if not earlier:
        return tr("budget={budget}, and {model}", budget=budget, model=model)
    return tr(
        "an input that holds an earlier question with one tool call, budget={budget}, and {model}",
        budget=budget,
        model=model,
    )


def check_spending(trial, budget, rounds, fitting):
    """If the path is wrong because of the counting, say what was counted wrongly."""
    made = len(trial.path) - trial.path.count("model")
    allowed = sum(map(len, fitting))
    if made > budget and any(len(calls) > 1 for calls in rounds):
        trial.fail(
            tr("That is over the budget. Count calls, not rounds. A reply can have several.")
        )
    trial.require(
        made <= budget,
        tr("That is over the budget. Before the calls run, add them to the count and compare."),
    )
    trial.require(made <= allowed, tr("If a reply has too many calls, run none of them."))
    if trial.run.state.get("status") == "out_of_budget":
        trial.require(
            made == allowed, tr("The run stopped too early. It may use the whole budget.")
        )
        trial.require(
            trial.path[-1:] == ["model"],
            tr("The budget is spent, but the model may now be able to answer. Ask it once more."),
        )
    trial.require(
        trial.path.count("model") <= len(fitting) + 1,
        tr("The model was asked too often. Finish when it answers, or asks for too many calls."),
    )
