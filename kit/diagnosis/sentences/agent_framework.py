"""What a finding about a workflow of Agent Framework says: first what happened, then the fix."""

from kit.text.translation import Text, tr_later, tr_plural_later

SENTENCES: dict[str, tuple[Text, ...]] = {
    # Messages that nobody got.
    "message_dropped.no_edge": (
        tr_later(
            "In step {step}, {node} sent a message of the type {type}. No edge leaves {node}, so "
            "the message had no receiver."
        ),
        tr_later(
            "If it is for another executor, connect the two with add_edge. If it is the result of "
            "the workflow, use ctx.yield_output. If {node} should not have run, check what chose "
            "it."
        ),
    ),
    "message_dropped.sub_workflow": (
        tr_later(
            "In step {step}, the sub-workflow {node} passed on a message of the type {type}. No "
            "edge leaves {node}, so the message had no receiver."
        ),
        tr_later(
            "Add an edge from it. To let the caller have its outputs, give its WorkflowExecutor "
            "allow_direct_output=True, and for its requests, propagate_request=True."
        ),
    ),
    "message_dropped.type": (
        tr_later(
            "In step {step}, {node} sent a message of the type {type}, but {target!r} takes only "
            "{takes}. So the message was dropped."
        ),
        tr_later("Send a value of that type, or change the annotation of the handler's message."),
    ),
    "message_dropped.fan_in": (
        tr_later(
            "In step {step}, {node} sent a message of the type {type} to a fan-in, but {target!r} "
            "takes only {takes}. So the message was dropped."
        ),
        tr_later(
            "The target of a fan-in gets a list of all the messages. Send a value that fits into "
            "its list, or change the annotation of the handler's message."
        ),
    ),
    "message_dropped.target_id": (
        tr_later(
            "In step {step}, {node} sent a message with target_id={target!r}, but its edges lead "
            "only to {known}. So the message was dropped."
        ),
        tr_later("Correct the target_id, or add an edge to that executor."),
    ),
    "message_dropped.not_selected": (
        tr_later(
            "In step {step}, {node} sent a message with target_id={target!r}, but its edge group "
            "did not choose that target. So the message was dropped."
        ),
        tr_later(
            "Let only one of them choose: leave out the target_id, or use add_edge for each target."
        ),
    ),
    "no_condition_held": (
        tr_later(
            "In step {step}, {node} sent a message, and the condition of each edge to {targets} "
            "was false. So the message had no receiver, and the run ended without a result for it."
        ),
        tr_later(
            "Use add_switch_case_edge_group, whose Default takes every message that no Case takes."
        ),
    ),
    "empty_selection": (
        tr_later(
            "In step {step}, {node} sent a message, and {function} selected no target. So the "
            "message had no receiver, and the run ended without a result for it."
        ),
        tr_later("Make the selection_func return at least one id for every message."),
    ),
    "message_unused.no_edge": (
        tr_later(
            "In step {step}, {node} yielded an output and also sent a message. No edge leaves "
            "{node}, so the message had no receiver."
        ),
        tr_later("Is another executor meant to get it? Then connect the two with add_edge."),
    ),
    "message_unused.conditions": (
        tr_later(
            "In step {step}, {node} sent a message, and the condition of each edge to {targets} "
            "was false."
        ),
        tr_later(
            "Is the branch meant to end there? If not, use add_switch_case_edge_group with a "
            "Default."
        ),
    ),
    "message_unused.selection": (
        tr_later("In step {step}, {node} sent a message, and {function} selected no target."),
        tr_later(
            "Is the branch meant to end there? If not, make the selection_func return at least "
            "one id."
        ),
    ),
    "message_unused.fan_in": (
        tr_later(
            "When the run ended, the fan-in of {node} still held a message from {came}, and had "
            "none from {missing}."
        ),
        tr_later(
            "Will this workflow object run again? Its fan-in would then use that old message, so "
            "build a new workflow for each run."
        ),
    ),
    # Conditions.
    "condition_returned_text": (
        tr_later(
            "In step {step}, a condition after {node} returned the text {text}. Any text that is "
            "not empty counts as true, so the edge to {target!r} was taken."
        ),
        tr_later("Make the condition return True or False, for example with ==."),
    ),
    "text_counted_as_true": (
        tr_later(
            "In step {step}, a condition after {node} returned the text {text}, which counts as "
            "true. So the edge to {target!r} was taken."
        ),
        tr_later(
            "Should every text that is not empty take this edge? If not, compare the text with ==."
        ),
    ),
    "default_hides_case": (
        tr_later(
            "In the switch after {node}, the Default stands before the Case for {targets}. A "
            "switch takes the first entry that fits, so that Case is never asked."
        ),
        tr_later("Make the Default the last entry in add_switch_case_edge_group."),
    ),
    # Fan-ins.
    "fan_in_never_fired": (
        tr_later(
            "The fan-in of {node} got a message from {came}, but none from {missing}. It waits "
            "for every source, so it never passed the messages on."
        ),
        tr_later(
            "Make every source send a message in every run, also when it has nothing to report. "
            "If only some branches run, use add_edge for each in place of add_fan_in_edges."
        ),
    ),
    "fan_in_joined_old_message": (
        tr_later(
            "In step {step}, the fan-in of {node} passed on a message that {names} had sent in an "
            "earlier run of the same workflow object."
        ),
        tr_later(
            "Make every source send a message in every run, and build a new workflow for each run."
        ),
    ),
    # Executors.
    "missing_await": (
        tr_later(
            "In step {step}, {node} called ctx.{method} without await, so the call did nothing."
        ),
        tr_later("Write await ctx.{method}(...), in an async def."),
    ),
    "result_returned": (
        tr_later(
            "In step {step}, {node} returned a value of the type {type} and sent nothing. Agent "
            "Framework ignores what an executor returns."
        ),
        tr_later(
            "Pass the value to await ctx.send_message(...), or to await ctx.yield_output(...)."
        ),
    ),
    "state_overwritten": (
        tr_later(
            "In step {step}, {by!r} and {node} both set the key {key!r} of the shared state, so "
            "the value of {by!r} was lost."
        ),
        tr_later("Give each branch its own key in ctx.set_state, or send the values to a fan-in."),
    ),
    "shared_message_changed": (
        tr_later(
            "In step {step}, {nodes} got the very same object as their message, and it was "
            "changed while they ran. So what each of them sees depends on their order."
        ),
        tr_later("Make a copy with copy.deepcopy before you change the message."),
    ),
    "answer_ignored.no_handler": (
        tr_later(
            "The request that {node} made in step {step} was answered, but {node} has no response "
            "handler for these types. So the answer was dropped."
        ),
        tr_later(
            "Add a @response_handler whose annotations are the types of the request and the "
            "response."
        ),
    ),
    "step_limit.supersteps": (
        tr_plural_later(
            "The workflow still had a message to deliver after {count} superstep, which is its "
            "limit.",
            "The workflow still had a message to deliver after {count} supersteps, which is its "
            "limit.",
        ),
        tr_later(
            "Add a condition that ends the loop. If it needs more rounds, increase max_iterations "
            "in WorkflowBuilder."
        ),
    ),
}
NOTICES = frozenset({"message_unused", "text_counted_as_true", "error_caught"})
