"""What a finding about a graph says: first what happened, then the fix."""

SENTENCES = {
    # In the wiring.
    "unreachable_node": (
        "No path leads from START to {node}, so it never runs.",
        "Add an edge to it, or declare it as a destination of the node or router that should "
        "choose it.",
    ),
    "dead_end": (
        "No edge leaves {node}, so its branch stops there with no error.",
        "Add an edge to the next node. If it should be the last node, write add_edge({node}, END).",
    ),
    "loop_without_exit.closed": (
        "No edge leaves the loop of {nodes}, so it runs until the step limit.",
        "Give one of its nodes a router that can choose END.",
    ),
    "loop_without_exit.static": (
        "The loop of {nodes} has only static edges. A static edge is always followed, so the loop "
        "runs until the step limit.",
        "Replace the edge that goes back with a router that can choose END.",
    ),
    "two_ways_out.static_edge": (
        "{node} has a static edge to {targets} and also a {chooser}. The static edge is always "
        "followed, whatever the {chooser} chooses.",
        "Remove the static edge, so that only the {chooser} chooses the next node.",
    ),
    "two_ways_out.goto_and_router": (
        "{node} returns a Command with a goto, and it also has a router. The goto does not replace "
        "the router, so both are followed.",
        "Let only one of them choose the next node.",
    ),
    # In the state's class.
    "reducer_ignored.nested": (
        "The reducer {reducer} of {key!r} is written inside another type, so it is not used, and "
        "each write replaces the value.",
        "Put Annotated on the outside: {key}: Annotated[..., {reducer}].",
    ),
    "reducer_ignored.not_last": (
        "The reducer {reducer} of {key!r} is not the last item in Annotated, so it is not used, "
        "and each write replaces the value.",
        "Make it the last item.",
    ),
    "default_ignored": (
        "The default {default} of {key!r} is never used, because a key with a reducer starts "
        "empty.",
        "Remove the default, and pass that value in the input.",
    ),
    # In the path that a run took.
    "unknown_destination.undeclared": (
        "{who} chose {answer}, which is not one of its declared answers.",
        "{suggestion}",
    ),
    "unknown_destination.undeclared_node": (
        "{who} chose {answer}, which is not one of its declared answers.",
        "Add it to the path_map, or choose from {answers}.",
    ),
    "unknown_destination.bool": (
        "{who} chose {answer}, which is not the name of a node, so the branch stopped.",
        "Add a path_map that says where True and False lead.",
    ),
    "unknown_destination.no_node": (
        "{who} chose {answer}, which is not the name of a node, so the branch stopped.",
        "{suggestion}",
    ),
    "unknown_destination.parent_node": (
        "{who} chose {answer}, which is a node of the parent graph and not of this subgraph.",
        "Let the subgraph end, and choose {answer} with a router after it in the parent graph.",
    ),
    "no_destination.no_condition": (
        "None of the conditions after {node} was true, so the branch stopped.",
        "Add a default, or change the conditions so that one is always true.",
    ),
    "no_destination.none": (
        "The router after {node} returned None, so no next node was chosen.",
        "Make it return the name of a node or END in every case.",
    ),
    "no_destination.empty": (
        "The router after {node} returned an empty list, so the branch stopped.",
        "When the list would be empty, return the name of the next node or END.",
    ),
    "join_ran_twice.unequal_branches": (
        "{node} ran twice: in step {step}, after {early}, and in step {second_step}, after "
        "{late}. The branches from {fan_out} have different lengths, and each one starts it.",
        "To run it once, add the node with defer=True. If all these branches always run, you can "
        "use add_edge({sources}, {node}) instead.",
    ),
    "join_ran_twice.unequal_branches_often": (
        "{node} ran {times} times, for example in step {step}, after {early}, and in step "
        "{second_step}, after {late}. The branches from {fan_out} have different lengths, and each "
        "one starts it.",
        "To run it once, add the node with defer=True. If all these branches always run, you can "
        "use add_edge({sources}, {node}) instead.",
    ),
    "join_ran_twice.deferred": (
        "{node} ran twice: in step {step}, after {early}, and in step {second_step}, after "
        "{late}. It is deferred, but a deferred node runs again if an edge leads to it later.",
        "Let only the last branch lead to it. If all these branches always run, you can use "
        "add_edge({sources}, {node}) instead.",
    ),
    "join_ran_twice.deferred_often": (
        "{node} ran {times} times, for example in step {step}, after {early}, and in step "
        "{second_step}, after {late}. It is deferred, but a deferred node runs again if an edge "
        "leads to it later.",
        "Let only the last branch lead to it. If all these branches always run, you can use "
        "add_edge({sources}, {node}) instead.",
    ),
    "join_ran_twice.two_ways_out": (
        "{node} ran twice: in step {step}, after {early}, and in step {second_step}, after "
        "{late}. The cause is that {fan_out} has two ways out, and both were followed.",
        "Fix the finding two_ways_out at {fan_out} first.",
    ),
    "join_ran_twice.two_ways_out_often": (
        "{node} ran {times} times, for example in step {step}, after {early}, and in step "
        "{second_step}, after {late}. The cause is that {fan_out} has two ways out, and both were "
        "followed.",
        "Fix the finding two_ways_out at {fan_out} first.",
    ),
    "barrier_never_opened": (
        "{node} was still waiting for {missing} when the run finished. An edge from a list of "
        "nodes is followed only after every node in the list has run.",
        "If a branch can be skipped, add {node} with defer=True, and replace the list with one "
        "edge from each node.",
    ),
    "step_limit.long_path": (
        "The run reached its step limit in step {step}, before {pending} could run. The path is "
        "longer than the limit.",
        "Increase max_steps.",
    ),
    "step_limit.same_choice": (
        "The run reached its step limit in step {step}, in the loop {loop}. {who} chose {targets} "
        "all {times} times.",
        "Check that a node in the loop changes the values that decide this choice. Also count the "
        "rounds, and leave the loop after a fixed number.",
    ),
    "step_limit.loop": (
        "The run reached its step limit in step {step}, in the loop {loop}.",
        "Add a condition that ends the loop. If the loop needs more rounds, increase max_steps.",
    ),
    "step_limit.same_call": (
        "The run reached its step limit in step {step}, in the loop {loop}. The model asked for "
        "{call} {times} times.",
        "Check that the model is sent the result, and that the result tells it what to do next. "
        "Also count the rounds, and leave the loop after a fixed number.",
    ),
    "stopped_in_loop": (
        "The run stopped after step {step}, inside the loop {loop}. The record does not say what "
        "stopped it. {who} chose {targets} all {times} times.",
        "Check that a node in the loop changes the values that decide this choice.",
    ),
    "loop_hit_limit.too_few_rounds": (
        "The loop {loop!r} reached max_iterations={limit} before its end condition was true, and "
        "the workflow continued.",
        "Increase max_iterations, or check step_input.loops_at_limit in a later step.",
    ),
    "loop_hit_limit.not_forwarded": (
        "The loop {loop!r} reached max_iterations={limit} before its end condition was true, and "
        "the workflow continued. Every round started from the same content.",
        "Set forward_iteration_output=True, or check step_input.loops_at_limit in a later step.",
    ),
    "interrupt_swallowed": (
        "{who} called interrupt() and then caught the exception that pauses the run, so the run "
        "did not pause.",
        "Move the call to interrupt() out of the try block.",
    ),
    "not_awaited.write": (
        "{node} wrote a coroutine to {key!r}. An async function was called without await, so it "
        "never ran.",
        "Define the node with async def, and put await before the call.",
    ),
    "not_awaited.route": (
        "{who} gave a coroutine as the next node. An async function was called without await, so "
        "it never ran.",
        "Define the function that calls it with async def, and put await before the call.",
    ),
    # In what a run wrote.
    "unknown_key": (
        "{node} wrote {key!r}, which is not a key of {state}, so the write was ignored.",
        "{suggestion} If you need a new key, add it to the state.",
    ),
    "state_mutated.node": (
        "{node} changed {key!r} in place and did not return the change. Such a change is lost, or "
        "it reaches the state without appearing in any update.",
        "Return the change instead: {{{key!r}: ...}}.",
    ),
    "state_mutated.router": (
        "The router after {node} changed {key!r} in place. Such a change is lost, or it reaches "
        "the state without appearing in any update. A router should only read the state.",
        "Make the change in a node, and return it from there.",
    ),
    "state_mutated.inside": (
        "{suspects} changed something inside {key!r} in place, so the change does not appear in "
        "any update.",
        "Make a copy of the value, change the copy, and return it: {{{key!r}: ...}}.",
    ),
    "state_mutated.reducer": (
        "The reducer {reducer!r} of {key!r} changes the old value in place. A reducer is also "
        "called before each router, so one write was applied twice.",
        "Make the reducer return a new value, such as old + new.",
    ),
    "write_conflict": (
        "{writers} wrote {key!r} in the same step, and this key has no reducer to combine the "
        "values.",
        "Let each one write a different key, or give the key a reducer: {example}.",
    ),
    "duplicated_items.subgraph": (
        "The subgraph {node} returned all of {key!r}, including the old items, so the reducer "
        "added those items a second time.",
        "Give the subgraph a separate key, or call it from a node that returns only the new items.",
    ),
    "duplicated_items.node": (
        "{node} returned what was already in {key!r}, so the reducer added it a second time.",
        "Return only what is new.",
    ),
    "duplicated_items.workers": (
        "Each {node} worker returned the item of {key!r} that it was sent, so the reducer added "
        "those items a second time.",
        "Let the workers write their results to another key.",
    ),
    "duplicated_items.subgraph_messages": (
        "The subgraph {node} returned all of {key!r}, including the old messages, so the reducer "
        "added those messages a second time.",
        "Give the key the reducer add_messages, which knows a message by its id and does not add "
        "it twice. Or call the subgraph from a node that returns only the new messages.",
    ),
    "duplicated_items.node_messages": (
        "{node} returned the messages that were already in {key!r}, so the reducer added them a "
        "second time.",
        "Return only the new messages. Or give the key the reducer add_messages, which knows a "
        "message by its id and does not add it twice.",
    ),
    "added_twice": (
        "{node} read {key!r} and returned the new total. The reducer adds each write to the old "
        "value, so the old value was counted twice: {old} became {result}.",
        "Return only the amount to add, or remove the reducer.",
    ),
}
