"""The two ways in which asking a model goes wrong: no reply, and a reply that is of no use."""


class ModelError(Exception):
    """Asking the model failed. The message says what happened and what to do."""


class ReplyError(ModelError):
    """The model replied, but the reply cannot be used. A graph can route on this."""

    def __init__(self, reason: str, *, text: str = "") -> None:
        super().__init__(reason)
        self.reason = reason
        self.text = text  # The reply, as far as it came.
