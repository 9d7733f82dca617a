"""The one error that the commands expect."""


class CourseError(Exception):
    """A request that cannot be met. The message is one line, with the cause and the fix."""
