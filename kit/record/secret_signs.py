"""How a secret is recognised: by its declaration, by its name, or by its shape."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import fields, is_dataclass
from functools import lru_cache
from typing import Any, get_args, get_origin, get_type_hints

from kit.record.snapshot import is_model

_SHORTEST = 6  # A shorter value of a setting, such as "true" or "none", is a common word.

_SECRET_NAME = re.compile(
    r"password|passwd|passphrase|api_?key|(access|private|auth|license)_key"
    r"|(^|_)(secrets?|credentials?)(_|$)|(^|_)(token|pass|cookie|authorization)$|_pwd$"
)
_HARMLESS_NAME = re.compile(r"(page|next|continuation|eos)_token$|_(name|file|path|env|id|type)$")
_MAYBE_SECRET_NAME = re.compile(r"(^|_)(key|auth|pat)$")  # AZURE_KEY is one, and sort_key is not.
_ONLY_A_NAME = re.compile(r"[A-Z_]+_(KEY|TOKEN|SECRET|PASSWORD)|password|api_key|secret|\*+")

_KEY_SHAPES = re.compile(
    r"""\b(?:
        (?:sk|pk|rk)[-_](?=[\w-]{0,200}[0-9A-Z])[\w-]{16,}    # OpenAI, Anthropic, Stripe and others
      | (?:lsv2_|ls__|tvly-|gsk_|xai-|pplx-|nvapi-|pcsk_|glpat-|xox[abeprs]-|github_pat_)[\w-]{16,}
      | (?:hf|gh[oprsu]|r8|npm)_[A-Za-z0-9]{20,}
      | AIza[\w-]{30,} | A[KS]IA[A-Z0-9]{16}                  # Google and AWS
      | eyJ[\w-]{8,2000}\.[\w-]{8,}\.[\w-]{8,}                # A JSON Web Token
    )
    | (?<=Bearer[ ])[\w.~+/=-]{16,}
    | -----BEGIN[A-Z ]{1,20}PRIVATE[ ]KEY-----[^-]+(?:-----END[A-Z ]{1,30}-----)?""",
    re.VERBOSE | re.ASCII,
)
_PASSWORD_IN_URL = re.compile(r"://[^\s:/@]{0,100}:([^\s/@{}]{3,200})@")
_NAMED_VALUES = [
    re.compile(pattern, re.ASCII)
    for pattern in (
        # `api_key="…"`, `"api_key": "…"`, `api_key: str = "…"` and `state["password"] == "…"`
        r"""\b([\w-]{3,60})["'\]]* *(?:: *\w+ *=|[=!]?=|:) *(?:\w+\()?["']([^"'\s{}]{1,500})["']""",
        r"""(?:getenv|environ\.\w+)\(["'](\w+)["'], *["']([^"'\s]+)["']""",
        r"[?&]([\w-]{3,60})=([\w.~%+-]+)",
    )
]


def is_secret_entry(name: str, value: str) -> bool:
    """Is a setting with this name and this value a secret?"""
    if is_secret_name(name):
        return len(value) >= _SHORTEST and not _ONLY_A_NAME.fullmatch(value)
    is_random = len(value) >= 16 and " " not in value and any(map(str.isdigit, value))
    return is_random and bool(_MAYBE_SECRET_NAME.search(_snake_case(name)))


@lru_cache(maxsize=4096)
def is_secret_name(name: str) -> bool:
    name = _snake_case(name)
    return bool(_SECRET_NAME.search(name)) and not _HARMLESS_NAME.search(name)


def secrets_in_text(text: str) -> Iterator[str]:
    """The API keys and passwords that stand in source code, an error's message or other text."""
    yield from _KEY_SHAPES.findall(text)
    yield from _PASSWORD_IN_URL.findall(text)
    for pattern in _NAMED_VALUES:
        yield from (value for name, value in pattern.findall(text) if is_secret_entry(name, value))


def hidden_fields(cls: Any) -> set[str]:
    """The fields that a dataclass or a pydantic model keeps out of its `repr`."""
    if hasattr(cls, "pretty_repr"):  # LangChain's ToolMessage leaves two out only to be short.
        return set()
    return {name for name, (_, is_shown) in _fields_of(cls).items() if not is_shown}


def declared_secrets(*classes: type) -> frozenset[str]:
    """The fields of these classes, and of the classes in them, whose values must not be saved."""
    found: set[str] = set()
    seen: set[type] = set()
    unchecked: list[tuple[str, Any]] = [("", cls) for cls in classes]
    while unchecked:
        name, hint = unchecked.pop()
        kind = get_origin(hint) or hint
        if hasattr(kind, "get_secret_value"):  # pydantic's SecretStr and its relatives.
            found.add(name)
        elif isinstance(kind, type) and kind not in seen:
            seen.add(kind)
            found |= hidden_fields(kind)
            unchecked += [(field, inner) for field, (inner, _) in _fields_of(kind).items()]
        unchecked += [(name, argument) for argument in get_args(hint)]
    return frozenset(found)


@lru_cache(maxsize=256)
def _fields_of(cls: Any) -> dict[str, tuple[Any, bool]]:
    """Each field's type, and whether `repr` shows the field."""
    if is_model(cls):
        return {name: (field.annotation, field.repr) for name, field in cls.model_fields.items()}
    shown = {each.name: each.repr for each in fields(cls)} if is_dataclass(cls) else {}
    hints = {}
    if shown or issubclass(cls, dict):
        with suppress(NameError, TypeError):  # A type that is only text may name a local class.
            hints = get_type_hints(cls)
    return {name: (hints.get(name), shown.get(name, True)) for name in shown | hints}


def _snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[-. ]", "_", name).lower()
