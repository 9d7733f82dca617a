"""A learner's own copy of the lessons."""
