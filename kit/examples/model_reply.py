"""Ask a model and put its reply in the state, for the examples that route on a reply."""

from kit.models.errors import ReplyError
from kit.models.interface import Model, Prompt, Schema


def ask_model(model: Model, messages: Prompt, schema: Schema) -> dict[str, str]:
    """Return a state update with the model's `reply`, and a `reason` if it cannot be used."""
    try:
        return {"reply": model.invoke(messages, schema=schema).content, "reason": ""}
    except ReplyError as error:  # For example, the reply was cut off.
        return {"reply": error.text, "reason": error.reason}
