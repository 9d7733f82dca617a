def trace_of(graph, given, max_steps):
    trace = []
    try:
        for update in graph.stream(given, config={"recursion_limit": 1 + max_steps}):
            trace += update.keys() - {"__interrupt__"}
    except RecursionError:
        trace = None
    return trace
