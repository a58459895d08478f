"""Frames of many batches and files, on which whole-frame operations run on several threads."""

import numpy as np
import pandas as pd
import pytest

import firesteel.pandas as ps
from firesteel.errors import PythonException
from tests.pandas_api.twins import check

ROWS = 450_000


@pytest.fixture(scope="module")
def frames(spark, tmp_path_factory):
    random = np.random.default_rng(5)
    x = random.normal(size=ROWS)
    x[random.random(ROWS) < 0.2] = np.nan
    x[100_000:260_000] = np.nan
    frame = pd.DataFrame({"g": random.integers(50, size=ROWS), "n": random.integers(-999, 999, size=ROWS), "x": x})
    frame["t"] = pd.to_datetime(["2024-01-01"])[0] + pd.to_timedelta(np.cumsum(random.integers(3, size=ROWS)), "s")
    frame["t"] = frame["t"].astype(pd.to_datetime(["2024-01-01"]).dtype)
    folder = tmp_path_factory.mktemp("large")
    for number, start in enumerate(range(0, ROWS, 170_000)):
        frame[start : start + 170_000].reset_index(drop=True).to_parquet(
            folder / f"{number}.parquet", row_group_size=40_000
        )
    return {"df": frame}, {"df": ps.read_parquet(folder)}


@pytest.mark.parametrize(
    "code",
    [
        "df[df.n > 990], df.iloc[333_333], df.tail(3), df.loc[200_000:200_002], df.iloc[::100_000]",
        "df[df.g == 7].reset_index(drop=True).iloc[5000:5003], df.sort_values('n', kind='stable').iloc[1000]",
        "df.n.cumsum(), df.x.cummax(), df[df.g < 25].n.cumsum(), df.sort_values('n', kind='stable').g.cumsum()",
        (
            "df.x.shift(3), df.n.shift(-70_000), df.n.diff(), df.x.ffill(), "
            "df.x.bfill(), df.x.ffill(limit=2), df.x.interpolate()"
        ),
        "df.n.rank(), df.x.rank(method='first', pct=True), df.g.rank(method='dense')",
        "df.n.rolling(100).sum(), df.x.rolling(7, min_periods=1, center=True).max(), df.n.rolling(90_000).min()",
        "df.x.rolling(5, min_periods=1).median(), df.x.ewm(span=20).mean(), df.n.expanding().mean()",
        "df.set_index('t').n.rolling('1min').sum(), df.set_index('t').x.resample('h').mean()",
        "df.groupby('g').n.cumsum(), df.groupby('g').x.last(), df.drop_duplicates('n'), df.groupby('g').head(2)",
        "df.groupby('g').x.transform(lambda s: s - s.min()), df.n.apply(lambda v: v * 2 if v > 0 else None)",
        "df.merge(df.groupby('g').n.max().reset_index(), on='g'), lib.concat([df.n, df.g], ignore_index=True)",
        "df.x.quantile([0.1, 0.5]), df.x.idxmax(), df.n.value_counts().sort_index(), sum(df.n)",
    ],
)
def test_as_pandas(code, frames):
    check(code, *frames)


@pytest.mark.parametrize(
    "late",
    [lambda n: n if n < 5000 else n / 7, lambda n: "a" if n < 5000 else n, lambda n: int(str(n)) if n < 5000 else [n]],
)
def test_a_later_result_of_another_type_is_an_error(spark, late):
    with pytest.raises(PythonException, match="inferred from earlier rows"):
        ps.range(6000)["id"].apply(late).to_pandas()


def test_simple_functions_are_compiled(frames, capsys):
    frame = frames[1]["df"]
    frame.assign(
        a=frame.n.apply(lambda n: n + 1), b=frame.apply(lambda row: "up" if row["x"] > row.g else "down", axis=1)
    ).spark.explain()
    assert capsys.readouterr().out.count("compiled") >= 2


def test_nothing_large_is_collected_unasked(frames):
    with pytest.raises(ValueError, match="compute.max_rows"):
        frames[1]["df"].transpose()


def test_what_is_missing_shows_the_way(frames):
    frame = frames[1]["df"]
    for use in (lambda: frame.style, lambda: frame.n.rolling(2, win_type="triang"), lambda: ps.wide_to_long):
        with pytest.raises(NotImplementedError, match="to_pandas"):
            use()
