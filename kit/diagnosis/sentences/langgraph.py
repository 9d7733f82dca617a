"""The fixes that are different in LangGraph."""

from kit.text.translation import tr_later

FIXES = {
    "dead_end": (
        tr_later(
            "Is it meant to be the last node? Then add_edge({node}, END) says so. If not, add an "
            "edge to the next node."
        )
    ),
    "unknown_destination.parent_node": tr_later(
        "To go there, return a Command with graph=Command.PARENT."
    ),
    "pause_abandoned.new_input": (
        tr_later("Was the input meant as the answer? Then send it as Command(resume=...).")
    ),
    "pause_abandoned.no_answer": tr_later(
        "Did you mean to answer it? Then send Command(resume=...)."
    ),
    "repeated_on_resume.tool": (
        tr_later(
            "Is it safe to run twice? If not, move it after interrupt(), into a node of its own, "
            "or into a @task."
        )
    ),
    "clear_ignored.node": tr_later("Is it meant to clear the key? Then write Overwrite({empty})."),
    "clear_ignored.input": tr_later("Is it meant to clear the key? Then give Overwrite({empty})."),
    "step_limit.long_path": tr_later("Increase recursion_limit in the config."),
    "step_limit.loop": (
        tr_later(
            "Add a condition that ends the loop. If the loop needs more rounds, increase "
            "recursion_limit in the config."
        )
    ),
}
