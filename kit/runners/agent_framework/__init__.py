"""Let Microsoft Agent Framework run its own workflow, and write the record of that run.

Its events say nothing of routing, of dropped messages or of the shared state. So `watch` wraps some
of its methods while a run lasts. The wrappers report to a `RunLog`, which makes the `Run`.
"""
