"""`python -m kit.cli` works where `kit` is not on the PATH."""

from kit.cli import app

app(prog_name="kit")
