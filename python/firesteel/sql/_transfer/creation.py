"""`createDataFrame` from Python objects. Data that comes in columns is `columnar_creation`'s."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from firesteel.errors import PySparkException, PySparkTypeError, PySparkValueError
from firesteel.errors._arguments import wrong_type
from firesteel.rdd import RDD
from firesteel.sql._transfer.link import upload
from firesteel.sql._transfer.pickling import Pickling
from firesteel.sql._transfer.scalars import Misfit
from firesteel.sql._transfer.wire import Encoded
from firesteel.sql.dataframe import DataFrame
from firesteel.sql.types import DataType, StructType
from firesteel.sql.types._inference import infer_schema

if TYPE_CHECKING:
    from firesteel.sql import DataFrame, SparkSession

BATCH_ROWS = 8192
_INFERRED_ITEMS = 1000
_COLUMNAR_LIBRARIES = {"pandas", "pyarrow", "numpy"}


def create_data_frame(
    session: SparkSession,
    data: Any,
    schema: DataType | str | Iterable[str] | None,
    samplingRatio: float | None,
    verifySchema: bool,
) -> DataFrame:
    """Types are inferred from every row, which is what any `samplingRatio` approximates."""
    if hasattr(type(data), "sparkSession"):
        raise PySparkTypeError("`data` is a DataFrame already.", "INVALID_TYPE", {"arg_name": "data"})
    if isinstance(data, dict) and data and schema is None and all(isinstance(key, str) for key in data):
        raise PySparkTypeError(
            "`data` is a list of rows. For a dictionary of columns, pass pandas.DataFrame(data).",
            "CANNOT_INFER_SCHEMA_FOR_TYPE",
            {"data_type": "str"},
        )
    if not isinstance(schema, (DataType, str, Iterable, type(None))):
        raise wrong_type("schema", schema, "list", "None", "StructType")
    given = DataType.fromDDL(schema) if isinstance(schema, str) else schema
    declared = given if isinstance(given, DataType) else None
    names = [] if given is None or isinstance(given, DataType) else [str(name) for name in given]
    try:
        if isinstance(data, RDD):
            return _from_rdd(session, data, declared, names, samplingRatio)
        if _is_columnar(data):
            from firesteel.sql._transfer.columnar_creation import from_columns

            return from_columns(session, data, _as_struct(declared), names)
        return _from_records(session, list(data), declared, names, verifySchema)
    except Misfit as misfit:
        raise _report(misfit) from None


def _is_columnar(data: Any) -> bool:
    libraries = {kind.__module__.partition(".")[0] for kind in type(data).__mro__}
    return bool(libraries & _COLUMNAR_LIBRARIES) or hasattr(data, "__arrow_c_stream__")


def _as_struct(declared: DataType | None) -> StructType | None:
    return declared if declared is None or isinstance(declared, StructType) else StructType().add("value", declared)


def _from_records(
    session: SparkSession, records: list[Any], declared: DataType | None, names: Sequence[str], verify: bool
) -> DataFrame:
    schema = _as_struct(declared)
    if schema is None:
        settings = session._jsession.conversions()
        positional = names if set(map(type, records)) <= {tuple, list} else None  # so that errors use the names
        schema = infer_schema(records, positional, dicts_as_structs=settings["dictsAsStructs"], ntz=settings["ntz"])
        renamed = renamed_fields(schema, names)
    else:
        renamed = schema
        if schema is not declared:
            records = [(record,) for record in records]
    pickling = Pickling(verify=verify and declared is not None)

    def batches() -> Iterator[tuple[int, list[Encoded]]]:
        for start in range(0, len(records), BATCH_ROWS):
            batch = records[start : start + BATCH_ROWS]
            yield len(batch), pickling.columns(batch, schema)

    return upload(session, renamed, batches())


def _from_rdd(
    session: SparkSession, rdd: RDD[Any], declared: DataType | None, names: Sequence[str], ratio: float | None
) -> DataFrame:
    """Types are taken from the first items, or from a sample of the given ratio."""
    if declared is not None and not isinstance(declared, StructType):
        return DataFrame(session._jsession.adopt(rdd._column(declared)._jdf), session)
    if declared is None:
        some = rdd.take(_INFERRED_ITEMS) if ratio is None else rdd.sample(False, ratio).collect()
        settings = session._jsession.conversions()
        declared = infer_schema(some, dicts_as_structs=settings["dictsAsStructs"], ntz=settings["ntz"])
    rows = rdd._column(declared).select("value.*").toDF(*renamed_fields(declared, names).names)
    return DataFrame(session._jsession.adopt(rows._jdf), session)


def renamed_fields(schema: StructType, names: Sequence[str]) -> StructType:
    """`schema` with other names for its first fields. Dictionaries and objects are read under the old ones."""
    if len(names) > len(schema):
        raise PySparkValueError(
            f"{len(names)} names were given for {len(schema)} columns.",
            "AXIS_LENGTH_MISMATCH",
            {"expected_length": str(len(names)), "actual_length": str(len(schema))},
        )
    renamed = StructType()
    for position, field in enumerate(schema):
        renamed.add(
            names[position] if position < len(names) else field.name, field.dataType, field.nullable, field.metadata
        )
    return renamed


def _report(misfit: Misfit) -> PySparkException:
    kind = PySparkTypeError if misfit.condition == "FIELD_DATA_TYPE_UNACCEPTABLE_WITH_NAME" else PySparkValueError
    parameters = {"field_name": ".".join(misfit.path), "data_type": repr(misfit.data_type), "obj": repr(misfit.value)}
    return kind(str(misfit), misfit.condition, parameters)
