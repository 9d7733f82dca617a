"""`kit diagnose` and `kit show`: find a project's graphs, runs or threads, and report on them."""
