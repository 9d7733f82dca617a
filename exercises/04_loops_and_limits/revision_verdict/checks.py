from exercises.revision_limit.checks import (
    LIMIT,
    NEVER,
    SCRIPTS,
    check_loop,
    check_runs_again,
    reviews_in,
)

from kit.grading.words import tr


def check(answer):
    check_runs_again(answer)
    for script in [NEVER, *SCRIPTS]:
        trial = check_loop(answer, script)
        trial.require(
            "verdict" in trial.run.wiring.schema.hints,
            tr("The state has no key `verdict`, so a write to it is ignored. Add it to the class."),
        )
        verdict, rule = verdict_for(reviews_in(script))
        if "verdict" not in trial.run.state:
            rule = tr("No node wrote `verdict` on this path. A router cannot write it.")
        trial.require_state({"verdict": verdict}, rule)


def verdict_for(reviews):
    if reviews[-1] != "pass":
        return "limit_reached", tr("If the third draft is not passed, write `limit_reached`.")
    if len(reviews) == LIMIT:
        return "approved", tr("A pass on the third draft is `approved`. Test the feedback first.")
    return "approved", tr("If the critic passes the draft, write `approved`.")
