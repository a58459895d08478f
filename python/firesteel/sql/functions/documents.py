"""JSON and CSV held in a column, and the type `variant`. The options are those of the readers and writers."""

from __future__ import annotations

from collections.abc import Mapping

from firesteel.errors._arguments import empty, expect
from firesteel.sql.column import Column, ColumnOrName, literal
from firesteel.sql.functions._call import call, settings, spelled
from firesteel.sql.types import ArrayType, StructType

__all__ = [
    "from_csv",
    "from_json",
    "get_json_object",
    "is_variant_null",
    "json_array_length",
    "json_object_keys",
    "json_tuple",
    "parse_json",
    "schema_of_csv",
    "schema_of_json",
    "schema_of_variant",
    "schema_of_variant_agg",
    "to_csv",
    "to_json",
    "to_variant_object",
    "try_parse_json",
    "try_variant_get",
    "variant_get",
]


def from_json(
    col: ColumnOrName, schema: ArrayType | StructType | Column | str, options: Mapping[str, str] | None = None
) -> Column:
    """The value of JSON text, as the type `schema`.

    Examples:
        >>> spark.range(1).select(F.from_json(F.lit('{"depth": 4}'), "depth int")).first()[0]
        Row(depth=4)
    """
    return call("from_json", col, spelled(schema), settings(options))


def to_json(col: ColumnOrName, options: Mapping[str, str] | None = None) -> Column:
    """A struct, an array, a map or a variant as JSON text.

    Examples:
        >>> spark.range(1).select(F.to_json(F.struct("id"))).first()[0]
        '{"id":0}'
    """
    return call("to_json", col, settings(options))


def schema_of_json(json: Column | str, options: Mapping[str, str] | None = None) -> Column:
    """The type that a constant piece of JSON would be read as.

    Examples:
        >>> spark.range(1).select(F.schema_of_json('{"depth": [4]}')).first()[0]
        'STRUCT<depth: ARRAY<BIGINT>>'
    """
    return call("schema_of_json", literal(expect("json", json, Column, str)), settings(options))


def get_json_object(col: ColumnOrName, path: str) -> Column:
    """What a path like `$.a[0].b` selects in JSON text, as text.

    Examples:
        >>> spark.range(1).select(F.get_json_object(F.lit('{"a": [4, 5]}'), "$.a[1]")).first()[0]
        '5'
    """
    return call("get_json_object", col, literal(path))


def json_tuple(col: ColumnOrName, *fields: str) -> Column:
    """A column for each of the named members of a JSON object, as text.

    Examples:
        >>> spark.range(1).select(F.json_tuple(F.lit('{"a": 4}'), "a")).first()[0]
        '4'
    """
    if not fields:
        raise empty("field")
    return call("json_tuple", col, *map(literal, fields))


def json_array_length(col: ColumnOrName) -> Column:
    """How many items the outermost JSON array has.

    Examples:
        >>> spark.range(1).select(F.json_array_length(F.lit("[4, [5, 6]]"))).first()[0]
        2
    """
    return call("json_array_length", col)


def json_object_keys(col: ColumnOrName) -> Column:
    """The names of the outermost JSON object's members.

    Examples:
        >>> spark.range(1).select(F.json_object_keys(F.lit('{"a": 4, "b": 5}'))).first()[0]
        ['a', 'b']
    """
    return call("json_object_keys", col)


def from_csv(col: ColumnOrName, schema: Column | str, options: Mapping[str, str] | None = None) -> Column:
    """A line of CSV as a struct of the type `schema`.

    Examples:
        >>> spark.range(1).select(F.from_csv(F.lit("4,north"), "depth int, pier string")).first()[0]
        Row(depth=4, pier='north')
    """
    return call("from_csv", col, spelled(schema), settings(options))


def to_csv(col: ColumnOrName, options: Mapping[str, str] | None = None) -> Column:
    """A struct as a line of CSV.

    Examples:
        >>> spark.range(1).select(F.to_csv(F.struct("id", F.lit("a,b")))).first()[0]
        '0,"a,b"'
    """
    return call("to_csv", col, settings(options))


def schema_of_csv(csv: Column | str, options: Mapping[str, str] | None = None) -> Column:
    """The type that a constant line of CSV would be read as.

    Examples:
        >>> spark.range(1).select(F.schema_of_csv("4,north")).first()[0]
        'STRUCT<_c0: INT, _c1: STRING>'
    """
    return call("schema_of_csv", literal(expect("csv", csv, Column, str)), settings(options))


def parse_json(col: ColumnOrName) -> Column:
    """JSON text as a variant.

    Examples:
        >>> spark.range(1).select(F.parse_json(F.lit('{"a": 4}'))).first()[0].toPython()
        {'a': 4}
    """
    return call("parse_json", col)


def try_parse_json(col: ColumnOrName) -> Column:
    """`parse_json`, with null for what is not JSON.

    Examples:
        >>> spark.range(1).select(F.try_parse_json(F.lit("{"))).first()[0] is None
        True
    """
    return call("try_parse_json", col)


def to_variant_object(col: ColumnOrName) -> Column:
    """A struct, a map or an array as a variant.

    Examples:
        >>> spark.range(1).select(F.to_variant_object(F.struct("id"))).first()[0].toJson()
        '{"id":0}'
    """
    return call("to_variant_object", col)


def variant_get(v: ColumnOrName, path: Column | str, targetType: str) -> Column:
    """What `path` selects in a variant, cast to `targetType`.

    Examples:
        >>> spark.range(1).select(F.variant_get(F.parse_json(F.lit("[4]")), "$[0]", "int")).first()[0]
        4
    """
    return call("variant_get", v, literal(path), literal(targetType))


def try_variant_get(v: ColumnOrName, path: Column | str, targetType: str) -> Column:
    """`variant_get`, with null where the cast fails.

    Examples:
        >>> spark.range(1).select(F.try_variant_get(F.parse_json(F.lit("[4]")), "$", "int")).first()[0] is None
        True
    """
    return call("try_variant_get", v, literal(path), literal(targetType))


def is_variant_null(v: ColumnOrName) -> Column:
    """Whether a variant holds JSON's null.

    Examples:
        >>> spark.range(1).select(F.is_variant_null(F.parse_json(F.lit("null")))).first()[0]
        True
    """
    return call("is_variant_null", v)


def schema_of_variant(v: ColumnOrName) -> Column:
    """The type of what a variant holds.

    Examples:
        >>> spark.range(1).select(F.schema_of_variant(F.parse_json(F.lit("[4]")))).first()[0]
        'ARRAY<BIGINT>'
    """
    return call("schema_of_variant", v)


def schema_of_variant_agg(v: ColumnOrName) -> Column:
    """The type that covers all the variants of a group.

    Examples:
        >>> spark.range(1).select(F.schema_of_variant_agg(F.parse_json(F.lit("[4]")))).first()[0]
        'ARRAY<BIGINT>'
    """
    return call("schema_of_variant_agg", v)
