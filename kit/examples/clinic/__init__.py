"""The publishing clinic: a graph with faults that can be switched on, and cases to solve."""

from kit.examples.clinic.faulty_graph import build
from kit.examples.clinic.mysteries import complaint, mystery, reveal

__all__ = ["build", "complaint", "mystery", "reveal"]
