"""Where DataFrames come from."""

from __future__ import annotations

import threading
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Self

from firesteel.context import SPARK_VERSION, SparkContext
from firesteel.errors import PySparkRuntimeError
from firesteel.errors._arguments import expect
from firesteel.errors._missing import missing_method, missing_property
from firesteel.errors._traceback import user_facing
from firesteel.sql._builder import Builder
from firesteel.sql._tags import TagMethods
from firesteel.sql._template import Template
from firesteel.sql.catalog import Catalog
from firesteel.sql.column import literal
from firesteel.sql.conf import RuntimeConfig
from firesteel.sql.dataframe import DataFrame
from firesteel.sql.readwriter import DataFrameReader
from firesteel.sql.tvf import TableValuedFunction
from firesteel.sql.types import DataType
from firesteel.sql.udf import UDFRegistration
from firesteel.sql.udtf import UDTFRegistration

if TYPE_CHECKING:
    from firesteel._remote import Remote
    from firesteel.diagnosis import Diagnosis
    from firesteel.rdd import RDD
    from firesteel.sql.profiler import Profile


class _NewBuilder:
    def __get__(self, instance: object, owner: type) -> Builder:
        return Builder()


@user_facing
class SparkSession(TagMethods):
    """Settings and temporary views of its own, on an engine that it may share with other sessions.

    Get one from `SparkSession.builder.getOrCreate()`. As a context manager, it stops at the end of the block.

    Examples:
        >>> spark.sql("SELECT 6 * 7 AS answer").collect()
        [Row(answer=42)]
    """

    Builder = Builder
    builder = _NewBuilder()

    _default: ClassVar[SparkSession | None] = None
    _of_thread: ClassVar[threading.local] = threading.local()

    def __init__(self, sparkContext: SparkContext, jsparkSession: Remote | None = None) -> None:
        self.sparkContext = sparkContext
        self._jsession: Remote = jsparkSession or sparkContext._jsc.newSession()
        if SparkSession._running() is None:
            SparkSession._default = self
            self._activate()

    def _activate(self) -> None:
        self._of_thread.session = self

    @classmethod
    def _running(cls) -> SparkSession | None:
        """This thread's session, or else the first one, unless it was stopped."""
        candidates: list[SparkSession | None] = [getattr(cls._of_thread, "session", None), SparkSession._default]
        return next((each for each in candidates if each and not each.sparkContext._connection.closed), None)

    @classmethod
    def getActiveSession(cls) -> SparkSession | None:
        """The session that `getOrCreate` would return, or None if it would start one.

        Examples:
            >>> SparkSession.getActiveSession().sparkContext is spark.sparkContext
            True
        """
        return cls._running()

    @classmethod
    def active(cls) -> SparkSession:
        """`getActiveSession`, with an error in place of None.

        Examples:
            >>> SparkSession.active().version
            '4.1.2'
        """
        if session := cls._running():
            return session
        raise PySparkRuntimeError(
            "No session is running. Call SparkSession.builder.getOrCreate() first.", "NO_ACTIVE_OR_DEFAULT_SESSION", {}
        )

    def newSession(self) -> SparkSession:
        """A session with fresh settings, views and functions, which shares this one's tables and cache.

        Examples:
            >>> spark.range(1).createTempView("berths")
            >>> spark.newSession().catalog.tableExists("berths")
            False
        """
        return SparkSession(self.sparkContext)

    def stop(self) -> None:
        """End the engine, and so every session. `getOrCreate` then starts a new one.

        Examples:
            >>> spark.stop()  # doctest: +SKIP
        """
        self.sparkContext.stop()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()

    @property
    def version(self) -> str:
        """The version of Spark whose behaviour Firesteel follows.

        Examples:
            >>> spark.version
            '4.1.2'
        """
        return SPARK_VERSION

    @cached_property
    def conf(self) -> RuntimeConfig:
        """This session's settings."""
        return RuntimeConfig(self._jsession.conf())

    @cached_property
    def catalog(self) -> Catalog:
        """The session's databases, tables and views."""
        return Catalog(self)

    @property
    def udf(self) -> UDFRegistration:
        """Makes Python functions callable from SQL."""
        return UDFRegistration(self)

    @property
    def udtf(self) -> UDTFRegistration:
        """Makes Python table functions callable from SQL."""
        return UDTFRegistration(self)

    @property
    def profile(self) -> Profile:
        """Where Python functions have spent their time."""
        from firesteel.sql.profiler import Profile

        return Profile(self.sparkContext)

    def diagnose(self) -> Diagnosis:
        """Rate the jobs so far against a checklist, and say what slows them. PySpark has no such method.

        Examples:
            >>> list(spark.diagnose().ratings)
            ['gc_time', 'storage_use', 'disk_spill', 'task_skew']
        """
        from firesteel.diagnosis import Diagnosis

        return Diagnosis._of(self.sparkContext._jsc.monitor().diagnose())

    @property
    def read(self) -> DataFrameReader:
        """Opens files and tables.

        Examples:
            >>> spark.range(3).write.parquet(f"{folder}/ids")
            >>> spark.read.parquet(f"{folder}/ids").columns
            ['id']
        """
        return DataFrameReader(self)

    @property
    def tvf(self) -> TableValuedFunction:
        """The functions that give a table.

        Examples:
            >>> spark.tvf.explode(F.lit([4, 2])).count()
            2
        """
        return TableValuedFunction(self)

    def range(self, start: int, end: int | None = None, step: int = 1, numPartitions: int | None = None) -> DataFrame:
        """The numbers of Python's `range`, in a column called `id`.

        Examples:
            >>> spark.range(10, 0, -4).collect()
            [Row(id=10), Row(id=6), Row(id=2)]
        """
        if end is None:
            start, end = 0, start
        return DataFrame(self._jsession.range(int(start), int(end), int(step), numPartitions), self)

    def createDataFrame(
        self,
        data: Iterable[Any] | RDD[Any],
        schema: DataType | str | Sequence[str] | None = None,
        samplingRatio: float | None = None,
        verifySchema: bool = True,
    ) -> DataFrame:
        """A frame of an RDD, of tuples, Rows or dictionaries, or of a pandas frame, an Arrow table or a NumPy array.

        `schema` is a type, SQL text such as "pier string, depth double", or just names. Types that it does not give
        are taken from all local rows, or from an RDD's first 1,000 items or a sample of `samplingRatio`.

        Examples:
            >>> spark.createDataFrame([("north", 4.5)], ["pier", "depth"]).dtypes
            [('pier', 'string'), ('depth', 'double')]
        """
        from firesteel.sql import _transfer

        return _transfer.create_data_frame(self, data, schema, samplingRatio, verifySchema)

    def table(self, tableName: str) -> DataFrame:
        """A table or view, by name.

        Examples:
            >>> spark.range(3).createTempView("berths")
            >>> spark.table("berths").count()
            3
        """
        return DataFrame(self._jsession.table(expect("tableName", tableName, str)), self)

    def sql(self, sqlQuery: str, args: Mapping[str, Any] | Sequence[Any] | None = None, **kwargs: Any) -> DataFrame:
        """Run a command, or describe a query's result.

        `args` gives values to `:name` markers, as a dictionary, or to `?` markers, as a list. With keyword arguments,
        `{name}` stands for a frame, one of its columns, or a value. No value is ever read as SQL.

        Examples:
            >>> spark.sql("SELECT * FROM {ids} WHERE id > :least", {"least": 7}, ids=spark.range(9)).collect()
            [Row(id=8)]
        """
        template = Template()
        text = template.vformat(sqlQuery, (), kwargs) if kwargs else expect("sqlQuery", sqlQuery, str)
        given = expect("args", args or [], dict, list, tuple)
        named, positional = (given, []) if isinstance(given, Mapping) else ({}, given)
        by_name = {name: literal(value) for name, value in named.items()}
        return DataFrame(self._jsession.sql(text, by_name, list(map(literal, positional)), template.frames), self)

    readStream = streams = missing_property("streaming")
    client = missing_property("Spark Connect")
    addArtifact = addArtifacts = copyFromLocalToFs = interruptOperation = missing_method("Spark Connect")
    registerProgressHandler = removeProgressHandler = clearProgressHandlers = missing_method("Spark Connect")
    dataSource = missing_property("Python data sources")
    _jvm = _jsparkSession = missing_property("Spark's Java classes")


Builder.__module__, Builder.__qualname__ = __name__, "SparkSession.Builder"
