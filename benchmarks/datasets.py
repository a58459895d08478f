"""The input files. Each set is generated once, from fixed seeds, into the user's cache folder."""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from build_support.toolchain import maven

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "firesteel-bench"


@dataclass(frozen=True)
class Dataset:
    name: str
    write: Callable[[Path], None]

    @property
    def path(self) -> Path:
        return CACHE / self.name

    def generate_if_missing(self) -> None:
        """An interrupted run leaves nothing under the final name."""
        if self.path.exists():
            return
        print(f"Generating {self.path}", file=sys.stderr)
        staged = CACHE / f"{self.name}.partial"
        shutil.rmtree(staged, ignore_errors=True)
        staged.mkdir(parents=True)
        self.write(staged)
        staged.rename(self.path)


def _write_tpc(generator: list[str], scale: int, folder: Path) -> None:
    program = Path(sys.executable).with_name(generator[0])
    subprocess.run([program, *generator[1:], "parquet", "-q", "-s", str(scale), "-o", folder], check=True)


def _write_query_texts(folder: Path) -> None:
    artifact = "-Dartifact=org.apache.spark:spark-sql_2.13:4.1.2:jar:tests"
    maven("--quiet", "--non-recursive", "dependency:copy", artifact, f"-DoutputDirectory={folder}")


def _write_events(folder: Path, files: int = 4, rows_per_file: int = 1_250_000) -> None:
    import numpy as np
    import pyarrow as pa
    import pyarrow.parquet as pq

    random = np.random.default_rng(1)
    names = ["Ada", "Grace", "Edsger", "Barbara", "Donald", "Frances", "Niklaus", "Radia"]
    domains = ["Example.com", "mail.Example.org", "EXAMPLE.net", "shop.example.com", "News.example.org"]
    year_start, year = np.datetime64("2025-01-01", "us"), 365 * 86_400 * 10**6
    for file in range(files):
        below = partial(random.integers, size=rows_per_file)
        addresses = zip(below(len(names)), below(10**8), below(len(domains)), strict=True)
        columns = {
            "id": np.arange(rows_per_file) + file * rows_per_file,
            "user": below(20_000),
            "amount": pa.array(random.lognormal(3.5, 1, rows_per_file).round(2), mask=below(100) == 0),
            "quantity": below(1, 21).astype("int32"),
            "region": pa.array([f"region-{number:02}" for number in range(20)]).take(below(20)),
            "email": [f"{names[name]}.{number}@{domains[domain]}" for name, number, domain in addresses],
            "time": pa.array(year_start + below(year), pa.timestamp("us", "UTC")),
        }
        pq.write_table(pa.table(columns), folder / f"part-{file}.parquet")


def _write_join_keys(folder: Path, facts: int = 20_000_000, keys: int = 2_000_000) -> None:
    import numpy as np
    import pyarrow as pa
    import pyarrow.parquet as pq

    random = np.random.default_rng(2)
    even = random.integers(keys, size=facts)
    tables = {"dimension": np.arange(keys), "even": even, "skewed": np.where(random.random(facts) < 0.4, 7, even)}
    for name, key in tables.items():
        table = pa.table({"key": key, "value": random.integers(1000, size=len(key))})
        pq.write_table(table, folder / f"{name}.parquet")


TPCH_1 = Dataset("tpch-1", partial(_write_tpc, ["tpchgen-cli"], 1))
TPCH_10 = Dataset("tpch-10", partial(_write_tpc, ["tpchgen-cli"], 10))
TPCDS_1 = Dataset("tpcds-1", partial(_write_tpc, ["tpcgen-cli", "tpcds"], 1))
QUERY_TEXTS = Dataset("query-texts", _write_query_texts)
EVENTS = Dataset("events", _write_events)
JOIN_KEYS = Dataset("join-keys", _write_join_keys)
