"""How much time, memory and output an answer may use."""

from dataclasses import dataclass

MEGABYTE = 1_000_000


@dataclass(frozen=True)
class Limits:
    """The limits count the answer and its checks together, with any process that they start."""

    source_bytes: int = 200_000
    cpu_seconds: float = 4
    idle_seconds: float = 10
    wall_seconds: float = 120  # This is high, because the machine may be busy with other things.
    memory_bytes: int = 500 * MEGABYTE
    output_bytes: int = 5 * MEGABYTE
    disk_bytes: int = 50 * MEGABYTE  # For the files that it writes.
    # The evidence includes the failing run, unless its file is larger than this.
    run_bytes: int = 0
