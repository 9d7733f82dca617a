"""A model that replays real replies offline, and the format of its file."""

from os import PathLike
from pathlib import Path
from typing import Any, Final, Self

from pydantic import BaseModel, ValidationError

from kit.engine.messages import Message
from kit.models.calls import call_model
from kit.models.errors import ModelError, ReplyError
from kit.models.interface import SERVER_FIELDS, Prompt, Request, Schema, Tools, read_message
from kit.text.names import suggest
from kit.text.translation import tr
from kit.text.values import format_value

VERSION: Final = 1
BUNDLED: Final = Path(__file__).parent / "recordings"


class StoredRequest(BaseModel):
    """A request as it is stored. Only the names of the tools and the schema are kept."""

    messages: list[dict[str, Any]]
    tools: list[str]
    schema_name: str | None

    @classmethod
    def of(cls, request: Request) -> Self:
        return cls(
            messages=[
                {key: value for key, value in message.items() if key not in SERVER_FIELDS}
                for message in request.messages
            ],
            tools=[tool.__name__ for tool in request.tools],
            schema_name=request.schema.__name__ if request.schema else None,
        )


class Exchange(BaseModel):
    """One request and its reply."""

    question: StoredRequest
    content: str
    tool_calls: list[dict[str, Any]] = []
    fault: str | None = None  # The reason of the live model's ReplyError, which is raised again.


class VersionHeader(BaseModel):
    """The part of a recording that every version shares."""

    version: int


class Recording(VersionHeader):
    model: str
    server: str
    settings: dict[str, Any]
    exchanges: list[Exchange]


class Recorded:
    """Replays a recording: one that comes with the kit, by name, or a `.json` file."""

    def __init__(self, recording: str | PathLike[str]) -> None:
        self._recording = _load(_locate(recording))

    def __repr__(self) -> str:
        return f"<Recorded: {self._recording.model}, {len(self._recording.exchanges)} replies>"

    def invoke(
        self, messages: Prompt, *, tools: Tools = (), schema: Schema | None = None
    ) -> Message:
        return call_model(self._recording.model, self._answer, Request.of(messages, tools, schema))

    def _answer(self, request: Request) -> Message:
        exchange = self._find(StoredRequest.of(request))
        if exchange.fault:
            raise ReplyError(exchange.fault, text=exchange.content)
        return read_message({"role": "assistant", **dict(exchange)})

    def _find(self, question: StoredRequest) -> Exchange:
        exchanges = self._recording.exchanges
        for exchange in exchanges:
            if exchange.question == question:
                return exchange
        difference = _describe_difference(question, [exchange.question for exchange in exchanges])
        missing = tr(
            "{model} was not recorded on this request: {difference}. Send a recorded request "
            "unchanged, or use Scripted or OpenAICompatible.",
            model=self._recording.model,
            difference=difference,
        )
        raise ModelError(missing)


def _describe_difference(asked: StoredRequest, recorded: list[StoredRequest]) -> str:
    """Say how a request differs from the nearest one that was recorded."""
    for other in recorded:
        if other.messages == asked.messages:
            return tr(
                "these messages were sent with schema={schema} and tools={tools}",
                schema=other.schema_name,
                tools=other.tools,
            )
    last = format_value(asked.messages[-1]["content"], 200)
    if any(other.messages[-1:] == asked.messages[-1:] for other in recorded):
        return tr("the messages before {last} differ", last=last)
    return tr("no recorded request ends with {last}", last=last)


def _locate(recording: str | PathLike[str]) -> Path:
    if Path(recording).suffix == ".json":
        return Path(recording)
    names = sorted(path.stem for path in BUNDLED.glob("*.json"))
    if recording not in names:
        raise ModelError(
            tr(
                "No recording is called {recording!r}. {suggestion}",
                recording=recording,
                suggestion=suggest(recording, names),
            )
        )
    return BUNDLED / f"{recording}.json"


def _load(path: Path) -> Recording:
    try:
        text = path.read_text(encoding="utf-8-sig")
        if (version := VersionHeader.model_validate_json(text).version) > VERSION:
            raise ModelError(
                tr(
                    "{path} is a recording of version {version}, and this kit reads version "
                    "{newest}. Upgrade the kit.",
                    path=path,
                    version=version,
                    newest=VERSION,
                )
            )
        return Recording.model_validate_json(text)
    except OSError as error:
        raise ModelError(
            tr("{path} cannot be read: {reason}.", path=path, reason=error.strerror)
        ) from None
    except UnicodeDecodeError:
        raise ModelError(tr("{path} is not UTF-8 text. Save it as UTF-8.", path=path)) from None
    except ValidationError as error:
        raise ModelError(
            tr("{path} is damaged, or is not a recording. Record it again.", path=path)
        ) from error
