import csv
import datetime
import gzip
import io
import random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from firesteel.errors import PySparkException

CLEAN = 'pier,depth,day\nnorth,4.5,2030-05-17\n"6"" pipe,\nbent",,2030-05-18\n'
ROWS = [("north", 4.5, datetime.date(2030, 5, 17)), ('6" pipe,\nbent', None, datetime.date(2030, 5, 18))]


@pytest.fixture
def read(session, tmp_path):
    def read(content, name="in.csv", **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return session.read.csv(str(tmp_path / name), **{"header": True, "inferSchema": True} | options)

    return read


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        "\ufeff" + CLEAN,
        CLEAN.rstrip(),
        f"\n{CLEAN}\n \n",
        CLEAN.replace("7\n", "7\r\n"),
        CLEAN.replace("7\n", "7\r"),
        CLEAN.replace('""', '\\"'),
        CLEAN.replace("7\n", "7,\n"),
    ],
)
def test_as_people_save_it(read, content):
    frame = read(content)
    assert frame.columns == ["pier", "depth", "day"]
    assert frame.collect() == ROWS


def test_compressed_and_recoded(read):
    assert read(gzip.compress(CLEAN.encode()), "in.csv.gz").collect() == ROWS
    assert read(CLEAN.encode("utf-16"), encoding="UTF-16").collect() == ROWS


@pytest.mark.parametrize(
    "content, options, message",
    [
        ("a;b\n1;2\n", {}, "line 1: .*';'.*`sep`"),
        ("a\tb\n1\t2\n", {}, "`sep`"),
        ("Tides of May\na,b\n1,2\n", {}, "line 1: .*`skipRows`"),
        ("a,b\n1,Größe\n".encode("cp1252"), {}, "line 2: .*`encoding`"),
        ("a,b\n1,2\n\n3,4,5\n", {}, "line 4: there are 3 fields"),
        ("a,b\r\n1,2\r\n3,many\r\n", {"schema": "a int, b int"}, "line 3: column `b` has 'many'"),
        ('a,b\n1,"open\n2,"x"\n', {}, "line 2: a quote is opened"),
    ],
)
def test_the_cause_is_named(read, content, options, message):
    with pytest.raises(PySparkException, match=f"in.csv.*{message}"):
        read(content, **options).collect()


def test_modes(read):
    content = "a,b\n1,x\n2,3\n4\n"
    assert read(content, schema="a int, b int", mode="PERMISSIVE").collect() == [(1, None), (2, 3), (4, None)]
    assert read(content, schema="a int, b int", mode="DROPMALFORMED").select("a").collect() == [(2,)]
    corrupt = read(content, schema="a int, _corrupt_record string, b int").select("_corrupt_record", "b")
    assert corrupt.collect() == [("1,x", None), (None, 3), ("4", None)]


def test_inferred_types(read):
    frame = read(
        "a,b,c,d,e,f,g,h\n1,1,1,true,2030-05-17,7d,,1\n"
        "2,3000000000,1e3,FALSE,2030-05-17 08:00:00,8,,99999999999999999999\n"
    )
    assert [kind for _, kind in frame.dtypes] == [
        "int",
        "bigint",
        "double",
        "boolean",
        "timestamp",
        "string",
        "string",
        "decimal(20,0)",
    ]


def test_headers_in_another_order(session, read, tmp_path):
    read("a,b\n1,2\n", "first.csv")
    read("b,a\n4,3\n", "second.csv")
    assert session.read.csv(str(tmp_path), header=True).collect() == [("1", "2"), ("3", "4")]


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_splits_begin_at_records(session, read, ending):
    draw = random.Random(1)
    rows = [
        (n, draw.choice(["plain", '1,"x"\n2,y\n' * draw.randrange(1, 40), "C:\\dir\\", "a,\\"])) for n in range(2000)
    ]
    csv.writer(text := io.StringIO(), lineterminator=ending).writerows([("n", "note"), *rows])
    session.conf.set("spark.sql.files.maxPartitionBytes", 997)
    assert read(text.getvalue()).collect() == rows


@settings(max_examples=120, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck))
@given(
    st.integers(1, 2).flatmap(
        lambda width: st.lists(
            st.tuples(*[st.none() | st.text('a ,;"\\\n\r#\ufeff', min_size=1, max_size=5)] * width),
            min_size=1,
            max_size=4,
        )
    )
)
def test_what_is_written_reads_back(session, tmp_path, rows):
    schema = ", ".join(f"c{at} string" for at in range(len(rows[0])))
    session.createDataFrame(rows, schema).coalesce(1).write.csv(str(tmp_path / "out"), "overwrite")
    assert session.read.csv(str(tmp_path / "out"), schema).collect() == rows


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        ([" 2.5", "3.5 ", "\t-1e3"], [2.5, 3.5, -1000.0]),
        (["1", " 2"], [1.0, 2.0]),
        (["2020-01-01", " 2020-01-02"], [datetime.datetime(2020, 1, 1), datetime.datetime(2020, 1, 2)]),
        ([" true"], [" true"]),
        ([" 2.5", " "], [" 2.5", " "]),
    ],
)
def test_blanks_around_a_value(read, cells, values):
    frame = read("".join(f"a,{cell}\n" for cell in cells), header=False)
    assert repr([row[1] for row in frame.collect()]) == repr(values)
