from kit.grading.inputs import generated
from kit.grading.trials import try_graph

# The critic's scores, draft by draft. It repeats the last one for as long as it is asked.
SCRIPTS = [
    [5, 3],
    [3, 5, 4, 9],
    [5, 5],
    [0, 1, 0],
    [2, 4, 6, 6, 9],
    [9, 10, 7],
    [*range(11), 10],
    *generated(lambda random: [*sorted(random.choices(range(11), k=4)), random.randint(0, 10)]),
]
FAULTS = {"state_mutated": "Setting a key of `state` is lost. A node must return what it writes."}


class Desk:
    """The learner's graph around a writer and a critic who reads from a script."""

    def __init__(self, answer):
        self.graph = answer.build(self.writer, self.critic)

    def writer(self, state):
        self.calls.append("writer")
        return {"draft": f"draft {self.calls.count('writer')}"}

    def critic(self, state):
        self.calls.append("critic")
        return {"score": self.script[min(self.calls.count("critic"), len(self.script)) - 1]}

    def run(self, script, prefix=""):
        self.script, self.calls = script, []
        return try_graph(
            self.graph,
            {"best_draft": "", "best_score": -1},
            given=f"{prefix}a critic who would score the drafts {', '.join(map(str, script))}",
            path=["writer", "critic"] * len(scores_in(script)),
            calls=self.calls,
            outcome=("finished", "step_limit"),
            faults=FAULTS,
            max_steps=100,
        )


def scores_in(script):
    """The scores that a right graph asks for: up to the first that is no improvement."""
    scores = script[:1]
    for score in [*script[1:], script[-1]]:
        scores.append(score)
        if score <= scores[-2]:
            break
    return scores


def check(answer):
    check_runs_again(answer)
    for script in SCRIPTS:
        scores = scores_in(script)
        trial = Desk(answer).run(script)
        if trial.path != ["writer", "critic"] * len(scores):
            trial.fail(why_not(trial, scores))
        trial.require(trial.run.outcome == "finished", "The drafts are right, but the run goes on.")
        trial.require_state(
            {"best_draft": f"draft {len(scores) - 1}", "best_score": scores[-2]},
            "The loop stops in time, but must end with the best draft, which is never the last.",
        )


def check_runs_again(answer):
    """This comes first: a best score kept outside the state would spoil every later case."""
    desk = Desk(answer)
    first = desk.run(SCRIPTS[0])
    second = desk.run(SCRIPTS[0], "a second run of one graph, with ")
    second.require(
        second.path == first.path,
        "The second run differs from the first: keep the best in the state, which starts afresh.",
    )


def why_not(trial, scores):
    calls, drafts = trial.path, trial.path.count("writer")
    best = trial.run.state.get("best_score")
    if not calls:
        return "Neither of the given functions ran: use `writer` and `critic` as nodes."
    in_turn = ["writer", "critic"] * drafts
    cut_short = trial.run.outcome == "step_limit" and calls == in_turn[:-1]
    if calls != in_turn and not cut_short:
        return "Every draft must be scored once: the writer, then the critic, in turn."
    if drafts == 1 and best == scores[0]:
        return (
            "The first draft became the best, and the run ended. Compare a score with "
            "`best_score` before you store it there, and lead an edge back to the writer."
        )
    if drafts < len(scores):
        return "The last score was the highest so far, so the writer must get another turn."
    if best == -1:
        return "`best_score` is still -1, so every draft looks better. A node must write it."
    if scores[-1] == scores[-2]:
        return "An equal score is no improvement: the run must finish there."
    return "The score went down, and the run went on. It must finish at the first such draft."
