"""Rows between Python and the engine, in bulk. The workers use the same conversions as the driver.

pandas and PyArrow are imported only by the modules that need them, so `collect` never loads them.
"""

from __future__ import annotations

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from firesteel.sql._transfer.creation import create_data_frame
from firesteel.sql._transfer.link import download
from firesteel.sql._transfer.unpickling import read_columns, rows_of
from firesteel.sql._transfer.wire import Encoding

if TYPE_CHECKING:
    import pandas as pd
    import pyarrow as pa

    from firesteel.sql import DataFrame, Row

__all__ = ["arrow_batches", "collect", "column_batches", "create_data_frame", "rows", "to_arrow", "to_pandas"]


def rows(frame: DataFrame, whole: bool = False) -> Iterator[Row]:
    """The frame's rows, of which Python holds one batch at a time."""
    schema = frame.schema
    for batch in download(frame, Encoding.PICKLE, whole):
        yield from rows_of(schema.names, read_columns(batch, schema), batch.size)


def column_batches(frame: DataFrame) -> Iterator[Sequence[Sequence[Any]]]:
    """The values of each column, a batch at a time, for a reader that has no use for `Row`s."""
    schema = frame.schema
    for batch in download(frame, Encoding.PICKLE, whole=False):
        yield read_columns(batch, schema)


def collect(frame: DataFrame) -> list[Row]:
    with _collector_paused():
        return list(rows(frame, whole=True))


def arrow_batches(frame: DataFrame, whole: bool = False) -> Iterator[pa.RecordBatch]:
    import pyarrow as pa

    from firesteel.sql._transfer.arrow import ArrayReader
    from firesteel.sql.pandas.types import to_arrow_schema

    schema = to_arrow_schema(frame.schema)
    read = ArrayReader([field.dataType for field in frame.schema])
    for batch in download(frame, Encoding.ARROW, whole):
        yield (
            pa.record_batch(read(batch), schema=schema)
            if schema
            else pa.record_batch([pa.nulls(batch.size)], [""]).select([])
        )


def to_arrow(frame: DataFrame) -> pa.Table:
    import pyarrow as pa

    from firesteel.sql.pandas.types import to_arrow_schema

    return pa.Table.from_batches(list(arrow_batches(frame, whole=True)), to_arrow_schema(frame.schema))


def to_pandas(frame: DataFrame) -> pd.DataFrame:
    from firesteel.sql._transfer.clock import Clock
    from firesteel.sql._transfer.into_pandas import ToPandas

    settings = frame.sparkSession._jsession.conversions()
    table = to_arrow(frame)
    with _collector_paused():
        convert = ToPandas(Clock(settings["zone"]), plain=not settings["arrow"])
        return convert.frame(table.columns, frame.schema, table.num_rows)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """New rows hold no cycles, yet the garbage collector would walk all of them again and again as they pile up."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
