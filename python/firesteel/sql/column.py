"""An expression over the columns of a frame."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, NoReturn, TypeAlias

from firesteel.errors import PySparkAttributeError, PySparkTypeError, PySparkValueError
from firesteel.errors._arguments import empty, expect, wrong_type
from firesteel.errors._traceback import user_facing
from firesteel.sql._literals import literal_node
from firesteel.sql._node import Node, describe, flatten
from firesteel.sql.types import DataType

if TYPE_CHECKING:
    from firesteel.sql.window import WindowSpec


def _operator(name: str) -> Callable[[Column, Any], Column]:
    return lambda left, right: left._call(name, right)


def _reflected(name: str) -> Callable[[Column, Any], Column]:
    return lambda right, left: Column(_operand(left))._call(name, right)


def _operand(value: Any) -> Node:
    return value._node if isinstance(value, Column) else literal_node(value)


@user_facing
class Column:
    """An expression, which means something only once a DataFrame method is given it.

    Arithmetic and comparison use Python's operators; `&`, `|` and `~` are and, or and not.

    Examples:
        >>> n = F.col("id")
        >>> spark.range(6).where((n % 2 == 1) & ~(n > 3)).select((n * 10).alias("n")).collect()
        [Row(n=10), Row(n=30)]
    """

    __slots__ = ("_node",)

    def __init__(self, node: Node) -> None:
        self._node = node

    @staticmethod
    def _applying(factory: Any, arguments: Iterable[Column]) -> Column:
        """What a Java `ExpressionFactory` makes of `arguments`."""
        return Column(Node("factory", tuple(argument._node for argument in arguments), (factory,)))

    def _for_engine(self) -> tuple[str, object]:
        return "column", flatten(self._node)

    def _call(self, name: str, *operands: Any) -> Column:
        return Column(Node("call", (self._node, *map(_operand, operands)), (name,)))

    def _wrap(self, kind: str, *details: Any) -> Column:
        return Column(Node(kind, (self._node,), details))

    __add__, __radd__ = _operator("+"), _reflected("+")
    __sub__, __rsub__ = _operator("-"), _reflected("-")
    __mul__, __rmul__ = _operator("*"), _reflected("*")
    __truediv__, __rtruediv__ = _operator("/"), _reflected("/")
    __mod__, __rmod__ = _operator("%"), _reflected("%")
    __pow__, __rpow__ = _operator("power"), _reflected("power")
    __and__, __rand__ = _operator("and"), _operator("and")
    __or__, __ror__ = _operator("or"), _operator("or")
    __lt__, __le__, __gt__, __ge__ = _operator("<"), _operator("<="), _operator(">"), _operator(">=")

    def __eq__(self, other: Any) -> Column:  # type: ignore[override]
        return self._call("=", other)

    def __ne__(self, other: Any) -> Column:  # type: ignore[override]
        return self._call("=", other)._call("not")

    def __neg__(self) -> Column:
        return self._call("negative")

    def __invert__(self) -> Column:
        return self._call("not")

    def __getitem__(self, key: Any) -> Column:
        if not isinstance(key, slice):
            return Column(Node("extract", (self._node, _operand(key))))
        if key.step is not None:
            raise PySparkValueError("A slice of a Column is substr(start, length), with no step.", "SLICE_WITH_STEP")
        return self.substr(key.start, key.stop)

    def __getattr__(self, item: str) -> Column:
        if item.startswith("__") or item == "_node":
            raise PySparkAttributeError(f"A Column has no attribute {item}.", "CANNOT_ACCESS_TO_DUNDER")
        return self[item]

    def __call__(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise PySparkTypeError(
            f"'Column' object is not callable: {describe(self._node)} reads a field, as no method has that name.",
            "NOT_CALLABLE",
        )

    def __iter__(self) -> NoReturn:
        raise PySparkTypeError(
            "Column is not iterable. Was a built-in such as max or sum called instead of the one in `functions`?",
            "NOT_ITERABLE",
            {"objectName": "Column"},
        )

    def __contains__(self, item: object) -> NoReturn:
        raise PySparkValueError(
            "`in` cannot look inside a Column. Use `contains` for text, or `array_contains`.",
            "CANNOT_APPLY_IN_FOR_COLUMN",
            {},
        )

    def __bool__(self) -> NoReturn:
        raise PySparkValueError(
            "A Column is neither true nor false until a query runs. Write &, | and ~ for `and`, `or` and `not`, "
            "with each comparison in parentheses.",
            "CANNOT_CONVERT_COLUMN_INTO_BOOL",
            {},
        )

    def __repr__(self) -> str:
        return f"Column<'{describe(self._node)}'>"

    def alias(self, *alias: str, metadata: dict[str, Any] | None = None) -> Column:
        """Name the result. A generator takes a name for each column that it makes.

        Examples:
            >>> spark.range(1).select(F.col("id").alias("berth", metadata={"unit": "m"})).schema["berth"].metadata
            {'unit': 'm'}
        """
        if not alias:
            raise empty("alias")
        if metadata is not None and len(alias) > 1:
            raise PySparkValueError(
                "Metadata goes with one name, not several.", "ONLY_ALLOWED_FOR_SINGLE_COLUMN", {"arg_name": "metadata"}
            )
        names = [expect("alias", name, str) for name in alias]
        return self._wrap("alias", names, None if metadata is None else json.dumps(metadata))

    name = alias

    def cast(self, dataType: DataType | str) -> Column:
        """Convert to another type. In ANSI mode, the default, a value that does not convert is an error.

        Examples:
            >>> spark.range(1).select(F.lit("12").cast("int")).first()[0]
            12
        """
        return self._wrap("cast", expect("dataType", dataType, DataType, str), False)

    astype = cast

    def try_cast(self, dataType: DataType | str) -> Column:
        """Like `cast`, with null for a value that does not convert.

        Examples:
            >>> spark.range(1).select(F.lit("dozen").try_cast("int").alias("n")).first()
            Row(n=None)
        """
        return self._wrap("cast", expect("dataType", dataType, DataType, str), True)

    def eqNullSafe(self, other: Any) -> Column:
        """Like `==`, but never null: two nulls are equal.

        Examples:
            >>> spark.range(1).select(F.lit(None).eqNullSafe(None)).first()[0]
            True
        """
        return self._call("<=>", other)

    def between(self, lowerBound: Any, upperBound: Any) -> Column:
        """Whether the value lies between two others, both included.

        Examples:
            >>> spark.range(9).where(F.col("id").between(2, 4)).count()
            3
        """
        return self._call(">=", lowerBound)._call("and", self._call("<=", upperBound))

    def isin(self, *cols: Any) -> Column:
        """Whether the value is among those given: one by one, as a list or set, or as the rows of a frame.

        Examples:
            >>> spark.range(9).where(F.col("id").isin([2, 4, 40])).count()
            2
        """
        from firesteel.sql.dataframe import DataFrame

        if len(cols) == 1 and isinstance(cols[0], DataFrame):
            return self._wrap("inSubquery", cols[0])
        candidates = cols[0] if len(cols) == 1 and isinstance(cols[0], (list, tuple, set, frozenset)) else cols
        return Column(Node("in", (self._node, *map(_operand, candidates))))

    def isNull(self) -> Column:
        """Whether the value is missing.

        Examples:
            >>> spark.createDataFrame([1.0, None], "double").where(F.col("value").isNull()).count()
            1
        """
        return self._call("isnull")

    def isNotNull(self) -> Column:
        """Whether there is a value.

        Examples:
            >>> spark.createDataFrame([1.0, None], "double").where(F.col("value").isNotNull()).collect()
            [Row(value=1.0)]
        """
        return self._call("isnotnull")

    def isNaN(self) -> Column:
        """Whether the value is floating point's "not a number", which null is not.

        Examples:
            >>> spark.createDataFrame([float("nan"), None], "double").where(F.col("value").isNaN()).collect()
            [Row(value=nan)]
        """
        return self._call("isnan")

    def bitwiseAND(self, other: Any) -> Column:
        """The bits set in both whole numbers.

        Examples:
            >>> spark.range(6, 7).select(F.col("id").bitwiseAND(3)).first()[0]
            2
        """
        return self._call("&", other)

    def bitwiseOR(self, other: Any) -> Column:
        """The bits set in either whole number.

        Examples:
            >>> spark.range(6, 7).select(F.col("id").bitwiseOR(3)).first()[0]
            7
        """
        return self._call("|", other)

    def bitwiseXOR(self, other: Any) -> Column:
        """The bits set in just one of two whole numbers.

        Examples:
            >>> spark.range(6, 7).select(F.col("id").bitwiseXOR(3)).first()[0]
            5
        """
        return self._call("^", other)

    def contains(self, other: Any) -> Column:
        """Whether `other` occurs anywhere in the text.

        Examples:
            >>> spark.range(1).select(F.lit("harbour").contains("arb")).first()[0]
            True
        """
        return self._call("contains", other)

    def startswith(self, other: Any) -> Column:
        """Whether the text begins with `other`, taken literally.

        Examples:
            >>> spark.range(1).select(F.lit("harbour").startswith("har")).first()[0]
            True
        """
        return self._call("startswith", other)

    def endswith(self, other: Any) -> Column:
        """Whether the text finishes with `other`, taken literally.

        Examples:
            >>> spark.range(1).select(F.lit("harbour").endswith("our")).first()[0]
            True
        """
        return self._call("endswith", other)

    def like(self, other: str) -> Column:
        """Whether the whole text fits a pattern in which `_` is any character and `%` any run of them.

        Examples:
            >>> spark.range(1).select(F.lit("harbour").like("h_r%")).first()[0]
            True
        """
        return self._call("like", other)

    def ilike(self, other: str) -> Column:
        """`like`, without regard to case.

        Examples:
            >>> spark.range(1).select(F.lit("harbour").ilike("HAR%")).first()[0]
            True
        """
        return self._call("ilike", other)

    def rlike(self, other: str) -> Column:
        """Whether a regular expression, in Java's syntax, matches anywhere in the text.

        Examples:
            >>> spark.range(1).select(F.lit("berth 12").rlike("[0-9]+$")).first()[0]
            True
        """
        return self._call("rlike", other)

    def substr(self, startPos: int | Column, length: int | Column) -> Column:
        """`length` characters from `startPos`, which counts from 1.

        Examples:
            >>> spark.range(1).select(F.lit("harbour").substr(2, 3)).first()[0]
            'arb'
        """
        return self._call("substr", expect("startPos", startPos, Column, int), expect("length", length, Column, int))

    def getItem(self, key: Any) -> Column:
        """An array's element, counted from 0, or a map's value: the same as `column[key]`.

        Examples:
            >>> spark.range(1).select(F.lit([4, 5]).getItem(1)).first()[0]
            5
        """
        return self[key]

    def getField(self, name: Any) -> Column:
        """A struct's field: the same as `column[name]`.

        Examples:
            >>> spark.range(1).select(F.struct("id").getField("id")).first()[0]
            0
        """
        return self[name]

    def withField(self, fieldName: str, col: Column) -> Column:
        """The struct with a field added or replaced. A dotted name reaches into inner structs.

        Examples:
            >>> spark.range(1).select(F.struct("id").withField("pier", F.lit("north"))).first()[0]
            Row(id=0, pier='north')
        """
        value = expect("col", col, Column)._node
        return Column(Node("updateField", (self._node, value), (expect("fieldName", fieldName, str),)))

    def dropFields(self, *fieldNames: str) -> Column:
        """The struct without some fields. Names that it lacks are ignored.

        Examples:
            >>> spark.range(1).select(F.struct("id", F.lit(2).alias("n")).dropFields("id")).first()[0]
            Row(n=2)
        """
        struct = self
        for name in fieldNames:
            struct = struct._wrap("updateField", expect("fieldNames", name, str))
        return struct

    def asc(self) -> Column:
        """A sort key: smallest first, after the nulls.

        Examples:
            >>> spark.createDataFrame([2, None, 1], "int").sort(F.col("value").asc()).collect()
            [Row(value=None), Row(value=1), Row(value=2)]
        """
        return self._wrap("order", True, True)

    asc_nulls_first = asc

    def asc_nulls_last(self) -> Column:
        """A sort key: smallest first, and nulls at the end.

        Examples:
            >>> spark.createDataFrame([2, None, 1], "int").sort(F.col("value").asc_nulls_last()).collect()
            [Row(value=1), Row(value=2), Row(value=None)]
        """
        return self._wrap("order", True, False)

    def desc(self) -> Column:
        """A sort key: largest first, and nulls at the end.

        Examples:
            >>> spark.createDataFrame([1, None, 2], "int").sort(F.col("value").desc()).collect()
            [Row(value=2), Row(value=1), Row(value=None)]
        """
        return self._wrap("order", False, False)

    desc_nulls_last = desc

    def desc_nulls_first(self) -> Column:
        """A sort key: largest first, after the nulls.

        Examples:
            >>> spark.createDataFrame([1, None, 2], "int").sort(F.col("value").desc_nulls_first()).collect()
            [Row(value=None), Row(value=2), Row(value=1)]
        """
        return self._wrap("order", False, True)

    def when(self, condition: Column, value: Any) -> Column:
        """Add a branch to what `functions.when` began. The first true condition decides.

        Examples:
            >>> size = F.when(F.col("id") < 1, "none").when(F.col("id") < 2, "one")
            >>> [row[0] for row in spark.range(3).select(size).collect()]
            ['none', 'one', None]
        """
        return self._extend_case("when", expect("condition", condition, Column)._node, _operand(value))

    def otherwise(self, value: Any) -> Column:
        """The value for rows that fit no branch of `when`, which would be null.

        Examples:
            >>> [row[0] for row in spark.range(2).select(F.when(F.col("id") < 1, "none").otherwise("some")).collect()]
            ['none', 'some']
        """
        return self._extend_case("otherwise", _operand(value))

    def _extend_case(self, method: str, *parts: Node) -> Column:
        if self._node.kind != "case" or len(self._node.children) % 2:
            raise PySparkValueError(f"`{method}` has to follow `when` directly.", "INVALID_WHEN_USAGE", {})
        return Column(Node("case", self._node.children + parts))

    def over(self, window: WindowSpec) -> Column:
        """Compute an aggregate or a rank for each row, from the rows in its window.

        Examples:
            >>> [row[0] for row in spark.range(4).select(F.sum("id").over(Window.orderBy("id"))).collect()]
            [0, 1, 3, 6]
        """
        from firesteel.sql.window import WindowSpec

        return expect("window", window, WindowSpec)._around(self)

    def outer(self) -> Column:
        """Mark a column as one of the query around the frame, for a subquery or a lateral join.

        Examples:
            >>> even = spark.range(0, 9, 2).toDF("even").where(F.col("even") == F.col("id").outer())
            >>> spark.range(4).where(even.exists()).count()
            2
        """
        return self._wrap("outer")

    def transform(self, f: Callable[[Column], Column]) -> Column:
        """`f(self)`, so that functions chain as methods do.

        Examples:
            >>> spark.range(1).select(F.lit(" pier ").transform(F.trim).transform(F.upper)).first()[0]
            'PIER'
        """
        return f(self)


ColumnOrName: TypeAlias = Column | str


def to_column(value: ColumnOrName, argument: str = "col") -> Column:
    """A Column as it is, or the column that a string names."""
    if isinstance(value, Column):
        return value
    if isinstance(value, str):
        return Column(Node("column", (), (value,)))
    raise wrong_type(argument, value, "Column", "str")


def to_columns(values: tuple[Any, ...]) -> list[Column]:
    """The columns of a `*cols` parameter."""
    return [to_column(value) for value in unpacked(values)]


def unpacked(values: tuple[Any, ...]) -> list[Any]:
    """The arguments of a `*cols` parameter, which may also come as one list."""
    return list(values[0] if len(values) == 1 and isinstance(values[0], (list, tuple, set)) else values)


def literal(value: Any) -> Column:
    """A Column as it is, or a constant."""
    return value if isinstance(value, Column) else Column(literal_node(value))
