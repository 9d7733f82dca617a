"""Record a real model's replies to the example tickets and refund requests, unedited."""

from pathlib import Path
from typing import Annotated, Any

import typer
from rich.progress import track

from kit.examples import suggestion, triage
from kit.examples.tickets import REFUND_REQUESTS, TICKETS
from kit.models import Model, ModelError, OpenAICompatible, ReplyError, Request
from kit.models.recorded import VERSION, Exchange, Recording, StoredRequest

SETTINGS: dict[str, Any] = {"temperature": 0, "max_tokens": 80}

REQUESTS = [
    *(Request(triage.prompt(text), schema=triage.Classification) for text in TICKETS),
    *(Request(suggestion.prompt(text), schema=suggestion.Suggestion) for text in REFUND_REQUESTS),
]


def ask(model: Model, request: Request) -> Exchange:
    question = StoredRequest.of(request)
    try:
        reply = model.invoke(request.messages, tools=request.tools, schema=request.schema)
    except ReplyError as error:
        return Exchange(question=question, content=error.text, fault=error.reason)
    return Exchange(question=question, content=reply.content, tool_calls=reply.tool_calls)


def record(
    model: Annotated[str, typer.Argument(help="The model's name on the server.")],
    file: Annotated[Path, typer.Argument(help="A new .json file.")],
    base_url: Annotated[str, typer.Option(help="Such as http://localhost:8000/v1.")],
    server: Annotated[str, typer.Option(help="What serves the model, in words, for the file.")],
) -> None:
    """Ask MODEL every example request, and write its replies to FILE."""
    if file.exists():
        raise SystemExit(f"{file} exists, and is kept. Move it away to record again.")
    if file.suffix != ".json" or not file.parent.is_dir():
        raise SystemExit(f"{file} must be a .json file in a folder that exists.")
    try:
        live = OpenAICompatible(model, base_url=base_url, settings=SETTINGS, timeout=300)
        exchanges = [ask(live, request) for request in track(REQUESTS, "Recording")]
    except ModelError as error:
        raise SystemExit(str(error)) from None
    recording = Recording(
        version=VERSION, model=model, server=server, settings=SETTINGS, exchanges=exchanges
    )
    text = recording.model_dump_json(indent=1, exclude_defaults=True)
    file.write_text(f"{text}\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    typer.run(record)
