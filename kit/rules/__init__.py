"""What holds for a graph whichever engine runs it.

    state      how writes are merged
    routing    which edge an answer stands for
    scheduler  which nodes run next
    running    the task that is running, for code that a node calls
    call_log   that task's calls, until they go into the record

The files that are not listed hold details of these, and the errors.
"""
