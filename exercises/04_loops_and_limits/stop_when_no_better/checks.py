from exercises.revision_limit.checks import NO_BACK_EDGE, SECOND_RUN

from kit.grading.inputs import generated
from kit.grading.structure import loops
from kit.grading.trials import try_graph
from kit.grading.words import tr
from kit.text.names import join_items

# The critic's score for each draft. If there are more drafts, it repeats the last score.
SCRIPTS = [
    [5, 3],
    [3, 5, 4, 9],
    [5, 5],
    [0, 1, 0],
    [0, 0],
    [2, 4, 6, 6, 9],
    [9, 10, 7],
    [*range(11), 10],
    *generated(lambda random: [*sorted(random.choices(range(11), k=4)), random.randint(0, 10)]),
]
FAULTS = {"state_mutated": tr("A key that you set on `state` is lost. A node must return it.")}


class ScriptedLoop:
    """The learner's graph, built with a writer and with a critic whose scores are a script."""

    def __init__(self, answer):
        self.graph = answer.build(self.writer, self.critic)

    def writer(self, state):
        self.calls.append("writer")
        return {"draft": f"draft {self.calls.count('writer')}"}

    def critic(self, state):
        self.calls.append("critic")
        return {"score": self.script[min(self.calls.count("critic"), len(self.script)) - 1]}

    def run(self, script, occasion="{critic}"):
        self.script, self.calls = script, []
        critic = tr(
            "a critic who would score the drafts {scores}", scores=join_items(map(str, script))
        )
        return try_graph(
            self.graph,
            {"best_draft": "", "best_score": -1},
            given=occasion.format(critic=critic),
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
        trial = ScriptedLoop(answer).run(script)
        if trial.path != ["writer", "critic"] * len(scores):
            trial.fail(why_not(trial, scores))
        trial.require(
            trial.run.outcome == "finished", tr("The scores are right, but the run never ends.")
        )
        trial.require_state(
            {"best_draft": f"draft {len(scores) - 1}", "best_score": scores[-2]},
            tr(
                "The loop stops at the right time, but it must keep the best draft. "
                "That is the one before the last."
            ),
        )
        trial.require(loops(trial.run, len(scores)), NO_BACK_EDGE)


def check_runs_again(answer):
    """This comes first, because a score outside the state would make later cases fail too."""
    loop = ScriptedLoop(answer)
    first = loop.run(SCRIPTS[0])
    second = loop.run(SCRIPTS[0], SECOND_RUN)
    second.require(
        second.path == first.path,
        tr(
            "The second run differs from the first. Keep the best score in the state, because each "
            "run has its own state."
        ),
    )


def why_not(trial, scores):
    calls, drafts = trial.path, trial.path.count("writer")
    best = trial.run.state.get("best_score")
    if not calls:
        return tr("The given functions never ran. Add `writer` and `critic` as nodes.")
    in_turn = ["writer", "critic"] * drafts
    cut_short = trial.run.outcome == "step_limit" and calls == in_turn[:-1]
    if calls != in_turn and not cut_short:
        return tr("Every draft must be scored once. After the writer, the critic must run.")
    if drafts == 1 and best == scores[0]:
        return tr(
            "The first draft became the best, and the run ended. Compare a score with "
            "`best_score` before you store it there, and add an edge back to the writer."
        )
    if drafts < len(scores):
        return tr("The last score was the highest so far, so the writer must run again.")
    if best == -1:
        return tr("`best_score` is still -1, so every draft looks better. A node must write it.")
    if scores[-1] == scores[-2]:
        return tr("An equal score is not an improvement, so the run must finish there.")
    return tr("The score went down, but the loop continued. The run must finish at that draft.")
