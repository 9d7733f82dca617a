"""The one name that the checks of the released course import from here. Forks still do."""

from kit.text.names import display_name as spoken

__all__ = ["spoken"]
