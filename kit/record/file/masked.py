"""Runs without their secrets. Saved pages and pictures are made of these."""

from collections.abc import Sequence

from kit.record.file.loading import RunReader
from kit.record.file.saving import RunWriter
from kit.record.run import Run
from kit.record.secrets import Secrets


def without_secrets(runs: Sequence[Run]) -> list[Run]:
    """The runs as their files would give them back, so that every kind of file hides the same."""
    writer = RunWriter(Secrets(runs))
    written = [writer.fields(run) for run in runs]
    return list(map(RunReader(writer.tables).run, written))
