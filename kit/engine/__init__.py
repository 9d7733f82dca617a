"""The graph engine. To follow one run from start to end, read these files in this order:

    builder     StateGraph collects nodes and edges, and compiles them
    program     what compiling makes: the wiring, and the functions that belong to it
    graph       graph.run, and LangGraph's invoke and stream
    context     what the tasks of one run share
    loop        the step loop, which writes the Run
    task        one node's work in one step
    commands    Command, with which a node chooses where to go
    interrupt   how a node pauses the run

Then read `routing`, `scheduler` and `state` in `kit.rules`, which hold for LangGraph too.
The other files add one feature each, and `support` holds the checks and the error messages.
docs/architecture.md has a glossary.
"""
