"""The grader: source text goes to a child process, and a verdict comes back."""
