"""The fixes that are different in LangGraph."""

FIXES = {
    "dead_end": (
        "Is it meant to be the last node? Then add_edge({node}, END) says so. If not, add an edge "
        "to the next node."
    ),
    "unknown_destination.parent_node": "To go there, return a Command with graph=Command.PARENT.",
    "step_limit.long_path": "Increase recursion_limit in the config.",
    "step_limit.loop": (
        "Add a condition that ends the loop. If the loop needs more rounds, increase "
        "recursion_limit in the config."
    ),
}
