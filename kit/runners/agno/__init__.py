"""Let Agno run its own workflow, and write the record of that run.

Its events say nothing of a skipped failure, and it only sends them while it streams, which changes
what it does: a failing model is then called four times and not once. So a copy of the workflow
runs, whose steps and blocks report to a `RunLog`.

Read `parts.py`, `wiring.py`, `watch.py`, `run_log.py` and `runner.py`, in this order.
"""
