"""Write a file so that no reader ever sees half of it."""

import os
import stat
from functools import partial
from pathlib import Path


def write_atomically(path: Path, content: bytes, *, durable: bool = True) -> None:
    """Replace a file in one step. If `durable`, wait until the content is on the disk.

    An earlier file keeps its permissions, and a link still leads to the file.
    """
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{os.urandom(6).hex()}.tmp")
    mode = stat.S_IMODE(path.stat().st_mode) if path.exists() else None
    try:
        with open(draft, "xb", opener=partial(os.open, mode=mode or 0o666)) as file:
            file.write(content)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        if mode is not None:
            draft.chmod(mode)  # The umask may have removed some.
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
