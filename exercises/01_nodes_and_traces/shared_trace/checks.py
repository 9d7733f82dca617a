from unittest.mock import patch

from kit.grading.cases import try_call
from kit.grading.words import in_turn, tr

TRACES = {False: ["pack", "post"], True: ["pad", "pack", "post"]}
PARCELS = [False, True, False, True]


def check(answer):
    ship = answer.function("ship")
    earlier = []
    for count, fragile in enumerate(PARCELS, start=1):
        given = in_turn(f"ship({each})" for each in PARCELS[:count])
        call = try_call(ship, fragile, given=given)
        check_record(call, TRACES[fragile])
        for was_fragile, record, trace in earlier:
            check_nothing_is_shared(call, record, trace, TRACES[was_fragile])
        earlier.append((fragile, call.result, call.result["trace"]))
    check_follows_next(ship, answer.value("NEXT", dict))


def check_follows_next(ship, next_nodes):
    with patch.dict(next_nodes, pack="label", label="post"):
        call = try_call(ship, False, given=tr("ship(False), with a node 'label' added to NEXT"))
    call.require_equal(
        "trace",
        call.result["trace"],
        ["pack", "label", "post"],
        tr("The trace does not change when `NEXT` changes. Use `NEXT` to find each next node."),
    )


def check_record(call, expected):
    record = call.result
    call.require(
        isinstance(record, dict) and isinstance(record.get("trace"), list),
        tr("`ship` must return a dict with a `status`, and with a list as its `trace`."),
    )
    trace = record["trace"]
    if trace.count("post") > 1:
        cause = tr("The trace also has the nodes of an earlier call. Make the list inside `ship`.")
    else:
        cause = tr(
            "A parcel must go through `pack` and `post`, and a fragile one through `pad` first."
        )
    call.require_equal("trace", trace, expected, cause)
    call.require_equal("status", record.get("status"), "posted", tr("The status must be `posted`."))


def check_nothing_is_shared(call, record, trace, expected):
    """`record` and `trace` are the dict and the list that an earlier call returned."""
    call.require_equal(
        tr("earlier trace"),
        trace,
        expected,
        tr(
            "A later call changed an earlier trace. If you empty a shared list, it is still shared."
        ),
    )
    call.require(
        trace is not call.result["trace"],
        tr(
            "Two calls returned the same list, "
            "so a change to one trace would also change the other."
        ),
    )
    call.require(
        record is not call.result,
        tr(
            "Two calls returned the same dict, "
            "so the second call replaced the first parcel's trace."
        ),
    )
