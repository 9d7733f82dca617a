"""Threads and event loops, also for a Python that has only one thread."""
