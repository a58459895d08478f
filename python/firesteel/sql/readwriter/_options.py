"""What readers and writers share."""

from __future__ import annotations

import os
from typing import Any, Self, TypeAlias

from firesteel.conf import setting_text
from firesteel.errors._arguments import expect
from firesteel.errors._traceback import user_facing

Path: TypeAlias = str | os.PathLike[str]


@user_facing
class FormatOptions:
    """A format and its options. They stay in Python until the call that reads or writes."""

    def __init__(self) -> None:
        self._format: str | None = None
        self._options: dict[str, str] = {}

    def format(self, source: str) -> Self:
        """Choose the file format. The default is Parquet.

        Examples:
            >>> spark.range(3).write.format("parquet").save(f"{folder}/ids")
            >>> spark.read.format("parquet").load(f"{folder}/ids").count()
            3
        """
        self._format = expect("source", source, str)
        return self

    def option(self, key: str, value: Any) -> Self:
        """Set an option of the format, whose name may be in any case. None takes it back.

        Examples:
            >>> spark.range(3).write.option("compression", "zstd").parquet(f"{folder}/ids")
        """
        self._options = {name: text for name, text in self._options.items() if name.lower() != key.lower()}
        if value is not None:
            self._options[key] = setting_text(value)
        return self

    def options(self, **options: Any) -> Self:
        """`option` for each keyword.

        Examples:
            >>> spark.range(3).write.options(compression="zstd").parquet(f"{folder}/ids")
        """
        for key, value in options.items():
            self.option(key, value)
        return self

    def _given(self, source: str | None, options: dict[str, Any]) -> Self:
        """Takes a call's format and keyword arguments, among which None means that one was not given."""
        self._format = source or self._format
        return self.options(**{key: value for key, value in options.items() if value is not None})
