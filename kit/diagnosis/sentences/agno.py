"""What a finding about a workflow of Agno says: first what happened, then the fix."""

from kit.text.translation import Text, tr_later

_CHECK_THE_RESULT = tr_later(
    "Right after the Loop, add a Condition that checks the result, or a step that returns "
    "StepOutput(stop=True)."
)
_USE_ARUN = tr_later(
    "Write it with def. If your program calls arun, pass config={{'arun': True}} to look at it."
)

SENTENCES: dict[str, tuple[Text, ...]] = {
    # Failures.
    "failure_skipped.step": (
        tr_later("{node} failed in step {step}, and the workflow went on without it. {error}."),
        tr_later(
            "To end the run there, give the Step human_review=HumanReview(on_error=OnError.fail), "
            "and keep it out of blocks. If the failure is harmless, say so with "
            "skip_on_failure=True."
        ),
    ),
    "failure_skipped.agent": (
        tr_later(
            "The agent of {node} failed in step {step}. Agno used the error as its reply, and the "
            "workflow went on. {error}."
        ),
        tr_later(
            "To end the run there, give the Step human_review=HumanReview(on_error=OnError.fail), "
            "and keep it out of blocks. Or test the `success` of its StepOutput in the next step."
        ),
    ),
    "on_error_ignored": (
        tr_later(
            "{node} failed in step {step}, and its on_error should have halted the run. But Agno "
            "reads on_error only at the top of a workflow, and the run went on. {error}."
        ),
        tr_later(
            "Move the Step out of its block. Or catch the error in its function, and return "
            "StepOutput(success=False, stop=True)."
        ),
    ),
    "failure_allowed.skip_on_failure": (
        tr_later("{node} failed in step {step}, and was skipped as skip_on_failure asks. {error}."),
        tr_later("Can the later steps do without it? If not, remove skip_on_failure."),
    ),
    "failure_allowed.reported": (
        tr_later("In step {step}, {node} returned success=False, and the workflow went on."),
        tr_later("Should it end there? Then also return stop=True."),
    ),
    "failure_allowed.checked": (
        tr_later("{node} failed in step {step}, and the workflow went on. {error}."),
        tr_later("Later code reads `success`. Does it handle this failure?"),
    ),
    "executor_not_callable": (
        tr_later(
            "The executor of {node} is not a function. Every attempt fails, and Agno skips the "
            "step."
        ),
        tr_later(
            "Write Step(agent=...), Step(team=...) or Step(workflow=...) in place of executor."
        ),
    ),
    # What a step is given.
    "error_passed_on": (
        tr_later("In step {step}, {node} was given the error of {source!r} as its input: {text}."),
        tr_later(
            "Make that failure end the run, or test the `success` of its StepOutput before this "
            "step."
        ),
    ),
    "placeholder_passed_on.skipped": (
        tr_later(
            "In step {step}, {node} was given a note in place of the result of {source!r}: {text}."
        ),
        tr_later(
            "Can it work with that? If not, test the `success` of that StepOutput before this step."
        ),
    ),
    "placeholder_passed_on.block": (
        tr_later(
            "No step of {source!r} ran, so in step {step}, {node} was given Agno's own note as "
            "its input: {text}."
        ),
        tr_later(
            "Does it need an earlier result? Then read that with "
            "step_input.get_step_content(name), or add else_steps or a choice that passes it on."
        ),
    ),
    "own_output_as_input": (
        tr_later(
            "In step {step}, the agent of {node} was given its own reply from the round before."
        ),
        tr_later(
            "Is it meant to improve that reply? If it should judge other work, put the step that "
            "makes that work before it in the Loop, and turn forward_iteration_output off."
        ),
    ),
    "old_output_as_input": (
        tr_later(
            "In step {step}, {node} was given an older output of {source!r}, and not that of "
            "{before!r}, which ran just before it. Agno keeps outputs by name, and a name that "
            "comes again keeps its old place."
        ),
        tr_later(
            "Give each step its own name. In a Loop with forward_iteration_output=True, read the "
            "output with step_input.get_step_content({before!r}), or pass it in the session state."
        ),
    ),
    "only_last_branch": (
        tr_later(
            "{node} reads the previous content, which after a Parallel is only that of the last "
            "branch, {source!r}. In step {step} it did not get the content of {others}."
        ),
        tr_later("Read every branch with step_input.get_step_content(name of the Parallel)."),
    ),
    "branches_read_later": (
        tr_later(
            "In step {step}, the previous content of {node} was only that of the last branch, "
            "{source!r}, and not that of {others}."
        ),
        tr_later(
            "Does it need them too? Then use step_input.get_step_content(name of the Parallel)."
        ),
    ),
    "reply_breaks_schema": (
        tr_later(
            "In step {step}, the reply of {node} did not fit its output_schema {schema}. Agno "
            "passed it on as a text."
        ),
        tr_later(
            "Test isinstance(content, {schema}) before you use it, and ask again or stop if it "
            "fails."
        ),
    ),
    # Pauses.
    "confirmation_ignored.block": (
        tr_later(
            "{node} should wait for a person, but it is inside “{block}”. Agno pauses only at the "
            "top of a workflow, so it runs and nobody is asked."
        ),
        tr_later(
            "Move it out of the block. Or give the HumanReview to the outermost block, if that is "
            "not a Parallel."
        ),
    ),
    "confirmation_ignored.workflow": (
        tr_later(
            "{inner!r} should wait for a person, but it is in the inner workflow of {node}. When "
            "that pauses, the outer workflow goes on, and nobody is asked."
        ),
        tr_later("Give the HumanReview to the Step {node}."),
    ),
    "pause_without_db": (
        tr_later(
            "{node} waits for a person, but the workflow has no db, so the run cannot be continued."
        ),
        tr_later("Give the Workflow a db, such as InMemoryDb() or SqliteDb(...)."),
    ),
    "block_cut_short": (
        tr_later(
            "The agent of {node} paused for a tool. After the answer, Agno left out the rest of "
            "its block: {nodes}."
        ),
        tr_later("Move the Step to the top of the workflow, or make it the last of its block."),
    ),
    # Decisions.
    "decision_raised.evaluator": (
        tr_later(
            "In step {step}, the evaluator of {node} raised an error, so neither branch ran, and "
            "the workflow went on. {error}."
        ),
        tr_later(
            "Fix the evaluator. To end the run at such an error, give the Condition "
            "human_review=HumanReview(on_error=OnError.fail)."
        ),
    ),
    "decision_raised.selector": (
        tr_later(
            "In step {step}, the selector of {node} raised an error, so no choice ran, and the "
            "workflow went on. {error}."
        ),
        tr_later("Fix the selector."),
    ),
    "decision_raised.end_condition": (
        tr_later(
            "In step {step}, the end_condition of {node} raised an error, which Agno counts as "
            "False. {error}."
        ),
        tr_later(
            "Fix the end_condition. It gets a list with the StepOutput of each step of the round."
        ),
    ),
    "decision_not_awaited.evaluator": (
        tr_later(
            "The evaluator of {node} is async. `run` does not await it, and counts it as False."
        ),
        _USE_ARUN,
    ),
    "decision_not_awaited.selector": (
        tr_later("The selector of {node} is async. `run` does not await it, so no choice ran."),
        _USE_ARUN,
    ),
    "decision_not_awaited.end_condition": (
        tr_later(
            "The end_condition of {node} is async. `run` does not await it and counts it as True, "
            "so the Loop ended after one round."
        ),
        _USE_ARUN,
    ),
    "not_a_bool.evaluator": (
        tr_later(
            "In step {step}, the evaluator of {node} returned {answer}, of the type {type}. Agno "
            "counts everything but True as False."
        ),
        tr_later("Return True or False, for example with == or bool(...)."),
    ),
    "not_a_bool.text": (
        tr_later(
            "In step {step}, the {role} of {node} gave the text {answer}. Any text that is not "
            "empty counts as True."
        ),
        tr_later("Make it give True or False, for example with ==."),
    ),
    "not_a_bool.none": (
        tr_later("In step {step}, the {role} of {node} gave None, which counts as False."),
        tr_later("Make it return True or False."),
    ),
    "cel_mistake.syntax": (
        tr_later(
            "The CEL expression of {node} has a syntax error. Agno logs that, and goes on as if "
            "the answer were false or empty."
        ),
        tr_later(
            "CEL writes &&, || and !, where Python writes and, or and not. "
            "validate_cel_expression tests an expression."
        ),
    ),
    "cel_mistake.error": (
        tr_later(
            "In step {step}, the CEL expression of {node} failed. Agno logs that, and goes on as "
            "if the answer were false or empty. {error}."
        ),
        tr_later("Check its names. Test a key that may be missing with has(...)."),
    ),
    "cel_mistake.in_text": (
        tr_later(
            "The CEL expression of {node} uses `in` on the text {text}. In CEL, `in` looks into a "
            "list or a map, and does not find a word in a text."
        ),
        tr_later('Write {text}.contains("...").'),
    ),
    "router_picked_nothing.name": (
        tr_later(
            "In step {step}, the selector of {node} gave {answer}, which names none of its "
            "choices. Nothing ran for it, and the workflow went on."
        ),
        "{advice}",
    ),
    "router_picked_nothing.function": (
        tr_later(
            "In step {step}, the selector of {node} returned the function or agent {answer} "
            "itself. Nothing ran for it, and the workflow went on."
        ),
        tr_later("Return its name, or a Step."),
    ),
    "router_picked_nothing.value": (
        tr_later(
            "In step {step}, the selector of {node} gave {answer}. Nothing ran for it, and the "
            "workflow went on."
        ),
        tr_later("Return a choice, the name of one, or a list of these, for every input."),
    ),
    "no_choice_picked": (
        tr_later("In step {step}, the selector of {node} gave an empty list, so no choice ran."),
        tr_later("Is this input meant to have no work? If not, add a choice for it."),
    ),
    "not_among_choices": (
        tr_later(
            "In step {step}, the selector of {node} returned the step {name!r}, which is not "
            "among its choices. Agno ran it all the same."
        ),
        tr_later("Add it to choices, or return one of those."),
    ),
    # Loops.
    "loop_hit_limit.agno": (
        tr_later(
            "In step {step}, the Loop reached max_iterations={limit} before its end_condition was "
            "true, and the workflow went on as if it were."
        ),
        _CHECK_THE_RESULT,
    ),
    "loop_hit_limit.agno_not_forwarded": (
        tr_later(
            "In step {step}, the Loop reached max_iterations={limit} before its end_condition was "
            "true, and the workflow went on as if it were. Every round gave the same contents."
        ),
        tr_later(
            "To build on the round before, set forward_iteration_output=True. Right after the "
            "Loop, add a Condition that checks the result, or a step that returns "
            "StepOutput(stop=True)."
        ),
    ),
    "loop_limit_checked": (
        tr_later(
            "In step {step}, the Loop reached max_iterations={limit}, and its end_condition was "
            "false."
        ),
        tr_later("Does the next step handle that case?"),
    ),
}
NOTICES = frozenset(
    {
        "failure_allowed",
        "placeholder_passed_on",
        "own_output_as_input",
        "branches_read_later",
        "no_choice_picked",
        "loop_limit_checked",
        "error_caught",
    }
)
