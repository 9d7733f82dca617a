"""Refuse a version of a framework that lacks a private name which its runner reads."""

from collections.abc import Callable, Iterable, Mapping
from importlib import metadata

from kit.runners.runner import UnsupportedVersion


def require_names(
    names: Mapping[str, Iterable[str]],
    has: Callable[[str, str], bool],
    *,
    framework: str,
    package: str,
    tested_version: str,
) -> None:
    """Without one of them the record would be wrong, so nothing is drawn at all."""
    for place, wanted in names.items():
        for name in wanted:
            if not has(place, name):
                raise UnsupportedVersion(
                    f"Whichway cannot read workflows of {framework} {metadata.version(package)}, "
                    f"because that version has no {place.rpartition(':')[2]}.{name}. "
                    f"Update Whichway, or install `{package}=={tested_version}`."
                )
