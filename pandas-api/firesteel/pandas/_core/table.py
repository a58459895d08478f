"""What every frame, series and index is a view of."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any

import numpy as np
import pyarrow as pa

import pandas as pd
from firesteel.pandas._core import objects
from firesteel.pandas._core.fields import Field
from firesteel.pandas._core.kinds import INT, OBJECT, Kind
from firesteel.pandas._core.rows import Key, Rows, any_of, fresh_name, session
from firesteel.pandas.config import get_option
from firesteel.sql import Column, DataFrame, _transfer, types
from firesteel.sql import functions as F

_LONGEST_LIMIT = 2**31 - 1


def one_label(label: Any) -> Any:
    return pd.Index([label], dtype=OBJECT, tupleize_cols=False)


def labels_of(labels: Iterable[Any]) -> Any:
    return pd.Index(list(labels))


def pandas_frame(columns: Sequence[Any], labels: Any, index: Any) -> Any:
    frame = pd.DataFrame(dict(enumerate(columns)), index=pd.RangeIndex(len(index)), copy=False)
    frame.index, frame.columns = index, labels
    return frame


def pandas_index(levels: Sequence[Any], names: Sequence[Any]) -> Any:
    if len(levels) > 1:
        return pd.MultiIndex.from_arrays(levels, names=list(names))
    return pd.Index(levels[0], dtype=levels[0].dtype, tupleize_cols=False).rename(names[0])


def parts_of(frame: Any) -> list[Any]:
    """The levels and then the columns of a pandas frame."""
    return [*map(frame.index.get_level_values, range(frame.index.nlevels)), *(each for _, each in frame.items())]


def decoded(frame: DataFrame, fields: Sequence[Field]) -> list[Any]:
    """Runs a query, and gives a pandas Series for each field."""
    return _decoded(_selected(frame, fields).toArrow().columns, fields)


def _selected(frame: DataFrame, fields: Sequence[Field]) -> DataFrame:
    return frame.select(*(field.raw.alias(f"_{at}") for at, field in enumerate(fields)))


def _decoded(arrays: Sequence[Any], fields: Sequence[Field]) -> list[Any]:
    series = []
    for field, array in zip(fields, arrays, strict=True):
        values = field.stated.decode(array)
        series.append(values if array.null_count or field.gaps is None else values.astype(field.kind.dtype))
    return series


def uploaded(columns: Sequence[Any]) -> tuple[Rows, list[Field]]:
    kinds = [Kind.of_values(values) for values in columns]
    names = [fresh_name() for _ in columns]
    schema = types.StructType([types.StructField(name, kind.storage) for name, kind in zip(names, kinds, strict=True)])
    arrays = pa.table([kind.encode(values) for kind, values in zip(kinds, columns, strict=True)], names)
    rows = Rows.as_they_lie(session().createDataFrame(arrays, schema))
    return rows, [Field(F.col(name), kind, name=name) for name, kind in zip(names, kinds, strict=True)]


def named(rows: Rows, fields: Sequence[Field]) -> tuple[Rows, list[Field]]:
    """Makes each field a column of the frame."""
    new = {field: fresh_name() for field in fields if not field.name}
    questions = {field: field.gaps for field in fields if isinstance(field.gaps, Column)}
    frame = rows.frame

    @cache
    def answers() -> dict[Field, bool]:
        asked = frame.select(*(question.alias(f"_{at}") for at, question in enumerate(questions.values())))
        # Where there is no gap, Parquet's statistics usually say so without a row being read.
        if asked.where(any_of(map(F.col, asked.columns))).isEmpty():
            return dict.fromkeys(questions, False)
        found = asked.agg(*map(F.bool_or, asked.columns)).collect()[0] if len(questions) > 1 else [True]
        return dict(zip(questions, found, strict=True))

    def finished(field: Field) -> Field:
        asking = replace(field, gaps=partial(lambda key: answers()[key], field)) if field in questions else field
        return asking.named(new[field]) if field in new else asking

    return rows.adding({name: field.raw for field, name in new.items()}), [finished(field) for field in fields]


def from_engine(column: Column, kind: Kind, nullable: bool = True) -> Field:
    """A column that did not come from pandas, so that it may have NaN, or nulls among its integers."""
    if kind.family == "float":
        # Unlike `number`, this lets a filter through to Parquet's statistics.
        return Field(F.nanvl(column, F.lit(None)).cast(kind.storage), kind)
    return Field(column, kind).with_gaps(column) if nullable else Field(column, kind)


@dataclass(frozen=True, eq=False)
class Table:
    """Every field has a name in `rows`. `labels` is a pandas Index, with a label for each of `columns`."""

    rows: Rows
    index: tuple[Field, ...]
    names: tuple[Any, ...]
    columns: tuple[Field, ...]
    labels: Any

    @staticmethod
    def of(rows: Rows, index: Sequence[Field], names: Sequence[Any], columns: Sequence[Field], labels: Any) -> Table:
        """Without `index`, the rows are numbered."""
        if not index:
            rows, names = rows.numbered(), [None]
            index = [Field(F.col(rows.position), INT, name=rows.position, is_default=True)]
        rows, fields = named(rows, [*index, *columns])
        return Table(rows, tuple(fields[: len(index)]), tuple(names), tuple(fields[len(index) :]), labels)

    @staticmethod
    def from_pandas(frame: Any) -> Table:
        rows, fields = uploaded(parts_of(frame))
        levels = frame.index.nlevels
        is_default = (
            frame.index.name is None and frame.index.dtype == "int64" and frame.index.equals(pd.RangeIndex(len(frame)))
        )
        return Table.of(rows, [] if is_default else fields[:levels], frame.index.names, fields[levels:], frame.columns)

    @staticmethod
    def from_spark(frame: DataFrame, kinds: dict[str, Kind] | None = None) -> Table:
        """`kinds` gives some columns other dtypes than their types suggest."""
        names = [fresh_name() for _ in frame.columns]
        fields = [
            from_engine(F.col(name), (kinds or {}).get(each.name) or Kind.of_storage(each.dataType), each.nullable)
            for name, each in zip(names, frame.schema, strict=True)
        ]
        return Table.of(Rows.as_they_lie(frame.toDF(*names)), [], [], fields, labels_of(frame.columns))

    @property
    def fields(self) -> tuple[Field, ...]:
        return self.index + self.columns

    @property
    def counts_rows(self) -> bool:
        """Whether the index is 0, 1, 2 and so on."""
        return [level.name for level in self.index] == [self.rows.position]

    # Other columns of the same rows

    def with_columns(self, columns: Sequence[Field], labels: Any = None, rows: Rows | None = None) -> Table:
        return Table.of(rows or self.rows, self.index, self.names, columns, self.labels if labels is None else labels)

    def with_index(self, index: Sequence[Field], names: Sequence[Any]) -> Table:
        return Table.of(self.rows, index, names, self.columns, self.labels)

    def map(self, function: Callable[[Field], Field]) -> Table:
        return self.with_columns([function(field) for field in self.columns])

    def pick(self, positions: Iterable[int]) -> Table:
        chosen = list(positions)
        return self.with_columns([self.columns[at] for at in chosen], self.labels[chosen])

    def guide(self) -> Any:
        """A pandas Series from each label to its column's position, for pandas to select or rename."""
        return pd.Series(np.arange(len(self.columns)), index=self.labels)

    def guided(self, guide: Any) -> Table:
        return self.with_columns([self.columns[at] for at in guide], guide.index)

    def numbered(self) -> tuple[Table, Column]:
        return replace(self, rows=self.rows.numbered()), F.col(self.rows.position)

    def level(self, level: Any) -> int:
        """The position of a level that is given by its name or its number."""
        if level in self.names and not (isinstance(level, int) and None in self.names):
            return self.names.index(level)
        if not isinstance(level, int):
            raise KeyError(f"Level {level} not found")
        if not -len(self.index) <= level < len(self.index):
            raise IndexError(f"The index has {len(self.index)} level(s), so there is no level {level}.")
        return level % len(self.index)

    def find(self, label: Any) -> Field:
        """The column with a label, or else the level with that name."""
        if label not in self.labels and label is not None and label in self.names:
            return self.index[self.names.index(label)]
        found = self.guide().loc[label] if isinstance(self.labels, pd.MultiIndex) else self.labels.get_loc(label)
        if isinstance(found, pd.Series) and len(found) == 1:
            found = found.iloc[0]
        if not pd.api.types.is_integer(found):
            raise ValueError(f"The column label {label!r} is not unique.")
        return self.columns[found]

    # Other rows

    def on(self, frame: DataFrame, order: Sequence[Key] | None = None) -> Table:
        """The same fields, in a frame that was made from this one's."""
        order = self.rows.order if order is None else order
        return replace(self, rows=Rows(Rows(frame, order).narrow(field.name for field in self.fields), order))

    def where(self, condition: Column, rows: Rows | None = None) -> Table:
        return self.on((rows or self.rows).frame.where(condition))

    def keeping(self, mask: Field) -> Table:
        """Like `where`, for a condition that may hold a window."""
        rows, (test,) = named(self.rows, [mask])
        return self.where(test.raw, rows)

    def sorted(self, fields: Sequence[Field], ascending: Any = True, nulls_first: bool = False) -> Table:
        rows, keys = named(self.rows, [objects.ranked(self.rows.frame, field) for field in fields])
        ways = ascending if pd.api.types.is_list_like(ascending) else [ascending] * len(keys)
        if len(ways) != len(keys):
            raise ValueError(f"There are {len(keys)} keys, but {len(ways)} values in `ascending`.")
        order = [Key(key.name, bool(way), nulls_first) for key, way in zip(keys, ways, strict=True)]
        return self.on(rows.frame, [*order, *rows.order])

    def reversed(self) -> Table:
        return self.on(self.rows.frame, [key.reversed() for key in self.rows.order])

    def between(self, start: int, stop: int | None) -> Table:
        """By position, counted from the front."""
        if stop is not None and stop <= _LONGEST_LIMIT:
            first = self.rows.in_order().limit(stop)
            return self.on(first.offset(min(start, stop)) if start else first)
        table, position = self.numbered()
        return table.where((position >= start) & (F.lit(True) if stop is None else position < stop))

    def last(self, count: int) -> Table:
        return self.reversed().between(0, count).reversed()

    def kept(self) -> Table:
        """The same, computed once for the several queries that will read it."""
        return self.on(self.on(self.rows.frame).rows.frame.localCheckpoint(eager=False))

    # Queries

    def count(self) -> int:
        return self.rows.frame.count()

    def values(self, *aggregates: Field) -> list[Any]:
        """The value of each aggregate over all rows."""
        return [values.iloc[0] for values in decoded(self.rows.frame, aggregates)]

    def to_pandas(self) -> Any:
        index = () if self.counts_rows and self.columns else self.index
        parts = decoded(self.rows.in_order(), index + self.columns)
        labels = pandas_index(parts[: len(index)], self.names) if index else pd.RangeIndex(len(parts[0]))
        if self.index[0].is_default and labels.equals(pd.RangeIndex(len(labels))):
            labels = pd.RangeIndex(len(labels), name=self.names[0])
        return pandas_frame(parts[len(index) :], self.labels, labels)

    def batches(self) -> Iterator[Any]:
        """Pandas frames of all rows in order, of which Python holds one at a time."""
        for batch in _transfer.arrow_batches(_selected(self.rows.in_order(), self.fields)):
            parts, levels = _decoded(batch.columns, self.fields), len(self.index)
            yield pandas_frame(parts[levels:], self.labels, pandas_index(parts[:levels], self.names))

    def few(self, purpose: str) -> Any:
        """As a pandas frame, for an operation that the user might not expect to collect it."""
        limit = get_option("compute.max_rows")
        frame = (self if limit is None else self.between(0, limit + 1)).to_pandas()
        if limit is not None and len(frame) > limit:
            raise ValueError(
                f"{purpose} would collect more than {limit} rows. Raise the option compute.max_rows if that is meant."
            )
        return frame

    def sample(self) -> Any:
        """The first rows, as a pandas frame from which to infer types."""
        return self.between(0, get_option("compute.shortcut_limit")).to_pandas()

    def example(self) -> Any:
        """A pandas frame like this one. Its row is made up, unless only the data can tell what its values are like."""
        columns = [field.kind.example() for field in self.columns]
        return (
            self.sample()
            if any(each is None for each in columns)
            else pandas_frame(columns, self.labels, pd.RangeIndex(1))
        )

    def outline(self) -> Any:
        """A pandas frame without rows, which costs no query."""
        parts = [pd.Series([], dtype=field.stated.dtype) for field in self.fields]
        return pandas_frame(parts[len(self.index) :], self.labels, pandas_index(parts[: len(self.index)], self.names))
