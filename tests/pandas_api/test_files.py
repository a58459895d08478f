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


@pytest.mark.parametrize("write", ["to_parquet", "to_csv", "to_json", "to_spark_io"])
@pytest.mark.parametrize("name", ["notes.docx", ".env", "raw/part-1"])
def test_a_folder_of_other_files_is_replaced_only_on_request(tmp_path, write, name):
    (other := tmp_path / "out" / name).parent.mkdir(parents=True)
    other.write_text("mine")
    method = getattr(ps.range(2), write)
    with pytest.raises(FileExistsError, match="mode='overwrite'"):
        method(tmp_path / "out")
    assert other.read_text() == "mine"
    method(tmp_path / "out", mode="overwrite")
    method(tmp_path / "out")
    assert not other.exists()


def test_a_second_partitioned_write_must_say_whether_it_adds(tmp_path):
    frame = ps.DataFrame({"k": [1, 2], "n": [3, 4]})
    frame.to_parquet(tmp_path, partition_cols="k")
    with pytest.raises(FileExistsError, match="mode='append'"):
        frame.to_parquet(tmp_path, partition_cols="k")
    before = ps.read_parquet(tmp_path)
    frame.to_parquet(tmp_path, mode="append", partition_cols="k")
    assert (len(before), len(ps.read_parquet(tmp_path))) == (2, 4)


def test_a_frame_keeps_its_rows_when_its_table_is_written(tmp_path):
    for write, read, place in [("to_table", ps.read_table, "tenfold"), ("to_delta", ps.read_delta, tmp_path)]:
        getattr(ps.DataFrame({"n": [1, 2]}), write)(place)
        frame = read(place) * 10
        getattr(frame, write)(place)
        assert frame.n.tolist() == read(place).n.tolist() == [10, 20]
    ps.sql("DROP TABLE tenfold")


def test_a_file_that_another_program_changed(tmp_path):
    (path := tmp_path / "a.csv").write_text("n\n1\n")
    frame = ps.read_csv(path)
    path.write_text("n\n22\n")
    with pytest.raises(Exception, match="has changed since"):
        frame.n.sum()
    ps.DataFrame({"n": [3]}).to_csv(path, index=False)
    assert ps.read_csv(path).n.tolist() == [3]


def test_what_only_pandas_can_read_is_refused_for_a_folder(tmp_path):
    (tmp_path / "a.csv").write_text("a b\n1  2\n")
    with pytest.raises(NotImplementedError, match="`sep`"):
        ps.read_csv(tmp_path, sep=r"\s+")


def test_integers_past_64_bits_stay_text(tmp_path):
    (path := tmp_path / "a.csv").write_text(f"id\n{10**23 + 1}\n")
    assert ps.read_csv(path).id.tolist() == [str(10**23 + 1)]
