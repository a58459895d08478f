"""Quoting, so that a user's text stays text inside SQL."""

import re


def identifier(name: str) -> str:
    """`name` as one identifier, whatever dots, spaces or backticks it holds."""
    return "`" + name.replace("`", "``") + "`"


def identifier_if_needed(name: str) -> str:
    """Like `identifier`, but a plain word stays bare."""
    return name if re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*", name) else identifier(name)


def string_literal(text: str) -> str:
    """`text` as a string literal, in which not even `${name}` means anything."""
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'").replace("${", "$\\{") + "'"
