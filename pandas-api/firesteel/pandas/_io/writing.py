"""`to_parquet` and its like. Every write is all or nothing."""

from __future__ import annotations

import itertools
import os
import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import numpy as np

from firesteel.errors import AnalysisException
from firesteel.pandas._core import workers
from firesteel.pandas._core.fields import Field
from firesteel.pandas._core.rows import session
from firesteel.pandas._core.table import Table
from firesteel.pandas._generic.base import Base, listed
from firesteel.pandas._generic.surface import lacking
from firesteel.pandas._generic.values import as_text
from firesteel.pandas._io import notes
from firesteel.pandas._io.spark import name_of, to_spark
from firesteel.sql import DataFrame
from firesteel.sql import functions as F
from pandas.io.common import get_handle

_MODES = {"w": "overwrite", "a": "append", "x": "error"}
_PACKED = r"(\.(gz|bz2|xz|zst|zip))?$"
_CSV_FILE, _JSON_FILE = (re.compile(rf"(?i)\.({names}){_PACKED}") for names in ("csv|tsv|txt", "json|jsonl|ndjson"))
_OWN_FILE = re.compile(r"([^/]+=[^/]*/)*(\.?part-[^/]*|\.?_SUCCESS(\.crc)?)|_commits/.*")


def _is_one_file(path: Any, name: re.Pattern[str], *folder_options: Any) -> bool:
    return (
        "://" not in os.fspath(path)
        and bool(name.search(os.fspath(path)))
        and all(each is None for each in folder_options)
        and not os.path.isdir(path)
    )


def _files_in(folder: str) -> Iterator[str]:
    """Their paths inside it."""
    if "://" not in folder:
        return (str(file.relative_to(folder)) for file in Path(folder).rglob("*") if not file.is_dir())
    try:
        files = session().read.load(folder, "binaryFile", recursiveFileLookup=True).inputFiles()
    except AnalysisException:  # nothing is there
        return iter(())
    inside = folder.partition("://")[2].rstrip("/") + "/"
    return (unquote(file).partition(inside)[2] for file in files)


def _require_replaceable(folder: str, is_partitioned: bool) -> None:
    """Unasked, only an earlier write is replaced. Not so a partitioned one, to which pandas would add."""
    for file in filter(None, _files_in(folder)):
        if is_partitioned or not _OWN_FILE.fullmatch(file):
            raise FileExistsError(
                f"{folder} already holds {file}. Pass mode='overwrite' to delete all that is in it, "
                "or mode='append' to add to it."
            )


def _save(writer: Any, path: Any, mode: str | None, partition_cols: Any) -> None:
    folder = os.fspath(path)
    if mode is None:
        _require_replaceable(folder, partition_cols is not None)
    if mode in (None, "w", "overwrite"):
        session()._jsession.keepPinned(folder)
    writer.save(folder)


def _writer(
    frame: DataFrame, format: str | None, mode: str | None, partition_cols: Any, options: dict[str, Any]
) -> Any:
    writer = frame.write.mode(_MODES.get(mode or "w", mode)).options(**options)
    writer = writer if format is None else writer.format(format)
    return writer if partition_cols is None else writer.partitionBy(*map(str, listed(partition_cols)))


def _write_text(path: Any, mode: str | None, texts: Iterable[str], encoding: str | None, compression: Any) -> None:
    """The file takes the place of the old one when it is complete."""
    target, mode = Path(os.path.realpath(path)), {None: "w", "overwrite": "w", "append": "a"}.get(mode, mode)
    if mode not in _MODES:
        raise lacking(f"the mode {mode!r} for a single file")
    if mode == "x" and target.exists():
        raise FileExistsError(f"{path} already exists.")
    with tempfile.TemporaryDirectory(prefix=".", dir=target.parent) as folder:
        staged = Path(folder, Path(path).name)
        if target.exists():
            if mode == "a":
                shutil.copyfile(target, staged)
            for name in {os.fspath(path), str(target)}:
                session()._jsession.keepPinned(name)
        with get_handle(staged, mode, encoding=encoding, compression=compression) as file:
            file.handle.writelines(texts)
        if target.exists():
            shutil.copymode(target, staged)
        staged.replace(target)


def _with_times_spelled(table: Table) -> Table:
    """All alike, which batches by themselves would not do."""

    def spelled(field: Field) -> Field:
        if not isinstance(field.stated.dtype, np.dtype) or field.stated.dtype.kind not in "mM":
            return field
        text = as_text(table, field, str)
        return text.holding(F.when(field.raw.isNotNull(), text.raw))

    return Table.of(
        table.rows, list(map(spelled, table.index)), table.names, list(map(spelled, table.columns)), table.labels
    )


class Writing(Base):
    """Without a `mode`, a write replaces what an earlier one left, and refuses a folder that holds anything else."""

    def _as_frame(self) -> Any:
        return self if self.ndim == 2 else self.to_frame()

    def _stored(self, index: bool | None, index_col: Any, num_files: int | None = None) -> DataFrame:
        """By default the index is written unless it only numbered the rows."""
        table = self._table
        if index_col is None and (
            index or (index is None and not (table.index[0].is_default and table.names == (None,)))
        ):
            index_col = [
                name_of(name) if name is not None else "index" if len(table.index) == 1 else f"level_{at}"
                for at, name in enumerate(table.names)
            ]
        frame = to_spark(self._as_frame(), index_col)
        return frame if num_files is None else frame.coalesce(num_files)

    def to_spark_io(
        self,
        path: Any = None,
        format: str | None = None,
        mode: str | None = None,
        partition_cols: Any = None,
        index_col: Any = None,
        **options: Any,
    ) -> None:
        """Write a folder in any of the engine's formats."""
        writer = _writer(self._stored(None, index_col), format, mode, partition_cols, options)
        if format == "delta":  # which deletes no file
            writer.save(os.fspath(path))
        else:
            _save(writer, path, mode, partition_cols)

    def to_delta(
        self, path: Any, mode: str = "w", partition_cols: Any = None, index_col: Any = None, **options: Any
    ) -> None:
        """Write a Delta table."""
        self.to_spark_io(path, "delta", mode, partition_cols, index_col, **options)

    def to_table(
        self,
        name: str,
        format: str | None = None,
        mode: str = "w",
        partition_cols: Any = None,
        index_col: Any = None,
        **options: Any,
    ) -> None:
        """Write a table of the catalog."""
        if mode in ("w", "overwrite") and session().catalog.tableExists(name):
            session().table(name)._jdf.keepPinned()
        _writer(self._stored(None, index_col), format, mode, partition_cols, options).saveAsTable(name)

    def to_parquet(
        self,
        path: Any,
        mode: str | None = None,
        partition_cols: Any = None,
        compression: str | None = "snappy",
        index: bool | None = None,
        index_col: Any = None,
        **options: Any,
    ) -> None:
        """Write a folder of Parquet files, from which pandas too restores the index and the dtypes."""
        table = self._as_frame()._table
        if index_col is None:
            with_index = not (table.counts_rows and table.names == (None,)) if index is None else index
            frame, noted = notes.written(table, with_index, [] if partition_cols is None else listed(partition_cols))
        else:
            frame, noted = self._stored(index, index_col), {}
        options |= noted | {"compression": compression or "none"}
        _save(_writer(frame, "parquet", mode, partition_cols, options), path, mode, partition_cols)

    def to_csv(
        self,
        path: Any = None,
        sep: str = ",",
        na_rep: str = "",
        columns: Any = None,
        header: Any = True,
        index: bool | None = None,
        mode: str | None = None,
        encoding: str | None = None,
        num_files: int | None = None,
        partition_cols: Any = None,
        index_col: Any = None,
        **options: Any,
    ) -> Any:
        """pandas' text, or its file for a local `.csv`, `.tsv` or `.txt` path. Any other path is a folder."""
        path = options.pop("path_or_buf", path)
        owner: Any = self if columns is None else self[list(columns)]
        layout = {"sep": sep, "na_rep": na_rep, "index": index is not False, **options}
        if not isinstance(path, (str, os.PathLike)):
            return owner.to_pandas().to_csv(path, header=header, **layout)
        if _is_one_file(path, _CSV_FILE, num_files, partition_cols, index_col):
            table, compression = owner._as_frame()._table, layout.pop("compression", "infer")
            head = table.outline().to_csv(header=header, **layout)
            table = table if layout.get("date_format") else _with_times_spelled(table)
            body = workers.rendered(table, lambda rows: rows.to_csv(header=False, **layout))
            return _write_text(path, mode, itertools.chain([head], body), encoding, compression)
        owner = owner._as_frame().set_axis(header, axis=1) if isinstance(header, list) else owner
        options |= {
            "sep": sep,
            "nullValue": na_rep,
            "header": bool(header),
            "encoding": encoding,
            "ignoreLeadingWhiteSpace": False,
            "ignoreTrailingWhiteSpace": False,
        }
        writer = _writer(owner._stored(index, index_col, num_files), "csv", mode, partition_cols, options)
        return _save(writer, path, mode, partition_cols)

    def to_json(
        self,
        path: Any = None,
        orient: str | None = None,
        lines: bool | None = None,
        mode: str | None = None,
        num_files: int | None = None,
        partition_cols: Any = None,
        index_col: Any = None,
        **options: Any,
    ) -> Any:
        """pandas' text, or its file for a local `.json` or `.jsonl` path. Any other path is a folder of JSON Lines."""
        path = options.pop("path_or_buf", path)
        if not isinstance(path, (str, os.PathLike)):
            return self.to_pandas().to_json(path, orient=orient, lines=bool(lines), **options)
        if _is_one_file(path, _JSON_FILE, num_files, partition_cols, index_col):
            compression, is_series = options.pop("compression", "infer"), self.ndim == 1
            if not lines:  # one document cannot be made of pieces
                return _write_text(path, mode, [self.to_pandas().to_json(orient=orient, **options)], None, compression)

            def render(rows: Any) -> Any:
                return (rows.iloc[:, 0] if is_series else rows).to_json(
                    orient=orient or "records", lines=True, **options
                )

            return _write_text(path, mode, workers.rendered(self._table, render), None, compression)
        if orient not in (None, "records") or lines is False:
            raise lacking("a folder of other JSON than records in lines")
        writer = _writer(self._stored(None, index_col, num_files), "json", mode, partition_cols, options)
        return _save(writer, path, mode, partition_cols)
