from kit.grading.cases import try_call

TRACES = {False: ["pack", "post"], True: ["pad", "pack", "post"]}
PARCELS = [False, True, False, True]


def check(answer):
    ship = answer.function("ship")
    traces = []
    for count, fragile in enumerate(PARCELS, start=1):
        given = ", then ".join(f"ship({each})" for each in PARCELS[:count])
        call = try_call(ship, fragile, given=given)
        check_record(call, TRACES[fragile])
        for was_fragile, trace in zip(PARCELS, traces, strict=False):
            call.require_equal(
                "earlier trace",
                trace,
                TRACES[was_fragile],
                "A later call changed an earlier trace: emptying a shared list leaves it shared.",
            )
            call.require(
                trace is not call.result["trace"],
                "Two calls returned the very same list, so a change to one would show in both.",
            )
        traces.append(call.result["trace"])


def check_record(call, expected):
    record = call.result
    call.require(
        isinstance(record, dict) and isinstance(record.get("trace"), list),
        "`ship` must return a dict with a `status`, and a list as its `trace`.",
    )
    trace = record["trace"]
    if trace.count("post") > 1:
        cause = "The trace holds the nodes of an earlier call too. Make the list inside `ship`."
    else:
        cause = "A parcel goes through `pack` and `post`, and a fragile one through `pad` first."
    call.require_equal("trace", trace, expected, cause)
    call.require_equal("status", record.get("status"), "posted", "Every parcel ends as `posted`.")
