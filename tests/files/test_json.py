import datetime
import decimal
import json

import pytest

from firesteel.errors import PySparkException

RECORDS = [{"n": n, "note": f'pier "{n}" ö \U0001f30a', "tide": {"levels": [n / 2, None]}} for n in range(3)]
LINES = "".join(json.dumps(record) + "\n" for record in RECORDS)


@pytest.fixture
def read(session, tmp_path):
    def read(content, **options):
        (tmp_path / "in.json").write_bytes(content.encode())
        return session.read.json(str(tmp_path / "in.json"), **options)

    return read


def dictionaries(frame):
    return [row.asDict(recursive=True) for row in frame.collect()]


@pytest.mark.parametrize("split_bytes", [50, 1 << 20])
@pytest.mark.parametrize(
    "content",
    [
        LINES,
        "\ufeff" + LINES.replace("\n", "\r\n\r\n"),
        json.dumps(RECORDS),
        json.dumps(RECORDS, indent=2, ensure_ascii=False),
        "\n".join(json.dumps(record, indent=1) for record in RECORDS),
    ],
)
def test_as_people_save_it(session, read, content, split_bytes):
    session.conf.set("spark.sql.files.maxPartitionBytes", split_bytes)
    assert dictionaries(read(content)) == RECORDS


def test_an_array_larger_than_a_buffer(read):
    records = RECORDS * 10_000
    assert dictionaries(read(json.dumps(records, indent=1))) == records


@pytest.mark.parametrize(
    "content, options, message",
    [
        ('{"n": 1}\n{"n": 2\n', {}, "line 2: expected ',' or '}'"),
        ('{"n": 1}\n{"n": "two"}\n', {"schema": "n int"}, "line 2: column `n` has 'two'"),
        ('[\n{"n": 1},\n', {}, "ends inside an array"),
        ('{"n": ' + "[" * 100_000 + "\n", {}, "1000 levels"),
    ],
    ids=range(4),
)
def test_the_cause_is_named(read, content, options, message):
    with pytest.raises(PySparkException, match=f"in.json.*{message}"):
        read(content, **options).collect()


def test_corrupt_records(read):
    assert read('{"n": 1}\nnone\n', mode="PERMISSIVE").collect() == [(None, 1), ("none", None)]


@pytest.mark.parametrize("source", ["json", "csv"])
@pytest.mark.parametrize("compression", ["none", "gzip", "zstd", "bzip2"])
def test_values_read_back(session, tmp_path, source, compression):
    session.conf.set("spark.sql.session.timeZone", "Europe/Vienna")
    rows = [
        (
            -(2**63),
            float("inf"),
            decimal.Decimal("1.50"),
            datetime.date(1, 1, 2),
            datetime.datetime(1850, 1, 2, 3, 4, 5, 6),
            True,
        ),
        (None,) * 6,
    ]
    frame = session.createDataFrame(rows, "a long, b double, c decimal(30, 2), d date, e timestamp, f boolean")
    frame.coalesce(1).write.save(str(tmp_path / "out"), source, compression=compression)
    assert session.read.load(str(tmp_path / "out"), source, frame.schema).collect() == rows


def test_lines_and_whole_files(session, tmp_path):
    (tmp_path / "in.txt").write_bytes(b"ebb\r\n\nflood")
    session.conf.set("spark.sql.files.maxPartitionBytes", 2)
    assert session.read.text(str(tmp_path)).collect() == [("ebb",), ("",), ("flood",)]
    assert session.read.text(str(tmp_path), wholetext=True).collect() == [("ebb\r\n\nflood",)]
    assert session.read.load(str(tmp_path), "binaryFile").select("length", "content").first() == (11, b"ebb\r\n\nflood")
