"""What a finding about a graph says: first what happened, then the fix."""

from kit.text.translation import Text, tr_later, tr_plural_later

SENTENCES: dict[str, tuple[Text, ...]] = {
    # In the wiring.
    "unreachable_node": (
        tr_later("No path leads from START to {node}, so it never runs."),
        tr_later(
            "Add an edge to it, or declare it as a destination of the node or router that should "
            "choose it."
        ),
    ),
    "dead_end": (
        tr_later("No edge leaves {node}, so its branch stops there with no error."),
        tr_later(
            "Add an edge to the next node. If it should be the last node, write add_edge({node}, "
            "END)."
        ),
    ),
    "loop_without_exit.closed": (
        tr_later("No edge leaves the loop of {nodes}, so it runs until the step limit."),
        tr_later("Give one of its nodes a router that can choose END."),
    ),
    "loop_without_exit.static": (
        tr_later(
            "The loop of {nodes} has only static edges. A static edge is always followed, so the "
            "loop runs until the step limit."
        ),
        tr_later("Replace the edge that goes back with a router that can choose END."),
    ),
    "two_ways_out.static_edge": (
        tr_later(
            "{node} has a static edge to {targets} and also a Command. The static edge is always "
            "followed, whatever the Command chooses."
        ),
        tr_later("Remove the static edge, so that only the Command chooses the next node."),
    ),
    "two_ways_out.goto_and_router": (
        tr_later(
            "{node} returns a Command with a goto, and it also has a router. The goto does not "
            "replace the router, so both are followed."
        ),
        tr_later("Let only one of them choose the next node."),
    ),
    # In the state's class.
    "reducer_ignored.nested": (
        tr_later(
            "The reducer {reducer} of {key!r} is written inside another type, so it is not used, "
            "and each write replaces the value."
        ),
        tr_later("Put Annotated on the outside: {key}: Annotated[..., {reducer}]."),
    ),
    "reducer_ignored.not_last": (
        tr_later(
            "The reducer {reducer} of {key!r} is not the last item in Annotated, so it is not "
            "used, and each write replaces the value."
        ),
        tr_later("Make it the last item."),
    ),
    "default_ignored": (
        tr_later(
            "The default {default} of {key!r} is never used, because a key with a reducer starts "
            "empty."
        ),
        tr_later("Remove the default, and pass that value in the input."),
    ),
    # In the path that a run took.
    "unknown_destination.undeclared": (
        tr_later("{node} chose {answer}, which is not one of its declared answers."),
        "{suggestion}",
    ),
    "unknown_destination.undeclared_node": (
        tr_later("{node} chose {answer}, which is not one of its declared answers."),
        tr_later("Add it to the path_map, or choose from {answers}."),
    ),
    "unknown_destination.bool": (
        tr_later("{node} chose {answer}, which is not the name of a node, so the branch stopped."),
        tr_later("Add a path_map that says where True and False lead."),
    ),
    "unknown_destination.no_node": (
        tr_later("{node} chose {answer}, which is not the name of a node, so the branch stopped."),
        "{suggestion}",
    ),
    "unknown_destination.parent_node": (
        tr_later(
            "{node} chose {answer}, which is a node of the parent graph and not of this subgraph."
        ),
        tr_later(
            "Let the subgraph end, and choose {answer} with a router after it in the parent graph."
        ),
    ),
    "no_destination.no_condition": (
        tr_later("None of the conditions after {node} was true, so the branch stopped."),
        tr_later("Add a default, or change the conditions so that one is always true."),
    ),
    "no_destination.none": (
        tr_later("The router after {node} returned None, so no next node was chosen."),
        tr_later("Make it return the name of a node or END in every case."),
    ),
    "no_destination.empty": (
        tr_later("The router after {node} returned an empty list, so the branch stopped."),
        tr_later("When the list would be empty, return the name of the next node or END."),
    ),
    "join_ran_twice.unequal_branches": (
        tr_later(
            "{node} ran twice: in step {step}, after {early}, and in step {second_step}, after "
            "{late}. The branches from {fan_out} have different lengths, and each one starts it."
        ),
        tr_later(
            "To run it once, add the node with defer=True. If all these branches always run, you "
            "can use add_edge({sources}, {node}) instead."
        ),
    ),
    "join_ran_twice.unequal_branches_often": (
        tr_plural_later(
            "{node} ran {count} time, for example in step {step}, after {early}, and in step "
            "{second_step}, after {late}. The branches from {fan_out} have different lengths, and "
            "each one starts it.",
            "{node} ran {count} times, for example in step {step}, after {early}, and in step "
            "{second_step}, after {late}. The branches from {fan_out} have different lengths, and "
            "each one starts it.",
        ),
        tr_later(
            "To run it once, add the node with defer=True. If all these branches always run, you "
            "can use add_edge({sources}, {node}) instead."
        ),
    ),
    "join_ran_twice.deferred": (
        tr_later(
            "{node} ran twice: in step {step}, after {early}, and in step {second_step}, after "
            "{late}. It is deferred, but a deferred node runs again if an edge leads to it later."
        ),
        tr_later(
            "Let only the last branch lead to it. If all these branches always run, you can use "
            "add_edge({sources}, {node}) instead."
        ),
    ),
    "join_ran_twice.deferred_often": (
        tr_plural_later(
            "{node} ran {count} time, for example in step {step}, after {early}, and in step "
            "{second_step}, after {late}. It is deferred, but a deferred node runs again if an "
            "edge leads to it later.",
            "{node} ran {count} times, for example in step {step}, after {early}, and in step "
            "{second_step}, after {late}. It is deferred, but a deferred node runs again if an "
            "edge leads to it later.",
        ),
        tr_later(
            "Let only the last branch lead to it. If all these branches always run, you can use "
            "add_edge({sources}, {node}) instead."
        ),
    ),
    "join_ran_twice.two_ways_out": (
        tr_later(
            "{node} ran twice: in step {step}, after {early}, and in step {second_step}, after "
            "{late}. The cause is that {fan_out} has two ways out, and both were followed."
        ),
        tr_later("Fix the finding two_ways_out at {fan_out} first."),
    ),
    "join_ran_twice.two_ways_out_often": (
        tr_plural_later(
            "{node} ran {count} time, for example in step {step}, after {early}, and in step "
            "{second_step}, after {late}. The cause is that {fan_out} has two ways out, and both "
            "were followed.",
            "{node} ran {count} times, for example in step {step}, after {early}, and in step "
            "{second_step}, after {late}. The cause is that {fan_out} has two ways out, and both "
            "were followed.",
        ),
        tr_later("Fix the finding two_ways_out at {fan_out} first."),
    ),
    "barrier_never_opened": (
        tr_later(
            "{node} was still waiting for {missing} when the run finished. An edge from a list of "
            "nodes is followed only after every node in the list has run."
        ),
        tr_later(
            "If a branch can be skipped, add {node} with defer=True, and replace the list with "
            "one edge from each node."
        ),
    ),
    "step_limit.long_path": (
        tr_later(
            "The run reached its step limit in step {step}, before {pending} could run. The path "
            "is longer than the limit."
        ),
        tr_later("Increase max_steps."),
    ),
    "step_limit.same_choice": (
        tr_later("The run reached its step limit in step {step}, in the loop {loop}."),
        tr_plural_later(
            "{node} chose {targets} all {count} time.", "{node} chose {targets} all {count} times."
        ),
        tr_later(
            "Check that a node in the loop changes the values that decide this choice. Also count "
            "the rounds, and leave the loop after a fixed number."
        ),
    ),
    "step_limit.loop": (
        tr_later("The run reached its step limit in step {step}, in the loop {loop}."),
        tr_later(
            "Add a condition that ends the loop. If the loop needs more rounds, increase max_steps."
        ),
    ),
    "step_limit.same_call": (
        tr_plural_later(
            "The run reached its step limit in step {step}, in the loop {loop}. The model asked "
            "for {call} {count} time.",
            "The run reached its step limit in step {step}, in the loop {loop}. The model asked "
            "for {call} {count} times.",
        ),
        tr_later(
            "Check that the model is sent the result, and that the result tells it what to do "
            "next. Also count the rounds, and leave the loop after a fixed number."
        ),
    ),
    "stopped_in_loop": (
        tr_later(
            "The run stopped after step {step}, inside the loop {loop}. The record does not say "
            "what stopped it."
        ),
        tr_plural_later(
            "{node} chose {targets} all {count} time.", "{node} chose {targets} all {count} times."
        ),
        tr_later("Check that a node in the loop changes the values that decide this choice."),
    ),
    "loop_hit_limit.too_few_rounds": (
        tr_later(
            "The loop {loop!r} reached max_iterations={limit} before its end condition was true, "
            "and the workflow continued."
        ),
        tr_later("Increase max_iterations, or check step_input.loops_at_limit in a later step."),
    ),
    "loop_hit_limit.not_forwarded": (
        tr_later(
            "The loop {loop!r} reached max_iterations={limit} before its end condition was true, "
            "and the workflow continued. Every round started from the same content."
        ),
        tr_later(
            "Set forward_iteration_output=True, or check step_input.loops_at_limit in a later step."
        ),
    ),
    "interrupt_swallowed": (
        tr_later(
            "{node} called interrupt() and then caught the exception that pauses the run, so the "
            "run did not pause."
        ),
        tr_later("Move the call to interrupt() out of the try block."),
    ),
    "not_awaited.write": (
        tr_later(
            "{node} wrote a coroutine to {key!r}. An async function was called without await, so "
            "it never ran."
        ),
        tr_later("Define the node with async def, and put await before the call."),
    ),
    "not_awaited.route": (
        tr_later(
            "{node} gave a coroutine as the next node. An async function was called without "
            "await, so it never ran."
        ),
        tr_later(
            "Define the function that calls it with async def, and put await before the call."
        ),
    ),
    # In what a run wrote.
    "unknown_key": (
        tr_later("{node} wrote {key!r}, which is not a key of {state}, so the write was ignored."),
        tr_later("{suggestion} If you need a new key, add it to the state."),
    ),
    "state_mutated.node": (
        tr_later(
            "{node} changed {key!r} in place and did not return the change. Such a change is "
            "lost, or it reaches the state without appearing in any update."
        ),
        tr_later("Return the change instead: {{{key!r}: ...}}."),
    ),
    "state_mutated.router": (
        tr_later(
            "The router after {node} changed {key!r} in place. Such a change is lost, or it "
            "reaches the state without appearing in any update. A router should only read the "
            "state."
        ),
        tr_later("Make the change in a node, and return it from there."),
    ),
    "state_mutated.inside": (
        tr_later(
            "{suspects} changed something inside {key!r} in place, so the change does not appear "
            "in any update."
        ),
        tr_later("Make a copy of the value, change the copy, and return it: {{{key!r}: ...}}."),
    ),
    "state_mutated.reducer": (
        tr_later(
            "The reducer {reducer!r} of {key!r} changes the old value in place. A reducer is also "
            "called before each router, so one write was applied twice."
        ),
        tr_later("Make the reducer return a new value, such as old + new."),
    ),
    "write_conflict": (
        tr_later(
            "{writers} wrote {key!r} in the same step, and this key has no reducer to combine the "
            "values."
        ),
        tr_later("Let each one write a different key, or give the key a reducer: {example}."),
    ),
    "write_conflict.workers": (
        tr_plural_later(
            "{count} {node} worker wrote {key!r} in the same step, and this key has no reducer to "
            "combine the values.",
            "{count} {node} workers wrote {key!r} in the same step, and this key has no reducer "
            "to combine the values.",
        ),
        tr_later("Let each one write a different key, or give the key a reducer: {example}."),
    ),
    "duplicated_items.subgraph": (
        tr_later(
            "The subgraph {node} returned all of {key!r}, including the old items, so the reducer "
            "added those items a second time."
        ),
        tr_later(
            "Give the subgraph a separate key, or call it from a node that returns only the new "
            "items."
        ),
    ),
    "duplicated_items.node": (
        tr_later(
            "{node} returned what was already in {key!r}, so the reducer added it a second time."
        ),
        tr_later("Return only what is new."),
    ),
    "duplicated_items.workers": (
        tr_later(
            "Each {node} worker returned the item of {key!r} that it was sent, so the reducer "
            "added those items a second time."
        ),
        tr_later("Let the workers write their results to another key."),
    ),
    "duplicated_items.subgraph_messages": (
        tr_later(
            "The subgraph {node} returned all of {key!r}, including the old messages, so the "
            "reducer added those messages a second time."
        ),
        tr_later(
            "Give the key the reducer add_messages, which knows a message by its id and does not "
            "add it twice. Or call the subgraph from a node that returns only the new messages."
        ),
    ),
    "duplicated_items.node_messages": (
        tr_later(
            "{node} returned the messages that were already in {key!r}, so the reducer added them "
            "a second time."
        ),
        tr_later(
            "Return only the new messages. Or give the key the reducer add_messages, which knows "
            "a message by its id and does not add it twice."
        ),
    ),
    "added_twice": (
        tr_later(
            "{node} read {key!r} and returned the new total. The reducer adds each write to the "
            "old value, so the old value was counted twice: {old} became {result}."
        ),
        tr_later("Return only the amount to add, or remove the reducer."),
    ),
}

OF_A_ROUTER: dict[str, tuple[Text, ...]] = {
    "two_ways_out.static_edge": (
        tr_later(
            "{node} has a static edge to {targets} and also a router. The static edge is always "
            "followed, whatever the router chooses."
        ),
        tr_later("Remove the static edge, so that only the router chooses the next node."),
    ),
    "unknown_destination.undeclared": (
        tr_later(
            "The router after {node} chose {answer}, which is not one of its declared answers."
        ),
        "{suggestion}",
    ),
    "unknown_destination.undeclared_node": (
        tr_later(
            "The router after {node} chose {answer}, which is not one of its declared answers."
        ),
        tr_later("Add it to the path_map, or choose from {answers}."),
    ),
    "unknown_destination.bool": (
        tr_later(
            "The router after {node} chose {answer}, which is not the name of a node, so the "
            "branch stopped."
        ),
        tr_later("Add a path_map that says where True and False lead."),
    ),
    "unknown_destination.no_node": (
        tr_later(
            "The router after {node} chose {answer}, which is not the name of a node, so the "
            "branch stopped."
        ),
        "{suggestion}",
    ),
    "unknown_destination.parent_node": (
        tr_later(
            "The router after {node} chose {answer}, which is a node of the parent graph and not "
            "of this subgraph."
        ),
        tr_later(
            "Let the subgraph end, and choose {answer} with a router after it in the parent graph."
        ),
    ),
    "step_limit.same_choice": (
        tr_later("The run reached its step limit in step {step}, in the loop {loop}."),
        tr_plural_later(
            "The router after {node} chose {targets} all {count} time.",
            "The router after {node} chose {targets} all {count} times.",
        ),
        tr_later(
            "Check that a node in the loop changes the values that decide this choice. Also count "
            "the rounds, and leave the loop after a fixed number."
        ),
    ),
    "stopped_in_loop": (
        tr_later(
            "The run stopped after step {step}, inside the loop {loop}. The record does not say "
            "what stopped it."
        ),
        tr_plural_later(
            "The router after {node} chose {targets} all {count} time.",
            "The router after {node} chose {targets} all {count} times.",
        ),
        tr_later("Check that a node in the loop changes the values that decide this choice."),
    ),
    "interrupt_swallowed": (
        tr_later(
            "The router after {node} called interrupt() and then caught the exception that pauses "
            "the run, so the run did not pause."
        ),
        tr_later("Move the call to interrupt() out of the try block."),
    ),
    "not_awaited.route": (
        tr_later(
            "The router after {node} gave a coroutine as the next node. An async function was "
            "called without await, so it never ran."
        ),
        tr_later(
            "Define the function that calls it with async def, and put await before the call."
        ),
    ),
}
