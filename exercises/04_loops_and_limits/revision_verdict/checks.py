from exercises.revision_limit.checks import LIMIT, SCRIPTS, check_loop, check_runs_again, reviews_in


def check(answer):
    check_runs_again(answer)
    for script in SCRIPTS:
        trial = check_loop(answer, script)
        trial.require(
            "verdict" in trial.run.wiring.schema.hints,
            "The state has no key `verdict`, so anything written to it is dropped.",
        )
        verdict, rule = verdict_for(reviews_in(script))
        if "verdict" not in trial.run.state:
            rule = "No node wrote `verdict` on this path. What a router writes is lost."
        trial.require_state({"verdict": verdict}, rule)


def verdict_for(reviews):
    if reviews[-1] != "pass":
        return "limit_reached", "A third draft that is not passed ends as `limit_reached`."
    if len(reviews) == LIMIT:
        return "approved", "A pass on the third draft is `approved`: ask about the pass first."
    return "approved", "A draft that the critic passes ends as `approved`."
