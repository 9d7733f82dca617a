"""Save two seconds in a process that is about to import nbformat."""

import sys


def skip_iri_grammar() -> None:
    """jsonschema would compile this optional package's grammar, which no notebook needs."""
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
