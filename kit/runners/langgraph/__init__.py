"""Let LangGraph run its own graphs, and write the kit's record of what it did.

    internals    the names inside LangGraph that this package relies on
    wiring       a compiled graph as a Wiring
    runner       choose the thread for a run
    continuation start, resume and fork a run on that thread
    watch        a copy of the graph that reports to a log
    wrappers     what stands around each task, node and router in that copy
    task_log     what one task did
    run_log      the tasks of a live run, put together as a Run
    thread       the checkpoints of a saved thread, put together as Runs
    writes       read updates and edges from a task's raw writes

The rest are details of these.
"""
