"""Other frameworks' ways to route, built from plain nodes and edges."""

from kit.patterns.gateways import Case, Exclusive, Inclusive, MultiSelection

__all__ = ["Case", "Exclusive", "Inclusive", "MultiSelection"]
