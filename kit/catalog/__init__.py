"""What a course holds: its lessons and its exercises, read from a folder."""
