"""Starts a session, or finds the one that runs."""

from __future__ import annotations

import warnings
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Self

from firesteel.conf import SparkConf
from firesteel.context import SparkContext
from firesteel.errors import PySparkValueError
from firesteel.errors._missing import missing_method
from firesteel.errors._traceback import user_facing

if TYPE_CHECKING:
    from firesteel.sql.session import SparkSession


@user_facing
class Builder:
    """Gathers settings for `getOrCreate`. Each use of `SparkSession.builder` begins with none.

    Examples:
        >>> SparkSession.builder.appName("tides").master("local[2]").getOrCreate().version  # doctest: +SKIP
        '4.1.2'
    """

    def __init__(self) -> None:
        self._conf = SparkConf(loadDefaults=False)

    def config(
        self,
        key: str | None = None,
        value: Any = None,
        conf: SparkConf | None = None,
        *,
        map: Mapping[str, Any] | None = None,
    ) -> Self:
        """Add one setting, all of a `SparkConf`, or a dictionary of them.

        Examples:
            >>> SparkSession.builder.config("tides.unit", "m").getOrCreate().conf.get("tides.unit")
            'm'
        """
        if (key is None) != (value is None):
            raise PySparkValueError(f"The setting {key!r} needs both a key and a value.", "ARGUMENT_REQUIRED")
        self._conf.setAll([*(conf.getAll() if conf else ()), *(map or {}).items(), *([(key, value)] if key else ())])
        return self

    def master(self, master: str) -> Self:
        """Say where queries run: `local[n]` is n threads, and `local[*]`, the default, one for each core.

        Examples:
            >>> SparkSession.builder.master("local[2]").getOrCreate().sparkContext.defaultParallelism
            2
        """
        return self.config("spark.master", master)

    def appName(self, name: str) -> Self:
        """Name the application.

        Examples:
            >>> SparkSession.builder.appName("tests").getOrCreate().sparkContext.appName
            'tests'
        """
        return self.config("spark.app.name", name)

    def enableHiveSupport(self) -> Self:
        """Ask for Hive's catalog. There is none: Firesteel warns, and keeps its own.

        Examples:
            >>> builder = SparkSession.builder.enableHiveSupport()  # doctest: +SKIP
        """
        warnings.warn("Firesteel has no Hive metastore. Tables go in its own catalog.", stacklevel=3)
        return self

    remote = create = missing_method("Spark Connect")

    def getOrCreate(self) -> SparkSession:
        """The active session, or a new one. In one that runs, settings fixed at start are left, with a warning.

        Examples:
            >>> SparkSession.builder.getOrCreate() is SparkSession.getActiveSession()
            True
        """
        from firesteel.sql.session import SparkSession

        with SparkContext._lock:
            started = SparkContext._active_spark_context is not None
            session = SparkSession._running() or SparkSession(SparkContext.getOrCreate(self._conf))
            if started and self._conf.getAll() and (kept := session._jsession.conf().update(dict(self._conf.getAll()))):
                warnings.warn(
                    f"A session is already running, so these keep their values: {', '.join(kept)}. "
                    "To change them, stop it first.",
                    stacklevel=3,
                )
            session._activate()
            return session
