"""Reads a file such as `spark-defaults.conf`, which has the format of Java's properties."""

import re

_CONTINUATION = re.compile(r"^[ \t]*[#!].*|\\\\|(\\\n[ \t]*)", re.M)
_ENTRY = re.compile(r"^[ \t]*(?![#!])((?:\\.|[^\s=:\\])+)[ \t]*[=:]?(.*)", re.M)
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|(.))")
_CONTROLS = {"t": "\t", "n": "\n", "r": "\r", "f": "\f"}


def parse(text: str) -> dict[str, str]:
    """A space, `=` or `:` ends a key. A backslash escapes a character, or joins a line with the next."""
    joined = _CONTINUATION.sub(lambda found: "" if found[1] else found[0], text)
    return {_unescape(key): _unescape(value.strip()) for key, value in _ENTRY.findall(joined)}


def _unescape(text: str) -> str:
    units = _ESCAPE.sub(lambda found: chr(int(found[1], 16)) if found[1] else _CONTROLS.get(found[2], found[2]), text)
    return units.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
