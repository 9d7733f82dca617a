"""Run a cell in IPython and look at what came of it."""

from IPython.utils.capture import capture_output


def shown(shell, source):
    """Everything that the cell prints or displays, as text."""
    with capture_output() as captured:
        shell.run_cell(source, store_history=True)
    displays = [output.data["text/plain"] for output in captured.outputs]
    return "\n".join([*displays, captured.stdout, captured.stderr]).strip()


def value_of(shell, source, cell_id=None):
    """The value of the cell's last line, which must not raise."""
    with capture_output():
        result = shell.run_cell(f"_value = {source}", cell_id=cell_id)
    result.raise_error()
    return shell.user_ns["_value"]
