"""Finding text in text: plainly, by LIKE patterns, by Java's regular expressions, and by XPath."""

from __future__ import annotations

from firesteel.sql.column import Column, ColumnOrName, literal
from firesteel.sql.functions._call import call

__all__ = [
    "contains",
    "endswith",
    "find_in_set",
    "ilike",
    "like",
    "locate",
    "position",
    "regexp",
    "regexp_count",
    "regexp_extract_all",
    "regexp_instr",
    "regexp_like",
    "regexp_substr",
    "rlike",
    "startswith",
    "xpath",
    "xpath_boolean",
    "xpath_double",
    "xpath_float",
    "xpath_int",
    "xpath_long",
    "xpath_number",
    "xpath_short",
    "xpath_string",
]


def contains(left: ColumnOrName, right: ColumnOrName) -> Column:
    """Whether `left` has `right` in it.

    Examples:
        >>> spark.range(1).select(F.contains(F.lit("harbour"), F.lit("arb"))).first()[0]
        True
    """
    return call("contains", left, right)


def startswith(str: ColumnOrName, prefix: ColumnOrName) -> Column:
    """Whether the text begins with `prefix`.

    Examples:
        >>> spark.range(1).select(F.startswith(F.lit("harbour"), F.lit("har"))).first()[0]
        True
    """
    return call("startswith", str, prefix)


def endswith(str: ColumnOrName, suffix: ColumnOrName) -> Column:
    """Whether the text ends with `suffix`.

    Examples:
        >>> spark.range(1).select(F.endswith(F.lit("harbour"), F.lit("har"))).first()[0]
        False
    """
    return call("endswith", str, suffix)


def locate(substr: str, str: ColumnOrName, pos: int = 1) -> Column:
    """Where `substr` first occurs from `pos` on, or 0.

    Examples:
        >>> spark.range(1).select(F.locate("r", F.lit("harbour"), 4)).first()[0]
        7
    """
    return call("locate", literal(substr), str, pos)


def position(substr: ColumnOrName, str: ColumnOrName, start: ColumnOrName | None = None) -> Column:
    """`locate` with every argument a column.

    Examples:
        >>> spark.range(1).select(F.position(F.lit("r"), F.lit("harbour"))).first()[0]
        3
    """
    return call("position", substr, str, 1 if start is None else start)


def find_in_set(str: ColumnOrName, str_array: ColumnOrName) -> Column:
    """The position of `str` among the comma-separated items of `str_array`, or 0.

    Examples:
        >>> spark.range(1).select(F.find_in_set(F.lit("b"), F.lit("a,b,c"))).first()[0]
        2
    """
    return call("find_in_set", str, str_array)


def like(str: ColumnOrName, pattern: ColumnOrName, escapeChar: Column | None = None) -> Column:
    """Whether the text fits a pattern in which `%` is any run of characters and `_` is one.

    Examples:
        >>> spark.range(1).select(F.like(F.lit("pier"), F.lit("p_e%"))).first()[0]
        True
    """
    return call("like", str, pattern, escapeChar)


def ilike(str: ColumnOrName, pattern: ColumnOrName, escapeChar: Column | None = None) -> Column:
    """`like`, in any case.

    Examples:
        >>> spark.range(1).select(F.ilike(F.lit("PIER"), F.lit("p%"))).first()[0]
        True
    """
    return call("ilike", str, pattern, escapeChar)


def rlike(str: ColumnOrName, regexp: ColumnOrName) -> Column:
    """Whether the regular expression matches somewhere.

    Examples:
        >>> spark.range(1).select(F.rlike(F.lit("pier 4"), F.lit("[0-9]"))).first()[0]
        True
    """
    return call("rlike", str, regexp)


def regexp(str: ColumnOrName, regexp: ColumnOrName) -> Column:
    """The same as `rlike`.

    Examples:
        >>> spark.range(1).select(F.regexp(F.lit("pier"), F.lit("[0-9]"))).first()[0]
        False
    """
    return call("regexp", str, regexp)


def regexp_like(str: ColumnOrName, regexp: ColumnOrName) -> Column:
    """The same as `rlike`.

    Examples:
        >>> spark.range(1).select(F.regexp_like(F.lit("pier"), F.lit("^p"))).first()[0]
        True
    """
    return call("regexp_like", str, regexp)


def regexp_count(str: ColumnOrName, regexp: ColumnOrName) -> Column:
    """How often the regular expression matches.

    Examples:
        >>> spark.range(1).select(F.regexp_count(F.lit("1, 22, 333"), F.lit("[0-9]+"))).first()[0]
        3
    """
    return call("regexp_count", str, regexp)


def regexp_extract_all(str: ColumnOrName, regexp: ColumnOrName, idx: Column | int | None = None) -> Column:
    """Group `idx` of every match.

    Examples:
        >>> spark.range(1).select(F.regexp_extract_all(F.lit("a1 b2"), F.lit("([a-z])[0-9]"))).first()[0]
        ['a', 'b']
    """
    return call("regexp_extract_all", str, regexp, 1 if idx is None else idx)


def regexp_instr(str: ColumnOrName, regexp: ColumnOrName, idx: Column | int | None = None) -> Column:
    """Where the first match begins, or 0.

    Examples:
        >>> spark.range(1).select(F.regexp_instr(F.lit("pier 42"), F.lit("[0-9]+"))).first()[0]
        6
    """
    return call("regexp_instr", str, regexp, 0 if idx is None else idx)


def regexp_substr(str: ColumnOrName, regexp: ColumnOrName) -> Column:
    """The first match, or null.

    Examples:
        >>> spark.range(1).select(F.regexp_substr(F.lit("pier 42"), F.lit("[0-9]+"))).first()[0]
        '42'
    """
    return call("regexp_substr", str, regexp)


def xpath(xml: ColumnOrName, path: ColumnOrName) -> Column:
    """The text of each node that `path` selects.

    Examples:
        >>> spark.range(1).select(F.xpath(F.lit("<a><b>1</b><b>2</b></a>"), F.lit("a/b/text()"))).first()[0]
        ['1', '2']
    """
    return call("xpath", xml, path)


def xpath_string(xml: ColumnOrName, path: ColumnOrName) -> Column:
    """The text of the first node that `path` selects.

    Examples:
        >>> spark.range(1).select(F.xpath_string(F.lit("<a>pier</a>"), F.lit("a"))).first()[0]
        'pier'
    """
    return call("xpath_string", xml, path)


def xpath_boolean(xml: ColumnOrName, path: ColumnOrName) -> Column:
    """Whether `path` is true or selects a node.

    Examples:
        >>> spark.range(1).select(F.xpath_boolean(F.lit("<a><b/></a>"), F.lit("a/b"))).first()[0]
        True
    """
    return call("xpath_boolean", xml, path)


def xpath_double(xml: ColumnOrName, path: ColumnOrName) -> Column:
    """The value of `path` as a double.

    Examples:
        >>> spark.range(1).select(F.xpath_double(F.lit("<a>1.5</a>"), F.lit("a"))).first()[0]
        1.5
    """
    return call("xpath_double", xml, path)


def xpath_number(xml: ColumnOrName, path: ColumnOrName) -> Column:
    """The same as `xpath_double`.

    Examples:
        >>> spark.range(1).select(F.xpath_number(F.lit("<a>1.5</a>"), F.lit("a"))).first()[0]
        1.5
    """
    return call("xpath_number", xml, path)


def xpath_float(xml: ColumnOrName, path: ColumnOrName) -> Column:
    """The value of `path` as a float.

    Examples:
        >>> spark.range(1).select(F.xpath_float(F.lit("<a>1.5</a>"), F.lit("a"))).first()[0]
        1.5
    """
    return call("xpath_float", xml, path)


def xpath_long(xml: ColumnOrName, path: ColumnOrName) -> Column:
    """The value of `path` as a long.

    Examples:
        >>> spark.range(1).select(F.xpath_long(F.lit("<a><b/><b/></a>"), F.lit("count(a/b)"))).first()[0]
        2
    """
    return call("xpath_long", xml, path)


def xpath_int(xml: ColumnOrName, path: ColumnOrName) -> Column:
    """The value of `path` as an int.

    Examples:
        >>> spark.range(1).select(F.xpath_int(F.lit("<a>7</a>"), F.lit("a"))).first()[0]
        7
    """
    return call("xpath_int", xml, path)


def xpath_short(xml: ColumnOrName, path: ColumnOrName) -> Column:
    """The value of `path` as a short.

    Examples:
        >>> spark.range(1).select(F.xpath_short(F.lit("<a>7</a>"), F.lit("a"))).first()[0]
        7
    """
    return call("xpath_short", xml, path)
