from langgraph.graph import END

from kit import survey


def failed_threads(app):
    return {thread for group in survey(app).failures for thread in group.threads}


def unused_nodes(app):
    result = survey(app)
    reached = {target for source, target in result.edges}
    return {target for source, target in result.never_taken} - reached - {END}
