"""The fixes that are different in LangGraph."""

FIXES = {
    "dead_end": (
        "Is it meant to be the last node? Then add_edge({node}, END) says so. If not, add an edge "
        "to the next node."
    ),
    "unknown_destination.parent_node": "To go there, return a Command with graph=Command.PARENT.",
    "pause_abandoned.new_input": (
        "Was the input meant as the answer? Then send it as Command(resume=...)."
    ),
    "pause_abandoned.no_answer": "Did you mean to answer it? Then send Command(resume=...).",
    "repeated_on_resume.tool": (
        "Is it safe to run twice? If not, move it after interrupt(), into a node of its own, or "
        "into a @task."
    ),
    "clear_ignored.node": "Is it meant to clear the key? Then write Overwrite({empty}).",
    "clear_ignored.input": "Is it meant to clear the key? Then give Overwrite({empty}).",
    "step_limit.long_path": "Increase recursion_limit in the config.",
    "step_limit.loop": (
        "Add a condition that ends the loop. If the loop needs more rounds, increase "
        "recursion_limit in the config."
    ),
}
