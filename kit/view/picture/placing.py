"""Call Graphviz: in this process, in a child process or, in a browser, through JavaScript."""

import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from time import monotonic

from kit.text.names import join_sentences
from kit.text.translation import tr

# In a browser, Graphviz cannot be stopped once it has begun.
KEEPS_DEADLINES = sys.platform != "emscripten"


class NoPicture(ValueError):
    """The graph cannot be drawn. The message is the note that is shown in its place."""


def place(source: str, deadline: float | None = None) -> str:
    """Lay out DOT text, and return Graphviz's JSON. Raise NoPicture if that cannot be done.

    Nothing can interrupt Graphviz's C code. So work that has a `deadline`, on the clock of
    `time.monotonic`, goes to a child process, which the deadline or Ctrl+C ends.
    """
    if sys.platform == "emscripten":
        from js import whichway  # Set by kit/course/site/web/start.mjs.

        return str(whichway.runDot(source))
    if not find_spec("pygraphviz"):
        raise NoPicture(
            tr(
                "There is no picture, because pygraphviz is not installed. Install it with "
                "`pip install pygraphviz`, or export draw(graph).mermaid."
            )
        )
    if deadline is not None:
        return _place_in_child(source, deadline - monotonic())
    from kit.view.picture.run_dot import run_dot

    return run_dot(source)


def _place_in_child(source: str, seconds: float) -> str:
    try:
        return subprocess.run(
            [sys.executable, "-P", Path(__file__).with_name("run_dot.py")],
            input=source,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
            capture_output=True,
            encoding="utf-8",
            timeout=seconds,
            check=True,
        ).stdout
    except subprocess.TimeoutExpired:
        problem = tr("This graph takes too long to lay out.")
    except (subprocess.CalledProcessError, OSError):
        problem = tr("This graph could not be laid out.")
    raise NoPicture(join_sentences(problem, tr("Draw a part of it, or export draw(graph).dot.")))
