"""A real model, on any server that has OpenAI's Chat Completions API."""

import os
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from kit.engine.messages import Message
from kit.models.calls import call_model
from kit.models.chat_reply import Completion, decode_reply, read_completion
from kit.models.chat_request import encode_request
from kit.models.errors import ModelError
from kit.models.interface import Prompt, Request, Schema, Tools
from kit.models.server_errors import explain_error
from kit.text.translation import tr

if TYPE_CHECKING:
    import openai

_NO_KEY = "no-key"  # The openai library needs a key, even if the server does not.


class OpenAICompatible:
    """Asks `model` on a server. It is the only model that can cost money.

    `base_url` and `api_key` default to OPENAI_BASE_URL and OPENAI_API_KEY. `settings`, such as
    `{"temperature": 0}`, go into every request. `timeout` is in seconds, for each attempt.
    """

    def __init__(
        self,
        model: str,
        *,
        base_url: str | None = None,
        api_key: str | None = None,
        settings: Mapping[str, Any] | None = None,
        timeout: float = 60,
        max_retries: int = 2,
    ) -> None:
        try:
            import openai

            from kit.models.http_client import TimeLimitedClient
        except ImportError:
            raise ModelError(
                tr(
                    "A real model needs the openai library. Run: pip install openai. With uv, "
                    "start the course with: uv run --no-dev --extra openai kit lab"
                )
            ) from None
        base_url = base_url or os.environ.get("OPENAI_BASE_URL") or None
        key = (api_key or os.environ.get("OPENAI_API_KEY", "")).strip()
        _check_access(base_url, key)
        self._model = model
        self._settings = dict(settings or {})
        self._client = openai.OpenAI(
            base_url=base_url,
            api_key=key or _NO_KEY,
            timeout=timeout,
            max_retries=max_retries,
            http_client=TimeLimitedClient(timeout),
        )

    def __repr__(self) -> str:
        return f"<OpenAICompatible: {self._model} at {self._server}>"

    def invoke(
        self, messages: Prompt, *, tools: Tools = (), schema: Schema | None = None
    ) -> Message:
        request = Request.of(messages, tools, schema)
        return call_model(self._model, self._answer, request, is_live=True)

    def _answer(self, request: Request) -> Message:
        return decode_reply(self._post(encode_request(request)), request.turn)

    @property
    def _server(self) -> str:
        """Host and port only: the rest of a URL may hold a password."""
        return self._client.base_url.netloc.decode()

    def _post(self, body: dict[str, Any]) -> Completion:
        import openai

        create = self._client.chat.completions.with_raw_response.create
        try:
            response = create(model=self._model, extra_body=self._settings, **body)
        except openai.APIError as error:
            failure = self._explain(error)
        else:
            completion = read_completion(response.text)
            if not completion.reported_error:
                return completion
            failure = explain_error(
                self._server, 200, completion.reported_error, self._client.api_key
            )
        # Raised out here so that it has no link to the library's error, which holds the key.
        raise ModelError(failure)

    def _explain(self, error: "openai.APIError") -> str:
        import openai

        if isinstance(error, openai.APITimeoutError):
            return tr(
                "The server at {server} did not answer within {seconds} s. Try again, or raise "
                "timeout.",
                server=self._server,
                seconds=self._client.timeout,
            )
        if not isinstance(error, openai.APIStatusError):
            return tr(
                "The server at {server} refused or dropped the connection. Check that it is "
                "running, and the base URL.",
                server=self._server,
            )
        return explain_error(self._server, error.status_code, error.body, self._client.api_key)


def _check_access(base_url: str | None, key: str) -> None:
    if not base_url and not key:
        raise ModelError(
            tr(
                "There is no server to ask. Set OPENAI_API_KEY to use OpenAI, or give base_url or "
                "OPENAI_BASE_URL to use another server."
            )
        )
    if base_url and not _is_web_address(base_url):
        raise ModelError(
            tr("The base URL is not a web address. An example is http://localhost:8000/v1.")
        )
    if not (key.isascii() and key.isprintable()):
        raise ModelError(
            tr("The key holds a line break or a character outside ASCII. Copy it again.")
        )


def _is_web_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:  # The port is not a number.
        return False
