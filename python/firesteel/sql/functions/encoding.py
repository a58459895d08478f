"""Numbers and bytes as text and back, digests, ciphers and URLs."""

from __future__ import annotations

from firesteel.sql.column import Column, ColumnOrName, literal
from firesteel.sql.functions._call import call

__all__ = [
    "aes_decrypt",
    "aes_encrypt",
    "base64",
    "bin",
    "conv",
    "crc32",
    "decode",
    "encode",
    "format_number",
    "hash",
    "hex",
    "is_valid_utf8",
    "make_valid_utf8",
    "md5",
    "parse_url",
    "sha",
    "sha1",
    "sha2",
    "to_binary",
    "to_char",
    "to_number",
    "to_varchar",
    "try_aes_decrypt",
    "try_parse_url",
    "try_to_binary",
    "try_to_number",
    "try_url_decode",
    "try_validate_utf8",
    "unbase64",
    "unhex",
    "url_decode",
    "url_encode",
    "validate_utf8",
    "xxhash64",
]


def bin(col: ColumnOrName) -> Column:
    """An integer's binary digits.

    Examples:
        >>> spark.range(1).select(F.bin(F.lit(10))).first()[0]
        '1010'
    """
    return call("bin", col)


def hex(col: ColumnOrName) -> Column:
    """A number, or the bytes of a value, in hexadecimal digits.

    Examples:
        >>> spark.range(1).select(F.hex(F.lit(255))).first()[0]
        'FF'
    """
    return call("hex", col)


def unhex(col: ColumnOrName) -> Column:
    """The bytes that hexadecimal digits stand for.

    Examples:
        >>> spark.range(1).select(F.unhex(F.lit("4142"))).first()[0]
        b'AB'
    """
    return call("unhex", col)


def conv(col: ColumnOrName, fromBase: int, toBase: int) -> Column:
    """A number's digits in another base.

    Examples:
        >>> spark.range(1).select(F.conv(F.lit("ff"), 16, 2)).first()[0]
        '11111111'
    """
    return call("conv", col, fromBase, toBase)


def base64(col: ColumnOrName) -> Column:
    """Bytes as Base64 text.

    Examples:
        >>> spark.range(1).select(F.base64(F.lit(b"pier"))).first()[0]
        'cGllcg=='
    """
    return call("base64", col)


def unbase64(col: ColumnOrName) -> Column:
    """The bytes of Base64 text.

    Examples:
        >>> spark.range(1).select(F.unbase64(F.lit("cGllcg=="))).first()[0]
        b'pier'
    """
    return call("unbase64", col)


def encode(col: ColumnOrName, charset: str) -> Column:
    """Text as bytes in a character set.

    Examples:
        >>> spark.range(1).select(F.encode(F.lit("pier"), "utf-8")).first()[0]
        b'pier'
    """
    return call("encode", col, literal(charset))


def decode(col: ColumnOrName, charset: str) -> Column:
    """Bytes in a character set as text.

    Examples:
        >>> spark.range(1).select(F.decode(F.lit(b"pier"), "us-ascii")).first()[0]
        'pier'
    """
    return call("decode", col, literal(charset))


def to_binary(col: ColumnOrName, format: ColumnOrName | None = None) -> Column:
    """The bytes of text in `format`: hex, which is the default, base64 or utf-8.

    Examples:
        >>> spark.range(1).select(F.to_binary(F.lit("4142"))).first()[0]
        b'AB'
    """
    return call("to_binary", col, format)


def try_to_binary(col: ColumnOrName, format: ColumnOrName | None = None) -> Column:
    """`to_binary`, with null for text that does not fit.

    Examples:
        >>> spark.range(1).select(F.try_to_binary(F.lit("zz"))).first()[0] is None
        True
    """
    return call("try_to_binary", col, format)


def is_valid_utf8(str: ColumnOrName) -> Column:
    """Whether the bytes of a string are well-formed UTF-8.

    Examples:
        >>> spark.range(1).select(F.is_valid_utf8(F.unhex(F.lit("ff")).cast("string"))).first()[0]
        False
    """
    return call("is_valid_utf8", str)


def make_valid_utf8(str: ColumnOrName) -> Column:
    """A string with U+FFFD in place of whatever is not UTF-8.

    Examples:
        >>> spark.range(1).select(F.make_valid_utf8(F.lit("pier"))).first()[0]
        'pier'
    """
    return call("make_valid_utf8", str)


def validate_utf8(str: ColumnOrName) -> Column:
    """The string itself, or an error if it is not UTF-8.

    Examples:
        >>> spark.range(1).select(F.validate_utf8(F.lit("pier"))).first()[0]
        'pier'
    """
    return call("validate_utf8", str)


def try_validate_utf8(str: ColumnOrName) -> Column:
    """The string itself, or null if it is not UTF-8.

    Examples:
        >>> spark.range(1).select(F.try_validate_utf8(F.unhex(F.lit("ff")).cast("string"))).first()[0] is None
        True
    """
    return call("try_validate_utf8", str)


def format_number(col: ColumnOrName, d: int) -> Column:
    """A number with `d` decimals and commas between its thousands.

    Examples:
        >>> spark.range(1).select(F.format_number(F.lit(1234567.891), 2)).first()[0]
        '1,234,567.89'
    """
    return call("format_number", col, d)


def to_char(col: ColumnOrName, format: ColumnOrName) -> Column:
    """A number, a time or bytes as text, laid out by `format`.

    Examples:
        >>> spark.range(1).select(F.to_char(F.lit(12.5), F.lit("99.00"))).first()[0]
        '12.50'
    """
    return call("to_char", col, format)


def to_varchar(col: ColumnOrName, format: ColumnOrName) -> Column:
    """The same as `to_char`.

    Examples:
        >>> spark.range(1).select(F.to_varchar(F.lit(1200), F.lit("9,999"))).first()[0]
        '1,200'
    """
    return call("to_varchar", col, format)


def to_number(col: ColumnOrName, format: ColumnOrName) -> Column:
    """The decimal in text that is laid out by `format`.

    Examples:
        >>> spark.range(1).select(F.to_number(F.lit("$1,200"), F.lit("$9,999"))).first()[0]
        Decimal('1200')
    """
    return call("to_number", col, format)


def try_to_number(col: ColumnOrName, format: ColumnOrName) -> Column:
    """`to_number`, with null for text that does not fit.

    Examples:
        >>> spark.range(1).select(F.try_to_number(F.lit("many"), F.lit("999"))).first()[0] is None
        True
    """
    return call("try_to_number", col, format)


def crc32(col: ColumnOrName) -> Column:
    """The CRC-32 checksum of the bytes.

    Examples:
        >>> spark.range(1).select(F.crc32(F.lit("pier"))).first()[0]
        2885419229
    """
    return call("crc32", col)


def md5(col: ColumnOrName) -> Column:
    """The MD5 digest in hexadecimal.

    Examples:
        >>> spark.range(1).select(F.md5(F.lit("pier"))).first()[0]
        'c72e2158c941635b8ab6c33abcadf6da'
    """
    return call("md5", col)


def sha1(col: ColumnOrName) -> Column:
    """The SHA-1 digest in hexadecimal.

    Examples:
        >>> spark.range(1).select(F.sha1(F.lit("pier"))).first()[0]
        'dd6f68210b117c4dc26ec1f124066a9380a75187'
    """
    return call("sha1", col)


def sha(col: ColumnOrName) -> Column:
    """The same as `sha1`.

    Examples:
        >>> spark.range(1).select(F.sha(F.lit("pier"))).first()[0]
        'dd6f68210b117c4dc26ec1f124066a9380a75187'
    """
    return call("sha", col)


def sha2(col: ColumnOrName, numBits: int) -> Column:
    """The SHA-2 digest of 224, 256, 384 or 512 bits, in hexadecimal.

    Examples:
        >>> spark.range(1).select(F.sha2(F.lit("pier"), 224)).first()[0]
        '403da68dab0316abe23d4ae20062dd794ef590eac06dace92b6bec0e'
    """
    return call("sha2", col, numBits)


def hash(*cols: ColumnOrName) -> Column:
    """A 32-bit Murmur3 hash of the values, the same as PySpark's.

    Examples:
        >>> spark.range(1).select(F.hash(F.lit("pier"), F.lit(4))).first()[0]
        199760107
    """
    return call("hash", *cols)


def xxhash64(*cols: ColumnOrName) -> Column:
    """A 64-bit xxHash of the values, the same as PySpark's.

    Examples:
        >>> spark.range(1).select(F.xxhash64(F.lit("pier"), F.lit(4))).first()[0]
        -2944975676169202980
    """
    return call("xxhash64", *cols)


def aes_encrypt(
    input: ColumnOrName,
    key: ColumnOrName,
    mode: ColumnOrName | None = None,
    padding: ColumnOrName | None = None,
    iv: ColumnOrName | None = None,
    aad: ColumnOrName | None = None,
) -> Column:
    """Encrypts with a key of 16, 24 or 32 bytes, in the mode GCM unless CBC or ECB is given.

    Examples:
        >>> len(spark.range(1).select(F.aes_encrypt(F.lit("pier"), F.lit("k" * 16))).first()[0])
        32
    """
    return call("aes_encrypt", input, key, *_cipher(mode, padding), _or_empty(iv), _or_empty(aad))


def aes_decrypt(
    input: ColumnOrName,
    key: ColumnOrName,
    mode: ColumnOrName | None = None,
    padding: ColumnOrName | None = None,
    aad: ColumnOrName | None = None,
) -> Column:
    """Undoes `aes_encrypt`.

    Examples:
        >>> key = F.lit("k" * 16)
        >>> spark.range(1).select(F.aes_decrypt(F.aes_encrypt(F.lit("pier"), key), key)).first()[0]
        b'pier'
    """
    return call("aes_decrypt", input, key, *_cipher(mode, padding), _or_empty(aad))


def try_aes_decrypt(
    input: ColumnOrName,
    key: ColumnOrName,
    mode: ColumnOrName | None = None,
    padding: ColumnOrName | None = None,
    aad: ColumnOrName | None = None,
) -> Column:
    """`aes_decrypt`, with null where the key or the data is wrong.

    Examples:
        >>> spark.range(1).select(F.try_aes_decrypt(F.lit("x" * 40), F.lit("k" * 16))).first()[0] is None
        True
    """
    return call("try_aes_decrypt", input, key, *_cipher(mode, padding), _or_empty(aad))


def parse_url(url: ColumnOrName, partToExtract: ColumnOrName, key: ColumnOrName | None = None) -> Column:
    """A part of a URL, such as HOST, PATH or QUERY, or the value of `key` in its query.

    Examples:
        >>> spark.range(1).select(F.parse_url(F.lit("https://example.org/a?b=1"), F.lit("HOST"))).first()[0]
        'example.org'
    """
    return call("parse_url", url, partToExtract, key)


def try_parse_url(url: ColumnOrName, partToExtract: ColumnOrName, key: ColumnOrName | None = None) -> Column:
    """`parse_url`, with null for what is no URL.

    Examples:
        >>> spark.range(1).select(F.try_parse_url(F.lit("no url"), F.lit("HOST"))).first()[0] is None
        True
    """
    return call("try_parse_url", url, partToExtract, key)


def url_encode(str: ColumnOrName) -> Column:
    """Text as it is written in a URL's query.

    Examples:
        >>> spark.range(1).select(F.url_encode(F.lit("a b&c"))).first()[0]
        'a+b%26c'
    """
    return call("url_encode", str)


def url_decode(str: ColumnOrName) -> Column:
    """Undoes `url_encode`.

    Examples:
        >>> spark.range(1).select(F.url_decode(F.lit("a+b%26c"))).first()[0]
        'a b&c'
    """
    return call("url_decode", str)


def try_url_decode(str: ColumnOrName) -> Column:
    """`url_decode`, with null for a broken escape.

    Examples:
        >>> spark.range(1).select(F.try_url_decode(F.lit("100%"))).first()[0] is None
        True
    """
    return call("try_url_decode", str)


def _cipher(mode: ColumnOrName | None, padding: ColumnOrName | None) -> list[ColumnOrName]:
    return [literal("GCM") if mode is None else mode, literal("DEFAULT") if padding is None else padding]


def _or_empty(value: ColumnOrName | None) -> ColumnOrName:
    return literal("") if value is None else value
