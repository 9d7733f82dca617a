"""An old name that the checks of version 0.1 import. Copies of that course still need it."""

from kit.text.names import display_name as spoken

__all__ = ["spoken"]
