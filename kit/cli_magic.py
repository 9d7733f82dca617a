"""`%kit ARGUMENTS` runs the `kit` command in a notebook. A browser has no shell for it."""

import shlex
from contextlib import suppress
from typing import Any


def register(ipython: Any) -> None:
    def kit(line: str) -> None:
        """Run a `kit` command in this kernel, such as `%kit diagnose app.py:graph`."""
        from kit.cli import app  # Slow to import, and most lessons run no command.

        words = shlex.shlex(line, posix=True)
        words.whitespace_split, words.escape = True, ""  # A Windows path has backslashes.
        with suppress(SystemExit):  # What it printed says how it ended.
            app(list(words), prog_name="kit")

    ipython.register_magic_function(kit, "line")
