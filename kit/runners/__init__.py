"""Run a graph of any framework, and write the kit's record of it.

    observe        the public `observe` and `read_thread`
    frameworks     the table of frameworks, and how to tell which one an object is from
    runner         `Runner`, which starts the runs of one graph
    rerun          the public `rerun`, and `Rerunner`, which repeats one recorded run
    thread_source  `ThreadSource`, which gives a survey its threads
    many_threads   choose that source
    private_names  refuse a version that lacks a name which a runner reads

A Run that can be resumed or forked holds a `Continuation`, which record/run.py defines.

Each other file or folder here implements these protocols for a framework. To add a framework, add
such a folder and a row in the table. No code outside this package asks which framework it has.
"""
