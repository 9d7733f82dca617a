"""Explain a server's error to the user, without showing the API key."""

import re
from typing import Any

from kit.text.translation import tr
from kit.text.values import truncate


def explain_error(server: str, status: int, error: Any, key: str) -> str:
    """Say what went wrong, given the HTTP status and the error in the body."""
    details = error if isinstance(error, dict) else {"message": error}
    if status == 200 and str(details.get("code")).isdecimal():
        status = int(details["code"])  # The server had already sent its status when it failed.
    if status == 401:
        return tr(
            "The server at {server} refused the key (401). Check api_key or OPENAI_API_KEY.",
            server=server,
        )
    if status == 429:
        return tr(
            "The server at {server} reports too many requests, or no quota left (429). Wait, or "
            "check your plan.",
            server=server,
        )
    message = truncate(_hide_key(str(details.get("message", error) or ""), key), 300)
    if status == 200:
        return tr(
            "The server at {server} reported an error: {message!r}. Try again, or check the model "
            "and settings.",
            server=server,
            message=message,
        )
    if status == 403:
        advice = tr("Check the model's name, and that your account may use that model.")
    elif status >= 500:
        advice = tr("Try again later.")
    else:
        advice = tr("Check the model and settings.")
    return tr(
        "The server at {server} answered {status}: {message!r}. {advice}",
        server=server,
        status=status,
        message=message,
        advice=advice,
    )


def _hide_key(message: str, key: str) -> str:
    """Remove the key, and any word with its start or end: servers write `sk-abcde***wxyz`."""
    parts = (key[:8], key[-4:]) if len(key) > 12 else ()
    return re.sub(
        r"\S+",
        lambda word: "[key]" if any(part in word.group() for part in parts) else word.group(),
        message.replace(key, "[key]"),
    )
