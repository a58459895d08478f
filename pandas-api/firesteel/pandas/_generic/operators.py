"""Arithmetic, comparisons and NumPy's ufuncs."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, Self

import numpy as np

import pandas as pd
from firesteel.pandas._core import align, workers
from firesteel.pandas._core.arithmetic import ARITHMETIC, COMPARISONS, LOGIC, binary, chosen
from firesteel.pandas._core.fields import Field, constant, number, truth
from firesteel.pandas._core.table import Table, one_label
from firesteel.pandas._generic.base import Base, frame_of, lazy, local, series_of
from firesteel.sql import functions as F

_UFUNCS = {
    np.add: "add",
    np.subtract: "sub",
    np.multiply: "mul",
    np.true_divide: "truediv",
    np.floor_divide: "floordiv",
    np.remainder: "mod",
}


def widened(table: Table, labels: Any, fill_value: Any = np.nan) -> Table:
    """With these columns, of which the new ones hold only `fill_value`."""
    if table.labels.equals(labels):
        return table
    found = table.labels.get_indexer(labels)
    return table.with_columns([table.columns[at] if at >= 0 else constant(fill_value) for at in found], labels)


class Operators(Base):
    def _operate(
        self, name: str, other: Any, axis: Any = "columns", fill_value: Any = None, swapped: bool = False
    ) -> Any:
        other = lazy(other)
        if isinstance(other, Base) and other.ndim > self.ndim:
            return NotImplemented
        table, operands = self._paired(other, self.ndim == 2 and self._across(axis))
        fields = []
        for field, operand in zip(table.columns, operands, strict=True):
            pair = [field, operand] if fill_value is None else _filled(field, operand, fill_value)
            fields.append(binary(table, name, *(pair[::-1] if swapped else pair)))
        return self._of(table.with_columns(fields))

    def _paired(self, other: Any, across: bool) -> tuple[Table, Sequence[Any]]:
        """Unlike an assignment, an operator keeps the labels of both sides."""
        table = self._table
        if not isinstance(other, Base):
            return self._operands(table, other, across)
        if across and other.ndim == 1:
            values = local(other, "Matching a Series with the columns")
            labels = table.labels if table.labels.equals(values.index) else table.labels.join(values.index, how="outer")
            return widened(table, labels), list(values.reindex(labels))
        table, theirs = align.aligned(table, other._table)
        if other.ndim == 1:
            unnamed = self.ndim == 1 and not table.labels.equals(theirs.labels)
            return table.with_columns(table.columns, one_label(None) if unnamed else None), theirs.columns * len(
                table.columns
            )
        labels = table.labels if table.labels.equals(theirs.labels) else table.labels.join(theirs.labels, how="outer")
        table = widened(table, labels)
        theirs = widened(theirs.with_columns(theirs.columns, rows=table.rows), labels)
        return table.with_columns(table.columns, rows=theirs.rows), theirs.columns

    def _compare(self, name: str, other: Any) -> Any:
        other = lazy(other)
        if isinstance(other, Base) and other.ndim == self.ndim:
            same_columns = self.ndim == 1 or self._table.labels.equals(other._table.labels)
            if not (same_columns and align.same_labels(self._table, other._table)):
                raise ValueError(f"Can only compare identically-labeled {type(self).__name__} objects")
        return self._operate(name, other)

    def _unary(self, function: Callable[[Any], Any], native: Callable[[Field], Field], families: Sequence[str]) -> Self:
        def apply(field: Field) -> Field:
            is_native = field.kind.family in families and field.kind.dtype.kind not in "uO"
            return native(field) if is_native else workers.by_value(self._table, field, function)

        return self._map(apply)

    def __neg__(self) -> Self:
        return self._unary(lambda values: -values, lambda field: field.holding(-field.raw), ["int", "float"])

    def __pos__(self) -> Self:
        return self.copy()

    def __invert__(self) -> Self:
        def invert(field: Field) -> Field:
            # A test of strings has no answer for a missing one. Neither it nor its opposite selects that row.
            return (
                field.holding(~field.raw)
                if field.stated.family == "bool"
                else workers.by_value(self._table, field, lambda values: ~values)
            )

        return self._map(invert)

    def abs(self) -> Self:
        return self._unary(abs, lambda field: field.holding(F.abs(field.raw)), ["int", "float"])

    __abs__ = abs

    def round(self, decimals: Any = 0) -> Self:
        def rounded(field: Field, digits: Any) -> Field:
            if digits is None or field.kind.family not in ("int", "float"):
                return field
            if field.kind.dtype == "float64" and 0 <= digits <= 22:
                return number(F.rint(field.column * 10.0**digits) / 10.0**digits, field.kind)
            return workers.by_value(self._table, field, lambda values: values.round(digits))

        table, digits = self._operands(self._table, decimals, across=True)
        return self._of(table.with_columns(list(map(rounded, table.columns, digits))))

    __round__ = round

    def __divmod__(self, other: Any) -> tuple[Any, Any]:
        return self._operate("floordiv", other), self._operate("mod", other)

    def __rdivmod__(self, other: Any) -> tuple[Any, Any]:
        return self._operate("floordiv", other, swapped=True), self._operate("mod", other, swapped=True)

    def __array_ufunc__(self, ufunc: Any, method: str, *inputs: Any, **options: Any) -> Any:
        if method != "__call__" or "out" in options:
            return NotImplemented
        swapped = inputs[0] is not self
        if ufunc in _UFUNCS and not options:
            return self._operate(_UFUNCS[ufunc], inputs[not swapped], swapped=swapped)
        if ufunc is np.isnan and all(field.stated.is_number for field in self._table.columns):
            return self._map(lambda field: truth(field.raw.isNull()))
        table, operands = (
            self._paired(lazy(inputs[not swapped]), self.ndim == 2)
            if ufunc.nin == 2
            else (self._table, [None] * len(self._table.columns))
        )

        def apply(field: Field, operand: Any, output: int) -> Field:
            given = [field, operand] if isinstance(operand, Field) else [field]
            scalars = [operand] * (ufunc.nin - len(given))

            def call(*values: Any) -> Any:
                result = ufunc(*[*values, *scalars][:: -1 if swapped else 1], **options)
                return result[output] if ufunc.nout > 1 else result

            return workers.by_values(table, given, call)

        results = tuple(
            (series_of if self.ndim == 1 else frame_of)(
                table.with_columns([apply(*pair, output) for pair in zip(table.columns, operands, strict=True)])
            )
            for output in range(ufunc.nout)
        )
        return results if ufunc.nout > 1 else results[0]

    __hash__ = None  # type: ignore[assignment]


def _filled(field: Field, operand: Any, fill_value: Any) -> list[Any]:
    """Where both are missing, so is the result."""
    if not isinstance(operand, Field):
        return [field, fill_value] if pd.isna(operand) else [chosen(field.raw.isNotNull(), field, fill_value), operand]
    return [
        chosen(own.raw.isNotNull() | other.raw.isNull(), own, fill_value)
        for own, other in ((field, operand), (operand, field))
    ]


def _define(name: str, swapped: bool) -> None:
    def operator(self: Operators, other: Any) -> Any:
        return self._compare(name, other) if name in COMPARISONS else self._operate(name, other, swapped=swapped)

    def method(self: Operators, other: Any, axis: Any = "columns", fill_value: Any = None) -> Any:
        return self._operate(name, other, axis, fill_value, swapped)

    def in_place(self: Any, other: Any) -> Any:
        result = operator(self, other)
        if result is NotImplemented:
            return result
        if not align.same_labels(self._table, result._table):
            result = result.reindex(self.index)
        labels = self._table.labels
        self._table = widened(result._table, labels) if self.ndim == 2 else replace(result._table, labels=labels)
        return self

    prefix = "r" * swapped
    if not swapped and name not in COMPARISONS:
        setattr(Operators, f"__i{name}__", in_place)
    setattr(Operators, f"__{prefix}{name}__", operator)
    synonyms = {"truediv": ["div", "divide"], "mul": ["multiply"], "sub": ["subtract"]}.get(name, [])
    for each in [name, *synonyms] if name not in LOGIC else []:
        if hasattr(pd.Series, prefix + each):
            setattr(Operators, prefix + each, method)


for _name in ARITHMETIC + LOGIC + COMPARISONS:
    _define(_name, False)
for _name in ARITHMETIC + LOGIC:
    _define(_name, True)
