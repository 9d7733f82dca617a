from kit.grading.trials import try_graph
from kit.grading.words import tr

FAULTS = {
    "default_hides_case": tr(
        "A switch takes the first entry that fits, so `Default` must be last."
    ),
    "message_dropped": tr("A message was dropped. To give a result, use `ctx.yield_output`."),
    "no_condition_held": tr("For this draft, no condition is true. Every draft needs an edge."),
    "step_limit": tr("The loop does not end. Count the drafts, and stop after the third."),
}
NAMED = ["write", "publish", "give_up"]


def check(answer):
    improved = []

    def improve(text):
        improved.append(text)
        return f"{text}!"

    workflow = answer.build(improve, lambda text: len(text) >= 6, nodes=NAMED)
    for text in ["Hello", "Good", "Hey", "Hi", "Hola", "A", "Welcome"]:
        improved.clear()
        needed = max(6 - len(text), 1)
        path = ["write"] * min(needed, 3) + ["publish" if needed <= 3 else "give_up"]
        given = tr(
            "{text!r}, where `improve` adds a '!' and a good text has 6 characters or more",
            text=text,
        )
        trial = try_graph(workflow, text, given=given, faults=FAULTS, max_steps=30)
        ran = [name for name in trial.run.trace if name in NAMED]
        if needed == 3:
            rule = tr(
                "A good third draft must be published. Ask `is_good` before you count, "
                "and start a new count for each input."
            )
        else:
            rule = tr("`write` runs until a draft is good, but at most three times for each input.")
        trial.require_equal(tr("executors"), ran, path, rule)
        output = text + "!" * needed if needed <= 3 else "No draft was good enough."
        rule = tr("The only output is the good draft's text, or else the sentence of `give_up`.")
        trial.require_state({"outputs": [output]}, rule)
        rule = tr("Call `improve` once for each draft.")
        trial.require_equal(tr("calls of `improve`"), len(improved), min(needed, 3), rule)
