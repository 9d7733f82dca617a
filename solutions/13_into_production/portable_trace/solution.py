from kit import GraphRecursionError


def trace_of(graph, given, max_steps):
    config = {"recursion_limit": max_steps + 1}
    try:
        updates = list(graph.stream(given, config))
    except GraphRecursionError:
        return None
    return [node for update in updates for node in update if not node.startswith("__")]
