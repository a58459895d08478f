"""The rows of charts that draw a mark for each. A frame within the limit is drawn whole; a longer one is reduced."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from firesteel._plot.source import Source
from firesteel.errors import PySparkValueError
from firesteel.sql import Column, DataFrame, Window
from firesteel.sql import functions as F

MOST_LINES = 100


class Roles(NamedTuple):
    """The positions of the columns that a chart reads."""

    #: What the values are drawn against.
    key: int
    values: Sequence[int]
    #: Those that split the rows into traces or facets.
    groups: Sequence[int] = ()
    #: Those that only decorate a mark.
    details: Sequence[int] = ()

    @property
    def all(self) -> list[int]:
        return list(dict.fromkeys([self.key, *self.values, *self.groups, *self.details]))


#: Gives a pandas frame of `Roles.all`, and a note that tells the reader what was done to the rows.
Reduction = Callable[[Source, Roles], tuple[Any, str]]


def fetch(source: Source, roles: Roles, reduce: Reduction) -> tuple[Any, str]:
    first = _selected(source, source.frame, roles).limit(source.limit + 1).toPandas()
    return (first, "") if len(first) <= source.limit else reduce(source, roles)


def _selected(source: Source, frame: DataFrame, roles: Roles) -> DataFrame:
    return frame.select(*(source.column(at).alias(f"_{at}") for at in roles.all))


def _numbered(source: Source) -> DataFrame:
    so_far = Window.rowsBetween(Window.unboundedPreceding, Window.currentRow)
    return source.frame.withColumn("position", F.count(F.lit(1)).over(so_far) - 1)


def sample(source: Source, roles: Roles) -> tuple[Any, str]:
    """Each row is as likely as any other, and the same ones are drawn each time."""
    chosen = _numbered(source).orderBy(F.xxhash64("position")).limit(source.limit).orderBy("position")
    return _selected(source, chosen, roles).toPandas(), f"A sample of {source.limit:,} of {source.frame.count():,} rows"


def outline(source: Source, roles: Roles) -> tuple[Any, str]:
    """The rows are cut into runs. Each keeps the rows with its lowest and highest values, so that no peak is lost."""
    groups = [source.column(at) for at in roles.groups]
    count, lines = source.frame.agg(F.count("*"), F.count_distinct(F.struct(*groups)) if groups else F.lit(1)).head(1)[
        0
    ]
    if lines > MOST_LINES:
        raise PySparkValueError(f"That would be {lines:,} lines. A chart of so many rows may have {MOST_LINES}.")
    position, numbered = F.col("position"), _numbered(source)
    picks = [F.min(position), F.max(position)]
    picks += [extreme(position, _height(source, at)) for at in roles.values for extreme in (F.min_by, F.max_by)]
    length = -(-count // max(source.limit // len(picks), 1))
    runs = numbered.groupBy(F.floor(position / length), *groups).agg(F.array(*picks).alias("picks"))
    kept = numbered.join(runs.select(F.explode("picks").alias("position")), "position", "semi").orderBy(position)
    rows = _selected(source, kept, roles).toPandas()
    return rows, f"{len(rows):,} of {count:,} rows, with the highs and lows of every {length:,}"


def _height(source: Source, at: int) -> Column:
    return source.finite(at) if source.is_number(at) else source.column(at)


def _sums(source: Source, roles: Roles) -> DataFrame:
    """A row for each mark, with the position of the first row that went into it."""
    if roles.details:
        names = [source.keys[at] for at in roles.details]
        raise PySparkValueError(f"Over {source.limit:,} rows are summed, which leaves no one value of {names}.")
    keys = [source.column(at).alias(f"_{at}") for at in roles.all if at not in roles.values]
    sums = [F.sum(source.finite(at)).alias(f"_{at}") for at in roles.values]
    return _numbered(source).groupBy(*keys).agg(*sums, F.min("position").alias("position"))


def bars(source: Source, roles: Roles) -> tuple[Any, str]:
    """Rows with one key would be stacked, so they are summed."""
    sums = _sums(source, roles).orderBy("position").select(*(f"_{at}" for at in roles.all))
    rows = sums.limit(source.limit + 1).toPandas()
    if len(rows) <= source.limit:
        return rows, "Rows with the same label are summed"
    return rows.head(source.limit), f"The first {source.limit:,} of {sums.count():,} bars"


def slices(source: Source, roles: Roles) -> tuple[Any, str]:
    """The smallest slices become one, so that the others keep their true shares."""
    key, value = f"_{roles.key}", f"_{roles.values[0]}"
    sums = _sums(source, roles).where(F.col(value) > 0).select(*(f"_{at}" for at in roles.all))
    rows = sums.orderBy(F.desc(value), key).limit(source.limit + 1).toPandas()
    if len(rows) <= source.limit:
        return rows, ""
    if roles.groups:
        raise PySparkValueError(f"A pie that is split by another column may have {source.limit:,} slices.")
    count, total = sums.agg(F.count("*"), F.sum(value)).head(1)[0]
    rows = rows.head(source.limit - 1).astype({key: object})
    rows.loc[len(rows)] = {key: f"{count - len(rows):,} others", value: total - rows[value].sum()}
    return rows, ""
