"""`loc`, `iloc`, `at` and `iat`."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import numpy as np

import pandas as pd
from firesteel.pandas._core import align, selection
from firesteel.pandas._core.arithmetic import chosen
from firesteel.pandas._core.fields import Field, constant, converted, may_lack
from firesteel.pandas._core.rows import all_of
from firesteel.pandas._core.table import Table, one_label
from firesteel.pandas._generic.base import Base, Handle, frame_of, from_pandas, lazy, listed, local, series_of
from firesteel.pandas._generic.labels import table_of_labels
from firesteel.pandas._generic.values import is_in
from firesteel.sql import Column
from firesteel.sql import functions as F

_ALL = slice(None)


def is_mask(key: Any) -> bool:
    if isinstance(key, Handle):
        return key.ndim == 1 and (key._table.columns or key._table.index)[0].stated.family == "bool"
    return (
        isinstance(key, (list, np.ndarray, pd.Series)) and len(key) > 0 and pd.api.types.infer_dtype(key) == "boolean"
    )


def _is_one(key: Any) -> bool:
    if isinstance(key, tuple):
        return all(map(_is_one, key))
    return not isinstance(key, slice) and not pd.api.types.is_list_like(key)


class _Indexer:
    #: Whether an assigned frame or series is matched by its labels, or else taken in its order.
    _aligns = True

    def __init__(self, owner: Base) -> None:
        self._owner = owner

    def _split(self, key: Any) -> tuple[Any, Any]:
        """The key for the rows, and the one for the columns."""
        raise NotImplementedError

    def _columns(self, key: Any) -> Any:
        """A position, or a guide to several."""
        raise NotImplementedError

    def _rows(self, table: Table, key: Any) -> tuple[Table, Any]:
        """The rows, and, if the key names just one, what is to be raised if there is none."""
        raise NotImplementedError

    def _test(self, table: Table, key: Any) -> tuple[Table, Column]:
        """Which rows the key names."""
        raise NotImplementedError

    def _parts(self, key: Any) -> tuple[Any, Any]:
        rows, columns = (each(self._owner) if callable(each) else each for each in self._split(key))
        return rows, columns.to_pandas() if isinstance(columns, Handle) else columns

    def _masked(self, table: Table, mask: Any) -> tuple[Table, Column]:
        table, test = self._owner._one_field(table, lazy(mask))
        if (
            test.gaps is not None
            and isinstance(lazy(mask), Base)
            and lazy(mask)._table.rows.origin is not table.rows.origin
            and table.rows.any(test.raw.isNull())
        ):
            raise pd.errors.IndexingError("Unalignable boolean Series provided as indexer")
        return table, test.raw

    def __getitem__(self, key: Any) -> Any:
        rows, columns = self._parts(key)
        table, is_series = self._owner._table, self._owner.ndim == 1
        if columns is not _ALL:
            found = self._columns(columns)
            is_series = not isinstance(found, pd.Series)
            table = (
                table.with_columns([table.columns[found]], one_label(table.labels[found]))
                if is_series
                else table.guided(found)
            )
        if is_mask(rows):
            table, test = self._masked(table, rows)
            table, absent = table.where(test), None
        else:
            table, absent = self._rows(table, rows)
        if absent is not None:
            first = table.between(0, 2).to_pandas()
            if not len(first):
                raise absent
            if len(first) == 1:
                return first.iloc[0, 0] if is_series else first.iloc[0]
        return (series_of if is_series else frame_of)(table)

    def __setitem__(self, key: Any, value: Any) -> None:
        rows, columns = self._parts(key)
        table = self._enlarged(rows, columns)
        found = table.guide() if columns is _ALL else type(self)(frame_of(table))._columns(columns)
        targets = list(found) if isinstance(found, pd.Series) else [found]
        table, test = self._masked(table, rows) if is_mask(rows) else self._test(table, rows)
        part = table.pick(targets)
        across = (
            self._owner.ndim == 2
            and isinstance(found, pd.Series)
            and (_is_one(rows) or not isinstance(lazy(value), Base))
        )
        if not self._aligns and isinstance(lazy(value), Base):
            across = self._owner.ndim == 2 and isinstance(found, pd.Series) and value.ndim == 1
            across = across and (_is_one(rows) or len(targets) > 1)
            value = list(local(value, "Assigning a row")) if across else lazy(value)._table
        if isinstance(value, Table) or (
            pd.api.types.is_list_like(value)
            and not isinstance(lazy(value), (Base, dict))
            and not (across and np.ndim(value) == 1)
        ):
            part, values = self._in_turn(part, rows, test, value)
        else:
            part, values = self._owner._operands(part, value, across)
        fields = list(table.columns)
        for at, each in zip(targets, values, strict=True):
            new = replace(each, gaps=None) if isinstance(each, Field) else each
            if rows is _ALL or table.labels[at] not in self._owner._table.labels:
                whole = new if isinstance(new, Field) else constant(new)
                if (
                    not isinstance(new, Field)
                    and rows is _ALL
                    and fields[at].stated.family == "float"
                    and whole.stated.family == "int"
                ):
                    whole = converted(whole, fields[at].stated)
                fields[at] = whole.with_gaps(F.when(test, whole.raw))
                continue
            if isinstance(new, Field) and new.stated.family == "int" and fields[at].kind.family == "int":
                new = converted(new, fields[at].kind)
            fields[at] = chosen(~F.coalesce(test, F.lit(False)), fields[at], new)
            if isinstance(each, Field) and each.gaps is not None:
                fields[at] = fields[at].with_gaps(fields[at].raw)
        self._owner._table = table.with_columns(fields, rows=part.rows)

    def _in_turn(self, table: Table, rows: Any, test: Column, values: Any) -> tuple[Table, Any]:
        """Gives the chosen rows the items of a list, in the order in which the key names them."""
        table, place = selection.positions(table)
        places = table.with_columns([place], one_label(None))
        picked = places.where(test) if is_mask(rows) else self._rows(places, rows)[0]
        given = align.beside(picked.with_index(picked.columns, [None]), values)
        found = align.reindexed(places.with_index(places.columns, [None]), given)
        return replace(table, rows=found.rows), found.columns * (len(table.columns) // len(found.columns))

    def _enlarged(self, rows: Any, columns: Any) -> Table:
        """The table, with the row or the columns that an assignment adds."""
        return self._owner._table


class LocIndexer(_Indexer):
    """Rows and columns by label. One row comes as a pandas Series."""

    def _split(self, key: Any) -> tuple[Any, Any]:
        table = self._owner._table
        if not isinstance(key, tuple) or self._owner.ndim == 1:
            return key, _ALL
        names_a_row = len(table.index) > 1 and _is_one(key) and not isinstance(key[0], tuple)
        if names_a_row and (
            len(key) != 2 or key[1] not in table.labels or table.rows.any(selection.has_label(table, key))
        ):
            return key, _ALL
        if len(key) != 2:
            raise pd.errors.IndexingError("Too many indexers")
        return _ALL if isinstance(key[0], slice) and key[0] == _ALL else key[0], key[1]

    def _columns(self, key: Any) -> Any:
        return self._owner._table.guide().loc[key]

    def _rows(self, table: Table, key: Any) -> tuple[Table, Any]:
        if isinstance(key, slice):
            table, test = selection.in_span(table, key)
            return table if key == _ALL else selection.sliced(table.where(test), slice(None, None, key.step)), None
        if not isinstance(key, tuple) and not _is_one(key):
            return selection.labelled(table, table_of_labels(key) if isinstance(key, Handle) else key), None
        table, test = self._test(table, key)
        rows, named = table.where(test), len(key) if isinstance(key, tuple) and len(table.index) > 1 else 1
        period = selection.period_of(table.index[0], key)
        if not _is_one(key) or (period and table.rows.any(test & ~selection.within(table, None, period[0]))):
            return rows, None
        if named == len(table.index):
            return rows, KeyError(key)
        if rows.rows.frame.isEmpty():
            raise KeyError(key)
        return rows.with_index(rows.index[named:], rows.names[named:]), None

    def _test(self, table: Table, key: Any) -> tuple[Table, Column]:
        if isinstance(key, slice) and key.step is None:
            return selection.in_span(table, key)
        if _is_one(key):
            return table, selection.has_label(table, key)
        if isinstance(key, tuple):
            tests = []
            for level, part in zip(table.index, key, strict=False):
                one = replace(table, index=(level,))
                table, found = (
                    (table, Field(selection.within(one, part.start, part.stop), level.stated))
                    if isinstance(part, slice)
                    else is_in(table, level, listed(part))
                )
                tests.append(found.raw)
            return table, all_of(tests)
        return _among(self, table, key)

    def _enlarged(self, rows: Any, columns: Any) -> Table:
        table = self._owner._table
        if not isinstance(columns, slice) and not is_mask(columns):
            for label in listed(columns):
                if label not in table.labels:
                    table = table.with_columns(
                        [*table.columns, constant(np.nan)], table.labels.insert(len(table.labels), label)
                    )
        if _is_one(rows) and not table.rows.any(selection.has_label(table, rows)):
            new = from_pandas(pd.DataFrame(index=pd.Index([rows]).set_names(table.names)))._table
            longer = align.stacked(
                [table.map(lambda field: replace(field, gaps=None)), new], table.labels, False, widen=False
            )
            return longer.map(may_lack) if columns is not _ALL else longer
        return table


class ILocIndexer(_Indexer):
    """Rows and columns by position. One row comes as a pandas Series."""

    _aligns = False

    def _split(self, key: Any) -> tuple[Any, Any]:
        if not isinstance(key, tuple):
            return key, _ALL
        if len(key) != self._owner.ndim:
            raise pd.errors.IndexingError("Too many indexers")
        return _ALL if isinstance(key[0], slice) and key[0] == _ALL else key[0], key[1] if key[1:] else _ALL

    def _columns(self, key: Any) -> Any:
        return self._owner._table.guide().iloc[key]

    def _rows(self, table: Table, key: Any) -> tuple[Table, Any]:
        if isinstance(key, slice):
            return selection.sliced(table, key), None
        if pd.api.types.is_list_like(key):
            return selection.taken(table, key.to_numpy() if isinstance(key, Handle) else key), None
        if not pd.api.types.is_integer(key):
            raise TypeError("Cannot index by location index with a non-integer key")
        table, place = (table, int(key)) if key >= 0 else (table.reversed(), -1 - int(key))
        return table.between(place, place + 1), IndexError("single positional indexer is out-of-bounds")

    def _test(self, table: Table, key: Any) -> tuple[Table, Column]:
        if key is _ALL:
            return table, F.lit(True)
        if not pd.api.types.is_integer(key):
            return _among(self, table, key)
        size = table.count()
        if not -size <= key < size:
            raise IndexError("iloc cannot enlarge its target object")
        table, position = table.numbered()
        return table, position == int(key) % size


class AtIndexer(LocIndexer):
    """One value, by its labels."""

    def _split(self, key: Any) -> tuple[Any, Any]:
        if self._owner.ndim == 1:
            return key, _ALL
        if not isinstance(key, tuple) or len(key) != 2 or not _is_one(key):
            raise ValueError("at takes the label of one row and the label of one column.")
        return key[0], key[1]


class IAtIndexer(ILocIndexer):
    """One value, by its position."""

    def _split(self, key: Any) -> tuple[Any, Any]:
        positions = key if isinstance(key, tuple) else (key,)
        if len(positions) != self._owner.ndim or not all(map(pd.api.types.is_integer, positions)):
            raise ValueError("iAt based indexing can only have integer indexers")
        return super()._split(key)


class Indexed(Base):
    loc, iloc, at, iat = (property(each, doc=each.__doc__) for each in (LocIndexer, ILocIndexer, AtIndexer, IAtIndexer))


def _among(indexer: _Indexer, table: Table, key: Any) -> tuple[Table, Column]:
    """Which rows are among those that reading with the key gives."""
    table, place = selection.positions(table)
    picked, _ = indexer._rows(table.with_columns([place], one_label(None)), key)
    table, found = is_in(table, place, series_of(picked))
    return table, found.raw
