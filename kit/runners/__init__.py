"""Run a graph of any framework, and write the kit's record of it.

    runner       the protocol: what the rest of the kit may ask of a graph
    frameworks   the table of frameworks, and how to tell which one an object is from
    observe      the public `observe` and `read_thread`

Each other file or folder here implements the protocol for one framework. To add a framework, add
such a folder and a row in the table. No code outside this package asks which framework it has.
"""
