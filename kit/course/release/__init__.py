"""`kit release`: the learners' copy of a course."""
