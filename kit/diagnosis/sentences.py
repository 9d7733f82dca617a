"""The message of every finding. The rules choose an id and give the values in braces."""

SENTENCES = {
    # In the wiring.
    "unreachable_node": (
        "No path leads from START to {node}, so it never runs. Add an edge to it, or declare it "
        "as a destination of the router or Command that should pick it."
    ),
    "dead_end": (
        "{node} has no way out, so its branch stops there without a word. Add an edge to the next "
        "node, or add_edge({node}, END) if it is meant to be the last."
    ),
    "loop_without_exit.closed": (
        "No edge leaves the loop of {nodes}, so it runs until the step limit. Give one of its "
        "nodes a router that can choose END."
    ),
    "loop_without_exit.static": (
        "The loop of {nodes} has only static edges, and those always fire, so it runs until the "
        "step limit. Replace the edge back with a router that can choose END."
    ),
    "two_ways_out.static_edge": (
        "{node} has a static edge to {targets} as well as a {chooser}. Both fire: the edge is no "
        "default. Remove it, and let the {chooser} choose."
    ),
    "two_ways_out.goto_and_router": (
        "{node} returns a Command with a goto, and it also has a router. Both are followed: the "
        "goto does not replace the router. Let only one of them choose the next node."
    ),
    # In the state's class.
    "reducer_ignored.nested": (
        "The reducer {reducer} of {key!r} is inside another type, so it is not used, and each "
        "write replaces the value. Put Annotated on the outside: {key}: Annotated[..., {reducer}]."
    ),
    "reducer_ignored.not_last": (
        "The reducer {reducer} of {key!r} is not the last item in Annotated, so it is not used, "
        "and each write replaces the value. Move it to the end."
    ),
    "default_ignored": (
        "The default {default} of {key!r} is never used, because a key with a reducer starts "
        "empty. Remove the default, and pass that value in the input."
    ),
    # In the way that a run went.
    "unknown_destination.undeclared": (
        "{who} chose {answer}, which is not among its declared answers. {suggestion}"
    ),
    "unknown_destination.undeclared_node": (
        "{who} chose {answer}, which is not among its declared answers. Declare it too, or choose "
        "from {answers}."
    ),
    "unknown_destination.bool": (
        "{who} chose {answer}, which is no node, so the branch stopped. Add a path_map that says "
        "where True and False lead."
    ),
    "unknown_destination.no_node": (
        "{who} chose {answer}, which is no node, so the branch stopped. {suggestion}"
    ),
    "no_destination.no_condition": (
        "No condition held after {node}, so the branch stopped. Add a default, or make the "
        "conditions cover every case."
    ),
    "no_destination.none": (
        "The router after {node} returned None. Make every path through it return a node or END."
    ),
    "no_destination.empty": (
        "The router after {node} returned an empty list, so the branch stopped. When there is "
        "nothing to do, return the next node or END."
    ),
    "join_ran_twice": (
        "{node} ran in step {first_step}, after {early}, and again in step {second_step}, after "
        "{late}: the branches from {fan_out} differ in length. To run it once, use "
        "add_edge({sources}, {node}) or add it with defer=True."
    ),
    "barrier_never_opened": (
        "{node} was still waiting for {missing} when the run finished. A list edge needs every "
        "node in it to run. If a branch can be skipped, give each its own edge and add {node} "
        "with defer=True."
    ),
    "step_limit.long_path": (
        "The run reached max_steps={limit} with {pending} still to run. The path is longer than "
        "the limit: raise max_steps."
    ),
    "step_limit.same_choice": (
        "The run reached max_steps={limit} in the loop {loop}. {who} chose {targets} all {times} "
        "times. Check that what it reads can change, and give the loop a limit of its own."
    ),
    "step_limit.loop": (
        "The run reached max_steps={limit} in the loop {loop}. Give the loop a way out, or raise "
        "max_steps if it needs more rounds."
    ),
    "loop_hit_limit.too_few_rounds": (
        "The loop {loop!r} reached max_iterations={limit} before its end condition held, and the "
        "workflow went on. Raise max_iterations, or have a later step look at "
        "step_input.loops_at_limit."
    ),
    "loop_hit_limit.not_forwarded": (
        "The loop {loop!r} reached max_iterations={limit} before its end condition held, and the "
        "workflow went on. Every round started from the same content. Set "
        "forward_iteration_output=True, or have a later step look at step_input.loops_at_limit."
    ),
    "interrupt_swallowed": (
        "{who} called interrupt() and then caught the exception that pauses the run, so nobody "
        "was asked. Move the call of interrupt() out of the try block."
    ),
    "not_awaited.write": (
        "{node} wrote a coroutine to {key!r}: an async function was called, but not awaited, so "
        "it never ran. Make the node an async def, and await the call."
    ),
    "not_awaited.route": (
        "{who} chose a coroutine: an async function was called, but not awaited, so it never "
        "ran. Make the function that chooses an async def, and await the call."
    ),
    # In what a run wrote.
    "unknown_key": (
        "{node} wrote {key!r}, which is not a key of {state}, so the write was dropped. "
        "{suggestion} Or add it to the state."
    ),
    "state_mutated.node": (
        "{node} changed {key!r} in place. A key that is set in place is lost, and a change inside "
        "a value shows in no node's update. Return the change instead: {{{key!r}: ...}}."
    ),
    "state_mutated.router": (
        "The router after {node} changed {key!r} in place. A key that is set in place is lost, "
        "and a change inside a value shows in no node's update. A router only reads: move the "
        "change to a node, or use a Command."
    ),
    "state_mutated.inside": (
        "{key!r} is not what the nodes' writes add up to: {suspects} changed something inside it. "
        "Make a changed copy, and return that: {{{key!r}: ...}}."
    ),
    "state_mutated.reducer": (
        "The reducer {reducer!r} of {key!r} changes the old value in place. A reducer is also "
        "called for each router, so it took one write twice. Make it return a new value, such as "
        "old + new."
    ),
    "write_conflict": (
        "{writers} wrote {key!r} in the same step, and it has no reducer to combine them. Give "
        "each its own key, or declare it with one: {example}."
    ),
    "duplicated_items.subgraph": (
        "The subgraph {node} wrote back all of {key!r}, so the reducer added the items that were "
        "there a second time. Give the subgraph a key of its own, or call it from a node that "
        "returns only what is new."
    ),
    "duplicated_items.node": (
        "{node} returned what {key!r} already held, so the reducer added it a second time. Return "
        "only what is new."
    ),
    "added_twice": (
        "{node} read {key!r} and returned the new total. The reducer adds each write to the old "
        "value, so that value was counted twice: {old} became {result}. Return only the amount "
        "to add, or remove the reducer."
    ),
}
