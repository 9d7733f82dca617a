# Write two functions for a daily report. `app` is a compiled graph whose checkpointer has threads.
# Each function returns a set. Neither may run a node. The graph has no subgraph.
#
# - `failed_threads(app)` gives the ids of the threads in which any turn failed, for any cause.
#   A turn that is paused, or that was stopped by the step limit, has not failed.
# - `unused_nodes(app)` gives the names of the nodes that no turn of any thread has reached.
#   START and END are not nodes.
from langgraph.graph import END

from kit import survey


def failed_threads(app):
    raise NotImplementedError


def unused_nodes(app):
    raise NotImplementedError
