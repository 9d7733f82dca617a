"""Let LangGraph run its own graphs, and write the kit's record of what it did.

    internals    the names inside LangGraph that this package relies on
    wiring       a compiled graph as a Wiring
    runner       choose the thread for a run
    execution    start, resume and fork a run on that thread
    storage      the user's thread and store, or the private copies of thread_copy and store_copy
    watch        a copy of the graph that reports to a log
    wrappers     the code that runs before and after each task, node and router of that copy
    task_log     what one task did
    calls        the calls of models and tools that a task makes
    run_log      the tasks of a live run, put together as a Run
    reruns       answer LangChain's models and tools from a record
    threads      the checkpoints of a saved thread, put together as Runs
    writes       read updates and edges from a task's raw writes

`observe` calls `LangGraphRunner.run`, which calls `Execution.invoke`. That makes a
`RunLog` and lets LangGraph run the watched copy. The wrappers find the log in `current_run`, and
fill a `TaskLog` for each task. LangChain tells a `CallRecorder` of each call, and that adds it to
the task's `CallLog`. At the end, `RunLog.finish` makes the Run. `kit.view.page.calls` turns its
calls into data, which `calls.js` draws.

The files that are not listed here hold details of these.
"""
