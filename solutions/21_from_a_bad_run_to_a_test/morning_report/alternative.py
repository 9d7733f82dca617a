# It opens each thread, and reads its runs.
from kit import survey


def turns(app):
    result = survey(app)
    return [run for thread in result.threads for run in result.thread(thread)]


def failed_threads(app):
    return {run.thread for run in turns(app) if run.outcome == "failed"}


def unused_nodes(app):
    return set(app.builder.nodes) - {node for run in turns(app) for node in run.trace}
