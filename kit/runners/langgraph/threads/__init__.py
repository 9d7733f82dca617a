"""Read the threads that a LangGraph checkpointer has saved. No node runs, and nothing is written.

    read          start here: a thread, as one Run for each turn
    database      all the threads of a checkpointer or of a SQLite file
    loading       get a thread's checkpoints from the checkpointer
    checkpoint    one checkpoint, and the nodes that are due after it
    saved         what is stored of a turn, a step and a task
    tasks         find the tasks of one step
    turns         cut the checkpoints into turns and steps
    ways          the edges that a task took, and whether the app's wiring allows them
    calls         the calls that a task's messages show
    shown_wiring  the wiring that the turns show, if the app's does not fit or there is no app
    runs          make the Run of a turn

A thread stores only the last question and the last error of a task. If it has both and got no
answer, it is shown as waiting. If a step was resumed twice from one checkpoint, only the first
writes are stored. The later ones are worked out from the states, if one node ran.

Everything up to `turns` needs no graph. The files that are not listed hold details of these.
"""
