"""To and from the frames of `firesteel.sql`."""

from __future__ import annotations

import string
from typing import Any

from firesteel._sql_text import identifier
from firesteel.pandas._core.fields import Field, in_batches, plain
from firesteel.pandas._core.kinds import TEXT, Kind
from firesteel.pandas._core.rows import session
from firesteel.pandas._core.table import Table
from firesteel.pandas._generic.base import Base, frame_of, lazy, listed
from firesteel.sql import Column, DataFrame
from firesteel.sql import functions as F


def from_spark(frame: DataFrame, index_col: Any = None, kinds: dict[str, Kind] | None = None) -> Any:
    result = frame_of(Table.from_spark(frame._derive(frame._jdf.pinned()), kinds))
    return result if index_col is None else result.set_index(listed(index_col))


def name_of(label: Any) -> str:
    return f"({', '.join(map(str, label))})" if isinstance(label, tuple) else str(label)


def _stored(field: Field, name: str) -> Column:
    field = plain(field)
    if field.stated.is_period:
        return in_batches(lambda periods: periods.astype(object).map(str, "ignore"), [field], TEXT).raw.alias(name)
    if field.stated.pickled or (field.stated.dtype.kind in "mM" and field.stated.family == "other"):
        raise TypeError(
            f"{name!r} holds nanoseconds, or objects of mixed or unknown types, for which "
            "the engine has no type. Convert it with astype or dt.floor('us')."
        )
    return field.raw.alias(name)


def to_spark(self: Any, index_col: Any = None) -> DataFrame:
    """The rows in their order, as a DataFrame of `firesteel.sql`. `index_col` gives names to the index, to keep it."""
    table = self._table
    levels = [] if index_col is None else listed(index_col)
    if levels and len(levels) != len(table.index):
        raise ValueError(f"The index has {len(table.index)} level(s), but index_col has {len(levels)} name(s).")
    names = [*levels, *map(name_of, table.labels)]
    if set(levels) & set(names[len(levels) :]):
        raise ValueError("index_col repeats the name of a column.")
    return table.rows.in_order().select(*map(_stored, table.index[: len(levels)] + table.columns, names))  # type: ignore[no-any-return]


def sql(query: str, index_col: Any = None, args: Any = None, **kwargs: Any) -> Any:
    """Run a query, in which `{name}` stands for a frame, one of its columns, or a value.

    Examples:
        >>> ps.sql("SELECT sum(id) AS total FROM {ids}", ids=ps.range(4))["total"].tolist()
        [6]
    """
    values: dict[str, Any] = {}
    converted: dict[int, DataFrame] = {}
    text, formatter = "", string.Formatter()
    for literal, field, specification, _ in formatter.parse(query) if kwargs else []:
        text += literal.replace("{", "{{").replace("}", "}}")
        if field is not None:
            given = formatter.get_field(field, (), kwargs)[0]
            value = lazy(given)
            if isinstance(value, Base) and value.ndim == 2:
                keeps_index = index_col is not None and set(listed(index_col)).isdisjoint(value._table.labels)
                value = converted.setdefault(id(given), to_spark(value, index_col if keeps_index else None))
            elif isinstance(value, Base):
                value = F.col(identifier(name_of(value._table.labels[0])))
            values[name := f"_{len(values)}"] = value
            text += f"{{{name}:{specification}}}"
    return from_spark(session().sql(text if values else query, args, **values), index_col)
