"""`to_parquet` and its like. Every write is all or nothing."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from firesteel.pandas._core import workers
from firesteel.pandas._generic.base import Base, listed
from firesteel.pandas._generic.surface import lacking
from firesteel.pandas._io import notes
from firesteel.pandas._io.spark import name_of, to_spark

_MODES = {"w": "overwrite", "a": "append", "x": "error"}


def _is_one_file(path: Any, suffixes: tuple[str, ...], *folder_options: Any) -> bool:
    return (
        "://" not in os.fspath(path)
        and os.fspath(path).endswith(suffixes)
        and all(each is None for each in folder_options)
        and not os.path.isdir(path)
    )


class Writing(Base):
    def _as_frame(self) -> Any:
        return self if self.ndim == 2 else self.to_frame()

    def _index_columns(self, index: bool | None, index_col: Any) -> Any:
        """By default the index is written unless it only numbered the rows."""
        table = self._table
        if index_col is not None or index is False or (index is None and table.index[0].is_default):
            return index_col
        return [
            name_of(name) if name is not None else "index" if len(table.index) == 1 else f"level_{at}"
            for at, name in enumerate(table.names)
        ]

    def _writer(
        self,
        format: str | None,
        mode: str,
        partition_cols: Any,
        index_col: Any,
        options: dict[str, Any],
        num_files: int | None = None,
    ) -> Any:
        frame = to_spark(self._as_frame(), index_col)
        writer = (
            (frame if num_files is None else frame.coalesce(num_files))
            .write.mode(_MODES.get(mode, mode))
            .options(**options)
        )
        writer = writer if format is None else writer.format(format)
        return writer if partition_cols is None else writer.partitionBy(*listed(partition_cols))

    def to_spark_io(
        self,
        path: Any = None,
        format: str | None = None,
        mode: str = "w",
        partition_cols: Any = None,
        index_col: Any = None,
        **options: Any,
    ) -> None:
        """Write a folder in any of the engine's formats."""
        self._writer(format, mode, partition_cols, self._index_columns(None, index_col), options).save(os.fspath(path))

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
        self._writer(format, mode, partition_cols, self._index_columns(None, index_col), options).saveAsTable(name)

    def to_parquet(
        self,
        path: Any,
        mode: str = "w",
        partition_cols: Any = None,
        compression: str | None = "snappy",
        index: bool | None = None,
        index_col: Any = None,
        **options: Any,
    ) -> None:
        """Write a folder of Parquet files, from which pandas too restores the index and the dtypes."""
        if index_col is None:
            options["firesteel.pandasNote"], index_col = notes.written(
                self._as_frame()._table, self._index_columns(index, None) is not None
            )
        self._writer("parquet", mode, partition_cols, index_col, options | {"compression": compression or "none"}).save(
            os.fspath(path)
        )

    def _write_text(self, path: Any, mode: str, head: str, render: Callable[[Any], str], encoding: str | None) -> None:
        """Workers render the batches. The file takes the place of the old one when it is complete."""
        target = Path(path)
        if mode not in ("w", "overwrite"):
            raise lacking(f"the mode {mode!r} for a single file")
        with tempfile.TemporaryDirectory(prefix=".", dir=target.parent) as folder:
            with open(staged := Path(folder, target.name), "w", encoding=encoding or "utf-8", newline="") as file:
                file.write(head)
                file.writelines(workers.rendered(self._as_frame()._table, render))
            staged.replace(target)

    def to_csv(
        self,
        path: Any = None,
        sep: str = ",",
        na_rep: str = "",
        columns: Any = None,
        header: Any = True,
        index: bool | None = None,
        mode: str = "w",
        encoding: str | None = None,
        num_files: int | None = None,
        partition_cols: Any = None,
        index_col: Any = None,
        **options: Any,
    ) -> Any:
        """pandas' text, or its file for a local `.csv` or `.tsv` path. Any other path is a folder."""
        path = options.pop("path_or_buf", path)
        owner: Any = self if columns is None else self[list(columns)]
        layout = {"sep": sep, "na_rep": na_rep, "index": index is not False, **options}
        if not isinstance(path, (str, os.PathLike)):
            return owner.to_pandas().to_csv(path, header=header, **layout)
        if _is_one_file(path, (".csv", ".tsv"), num_files, partition_cols, index_col):
            head = owner._as_frame()._table.outline().to_csv(header=header, **layout)
            return owner._write_text(path, mode, head, lambda rows: rows.to_csv(header=False, **layout), encoding)
        owner = owner._as_frame().set_axis(header, axis=1) if isinstance(header, list) else owner
        options |= {
            "sep": sep,
            "nullValue": na_rep,
            "header": bool(header),
            "encoding": encoding,
            "ignoreLeadingWhiteSpace": False,
            "ignoreTrailingWhiteSpace": False,
        }
        return owner._writer(
            "csv", mode, partition_cols, self._index_columns(index, index_col), options, num_files
        ).save(os.fspath(path))

    def to_json(
        self,
        path: Any = None,
        orient: str | None = None,
        lines: bool | None = None,
        mode: str = "w",
        num_files: int | None = None,
        partition_cols: Any = None,
        index_col: Any = None,
        **options: Any,
    ) -> Any:
        """pandas' text, or its file for a local `.json` or `.jsonl` path. Any other path is a folder of JSON Lines."""
        path = options.pop("path_or_buf", path)
        if not isinstance(path, (str, os.PathLike)):
            return self.to_pandas().to_json(path, orient=orient, lines=bool(lines), **options)
        if _is_one_file(path, (".json", ".jsonl"), num_files, partition_cols, index_col):
            if not lines:
                return self._from_frame(self._table.few("to_json without lines=True")).to_json(
                    path, orient=orient, mode=mode, **options
                )
            return self._write_text(
                path, mode, "", lambda rows: rows.to_json(orient=orient or "records", lines=True, **options), None
            )
        if orient not in (None, "records") or lines is False:
            raise lacking("a folder of other JSON than records in lines")
        return self._writer(
            "json", mode, partition_cols, self._index_columns(None, index_col), options, num_files
        ).save(os.fspath(path))
