"""Write an exception as a sentence."""

from typing import Any

from kit.text.names import code_name, join_sentences
from kit.text.translation import in_english, tr, with_english
from kit.text.values import format_value, one_line, without_addresses

_SENTENCE_ENDS = (".", "?", "!", "…", "。", "؟", "।", "۔", "։", "።")


def as_sentence(text: str) -> str:
    """Add a full stop, unless the text already ends as a sentence does in its language."""
    import unicodedata  # Slow to import, and only an error needs it.

    # This form turns the wide marks of Chinese and Japanese text, such as ！, into plain ones.
    ending = unicodedata.normalize("NFKC", text[-3:]).rstrip("」』”")
    return text if ending.endswith(_SENTENCE_ENDS) else tr("{text}.", text=text)


def format_error(error: BaseException) -> str:
    """An exception's type and message, on one line."""
    return format_failure(type(error).__name__, error_message(error))


def format_failure(kind: str, message: str) -> str:
    """Like `format_error`, for an exception of which only the type's name and message are left."""
    line, english = (
        one_line(without_addresses(f"{kind}: {text}".rstrip(": \n")), 500)
        for text in (message, in_english(message))
    )
    return as_sentence(with_english(line, english))


def raised_in(node: str, router: str | None) -> str:
    """A sentence that says where an exception was raised."""
    if router:
        return tr(
            "Raised in the router {router!r} after {node}.", router=router, node=code_name(node)
        )
    return tr("Raised in the node {node}.", node=code_name(node))


def error_message(error: Any) -> str:
    """An exception's message, without the details that change from one version to the next."""
    if is_validation_error(error):
        title = getattr(error, "own_title", error.title)
        return tr(
            "{title}: {faults}", title=title, faults=join_sentences(*validation_faults(error))
        )
    match error.args:
        case [str(text)] if in_english(text) != text:  # `str` would lose the English.
            return text
    try:
        message = str(error)
    except Exception:  # A run must be recorded even if the exception's own `__str__` is broken.
        return ""
    if isinstance(error, KeyError) and message.endswith(('."', '?"')):
        return message[1:-1]  # A KeyError puts even a sentence in quotes.
    return message


def is_validation_error(error: BaseException) -> bool:
    """Is this pydantic's ValidationError? Asking by name saves the time to import pydantic."""
    return type(error).__name__ == "ValidationError" and hasattr(error, "error_count")


def validation_faults(error: Any) -> list[str]:
    """One sentence for each fault in pydantic's ValidationError."""
    faults = []
    for fault in error.errors():
        where = ".".join(map(str, fault["loc"]))
        if fault["type"] == "missing":
            faults.append(tr("{key} is missing.", key=where))
        elif where:
            value, reason = format_value(fault["input"]), as_sentence(fault["msg"])
            faults.append(tr("{key} is {value}: {reason}", key=where, value=value, reason=reason))
        else:
            faults.append(as_sentence(fault["msg"]))
    return faults
