"""Check a limit that a user gives, such as `max_steps`."""

from kit.text.translation import tr


def require_count(name: str, value: object) -> int:
    """Return the value if it is a whole number of 1 or more. Otherwise raise ValueError."""
    if not isinstance(value, int) or isinstance(value, bool) or value < 1:
        raise ValueError(
            tr("{name} must be a whole number, 1 or more, not {value!r}.", name=name, value=value)
        )
    return value
