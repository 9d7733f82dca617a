"""The grader: it runs an exercise's checks on an answer, and returns a verdict."""
