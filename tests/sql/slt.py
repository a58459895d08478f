"""Runs SQL test files. pytest runs them on Firesteel; as a program, this runs them on PySpark:

    python -m tests.sql.slt FILE...           # do the expected results agree with PySpark's?
    python -m tests.sql.slt --fill FILE...    # write PySpark's results into the files

docs/sql.md describes the format.
"""

import argparse
import contextlib
import dataclasses
import decimal
import os
import re
import tempfile
import time
import uuid
from pathlib import Path

RULE = "----"
SEPARATOR = " | "
HEADER = re.compile(r"(statement ok|query)\b(?: error\b *(?P<error>\S*))?(?P<options>.*)")
MARKS = ("xfail ", "differs ")
# PySpark cannot collect the first two, and the third depends on the zone of the Python process.
SHOWN_BY_ENGINE = re.compile(r"\b(interval|variant|timestamp)\b(?!:)")


@dataclasses.dataclass
class Record:
    """A statement and what it should do: fail with `error`, give `result`, or with neither, just succeed."""

    line: int
    preamble: list[str]
    sql: str
    options: list[str] = dataclasses.field(default_factory=list)
    error: str | None = None
    result: list[str] | None = None
    message: str = ""

    def marked(self, mark):
        return any(line.startswith(mark) for line in self.preamble)

    def met_by(self, actual):
        if self.error is None or actual.error is None:
            return self.error == actual.error and self.result in (None, actual.result)
        if not self.error:
            return actual.error != "NOT_IMPLEMENTED"
        return self.error in (actual.error, actual.error.split(".")[0])

    def __str__(self):
        if self.error is not None:
            lines = [f"query error {self.error}".rstrip(), self.sql]
        elif self.result is not None:
            lines = [" ".join(["query", *self.options]), self.sql, RULE, *self.result]
        else:
            lines = ["statement ok", self.sql] if self.sql else []
        return "\n".join(self.preamble + lines)


def parse(text):
    """The records of a file. A block without a header holds statements that each end with a semicolon."""
    for block in re.finditer(r"(?:^.+\n?)+", text, re.M):
        number = text.count("\n", 0, block.start()) + 1
        lines, preamble = block[0].rstrip("\n").split("\n"), []
        while lines and lines[0].startswith(("#", *MARKS)):
            preamble.append(lines.pop(0))
        header = HEADER.fullmatch(lines[0]) if lines else None
        if header is None:
            for index, sql in enumerate(re.split(r";$\n?", "\n".join(lines).removesuffix(";"), flags=re.M)):
                yield Record(number, [] if index else preamble, sql, result=[] if sql else None)
            continue
        end = lines.index(RULE) if RULE in lines else len(lines)
        has_result = header[1] == "query" and header["error"] is None
        result = lines[end + 1 :] if has_result else None
        yield Record(number, preamble, "\n".join(lines[1:end]), header["options"].split(), header["error"], result)


def show(value, digits):
    match value:
        case None:
            return "NULL"
        case bool():
            return str(value).lower()
        case float():
            return repr(float(f"{value:.{digits}g}"))
        case decimal.Decimal():
            return format(value, "f")
        case str():
            plain = value.isprintable() and re.fullmatch(r"(?!NULL$|')\S(.*\S)?", value) and "|" not in value
            return value if plain else repr(value)
        case bytes() | bytearray():
            return f"x'{value.hex()}'"
        case tuple():
            return "{" + ", ".join(show(field, digits) for field in value) + "}"
        case list():
            return "[" + ", ".join(show(item, digits) for item in value) + "]"
        case dict():
            entries = (f"{show(key, digits)} -> {show(item, digits)}" for key, item in value.items())
            return "{" + ", ".join(sorted(entries)) + "}"
    return str(value)


def is_ordered(sql):
    """Whether the outermost query has an ORDER BY."""
    outer, changed = re.sub(r"'(?:\\.|[^'])*'", "", sql), True
    while changed:
        outer, changed = re.subn(r"\([^()]*\)", " ", outer)
    return re.search(r"\border\s+by\b", outer, re.I) is not None


def result_of(frame, record):
    fields = frame.schema.fields
    types = [field.dataType.simpleString() for field in fields]
    heading = [
        f"{show(field.name, 0)}: " * ("named" in record.options) + kind + "!" * (not field.nullable)
        for field, kind in zip(fields, types, strict=True)
    ]
    if any(map(SHOWN_BY_ENGINE.search, types)):
        columns = [
            f"CAST(c{at} AS STRING)" if SHOWN_BY_ENGINE.search(kind) else f"c{at}" for at, kind in enumerate(types)
        ]
        frame = frame.toDF(*(f"c{at}" for at in range(len(types)))).selectExpr(*columns)
    digits = [7 if "float" in kind else 13 for kind in types]
    rows = [SEPARATOR.join(map(show, row, digits)) for row in frame.collect()]
    return [SEPARATOR.join(heading), *(rows if is_ordered(record.sql) else sorted(rows))]


def execute(spark, record):
    """The record as it would have to read in order to pass."""
    try:
        frame = spark.sql(record.sql)
        wanted = frame.columns and (record.result is not None or record.error is not None)
        return dataclasses.replace(record, error=None, result=result_of(frame, record) if wanted else None)
    except Exception as failure:
        if not hasattr(failure, "getCondition") and not hasattr(failure, "java_exception"):
            raise
        condition = getattr(failure, "getCondition", str)() or ""
        if condition == "INTERNAL_ERROR":
            raise
        name = "" if condition.startswith("_LEGACY") else condition
        return dataclasses.replace(record, error=name, result=None, message=str(failure))


@contextlib.contextmanager
def own_database(spark, text):
    """A file that makes tables or lasting views gets an empty database for them."""
    if not re.search(r"create\s+(or\s+replace\s+)?(table|view)", text, re.I):
        yield
        return
    name = f"slt_{uuid.uuid4().hex}"
    spark.sql(f"CREATE DATABASE {name}")
    spark.sql(f"USE {name}")
    try:
        yield
    finally:
        spark.sql(f"DROP DATABASE {name} CASCADE")


def run(spark, path, *, fill=False):
    """Runs a file in `spark`, which should be a new session, and returns a report for each record that fails.

    With `fill`, such records are rewritten instead.
    """
    on_pyspark = type(spark).__module__.startswith("pyspark")
    text = path.read_text()
    records, reports = list(parse(text)), []
    with own_database(spark, text):
        for index, record in enumerate(records):
            if not record.sql or (on_pyspark and record.marked("differs ")):
                continue
            actual = execute(spark, record)
            known_gap = record.marked("xfail ") and not on_pyspark
            if record.met_by(actual) == known_gap:
                records[index] = actual
                found = "It passes: remove the mark." if known_gap else f"{actual}\n{actual.message}".rstrip()
                reports.append(f"{path}:{record.line}\n--- expected\n{record}\n--- found\n{found}\n")
    if fill:
        path.write_text("\n\n".join(map(str, records)) + "\n")
    return [] if fill else reports


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", nargs="+", type=lambda name: Path(name).resolve())
    parser.add_argument("--fill", action="store_true")
    arguments = parser.parse_args()
    os.environ["TZ"] = "UTC"
    time.tzset()
    from pyspark.sql import SparkSession

    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        spark = SparkSession.builder.master("local[2]").config("spark.sql.shuffle.partitions", "2").getOrCreate()
        reports = [report for path in arguments.files for report in run(spark.newSession(), path, fill=arguments.fill)]
    raise SystemExit("\n".join(reports) or 0)


if __name__ == "__main__":
    main()
