"""The engines under test, and how each is set up."""

import atexit
import importlib
import os
import subprocess
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from benchmarks.datasets import CACHE, Dataset

CORES = os.cpu_count() or 1


@dataclass(frozen=True, eq=False)
class Engine:
    name: str
    #: Which of a workload's programs it runs: "spark", "duckdb", "polars" or "pandas".
    api: str
    open: Callable[[Mapping[str, str]], Any]
    settings: Mapping[str, str] = field(default_factory=dict)
    python: Path = Path(sys.executable)
    #: What has to be installed before `python` can run it.
    environment: Dataset | None = None

    @property
    def is_firesteel(self) -> bool:
        return self.name.startswith("firesteel")

    @property
    def command(self) -> list[str]:
        """Runs a Python program in which `import pyspark` gives this engine."""
        return [str(self.python), *(["-m", "firesteel"] if self.is_firesteel else [])]

    @cached_property
    def session(self) -> Any:
        return self.open(self.settings)


def _open_spark(settings: Mapping[str, str]) -> Any:
    from pyspark.sql import SparkSession

    os.environ.setdefault("SPARK_SCALA_VERSION", "2.13")  # for the workers of PySpark's local cluster
    return SparkSession.builder.config(map=dict(settings)).getOrCreate()


def _open_sail(settings: Mapping[str, str]) -> Any:
    from pysail.spark import SparkConnectServer
    from pyspark.sql import SparkSession

    server = SparkConnectServer(ip="127.0.0.1")
    server.start(background=True)
    atexit.register(server.stop)
    return SparkSession.builder.remote("sc://{}:{}".format(*server.listening_address)).getOrCreate()


def _install_sail(folder: Path) -> None:
    """Sail needs the Spark Connect client, which cannot share an environment with PySpark."""
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    install = [folder / "bin" / "python", "-m", "pip", "install", "--quiet"]
    subprocess.run([*install, "pysail", "pyspark-client==4.1.2", "pandas<3"], check=True)


def _open_duckdb(settings: Mapping[str, str]) -> Any:
    import duckdb

    connection = duckdb.connect()
    for name, value in settings.items():
        connection.execute(f"SET {name} = ?", [value])
    return connection


_TUNED_PYSPARK = {
    "spark.master": f"local[{CORES}]",
    "spark.driver.memory": "8g",
    "spark.driver.maxResultSize": "0",
    "spark.sql.shuffle.partitions": str(2 * CORES),
    "spark.sql.execution.arrow.pyspark.enabled": "true",
    "spark.ui.enabled": "false",
    "spark.ui.showConsoleProgress": "false",
    "spark.log.level": "ERROR",
}
_DUCKDB = {
    # Like the others, it may keep files' metadata between queries but not their data, and sorts nulls as Spark does.
    "parquet_metadata_cache": "true",
    "enable_external_file_cache": "false",
    "default_null_order": "nulls_first_on_asc_last_on_desc",
    "enable_progress_bar": "false",
}

FIRESTEEL = Engine("firesteel", "spark", _open_spark)
FIRESTEEL_1G = Engine("firesteel-1g", "spark", _open_spark, {"spark.driver.memory": "1g"})
FIRESTEEL_UNCOMPILED = Engine("firesteel-uncompiled", "spark", _open_spark, {"firesteel.udf.compile": "false"})
FIRESTEEL_NO_UI = Engine(
    "firesteel-no-ui", "spark", _open_spark, {"spark.ui.enabled": "false", "spark.ui.showConsoleProgress": "false"}
)
_TWO_EXECUTORS = {"spark.master": "local-cluster[2,1,4096]", "spark.executor.memory": "4g"}
FIRESTEEL_CLUSTER = Engine("firesteel-cluster", "spark", _open_spark, _TWO_EXECUTORS)
PYSPARK_CLUSTER = Engine("pyspark-cluster", "spark", _open_spark, _TUNED_PYSPARK | _TWO_EXECUTORS)
DUCKDB = Engine("duckdb", "duckdb", _open_duckdb, _DUCKDB)
POLARS = Engine("polars", "polars", lambda _: importlib.import_module("polars"))
PANDAS = Engine("pandas", "pandas", lambda _: importlib.import_module("pandas"))
PYSPARK = Engine("pyspark", "spark", _open_spark, _TUNED_PYSPARK)
SAIL = Engine("sail", "spark", _open_sail, python=CACHE / "sail/bin/python", environment=Dataset("sail", _install_sail))

#: In the order in which their answers are trusted.
PEERS = [DUCKDB, PANDAS, PYSPARK, POLARS, SAIL]
ENGINES = {
    engine.name: engine
    for engine in [
        FIRESTEEL,
        FIRESTEEL_1G,
        FIRESTEEL_UNCOMPILED,
        FIRESTEEL_NO_UI,
        FIRESTEEL_CLUSTER,
        PYSPARK_CLUSTER,
        *PEERS,
    ]
}
