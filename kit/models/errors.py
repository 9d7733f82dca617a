"""The errors of a model call: there was no reply, or the reply cannot be used."""


class ModelError(Exception):
    """Asking the model failed. The message says what happened and what to do."""


class ReplyError(ModelError):
    """The model replied, but the reply cannot be used. A graph can route on this."""

    def __init__(self, reason: str, *, text: str = "") -> None:
        super().__init__(reason)
        self.reason = reason
        self.text = text  # The part of the reply that arrived.
