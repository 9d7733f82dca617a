from itertools import accumulate

from exercises.close_agent_loop.checks import (
    FIND,
    FIND_OTHER,
    TRACK,
    Shop,
    any_rounds,
    check_loop,
    path_for,
)

from kit.grading.inputs import generated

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
    *generated(lambda random: (random.randint(0, 8), any_rounds(random))),
]
FAULTS = {
    "unknown_key": "A node wrote a key that the state does not have, so the write was dropped.",
    KeyError: "Your code read a key that is not there. The input holds only `messages`, "
    "so read a counter with `state.get`.",
}


def check(answer):
    for budget, rounds in CASES:
        check_run(Shop(answer, budget), budget, rounds)
    shop = Shop(answer, 1)
    check_run(shop, 1, [[FIND]])
    path = path_for([[FIND]])
    again = shop.run([[FIND]], path=path, prefix="a second run of one graph, with budget=1 and ")
    again.require_path("The second run has no fresh budget. Count in the state, not outside it.")


def check_run(shop, budget, rounds):
    fitting = rounds[: sum(spent <= budget for spent in accumulate(map(len, rounds)))]
    path = path_for(fitting)
    trial = shop.run(rounds, path=path, prefix=f"budget={budget}, and ", faults=FAULTS)
    if trial.path != path:
        check_spending(trial, budget, rounds, fitting)
    check_loop(shop, trial, fitting)
    status = "answered" if fitting == rounds else "out_of_budget"
    trial.require(
        "status" in trial.run.state,
        "The run ends with no `status`. A node must write it, since a router cannot.",
    )
    if status == "answered":
        cause = "An answer costs nothing: it is `answered`, even if the budget is all spent."
    else:
        cause = "A run whose last calls did not fit ends as `out_of_budget`."
    trial.require_state({"status": status}, cause)


def check_spending(trial, budget, rounds, fitting):
    """Name the cause, where a wrong path comes of wrong counting."""
    made = len(trial.path) - trial.path.count("model")
    allowed = sum(map(len, fitting))
    if made > budget and any(len(calls) > 1 for calls in rounds):
        trial.fail("That is over the budget. Count calls, not rounds: a reply can hold several.")
    trial.require(
        made <= budget,
        "That is over the budget. Count in the state, and see that calls fit before they run.",
    )
    trial.require(made <= allowed, "If the calls of a reply do not all fit, run none of them.")
    if trial.run.state.get("status") == "out_of_budget":
        trial.require(
            made == allowed, "The run gave up too soon: the last call of the budget may be spent."
        )
        trial.require(
            trial.path[-1:] == ["model"],
            "The budget is spent, but the model may have its answer ready. Ask it once more.",
        )
    trial.require(
        trial.path.count("model") <= len(fitting) + 1,
        "The model was asked once too often. Finish at its answer, or at calls that do not fit.",
    )
