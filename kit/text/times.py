"""Read a point in time that a user gives."""

from datetime import date, datetime, time, timedelta

from kit.text.translation import tr

Moment = datetime | date | timedelta | str


def as_timestamp(name: str, moment: Moment) -> float:
    """A timedelta means that long ago. A time without a zone is in this machine's zone."""
    try:
        when = datetime.fromisoformat(moment) if isinstance(moment, str) else moment
        if isinstance(when, timedelta):
            when = datetime.now().astimezone() - abs(when)
        if not isinstance(when, datetime):
            when = datetime.combine(when, time())
        return when.timestamp()
    except (ValueError, TypeError, OverflowError, OSError):
        raise ValueError(
            tr(
                "{name} must be a date or a time, such as 2026-03-01 or 2026-03-01T14:30, not "
                "{moment!r}.",
                name=name,
                moment=moment,
            )
        ) from None
