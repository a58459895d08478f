"""Each built-in function on a million rows, as the example in its docstring calls it.

The example's first constant becomes a column, a tenth of which is null. It is stored without a dictionary, so the
function runs for every row. The results are hashed.
"""

import ast
import datetime
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from pyspark.sql import functions as F

from benchmarks.datasets import Dataset
from benchmarks.engines import FIRESTEEL, PYSPARK
from benchmarks.workload import TimeTarget, Workload
from build_support.toolchain import ROOT

_ROWS = 1_000_000
_EXAMPLE = re.compile(r">>> (?:spark\.range\((1|1, \d)\)\.select\((F\..*)\)\.first\(\)|value = (F\..*))")
#: Their results depend on the order of the rows, or on chance.
_UNREPEATABLE = re.compile(
    r"first|last|last_value|any_value|collect_|array_agg|listagg|string_agg|histogram|uniform|mode|first_value"
)
#: Their examples' first constant cannot be a column, or they take several lines.
_UNFIT = ("named_struct", "aes_decrypt")


def _examples() -> Iterator[tuple[str, str, Any]]:
    """Each function's name, its call on the column of that name, and that column's value: None for an aggregate."""
    for file in sorted((ROOT / "python/firesteel/sql/functions").glob("*.py")):
        for node in ast.parse(file.read_text()).body:
            found = isinstance(node, ast.FunctionDef) and _EXAMPLE.search(ast.get_docstring(node) or "")
            if not found or _UNREPEATABLE.match(node.name) or node.name in _UNFIT:
                continue
            call = found[2] or found[3]
            constants = [
                part
                for part in ast.walk(ast.parse(call))
                if isinstance(part, ast.Call) and ast.unparse(part.func) == "F.lit"
            ]
            if found[1] not in ("1", None) and '"id"' in call:
                yield node.name, call, None
            elif constants and found[1] in ("1", None):
                first = constants[node.name in ("extract", "date_part", "datepart")]
                if (value := eval(ast.unparse(first.args[0]), {"datetime": datetime})) is not None:
                    yield (
                        node.name,
                        ast.unparse(ast.parse(call)).replace(ast.unparse(first), f"F.col({node.name!r})", 1),
                        value,
                    )


def _write(folder: Path) -> None:
    import numpy as np
    import pyarrow as pa
    import pyarrow.parquet as pq

    nulls = np.random.default_rng(3).integers(10, size=_ROWS) == 0
    columns = {"id": pa.array(np.arange(_ROWS) % 1000, mask=nulls)}
    for name, call, value in _examples():
        kind = (
            pa.timestamp("us", "UTC")
            if isinstance(value, datetime.datetime)
            else pa.int32()
            if type(value) is int
            else pa.list_(pa.int32())
            if str(value)[1:2].isdigit() and isinstance(value, list)
            else None
        )
        if value is not None:
            columns[name] = pa.array([value, None], kind).take(
                (nulls & ("map" not in call)).astype("int8")
            )  # a key cannot be null
    pq.write_table(pa.table(columns), folder / "arguments.parquet", use_dictionary=False, row_group_size=_ROWS // 8)


ARGUMENTS = Dataset("arguments", _write)


def _run(call: str, aggregates: bool, frame: Any) -> Any:
    result = frame.select(eval(call, {"F": F, "datetime": datetime}).alias("r"))
    if aggregates:
        return result.collect()
    kind = result.dtypes[0][1]
    return result.agg(
        F.sum(F.hash(F.col("r").cast("string") if "map<" in kind or kind == "variant" else "r"))
    ).collect()


def _opened(engine: Any) -> Any:
    return engine.session.read.parquet(str(ARGUMENTS.path))


WORKLOADS = [
    Workload(
        f"function/{name}", {"spark": partial(_run, call, value is None)}, [ARGUMENTS], [FIRESTEEL, PYSPARK], _opened
    )
    for name, call, value in _examples()
]

TARGETS = [
    TimeTarget("function", 4, [PYSPARK], each=True, median=True),
    TimeTarget("function", 1, [PYSPARK], each=True),
]
