"""What a learner sees in a notebook: pictures, the explorer, verdicts and quizzes."""
