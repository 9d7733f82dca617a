"""An HTTP client for the openai library that limits the time of a whole attempt.

The library's own time-out starts again with every byte that arrives. Some servers send blank
lines while they are busy, so that time-out alone could wait for ever.
"""

from importlib import import_module
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any

from openai import DefaultHttpxClient

from kit.text.translation import tr


class TimeLimitedClient(DefaultHttpxClient):
    """Gives each request `seconds` to finish. The library then retries as for any time-out."""

    def __init__(self, seconds: float) -> None:
        super().__init__()
        self._seconds = seconds

    def send(self, request: Any, **options: Any) -> Any:
        results: SimpleQueue[Any] = SimpleQueue()

        def attempt(client: DefaultHttpxClient) -> None:
            try:
                results.put(client.send(request, **{**options, "stream": False}))
            except Exception as error:
                results.put(error)

        # Each attempt has its own client, because closing that is what stops a late reply.
        with DefaultHttpxClient() as client:
            Thread(target=attempt, args=[client], daemon=True).start()
            try:
                result = results.get(timeout=self._seconds)
            except Empty:
                result = _time_out_error(request)
        if isinstance(result, Exception):
            raise result
        return result


def _time_out_error(request: Any) -> Any:
    """The time-out error of the request's library: httpx or httpx2, by the version of openai."""
    library = import_module(type(request).__module__.partition(".")[0])
    return library.ReadTimeout(tr("The attempt took too long."), request=request)
