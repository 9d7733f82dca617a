"""Outputs that are plain HTML: verdicts, hints, quizzes and the progress board."""
