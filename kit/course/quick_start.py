"""Save two seconds in a process that is about to import nbformat."""

import sys


def skip_iri_grammar() -> None:
    """Stop jsonschema from importing a slow optional package that no notebook needs."""
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
