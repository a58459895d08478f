"""The running engine, which all sessions of a process share."""

from __future__ import annotations

import os
import threading
import time
from contextlib import suppress
from typing import TYPE_CHECKING, Any, ClassVar, Self

from firesteel import _effects, _progress
from firesteel._jobs import JobMethods
from firesteel._rdd_sources import SourceMethods
from firesteel._sharing import SharingMethods
from firesteel.conf import SparkConf
from firesteel.errors import PySparkRuntimeError, PySparkValueError
from firesteel.errors._arguments import not_allowed
from firesteel.errors._missing import missing_method, missing_property
from firesteel.errors._traceback import user_facing
from firesteel.status import StatusTracker

if TYPE_CHECKING:
    from firesteel._remote import Remote

SPARK_VERSION = "4.1.2"

_LOG_LEVELS = ("ALL", "TRACE", "DEBUG", "INFO", "WARN", "ERROR", "FATAL", "OFF")


@user_facing
class SparkContext(JobMethods, SharingMethods, SourceMethods):
    """Starts the engine and stops it. A process has one at a time, usually made by `SparkSession.builder`.

    Examples:
        >>> spark.sparkContext.master
        'local[2]'
    """

    _active_spark_context: ClassVar[SparkContext | None] = None
    _lock: ClassVar[threading.RLock] = threading.RLock()

    def __init__(self, master: str | None = None, appName: str | None = None, *, conf: SparkConf | None = None) -> None:
        from firesteel._remote import Connection

        self._conf = SparkConf().setAll(conf.getAll() if conf else ())
        self.master = master or self._conf.get("spark.master") or "local[*]"
        self.appName = appName or self._conf.get("spark.app.name") or "firesteel"
        self._conf.setMaster(self.master).setAppName(self.appName)
        self.startTime = time.time_ns() // 1_000_000
        self.applicationId = f"local-{self.startTime}"
        self._checkpoint_dir: str | None = None
        self._profiles: list[tuple[int, str, Any]] = []
        with self._lock:
            if running := SparkContext._active_spark_context:
                raise PySparkValueError(
                    f"The context of {running.appName!r} is still running. Stop it, or call SparkContext.getOrCreate."
                )
            settings = dict(self._conf.getAll())
            self._connection = Connection(settings)
            try:
                self._jsc: Remote = self._connection.engine().start(settings, self.applicationId, self.startTime)
                self._add_configured_files(settings)
            except BaseException:
                self._connection.close()
                raise
            SparkContext._active_spark_context = self
        if settings.get("spark.ui.showConsoleProgress", "true").strip().lower() == "true":
            _progress.watch(self._connection, self._jsc)

    @classmethod
    def getOrCreate(cls, conf: SparkConf | None = None) -> SparkContext:
        """The running context, or a new one with `conf`.

        Examples:
            >>> SparkContext.getOrCreate() is spark.sparkContext
            True
        """
        with cls._lock:
            return SparkContext._active_spark_context or cls(conf=conf)

    def stop(self) -> None:
        """End the engine, and with it every session, view and cache. Stopping twice does no harm.

        Examples:
            >>> spark.sparkContext.stop()  # doctest: +SKIP
        """
        with self._lock:
            if SparkContext._active_spark_context is self:
                SparkContext._active_spark_context = None
                with suppress(PySparkRuntimeError):  # the engine may have died
                    _effects.apply(self)
                self._connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()

    def __repr__(self) -> str:
        return f"<SparkContext master={self.master} appName={self.appName}>"

    @property
    def version(self) -> str:
        """The version of Spark whose behaviour Firesteel follows.

        Examples:
            >>> spark.sparkContext.version
            '4.1.2'
        """
        return SPARK_VERSION

    @property
    def defaultParallelism(self) -> int:
        """How many tasks run at once.

        Examples:
            >>> spark.sparkContext.defaultParallelism
            2
        """
        parallelism: int = self._jsc.defaultParallelism()
        return parallelism

    @property
    def defaultMinPartitions(self) -> int:
        """The fewest partitions that a file is read in: two, if as many tasks can run.

        Examples:
            >>> sc.defaultMinPartitions
            2
        """
        return min(self.defaultParallelism, 2)

    def getConf(self) -> SparkConf:
        """A copy of the settings that the engine was started with.

        Examples:
            >>> spark.sparkContext.getConf().get("spark.master")
            'local[2]'
        """
        return SparkConf().setAll(self._conf.getAll())

    def setLogLevel(self, logLevel: str) -> None:
        """Check the level's name. The engine writes no log, so every level is equally quiet.

        Examples:
            >>> spark.sparkContext.setLogLevel("error")
        """
        if logLevel.upper() not in _LOG_LEVELS:
            raise not_allowed("logLevel", logLevel, _LOG_LEVELS)

    def setCheckpointDir(self, dirName: str) -> None:
        """Name the folder where `DataFrame.checkpoint` writes.

        Examples:
            >>> spark.sparkContext.setCheckpointDir(folder)
        """
        self._checkpoint_dir = os.fspath(dirName)

    def getCheckpointDir(self) -> str | None:
        """The folder given to `setCheckpointDir`, if any.

        Examples:
            >>> spark.sparkContext.setCheckpointDir(folder)
            >>> spark.sparkContext.getCheckpointDir() == folder
            True
        """
        return self._checkpoint_dir

    def sparkUser(self) -> str:
        """The account that the engine runs under.

        Examples:
            >>> import getpass
            >>> sc.sparkUser() == getpass.getuser()
            True
        """
        import getpass

        return getpass.getuser()

    def getSystemProperty(self, key: str) -> str | None:
        """The value of a setting that the engine was started with."""
        return self._conf.get(key)

    @property
    def uiWebUrl(self) -> str | None:
        """The address of the web UI and the REST API, or None if they are turned off.

        Examples:
            >>> sc.uiWebUrl
            'http://127.0.0.1:...'
        """
        url: str | None = self._jsc.monitor().url()
        return url

    def statusTracker(self) -> StatusTracker:
        """What tells of jobs and stages, also while they run.

        Examples:
            >>> sc.statusTracker().getActiveJobsIds()
            []
        """
        return StatusTracker(self._jsc.monitor().statusTracker())

    hadoopFile = hadoopRDD = newAPIHadoopFile = newAPIHadoopRDD = sequenceFile = missing_method("Hadoop's formats")
    _jvm = missing_property("Spark's Java classes")
