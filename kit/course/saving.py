"""Keep live widgets out of saved notebooks.

A widget works only while its kernel runs. A notebook that still refers to one reopens with "model
not found". Without the reference, JupyterLab shows the picture and the text stored beside it.
"""

from typing import Any

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def drop_widgets(notebook: dict[str, Any]) -> None:
    notebook.get("metadata", {}).pop("widgets", None)
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET_VIEW, None)


def before_save(model: dict[str, Any], **_: object) -> None:
    """A hook that Jupyter calls before it saves a file."""
    if model.get("type") == "notebook":
        drop_widgets(model["content"])


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    """Add the hook to the server's list. The setting `pre_save_hook` holds only one: the user's."""
    server.contents_manager.register_pre_save_hook(before_save)
