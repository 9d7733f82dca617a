"""`kit diagnose`: find the graphs or the saved run of a project, and report the findings."""
