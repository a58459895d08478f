"""Aggregation by keys."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any

from firesteel.pandas._core import objects
from firesteel.pandas._core.fields import Field, may_lack
from firesteel.pandas._core.reductions import OF_NOTHING, Reducer
from firesteel.pandas._core.rows import Key, Rows, all_of, fresh_name
from firesteel.pandas._core.sequences import Neighbours
from firesteel.pandas._core.table import Table, named
from firesteel.sql import Column, DataFrame, Window
from firesteel.sql import functions as F


def with_places(table: Table) -> tuple[Table, Reducer]:
    """A reducer for the rows of the table. If none of its aggregates asks for their order, that is not computed."""
    (first, *others) = table.rows.order
    if (
        not others
        and first.ascending
        and table.rows.frame.schema[first.name].dataType.simpleString() == "bigint"
        and not table.rows.frame.schema[first.name].nullable
    ):
        return table, Reducer(lambda: F.col(first.name))
    table, position = table.numbered()
    return table, Reducer(lambda: position)


@dataclass(frozen=True)
class Grouping:
    """`keys` are named fields of the table's rows."""

    table: Table
    reducer: Reducer
    keys: Sequence[Field]
    names: Sequence[Any]
    sort: bool = True
    dropna: bool = True
    observed: bool = True

    @staticmethod
    def of(
        table: Table,
        keys: Sequence[Field],
        names: Sequence[Any],
        sort: bool = True,
        dropna: bool = True,
        observed: bool = True,
    ) -> Grouping:
        keyed = table.with_index(keys, names)
        keyed = keyed.with_index([objects.representative(keyed.rows, key) for key in keyed.index], names)
        return Grouping(*with_places(replace(table, rows=keyed.rows)), keyed.index, names, sort, dropna, observed)

    @property
    def belongs(self) -> Column:
        """Whether a row is in any group."""
        return all_of(key.raw.isNotNull() for key in self.keys if self.dropna)

    @property
    def sequence(self) -> Neighbours:
        return Neighbours(self.table.rows, [key.raw for key in self.keys])

    def members(self) -> Table:
        """The rows that are in a group. Their frame still has the keys."""
        return replace(self.table, rows=Rows(self.table.rows.frame.where(self.belongs), self.table.rows.order))

    def aggregate(self, results: Sequence[Field], labels: Any, functions: Sequence[str] = ()) -> Table:
        """A row for each group. `functions` names the reductions, so that empty groups get their results."""
        keys = [replace(key.named(fresh_name()), is_default=False) for key in self.keys]
        columns = [result.named(fresh_name()) for result in results]
        first = fresh_name()
        frame = (
            self.table.rows.frame.where(self.belongs)
            .groupBy(*(own.raw.alias(key.name) for own, key in zip(self.keys, keys, strict=True)))
            .agg(
                F.min(self.reducer.place()).alias(first),
                *(result.raw.alias(each.name) for result, each in zip(results, columns, strict=True)),
            )
        )
        gappy_columns = [isinstance(result.gaps, Column) for result in results]
        if not self.observed and any(key.stated.family == "category" for key in keys):
            frame, gappy_columns = _with_empty_groups(frame, keys), [True] * len(columns)
            for at, function in enumerate(functions):
                if function in OF_NOTHING and columns[at].stated.is_number:
                    columns[at] = columns[at].holding(
                        F.coalesce(columns[at].raw, F.lit(OF_NOTHING[function]).cast(columns[at].stated.storage))
                    )
                    gappy_columns[at] = False
        columns = [may_lack(column) if lacks else column for column, lacks in zip(columns, gappy_columns, strict=True)]
        rows, places = named(Rows(frame, ()), self.places(keys))
        by_keys = [Key(key.name) for key in keys]
        order = [Key(place.name) for place in places] or [Key(first), *by_keys]
        return Table.of(Rows(rows.frame, order), keys, self.names, columns, labels)

    def places(self, keys: Sequence[Field]) -> list[Field]:
        """What puts the groups in order, from fields that hold their keys. Nothing, if they keep their own."""
        return objects.key_order(self.table.rows.frame, self.keys, keys) if self.sort else []

    def turns(self) -> list[Column]:
        """What puts the table's rows group after group."""
        first = F.min(self.reducer.place()).over(Window.partitionBy(*(key.raw for key in self.keys)))
        return [place.raw for place in self.places(self.keys)] or [first]

    def ends(self, first: bool) -> Table:
        """The first or the last row of each group."""
        table, place = self.table, self.reducer.place()
        keys = dict.fromkeys(key.name for key in self.keys)
        others = dict.fromkeys(field.name for field in table.fields if field.name not in keys)
        pick, end, name = F.min_by if first else F.max_by, F.min if first else F.max, fresh_name()
        frame = (
            table.rows.frame.where(self.belongs)
            .groupBy(*keys)
            .agg(end(place).alias(name), *(pick(each, place).alias(each) for each in others))
        )
        return table.on(frame, [Key(name)])

    def spread(self, groups: Table) -> Table:
        """Gives each row the columns of its group's row."""
        names = [fresh_name() for _ in groups.columns]
        pairs = [(own.raw, theirs.raw) for own, theirs in zip(self.keys, groups.index, strict=True)]
        values = {name: field.raw for name, field in zip(names, groups.columns, strict=True)}
        rows = self.table.rows.looking_up(groups.rows.frame, pairs, values)
        fields = [field.named(name) for name, field in zip(names, groups.columns, strict=True)]
        return self.table.with_columns([self.outside_missing(field) for field in fields], groups.labels, rows)

    def outside_missing(self, field: Field) -> Field:
        """Missing for the rows that are in no group."""
        if not self.dropna:
            return field
        gappy = field.with_gaps(F.when(self.belongs, field.raw))
        return (
            replace(gappy, gaps=~self.belongs)
            if isinstance(gappy.gaps, Column) and not isinstance(field.gaps, Column)
            else gappy
        )


def _with_empty_groups(groups: DataFrame, keys: Sequence[Field]) -> DataFrame:
    def domain(key: Field) -> DataFrame:
        found = groups.select(key.name)
        if key.stated.family == "category":
            codes = groups.sparkSession.range(len(key.stated.dtype.categories))
            found = found.union(codes.select(F.col("id").cast("int")))
        return found.distinct().toDF(f"all_{key.name}")

    everything = reduce(DataFrame.crossJoin, map(domain, keys))
    joined = everything.join(groups, all_of(F.col(f"all_{key.name}").eqNullSafe(key.raw) for key in keys), "left")
    return joined.drop(*(key.name for key in keys)).withColumnsRenamed({f"all_{key.name}": key.name for key in keys})
