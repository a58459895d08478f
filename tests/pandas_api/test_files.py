"""In and out."""

import pandas as pd
import pytest

import firesteel.pandas as ps
from tests.pandas_api.test_cases import FRAMES
from tests.pandas_api.twins import assert_same

pytestmark = pytest.mark.usefixtures("session")

CSV = ''',id,id,day,note,score,flag,code
0,1,5,2024-01-02,NA,1.5,True,007
1,2,N/A,2024-01-03,"a,""b""",,False,010
2,3,7,2024-02-01,x,null,True,1
'''


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"index_col": 0},
        {"usecols": ["score", "id"], "nrows": 2},
        {"dtype": {"code": str, "id": "float64", "note": "category"}},
        {"parse_dates": ["day"], "index_col": "day"},
        {"na_values": ["x", "3"]},
        {"keep_default_na": False},
        {"header": None, "skiprows": 1},
        {"header": 0, "names": list("abcdefgh")},
    ],
)
@pytest.mark.parametrize("start, newline", [("", "\n"), ("\ufeff", "\r\n")])
def test_read_csv(tmp_path, options, start, newline):
    (path := tmp_path / "a.csv").write_text(start + CSV, newline=newline)
    assert_same(ps.read_csv(path, **options), pd.read_csv(path, **options))


@pytest.mark.parametrize("name", ["df", "keyed", "multi", "timed"])
def test_parquet_keeps_the_index_both_ways(tmp_path, name):
    frame = FRAMES[name]
    frame.to_parquet(tmp_path / "theirs")
    assert_same(ps.read_parquet(tmp_path / "theirs"), frame)
    ps.from_pandas(frame).to_parquet(tmp_path / "ours")
    assert_same(ps.read_parquet(tmp_path / "ours"), frame)
    assert pd.read_parquet(tmp_path / "ours").index.tolist() == frame.index.tolist()


def test_parquet_keeps_dtypes_and_ranges(tmp_path):
    frame = FRAMES["typed"][["i", "small", "half", "z"]].iloc[1:]
    frame.to_parquet(tmp_path / "a")
    assert_same(ps.read_parquet(tmp_path / "a"), frame)
    assert_same(ps.read_parquet(tmp_path / "a", columns=["half"]), frame[["half"]])


def test_one_csv_file_is_the_one_that_pandas_writes(tmp_path):
    ps.from_pandas(FRAMES["df"]).to_csv(tmp_path / "a.csv", sep=";")
    assert (tmp_path / "a.csv").read_text() == FRAMES["df"].to_csv(sep=";")
    assert [each.name for each in tmp_path.iterdir()] == ["a.csv"]


def test_folders_and_tables_keep_a_named_index(tmp_path):
    frame = FRAMES["keyed"]
    lazy = ps.from_pandas(frame)
    lazy.to_csv(tmp_path / "csv")
    lazy.to_json(tmp_path / "json")
    lazy.to_delta(tmp_path / "delta")
    lazy.to_table("keyed_frame")
    for read in (ps.read_csv, ps.read_json, ps.read_delta):
        assert_same(read(tmp_path / read.__name__.removeprefix("read_"), index_col="id"), frame)
    assert_same(ps.read_table("keyed_frame", index_col="id"), frame)
    ps.sql("DROP TABLE keyed_frame")


def test_json_lines_and_documents(tmp_path):
    frame = FRAMES["df"][["n", "k", "x"]]
    ps.from_pandas(frame).to_json(tmp_path / "a.json", orient="records", lines=True)
    assert_same(ps.read_json(tmp_path / "a.json", lines=True), frame)
    frame.to_json(tmp_path / "b.json")
    assert_same(ps.read_json(tmp_path / "b.json"), frame)


def test_to_spark_and_back_keeps_the_order():
    frame = FRAMES["keyed"].sort_values("n", kind="stable")
    assert_same(ps.from_pandas(frame).to_spark("id").pandas_api("id"), frame)
    with ps.from_pandas(frame).spark.repartition(3).spark.cache() as cached:
        assert_same(cached, frame)


def test_a_value_in_sql_stays_a_value():
    frame = ps.DataFrame({"k": ["a", "' OR '1'='1"]})
    assert ps.sql("SELECT {frame.k} FROM {frame} WHERE k = {k}", frame=frame, k="' OR '1'='1").k.tolist() == [
        "' OR '1'='1"
    ]


def test_a_missing_file(tmp_path):
    with pytest.raises(FileNotFoundError):
        ps.read_parquet(tmp_path / "nothing")
