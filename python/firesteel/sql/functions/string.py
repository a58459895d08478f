"""Functions of text. Positions count characters, from 1."""

from __future__ import annotations

from firesteel.sql.column import Column, ColumnOrName, literal, to_columns
from firesteel.sql.functions._call import call

__all__ = [
    "ascii",
    "bit_length",
    "btrim",
    "char",
    "char_length",
    "character_length",
    "chr",
    "concat",
    "concat_ws",
    "elt",
    "format_string",
    "initcap",
    "instr",
    "lcase",
    "left",
    "length",
    "levenshtein",
    "lower",
    "lpad",
    "ltrim",
    "mask",
    "octet_length",
    "overlay",
    "printf",
    "quote",
    "randstr",
    "regexp_extract",
    "regexp_replace",
    "repeat",
    "replace",
    "right",
    "rpad",
    "rtrim",
    "sentences",
    "soundex",
    "split",
    "split_part",
    "substr",
    "substring",
    "substring_index",
    "translate",
    "trim",
    "ucase",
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


def lcase(str: ColumnOrName) -> Column:
    """The same as `lower`.

    Examples:
        >>> spark.range(1).select(F.lcase(F.lit("Pier"))).first()[0]
        'pier'
    """
    return call("lcase", str)


def ucase(str: ColumnOrName) -> Column:
    """The same as `upper`.

    Examples:
        >>> spark.range(1).select(F.ucase(F.lit("Pier"))).first()[0]
        'PIER'
    """
    return call("ucase", str)


def char_length(str: ColumnOrName) -> Column:
    """The same as `length`.

    Examples:
        >>> spark.range(1).select(F.char_length(F.lit("pier"))).first()[0]
        4
    """
    return call("char_length", str)


def character_length(str: ColumnOrName) -> Column:
    """The same as `length`.

    Examples:
        >>> spark.range(1).select(F.character_length(F.lit("pier"))).first()[0]
        4
    """
    return call("character_length", str)


def octet_length(col: ColumnOrName) -> Column:
    """How many bytes the text has in UTF-8.

    Examples:
        >>> spark.range(1).select(F.octet_length(F.lit("Größe"))).first()[0]
        7
    """
    return call("octet_length", col)


def bit_length(col: ColumnOrName) -> Column:
    """How many bits the text has in UTF-8.

    Examples:
        >>> spark.range(1).select(F.bit_length(F.lit("pier"))).first()[0]
        32
    """
    return call("bit_length", col)


def ascii(col: ColumnOrName) -> Column:
    """The code point of the first character.

    Examples:
        >>> spark.range(1).select(F.ascii(F.lit("A"))).first()[0]
        65
    """
    return call("ascii", col)


def char(col: ColumnOrName) -> Column:
    """The character with this code, taken modulo 256.

    Examples:
        >>> spark.range(1).select(F.char(F.lit(65))).first()[0]
        'A'
    """
    return call("char", col)


def btrim(str: ColumnOrName, trim: ColumnOrName | None = None) -> Column:
    """The text without spaces, or without the characters of `trim`, at either end.

    Examples:
        >>> spark.range(1).select(F.btrim(F.lit("--pier-"), F.lit("-"))).first()[0]
        'pier'
    """
    return call("btrim", str, trim)


def left(str: ColumnOrName, len: ColumnOrName) -> Column:
    """The first `len` characters.

    Examples:
        >>> spark.range(1).select(F.left(F.lit("harbour"), F.lit(3))).first()[0]
        'har'
    """
    return call("left", str, len)


def right(str: ColumnOrName, len: ColumnOrName) -> Column:
    """The last `len` characters.

    Examples:
        >>> spark.range(1).select(F.right(F.lit("harbour"), F.lit(3))).first()[0]
        'our'
    """
    return call("right", str, len)


def substr(str: ColumnOrName, pos: ColumnOrName, len: ColumnOrName | None = None) -> Column:
    """`len` characters, or all, from `pos` on.

    Examples:
        >>> spark.range(1).select(F.substr(F.lit("harbour"), F.lit(4))).first()[0]
        'bour'
    """
    return call("substr", str, pos, len)


def substring_index(str: ColumnOrName, delim: str, count: int) -> Column:
    """The text before the `count`th `delim`, or after it from the right if `count` is negative.

    Examples:
        >>> spark.range(1).select(F.substring_index(F.lit("a.b.c"), ".", 2)).first()[0]
        'a.b'
    """
    return call("substring_index", str, literal(delim), count)


def split_part(src: ColumnOrName, delimiter: ColumnOrName, partNum: ColumnOrName) -> Column:
    """The `partNum`th piece between delimiters, counted from the right if negative.

    Examples:
        >>> spark.range(1).select(F.split_part(F.lit("a.b.c"), F.lit("."), F.lit(-1))).first()[0]
        'c'
    """
    return call("split_part", src, delimiter, partNum)


def overlay(src: ColumnOrName, replace: ColumnOrName, pos: ColumnOrName | int, len: ColumnOrName | int = -1) -> Column:
    """The text with `replace` written over `len` characters from `pos` on.

    Examples:
        >>> spark.range(1).select(F.overlay(F.lit("north pier"), F.lit("south"), 1)).first()[0]
        'south pier'
    """
    return call("overlay", src, replace, pos, len)


def repeat(col: ColumnOrName, n: ColumnOrName | int) -> Column:
    """The text `n` times over.

    Examples:
        >>> spark.range(1).select(F.repeat(F.lit("ab"), 3)).first()[0]
        'ababab'
    """
    return call("repeat", col, n)


def replace(src: ColumnOrName, search: ColumnOrName, replace: ColumnOrName | None = None) -> Column:
    """The text with each `search` replaced, or removed.

    Examples:
        >>> spark.range(1).select(F.replace(F.lit("a-b-c"), F.lit("-"), F.lit("+"))).first()[0]
        'a+b+c'
    """
    return call("replace", src, search, replace)


def translate(srcCol: ColumnOrName, matching: str, replace: str) -> Column:
    """Each character of `matching` replaced by the one at its place in `replace`, or removed.

    Examples:
        >>> spark.range(1).select(F.translate(F.lit("a-b_c"), "-_", "+")).first()[0]
        'a+bc'
    """
    return call("translate", srcCol, literal(matching), literal(replace))


def mask(
    col: ColumnOrName,
    upperChar: ColumnOrName | None = None,
    lowerChar: ColumnOrName | None = None,
    digitChar: ColumnOrName | None = None,
    otherChar: ColumnOrName | None = None,
) -> Column:
    """Hides capitals as X, small letters as x and digits as n, or as the characters given.

    Examples:
        >>> spark.range(1).select(F.mask(F.lit("Pier 4"))).first()[0]
        'Xxxx n'
    """
    shown = zip((upperChar, lowerChar, digitChar, otherChar), ("X", "x", "n", None), strict=True)
    return call("mask", col, *(literal(usual) if given is None else given for given, usual in shown))


def quote(col: ColumnOrName) -> Column:
    """The text in single quotes, with a backslash before those inside.

    Examples:
        >>> spark.range(1).select(F.quote(F.lit("pier"))).first()[0]
        "'pier'"
    """
    return call("quote", col)


def elt(*inputs: ColumnOrName) -> Column:
    """The input at the position that the first one gives.

    Examples:
        >>> spark.range(1).select(F.elt(F.lit(2), F.lit("ebb"), F.lit("flood"))).first()[0]
        'flood'
    """
    return call("elt", *inputs)


def format_string(format: str, *cols: ColumnOrName) -> Column:
    """The values in the places of `format`, as Java's `Formatter` lays them out.

    Examples:
        >>> spark.range(1).select(F.format_string("%s: %03d", F.lit("pier"), F.lit(4))).first()[0]
        'pier: 004'
    """
    return call("format_string", literal(format), *cols)


def printf(format: ColumnOrName, *cols: ColumnOrName) -> Column:
    """`format_string` with the format in a column.

    Examples:
        >>> spark.range(1).select(F.printf(F.lit("%.1f m"), F.lit(4.25))).first()[0]
        '4.3 m'
    """
    return call("printf", format, *cols)


def randstr(length: Column | int, seed: Column | int | None = None) -> Column:
    """Random letters and digits.

    Examples:
        >>> len(spark.range(1).select(F.randstr(8)).first()[0])
        8
    """
    return call("randstr", length, seed)


def sentences(
    string: ColumnOrName, language: ColumnOrName | None = None, country: ColumnOrName | None = None
) -> Column:
    """The words of each sentence.

    Examples:
        >>> spark.range(1).select(F.sentences(F.lit("Ebb first. Then flood."))).first()[0]
        [['Ebb', 'first'], ['Then', 'flood']]
    """
    return call("sentences", string, language, country)


def soundex(col: ColumnOrName) -> Column:
    """The Soundex code of an English name.

    Examples:
        >>> spark.range(1).select(F.soundex(F.lit("Harbour"))).first()[0]
        'H616'
    """
    return call("soundex", col)


def levenshtein(left: ColumnOrName, right: ColumnOrName, threshold: int | None = None) -> Column:
    """How many edits turn one text into the other, or -1 if more than `threshold`.

    Examples:
        >>> spark.range(1).select(F.levenshtein(F.lit("pier"), F.lit("peer"))).first()[0]
        1
    """
    return call("levenshtein", left, right, threshold)


chr = char
