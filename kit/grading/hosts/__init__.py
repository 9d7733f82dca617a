"""Where an answer runs while it is graded."""
