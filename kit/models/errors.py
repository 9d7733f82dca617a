"""The errors of a model call: there was no reply, or the reply cannot be used."""

from kit.text.translation import in_english


class ModelError(Exception):
    """Asking the model failed. The message says what happened and what to do."""


class ReplyError(ModelError):
    """The model replied, but the reply cannot be used. A graph can route on this."""

    def __init__(self, reason: str, *, text: str = "") -> None:
        super().__init__(reason)
        # A graph writes this to its state or sends it to a model, so it has one language.
        self.reason = in_english(reason)
        self.text = text  # The part of the reply that arrived.
