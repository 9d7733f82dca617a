"""The error that the commands report in one line."""


class CourseError(ValueError):
    """A request that cannot be met. The message is one line, with the cause and the fix."""
