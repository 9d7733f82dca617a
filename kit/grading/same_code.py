"""Tell whether two texts hold the same code, such as a starter and its translation."""

import io
import tokenize

_ENDS_OF_STATEMENTS = (tokenize.NEWLINE, tokenize.INDENT, tokenize.DEDENT)


def bare_code(source: str) -> tuple[str, ...]:
    """What is left of the code without its layout, its comments and its docstrings' words."""
    try:
        tokens = list(tokenize.generate_tokens(io.StringIO(source, newline=None).readline))
    except (tokenize.TokenError, SyntaxError, ValueError):
        return tuple(code_lines(source))
    bare = []
    starts_statement = True
    for token in tokens:
        if token.type in (tokenize.COMMENT, tokenize.NL):
            continue
        is_docstring = starts_statement and token.type == tokenize.STRING
        starts_statement = token.type in _ENDS_OF_STATEMENTS
        only_its_kind = is_docstring or starts_statement
        bare.append(f"<{tokenize.tok_name[token.type]}>" if only_its_kind else token.string)
    return tuple(bare)


def code_lines(source: str) -> list[str]:
    """The lines that can change what an answer does."""
    lines = [line.rstrip() for line in source.splitlines()]
    return [line for line in lines if line and not line.lstrip().startswith("#")]
