from kit.grading.inputs import generated, value_in
from kit.grading.trials import try_graph

LIMIT = 3
NEVER = ["too long"] * 4
COMPLAINTS = ["too long", "too vague", "does not pass", "passable", "Pass", "fail", ""]
SCRIPTS = [
    ["pass"],
    ["too long", "pass"],
    NEVER,
    ["too long", "too vague", "pass"],
    ["does not pass", "pass"],
    *generated(lambda random: [*random.choices(COMPLAINTS, k=random.randint(1, 5)), "pass"]),
]


class Desk:
    """The learner's graph around a writer and a critic who reads from a script."""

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

    def run(self, script, prefix=""):
        self.script, self.calls = script, []
        says = (
            "never says 'pass'" if script is NEVER else f"says {', then '.join(map(repr, script))}"
        )
        return try_graph(
            self.graph,
            {"topic": "tides", "draft": "", "feedback": "", "round": 0},
            given=f"{prefix}a critic who {says}",
            path=["writer", "critic"] * len(reviews_in(script)),
            calls=self.calls,
            outcome=("finished", "step_limit"),
            max_steps=40,
        )


def reviews_in(script):
    """The reviews that a right graph asks for."""
    return script[: min([*script, "pass"].index("pass") + 1, LIMIT)]


def check(answer):
    check_runs_again(answer)
    for script in SCRIPTS:
        check_loop(answer, script)


def check_runs_again(answer):
    """This comes first: a count kept outside the state would spoil every later case."""
    desk = Desk(answer)
    first = desk.run(NEVER)
    second = desk.run(NEVER, "a second run of one graph, with ")
    second.require(
        second.path == first.path,
        "The second run differs from the first: count drafts in the state, which starts afresh.",
    )


def check_loop(answer, script):
    reviews = reviews_in(script)
    trial = Desk(answer).run(script)
    if trial.path != ["writer", "critic"] * len(reviews):
        trial.fail(why_not(answer, trial, reviews))
    trial.require(trial.run.outcome == "finished", "The reviews are right, but the run never ends.")
    trial.require_state({"feedback": reviews[-1]}, "Keep the critic's own last feedback.")
    trial.require_state(
        {"draft": f"draft {len(reviews)}", "round": len(reviews)},
        "Leave `draft` and `round` as the writer last wrote them.",
    )
    return trial


def why_not(answer, trial, reviews):
    calls, drafts = trial.path, trial.path.count("writer")
    if not calls:
        return "Neither of the given functions ran: use `writer` and `critic` as the nodes."
    if calls != ["writer", "critic"] * drafts:
        return "Every draft must be reviewed once: the writer, then the critic, in turn."
    if drafts < len(reviews):
        if "pass" in reviews[drafts - 1].lower():
            return "Only feedback that is exactly `pass` approves a draft."
        if drafts == LIMIT - 1:
            return "That is one draft too few: the third draft is allowed, and gets its review."
        return "The critic asked for changes, but the writer never got another turn."
    if reviews[-1] == "pass" and len(reviews) < LIMIT:
        if trial.run.outcome == "finished" and Desk(answer).run(NEVER).run.outcome != "finished":
            return "Use `or`, not `and`: the loop must stop at a pass, and also at the limit."
        return "The critic's pass was ignored: the run must finish at the first pass."
    if trial.run.outcome == "step_limit":
        return "The loop has no limit: a critic who is never satisfied keeps it going for ever."
    if drafts == LIMIT + 1:
        return "That is one draft too many: after the third draft, `round` is already 3."
    return "The limit is too high: the run must finish after the third draft's review."
