"""The bits of integers, and bitmaps for exact distinct counts."""

from __future__ import annotations

from firesteel.sql.column import Column, ColumnOrName
from firesteel.sql.functions._call import call

__all__ = [
    "bit_and",
    "bit_count",
    "bit_get",
    "bit_or",
    "bit_xor",
    "bitmap_and_agg",
    "bitmap_bit_position",
    "bitmap_bucket_number",
    "bitmap_construct_agg",
    "bitmap_count",
    "bitmap_or_agg",
    "bitwiseNOT",
    "bitwise_not",
    "getbit",
    "shiftLeft",
    "shiftRight",
    "shiftRightUnsigned",
    "shiftleft",
    "shiftright",
    "shiftrightunsigned",
]


def bit_count(col: ColumnOrName) -> Column:
    """How many bits are set.

    Examples:
        >>> spark.range(1).select(F.bit_count(F.lit(7))).first()[0]
        3
    """
    return call("bit_count", col)


def bit_get(col: ColumnOrName, pos: ColumnOrName) -> Column:
    """The bit at `pos`, where 0 is the lowest.

    Examples:
        >>> spark.range(1).select(F.bit_get(F.lit(4), F.lit(2))).first()[0]
        1
    """
    return call("bit_get", col, pos)


def getbit(col: ColumnOrName, pos: ColumnOrName) -> Column:
    """The same as `bit_get`.

    Examples:
        >>> spark.range(1).select(F.getbit(F.lit(4), F.lit(1))).first()[0]
        0
    """
    return call("getbit", col, pos)


def bitwise_not(col: ColumnOrName) -> Column:
    """Every bit turned.

    Examples:
        >>> spark.range(1).select(F.bitwise_not(F.lit(0))).first()[0]
        -1
    """
    return call("~", col)


bitwiseNOT = bitwise_not


def shiftleft(col: ColumnOrName, numBits: int) -> Column:
    """The bits moved up by `numBits`.

    Examples:
        >>> spark.range(1).select(F.shiftleft(F.lit(3), 2)).first()[0]
        12
    """
    return call("shiftleft", col, numBits)


def shiftright(col: ColumnOrName, numBits: int) -> Column:
    """The bits moved down by `numBits`, keeping the sign.

    Examples:
        >>> spark.range(1).select(F.shiftright(F.lit(-8), 1)).first()[0]
        -4
    """
    return call("shiftright", col, numBits)


def shiftrightunsigned(col: ColumnOrName, numBits: int) -> Column:
    """The bits moved down by `numBits`, with zeros coming in.

    Examples:
        >>> spark.range(1).select(F.shiftrightunsigned(F.lit(-8), 28)).first()[0]
        15
    """
    return call("shiftrightunsigned", col, numBits)


shiftLeft = shiftleft


shiftRight = shiftright


shiftRightUnsigned = shiftrightunsigned


def bit_and(col: ColumnOrName) -> Column:
    """The bits that every value of a group has.

    Examples:
        >>> spark.range(1, 5).select(F.bit_and("id")).first()[0]
        0
    """
    return call("bit_and", col)


def bit_or(col: ColumnOrName) -> Column:
    """The bits that some value of a group has.

    Examples:
        >>> spark.range(1, 5).select(F.bit_or("id")).first()[0]
        7
    """
    return call("bit_or", col)


def bit_xor(col: ColumnOrName) -> Column:
    """The bits that an odd number of a group's values have.

    Examples:
        >>> spark.range(1, 5).select(F.bit_xor("id")).first()[0]
        4
    """
    return call("bit_xor", col)


def bitmap_bucket_number(col: ColumnOrName) -> Column:
    """Which bitmap of 32,768 bits a number belongs to.

    Examples:
        >>> spark.range(1).select(F.bitmap_bucket_number(F.lit(40000))).first()[0]
        2
    """
    return call("bitmap_bucket_number", col)


def bitmap_bit_position(col: ColumnOrName) -> Column:
    """A number's place in its bitmap.

    Examples:
        >>> spark.range(1).select(F.bitmap_bit_position(F.lit(40000))).first()[0]
        7231
    """
    return call("bitmap_bit_position", col)


def bitmap_construct_agg(col: ColumnOrName) -> Column:
    """A bitmap with a bit set for each position in a group.

    Examples:
        >>> spark.range(3).select(F.bitmap_construct_agg("id")).first()[0][0]
        7
    """
    return call("bitmap_construct_agg", col)


def bitmap_or_agg(col: ColumnOrName) -> Column:
    """The union of a group's bitmaps.

    Examples:
        >>> spark.range(1).select(F.bitmap_or_agg(F.lit(b"A"))).first()[0][0]
        65
    """
    return call("bitmap_or_agg", col)


def bitmap_and_agg(col: ColumnOrName) -> Column:
    """The intersection of a group's bitmaps.

    Examples:
        >>> spark.range(1).select(F.bitmap_and_agg(F.lit(b"A"))).first()[0][0]
        65
    """
    return call("bitmap_and_agg", col)


def bitmap_count(col: ColumnOrName) -> Column:
    """How many bits a bitmap has set.

    Examples:
        >>> spark.range(1).select(F.bitmap_count(F.lit(b"A"))).first()[0]
        2
    """
    return call("bitmap_count", col)
