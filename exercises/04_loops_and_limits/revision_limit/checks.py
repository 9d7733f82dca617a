from kit.grading.inputs import generated, value_in
from kit.grading.structure import loops
from kit.grading.trials import try_graph
from kit.grading.words import in_turn, tr

LIMIT = 3
NEVER = ["too long"] * 4
COMPLAINTS = ["too long", "too vague", "does not pass", "passable", "Pass", "fail", ""]
SCRIPTS = [
    ["pass"],
    ["too long", "pass"],
    NEVER,
    ["too long", "too vague", "pass"],
    ["does not pass", "pass"],
    ["pass?", "pass it to a lawyer first", "pass"],
    *generated(lambda random: [*random.choices(COMPLAINTS, k=random.randint(1, 5)), "pass"]),
]
SECOND_RUN = tr("a second run of one graph, with {critic}")
NO_BACK_EDGE = tr(
    "The drafts are right, but the graph has no loop. Write one draft in a step, and use a back "
    "edge to return to the same node. Do not use `while` or `for` inside a node."
)


class ScriptedLoop:
    """The learner's graph, built with a writer and with a critic whose feedback is a script."""

    def __init__(self, answer):
        self.calls = []
        self.graph = answer.build(self.writer, self.critic)

    def writer(self, state):
        self.calls.append("writer")
        draft = f"draft {self.calls.count('writer')}"
        return {"draft": draft, "round": value_in(state, "round") + 1}

    def critic(self, state):
        self.calls.append("critic")
        return {"feedback": self.script[min(self.calls.count("critic"), len(self.script)) - 1]}

    def run(self, script, occasion="{critic}", max_steps=40):
        self.script, self.calls = script, []
        if script is NEVER:
            critic = tr("a critic who never says 'pass'")
        else:
            critic = tr("a critic who says {feedback}", feedback=in_turn(map(repr, script)))
        # No rule needs the starter's `topic`, so an answer may leave it out of its state.
        topic = {"topic": "tides"} if "topic" in self.graph.wiring.schema.hints else {}
        return try_graph(
            self.graph,
            {**topic, "draft": "", "feedback": "", "round": 0},
            given=occasion.format(critic=critic),
            path=["writer", "critic"] * len(reviews_in(script)),
            calls=self.calls,
            outcome=("finished", "step_limit"),
            max_steps=max_steps,
        )


def reviews_in(script):
    """The reviews that a right graph asks for."""
    return script[: min([*script, "pass"].index("pass") + 1, LIMIT)]


def check(answer):
    check_runs_again(answer)
    for script in SCRIPTS:
        check_loop(answer, script)


def check_runs_again(answer):
    """This comes first, because a count outside the state would make later cases fail too."""
    loop = ScriptedLoop(answer)
    first = loop.run(NEVER)
    second = loop.run(NEVER, SECOND_RUN)
    second.require(
        second.path == first.path,
        tr(
            "The second run differs from the first. "
            "Count the drafts in the state, because each run has its own state."
        ),
    )
    loop.run(NEVER, max_steps=2)
    third = loop.run(NEVER, tr("a run after one that was stopped early, with {critic}"))
    third.require(
        third.path == first.path,
        tr(
            "This run continues the count of a run that was stopped early. Count the drafts in the "
            "state, and not in a variable."
        ),
    )


def check_loop(answer, script):
    reviews = reviews_in(script)
    trial = ScriptedLoop(answer).run(script)
    if trial.path != ["writer", "critic"] * len(reviews):
        trial.fail(why_not(answer, trial, reviews))
    trial.require(
        trial.run.outcome == "finished", tr("The reviews are right, but the run never ends.")
    )
    trial.require_state(
        {"feedback": reviews[-1]}, tr("`feedback` must end as the critic wrote it.")
    )
    trial.require_state(
        {"draft": f"draft {len(reviews)}", "round": len(reviews)},
        tr("`draft` and `round` must end as the writer last wrote them."),
    )
    trial.require(loops(trial.run, len(reviews)), NO_BACK_EDGE)
    return trial


def why_not(answer, trial, reviews):
    calls, drafts = trial.path, trial.path.count("writer")
    if not calls:
        return tr("The given functions never ran. Add `writer` and `critic` as nodes.")
    if calls != ["writer", "critic"] * drafts:
        return tr("Every draft must be reviewed once. After the writer, the critic must run.")
    if drafts < len(reviews):
        if reviews[drafts - 1] == "pass?":
            return tr(
                "`pass?` is not an approval. Compare the whole feedback, with its punctuation."
            )
        if reviews[drafts - 1].startswith("pass "):
            return tr("The feedback only begins with the word `pass`. Compare the whole text.")
        if "pass" in reviews[drafts - 1].lower():
            return tr("Only feedback that is exactly `pass` approves a draft.")
        if drafts == LIMIT - 1:
            return tr(
                "That is one draft too few. The third draft must also be written and reviewed."
            )
        return tr("The critic asked for changes, but the writer did not run again.")
    if reviews[-1] == "pass" and len(reviews) < LIMIT:
        stops_at_limit = ScriptedLoop(answer).run(NEVER).run.outcome == "finished"
        if trial.run.outcome == "finished" and not stops_at_limit:
            return tr("The loop stops only if both conditions are true. Use `or`, not `and`.")
        return tr("The critic's pass was ignored. The run must finish at the first pass.")
    if trial.run.outcome == "step_limit":
        return tr(
            "The loop has no limit. If the critic never passes a draft, the run never finishes."
        )
    if drafts == LIMIT + 1:
        return tr("That is one draft too many. After the third draft, `round` is already 3.")
    return tr("The limit is too high. The run must finish after the review of the third draft.")
