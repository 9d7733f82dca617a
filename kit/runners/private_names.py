"""Refuse a version of a framework that lacks a private name which its runner reads."""

from collections.abc import Callable, Iterable, Mapping
from importlib import metadata

from kit.runners.runner import UnsupportedVersion
from kit.text.translation import tr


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
                    tr(
                        "Whichway cannot read workflows of {framework} {version}, because that "
                        "version has no {owner}.{name}. Update Whichway, or install "
                        "`{package}=={tested_version}`.",
                        framework=framework,
                        version=metadata.version(package),
                        owner=place.rpartition(":")[2],
                        name=name,
                        package=package,
                        tested_version=tested_version,
                    )
                )
