"""Rules on the agent inside a graph: its conversation, its calls, its handoffs and its pauses.

Such a fault often begins in one graph and shows in another. So each rule reads the `Timeline` of
a whole run, and not the run of one graph.
"""
