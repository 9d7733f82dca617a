"""The graph engine.

Four files hold the idea. Read them in this order:

    runtime   the step loop
    turn      one node's turn
    routing   the edge that an answer stands for
    agenda    who runs next

They work on a `wiring`, which `builder` makes, and on a state with a `schema`, and they leave a
`record`. `graph` offers all this as `run`, `invoke` and `stream`. The rest can wait.
"""
