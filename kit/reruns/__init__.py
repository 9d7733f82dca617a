"""Answer an app's calls from a recorded run. `rerun` itself is in runners/rerun.py.

    active         the rerun that is in progress, which answers a call or stops
    matching       which recorded call answers a new one
    guessed_calls  the calls of a run that kept only its messages, such as a saved thread
    values, errors make a loaded run's values and exceptions again
    diverting      send a library's function another way, only for the code of a rerun
    network        keep that code off the network
    programs       keep it from starting a program

Nothing here knows a framework.
"""
