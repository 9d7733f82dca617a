"""How the graphs that route on a model's reply get it into their state."""

from kit.models.errors import ReplyError
from kit.models.interface import Model, Prompt, Schema


def ask(model: Model, messages: Prompt, schema: Schema) -> dict[str, str]:
    """An update: the `reply` as it came, and a `reason` if it is already known to be of no use."""
    try:
        return {"reply": model.invoke(messages, schema=schema).content, "reason": ""}
    except ReplyError as error:  # Such as a reply that was cut off.
        return {"reply": error.text, "reason": error.reason}
