"""What the commands do with a course: set up a workspace, check the lessons, grade a class."""
