"""Some versions of JupyterLab call a widget in a thread. The stop button reaches it there too."""

import time

import pytest
from jupyter_client.manager import run_kernel

from tests.browser.server import wait_for

IS_IGNORED = "get_ipython().kernel.saved_sigint_handler is signal.SIG_IGN"
CELL = """
import signal, threading, time
from kit.view.explorer.running.watchdog import reachable_by_stop_button

def callback():
    try:
        with reachable_by_stop_button():
            while True:
                time.sleep(0.01)
    except KeyboardInterrupt:
        pass

thread = threading.Thread(target=callback, daemon=True)
get_ipython().kernel.io_loop.add_callback(thread.start)
"""


@pytest.mark.slow
@pytest.mark.skipif("sys.platform == 'win32'", reason="It sends a POSIX signal.")
def test_an_interrupt_reaches_a_callback_in_another_thread(tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    with run_kernel() as client:

        def value_of(expression):
            reply = client.execute("", user_expressions={"x": expression}, reply=True, timeout=60)
            return reply["content"]["user_expressions"]["x"]["data"]["text/plain"]

        client.execute(CELL, reply=True, timeout=60)
        wait_for(lambda: value_of(IS_IGNORED) == "False", "the handler")

        def has_stopped():
            time.sleep(0.2)  # The kernel takes the signal itself until it is idle again.
            client.parent.interrupt_kernel()
            time.sleep(0.2)
            return value_of("thread.is_alive()") == "False"

        wait_for(has_stopped, "the callback to stop")
        wait_for(lambda: value_of(IS_IGNORED) == "True", "the kernel's own handler")
