"""Operators. pandas names the result's dtype, or raises; the engine computes it where it can do so exactly."""

from __future__ import annotations

import operator
from dataclasses import replace
from typing import Any

import numpy as np

import pandas as pd
from firesteel.pandas._core.fields import (
    Field,
    converted,
    equals,
    in_batches,
    is_missing,
    literal_like,
    number,
    unified,
)
from firesteel.pandas._core.kinds import FLOAT, OBJECT, Kind
from firesteel.pandas._core.table import Table, one_label
from firesteel.sql import Column
from firesteel.sql import functions as F

COMPARISONS = ("eq", "ne", "lt", "le", "gt", "ge")
ARITHMETIC = ("add", "sub", "mul", "truediv", "floordiv", "mod", "pow")
LOGIC = ("and", "or", "xor")


def _example(table: Table, operand: Any) -> Any:
    if not isinstance(operand, Field):
        return operand
    return table.with_columns([operand], one_label(None)).example().iloc[:, 0].reset_index(drop=True)


def binary(table: Table, name: str, left: Any, right: Any) -> Field:
    """Each operand is a field of `table` or a scalar. Of a comparison, the left is a field."""
    function = getattr(operator, f"__{name}__")
    if name in COMPARISONS + LOGIC:  # for which missing values do not change the dtype
        left, right = (replace(each, gaps=None) if isinstance(each, Field) else each for each in (left, right))
    examples = [_example(table, left), _example(table, right)]
    if all(isinstance(each, pd.Series) for each in examples) and len(examples[0]) != len(examples[1]):
        examples = [each for _, each in table.with_columns([left, right], pd.RangeIndex(2)).sample().items()]
    with np.errstate(all="ignore"):
        kind = Kind.of_values(function(*examples))
    if (
        name in ("floordiv", "mod")
        and kind.with_gaps() is not kind
        and isinstance(right, Field)
        and table.rows.any(right.raw.cast("long") == 0)
    ):
        kind = FLOAT
    native = (_compare if name in COMPARISONS else _logic if name in LOGIC else _compute)(name, left, right, kind)
    if native:
        return native
    if isinstance(left, Field) and isinstance(right, Field):
        return in_batches(function, [left, right], kind)
    if isinstance(left, Field):
        return in_batches(lambda values: function(values, right), [left], kind)
    return in_batches(lambda values: function(left, values), [right], kind)


def _field(operand: Any) -> Field:
    if isinstance(operand, Field):
        return operand
    kind = FLOAT if is_missing(operand) else Kind.of_scalar(operand)
    return Field(kind.literal(operand) if kind.family != "other" else F.lit(None), kind)


def _compare(name: str, left: Field, right: Any, kind: Kind) -> Field | None:
    own, other = left.stated, _field(right)
    if own.family == "category" and not isinstance(right, Field) and name in ("eq", "ne") and not is_missing(right):
        return Field(equals(left, right) if name == "eq" else ~equals(left, right), kind)
    if not isinstance(right, Field) and (own.is_temporal or own.dtype == "float32"):
        literal = literal_like(left, right if own.is_temporal or not other.stated.is_number else np.float32(right))
        if literal is None:
            return None
        other = Field(literal, own)
    if own.is_number and other.stated.is_number:
        wide = "double" if "float" in (own.family, other.stated.family) else "long"
        operands = [each.raw if own.family == other.stated.family else each.raw.cast(wide) for each in (left, other)]
    elif (
        own.storage == other.stated.storage
        and own.family == other.stated.family
        and own.family in ("text", "time", "duration")
    ):
        operands = [left.raw, other.raw]
    else:
        return None
    result = getattr(operator, name)(*operands)
    if kind.is_masked:
        return Field(result, kind)
    present = left.raw.isNotNull() & other.raw.isNotNull()
    return Field(~present | result if name == "ne" else present & result, kind)


def _logic(name: str, left: Any, right: Any, kind: Kind) -> Field | None:
    fields = [_field(left), _field(right)]
    if any(field.stated.family != "bool" for field in fields):
        return None
    first, second = (field.raw if kind.is_masked else field.raw.isNotNull() & field.raw for field in fields)
    return Field(first & second if name == "and" else first | second if name == "or" else first != second, kind)


def _compute(name: str, left: Any, right: Any, kind: Kind) -> Field | None:
    first, second = _field(left), _field(right)
    kinds = [first.stated, second.stated]
    if name == "add" and all(each.family == "text" for each in kinds):
        return Field(F.concat(first.raw, second.raw), kind)
    if name in ("add", "sub") and kind.is_temporal and all(each.is_temporal for each in kinds):
        return Field(kind.from_ticks(getattr(operator, name)(first.ticks, second.ticks)), kind)
    if (
        not all(each.is_number for each in kinds)
        or kind.dtype not in ("int64", "float64", "Int64", "Float64", "int32")
        or name == "pow"
    ):
        return None
    operands = [first.raw.cast(kind.storage), second.raw.cast(kind.storage)]
    if name in ("add", "sub", "mul"):
        return number(getattr(operator, name)(*operands), kind)
    if kind.family == "int" and kind.is_masked:
        return None
    function = {"truediv": "divide", "floordiv": "floor_divide", "mod": "remainder"}[name]
    return number(
        F.call_function(f"$pandas_{'integer' if kind.family == 'int' else 'float'}_{function}", *operands), kind
    )


def is_true(field: Field) -> Column:
    """Python's truth of each value; null for a missing one."""
    match field.stated.family:
        case "bool":
            return field.raw
        case "int" | "float":
            return field.raw != 0
        case "text":
            return field.raw != ""
    return F.when(
        field.raw.isNotNull(), in_batches(lambda values: values.astype(OBJECT).map(bool), [field], Kind.of("bool")).raw
    )


def chosen(condition: Column, field: Field, other: Any) -> Field:
    """`field` where the condition holds, and elsewhere `other`: a field or a scalar."""
    if isinstance(other, Field):
        first, second = unified([field, other])
        return first.holding(F.when(condition, first.raw).otherwise(second.raw))
    if is_missing(other):
        return field.with_gaps(F.when(condition, field.raw))
    kind = accepting(field.kind, other)
    widened = converted(field, kind)
    literal = literal_like(widened, other)
    return widened.holding(
        F.when(condition, widened.raw).otherwise(kind.literal(other) if literal is None else literal)
    )


def accepting(kind: Kind, value: Any) -> Kind:
    """What a column becomes when pandas puts `value` into it."""
    example = kind.example()
    if example is None:
        return kind if Kind.of_scalar(value) == kind else Kind.of(OBJECT)
    mixed = pd.concat([example, example], ignore_index=True).where([True, False], value)
    return Kind.of_values(mixed.astype(OBJECT) if kind.dtype == OBJECT and kind.family != "bool" else mixed)
