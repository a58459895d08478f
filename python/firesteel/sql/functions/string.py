"""Functions of text. Positions count characters, from 1."""

from __future__ import annotations

from firesteel.sql.column import Column, ColumnOrName, literal, to_columns
from firesteel.sql.functions._call import call

__all__ = [
    "concat",
    "concat_ws",
    "initcap",
    "instr",
    "length",
    "lower",
    "lpad",
    "ltrim",
    "regexp_extract",
    "regexp_replace",
    "rpad",
    "rtrim",
    "split",
    "substring",
    "trim",
    "upper",
]


def upper(col: ColumnOrName) -> Column:
    """The text in capitals.

    Examples:
        >>> spark.range(1).select(F.upper(F.lit("Pier"))).first()[0]
        'PIER'
    """
    return call("upper", col)


def lower(col: ColumnOrName) -> Column:
    """The text in small letters.

    Examples:
        >>> spark.range(1).select(F.lower(F.lit("Pier"))).first()[0]
        'pier'
    """
    return call("lower", col)


def initcap(col: ColumnOrName) -> Column:
    """The text with a capital at the start of each word, and small letters elsewhere.

    Examples:
        >>> spark.range(1).select(F.initcap(F.lit("north PIER"))).first()[0]
        'North Pier'
    """
    return call("initcap", col)


def length(col: ColumnOrName) -> Column:
    """How many characters the text has, or how many bytes a binary value has.

    Examples:
        >>> spark.range(1).select(F.length(F.lit("Größe"))).first()[0]
        5
    """
    return call("length", col)


def trim(col: ColumnOrName, trim: ColumnOrName | None = None) -> Column:
    """The text without spaces, or without the characters of `trim`, at either end.

    Examples:
        >>> spark.range(1).select(F.trim(F.lit(" pier "))).first()[0]
        'pier'
    """
    return call("trim", col) if trim is None else call("trim", trim, col)


def ltrim(col: ColumnOrName, trim: ColumnOrName | None = None) -> Column:
    """`trim` at the start only.

    Examples:
        >>> spark.range(1).select(F.ltrim(F.lit(" pier "))).first()[0]
        'pier '
    """
    return call("ltrim", col) if trim is None else call("ltrim", trim, col)


def rtrim(col: ColumnOrName, trim: ColumnOrName | None = None) -> Column:
    """`trim` at the end only.

    Examples:
        >>> spark.range(1).select(F.rtrim(F.lit(" pier "))).first()[0]
        ' pier'
    """
    return call("rtrim", col) if trim is None else call("rtrim", trim, col)


def lpad(col: ColumnOrName, len: Column | int, pad: Column | str) -> Column:
    """The text at exactly `len` characters: cut at the end, or filled at the start with `pad`.

    Examples:
        >>> spark.range(1).select(F.lpad(F.lit("7"), 3, "0")).first()[0]
        '007'
    """
    return call("lpad", col, len, literal(pad))


def rpad(col: ColumnOrName, len: Column | int, pad: Column | str) -> Column:
    """The text at exactly `len` characters: cut, or filled with `pad`, at the end.

    Examples:
        >>> spark.range(1).select(F.rpad(F.lit("7"), 3, "0")).first()[0]
        '700'
    """
    return call("rpad", col, len, literal(pad))


def substring(str: ColumnOrName, pos: ColumnOrName | int, len: ColumnOrName | int) -> Column:
    """`len` characters from `pos`, which counts from the end if it is negative.

    Examples:
        >>> spark.range(1).select(F.substring(F.lit("harbour"), 2, 3)).first()[0]
        'arb'
    """
    return call("substring", str, pos, len)


def concat(*cols: ColumnOrName) -> Column:
    """Texts, or arrays, one after another. It is null if any of them is.

    Examples:
        >>> spark.range(1).select(F.concat(F.lit("berth "), "id")).first()[0]
        'berth 0'
    """
    return call("concat", *to_columns(cols))


def concat_ws(sep: str, *cols: ColumnOrName) -> Column:
    """Texts, and the elements of arrays, joined by `sep`. Nulls are left out.

    Examples:
        >>> spark.range(1).select(F.concat_ws("-", F.lit("a"), F.lit(None), F.lit("b"))).first()[0]
        'a-b'
    """
    return call("concat_ws", literal(sep), *to_columns(cols))


def split(str: ColumnOrName, pattern: Column | str, limit: ColumnOrName | int = -1) -> Column:
    """The pieces between matches of a regular expression; at most `limit` of them, if that is positive.

    Examples:
        >>> spark.range(1).select(F.split(F.lit("a, b,c"), ", ?")).first()[0]
        ['a', 'b', 'c']
    """
    return call("split", str, literal(pattern), limit)


def instr(str: ColumnOrName, substr: Column | str) -> Column:
    """Where `substr` first occurs, or 0.

    Examples:
        >>> spark.range(1).select(F.instr(F.lit("harbour"), "r")).first()[0]
        3
    """
    return call("instr", str, literal(substr))


def regexp_extract(str: ColumnOrName, pattern: str, idx: int) -> Column:
    """Group `idx` of the first match of a regular expression, or an empty string.

    Examples:
        >>> spark.range(1).select(F.regexp_extract(F.lit("berth 12"), "([0-9]+)", 1)).first()[0]
        '12'
    """
    return call("regexp_extract", str, literal(pattern), idx)


def regexp_replace(string: ColumnOrName, pattern: Column | str, replacement: Column | str) -> Column:
    """The text with each match of a regular expression replaced. `$1` stands for its first group.

    Examples:
        >>> spark.range(1).select(F.regexp_replace(F.lit("a1b2"), "([0-9])", "<$1>")).first()[0]
        'a<1>b<2>'
    """
    return call("regexp_replace", string, literal(pattern), literal(replacement))
