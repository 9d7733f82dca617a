"""No file that people attach to a bug report holds a secret, and the conversation stays."""

import html
import stat
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, TypedDict

import pytest
from langchain_core.messages import AIMessage
from langgraph.channels import UntrackedValue
from langgraph.checkpoint.memory import InMemorySaver
from pydantic import BaseModel, Field, SecretStr

from kit import END, START, draw, explore, load_run, observe, read_thread
from kit.record.secrets import Secrets
from tests.conformance.engines import ENGINES

SECRET = "plum7orchard9gate"  # It has no shape that would show what it is.
KEY = "sk-" + "proj-Ab3dEf6hIj9kLm2nOp5qRs8t"
SAID = "Where is my parcel? 包裹在哪里"


class Plain(TypedDict, total=False):
    said: str
    value: Any


class WithSecret(BaseModel):
    said: str = ""
    value: SecretStr | None = None


class WithHidden(BaseModel):
    said: str = ""
    value: str = Field("", repr=False)


@dataclass
class HiddenData:
    said: str = ""
    value: str = field(default="", repr=False)


class Login(BaseModel):
    user: str
    word: SecretStr


class Nested(BaseModel):
    said: str = ""
    value: list[Login] = []


class Untracked(TypedDict):
    said: str
    value: Annotated[str, UntrackedValue]


def app_of(schema, node=lambda state: {}, engine="langgraph", **options):
    builder = ENGINES[engine].StateGraph(schema).add_node("work", node)
    return builder.add_edge(START, "work").add_edge("work", END).compile(**options)


def refusing(text):
    def node(state):
        raise PermissionError(f"The server refused {text} again")

    return node


@pytest.fixture
def shared(tmp_path):
    """The text of a run's three files."""

    def save(run):
        run.save(tmp_path / "run.json")
        explore(run).save(tmp_path / "run.html")
        draw(run).save(tmp_path / "run.svg")
        assert load_run(tmp_path / "run.json").state["said"] == SAID
        return html.unescape("".join(file.read_text("utf-8") for file in tmp_path.iterdir()))

    return save


@pytest.mark.parametrize("engine", ["kit", "langgraph"])
@pytest.mark.parametrize("value", [SECRET, "x9z", "two plum words"])
@pytest.mark.parametrize("schema", [WithSecret, WithHidden, HiddenData])
def test_a_field_that_is_declared_secret_is_masked(schema, value, engine, shared):
    assert value not in shared(
        observe(app_of(schema, engine=engine), {"said": SAID, "value": value})
    )


@pytest.mark.parametrize(
    ("schema", "value"),
    [
        (WithSecret, SECRET),
        (WithHidden, SECRET),
        (Untracked, SECRET),
        (Nested, [{"user": "kim", "word": SECRET}]),
        (Plain, SecretStr(SECRET)),
        (Plain, HiddenData(value=SECRET)),
        (Plain, {"headers": {"X-Api-Key": SECRET}}),
        (Plain, AIMessage("Hello", response_metadata={"access_token": SECRET})),
    ],
)
def test_a_secret_of_the_state_is_masked_in_an_error_too(schema, value, shared):
    text = shared(observe(app_of(schema, refusing(SECRET)), {"said": SAID, "value": value}))
    assert SECRET not in text
    assert "The server refused [secret] again" in text


@dataclass
class Context:
    db_password: str


@pytest.mark.parametrize(
    "settings",
    [
        {"config": {"configurable": {"openaiApiKey": SECRET}}},
        {"config": {"metadata": {"headers": {"Authorization": f"Basic {SECRET}"}}}},
        {"config": {"configurable": {"database": f"postgresql://app:{SECRET}@db/orders"}}},
        {"context": Context(SECRET)},
        {"context": {"credentials": {"shop": SECRET}}},
    ],
)
def test_a_secret_of_the_config_or_the_context_is_masked(settings, shared):
    assert SECRET not in shared(
        observe(app_of(Plain, refusing(SECRET)), {"said": SAID}, **settings)
    )


def test_a_secret_of_the_config_is_masked_in_a_saved_thread(shared):
    app = app_of(Plain, lambda state: {"value": SECRET}, checkpointer=InMemorySaver())
    config = {"configurable": {"thread_id": "1", "shop_token": SECRET}}
    app.invoke({"said": SAID}, config)
    assert SECRET not in shared(read_thread(app, config)[0])


@pytest.mark.parametrize("name", ["SHOP_API_KEY", "PGPASSWORD", "GITHUB_TOKEN", "AZURE_KEY"])
def test_a_secret_of_the_environment_is_masked(name, shared, monkeypatch):
    monkeypatch.setenv(name, SECRET)
    assert SECRET not in shared(observe(app_of(Plain, refusing(SECRET)), {"said": SAID}))


def test_a_password_in_the_source_is_masked_wherever_it_went(shared):
    def log_in(state):
        password = "fig4river2stone"
        return {"value": f"Logged in with {password}."}

    text = shared(observe(app_of(Plain, log_in), {"said": SAID}))
    assert "fig4river" not in text
    assert "Logged in with [secret]." in text


@pytest.mark.parametrize("padding", range(40, 520, 60))
def test_no_start_of_a_key_is_left_where_a_page_cuts_a_text(padding, shared):
    said = f"{'.' * padding} 密钥{KEY}"
    assert KEY[:10] not in shared(observe(app_of(Plain, refusing(said)), {"said": SAID}))


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("before", ["", "key=", "我的密钥是"])
def test_no_start_of_a_secret_is_left_where_an_error_cuts_it(before, language, shared, monkeypatch):
    class Counted(BaseModel):
        said: str
        count: int = 0

    secret = "Zq8vT3mWx9LpR4nB" * 8
    monkeypatch.setenv("SHOP_API_KEY", secret)
    monkeypatch.setenv("WHICHWAY_LANG", language)
    run = app_of(Counted, lambda state: {"count": before + secret}, "kit").run({"said": SAID})
    assert secret[:8] in run.failure.message
    assert secret not in run.failure.message
    assert secret[:8] not in shared(run)


def test_a_key_that_was_written_in_two_steps_is_masked(shared):
    builder = ENGINES["kit"].StateGraph(Plain)
    builder.add_node("a", lambda state: {"value": "word " * 300 + KEY[:4]})
    builder.add_node("b", lambda state: {"value": state["value"] + KEY[4:]})
    graph = builder.add_edge(START, "a").add_edge("a", "b").compile()
    assert KEY[4:] not in shared(graph.run({"said": SAID}))


def masked(text):
    return Secrets([app_of(Plain, engine="kit").run({"value": text})]).mask(text)


@pytest.mark.parametrize(
    ("text", "left"),
    [
        (f"Incorrect API key provided: {KEY}.", "Incorrect API key provided: [secret]."),
        ("AKIA" + "ABCDEFGH12345678", "[secret]"),
        ("ghp_" + "a1B2" * 9, "[secret]"),
        ("Authorization: Bearer " + "a1B2" * 5, "Authorization: Bearer [secret]"),
        ("GET /v1?api_key=a1b2c3d4&q=tea", "GET /v1?api_key=[secret]&q=tea"),
        ('Client(api_key=SecretStr("a1b2c3d4"))', 'Client(api_key=SecretStr("[secret]"))'),
        ('os.getenv("SHOP_TOKEN", "a1b2c3d4")', 'os.getenv("SHOP_TOKEN", "[secret]")'),
        ("redis://:a1b2c3d4@cache", "redis://:[secret]@cache"),
        (f"{KEY} was '{KEY[:14]}…", "[secret] was '[secret]…"),
    ],
)
def test_the_usual_shapes_of_a_key_are_masked(text, left):
    assert masked(text) == left


@pytest.mark.parametrize(
    "text",
    [
        "I forgot my password, and the token expired.",
        "Ask the desk-assistant-for-long-questions or use sk-learn-pipeline-builder.",
        'key = os.environ["OPENAI_API_KEY"]; api_key_name = "OPENAI_API_KEY"',
        '{"next_page_token": "a1b2c3d4e5", "sort_key": "created_at", "max_tokens": "100000"}',
        "https://example.com:8080/a@b",
    ],
)
def test_a_text_that_only_looks_like_a_secret_stays(text):
    assert masked(text) == text


def test_a_password_that_is_the_name_of_a_node_leaves_the_graph_as_it_is(tmp_path):
    run = observe(app_of(WithSecret), {"value": "work"})
    run.save(tmp_path / "run.json")
    loaded = load_run(tmp_path / "run.json")
    assert (loaded.trace, loaded.state["value"]) == (["work"], "[secret]")


SAVERS = {
    "run.json": lambda run, path: run.save(path),
    "run.html": lambda run, path: explore(run).save(path),
    "run.svg": lambda run, path: draw(run).save(path),
}


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such permissions.")
@pytest.mark.parametrize("name", SAVERS)
def test_saving_keeps_a_files_permissions_and_a_link_to_it(name, tmp_path):
    (file := tmp_path / "private").touch(mode=0o600)
    (link := tmp_path / name).symlink_to(file)
    SAVERS[name](app_of(Plain, engine="kit").run({}), link)
    assert (stat.S_IMODE(file.stat().st_mode), link.is_symlink()) == (0o600, True)
    assert file.stat().st_size > 100


@pytest.mark.parametrize("name", SAVERS)
def test_a_failed_save_keeps_the_earlier_file(name, tmp_path, monkeypatch):
    def full_disk(*arguments):
        raise OSError("No space left")

    Path(tmp_path / name).write_bytes(b"earlier")
    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(OSError, match="No space left"):
        SAVERS[name](app_of(Plain, engine="kit").run({}), tmp_path / name)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"earlier"]
