"""Each line of the files in `cases` gives what it gives on pandas."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import firesteel.pandas as ps
from tests.pandas_api.twins import check

NAN = np.nan
DAYS = [
    "2024-01-30 08:00",
    "2024-01-31 00:00",
    "2024-02-01 23:59",
    "2024-02-04 12:30",
    "2024-02-29 06:00",
    "2024-04-01 00:00",
    "2024-04-01 07:00",
]
DF = pd.DataFrame(
    {
        "k": ["b", "a", None, "b", "c", "a", "b"],
        "g": [2, 1, 2, 2, 1, 1, 3],
        "n": [5, -3, 0, 8, 5, 2, 7],
        "x": [1.5, NAN, -2.25, 4.0, NAN, 0.5, 1.5],
        "f": [True, False, False, True, True, False, True],
        "s": [" Ann Lee", "bo-b", "ÉVA 7", None, "", "x,y,z", "42"],
        "t": pd.to_datetime(DAYS),
    }
)
FRAMES = {
    "df": DF,
    "num": DF[["g", "n", "x"]],
    "keyed": DF.set_index(pd.Index(list("qpsrutv"), name="id"))[["n", "x", "k"]],
    "multi": DF.dropna(subset="k").assign(i=[0, 0, 1, 0, 1, 2]).set_index(["k", "i"])[["n", "x"]],
    "timed": DF.set_index("t")[["g", "n", "x"]],
    "other": pd.DataFrame(
        {"k": ["c", "b", "z", "b"], "n": [10, 20, 30, 40], "w": [True, False, True, True]}, [4, 1, 9, 0]
    ),
    "typed": pd.DataFrame(
        {
            "c": pd.Categorical(["lo", "hi", None, "lo"], ["lo", "mid", "hi"], ordered=True),
            "i": pd.array([1, None, 3, 4], "Int64"),
            "small": np.array([1, 2, 3, 4], "int8"),
            "half": np.array([0.1, 2, NAN, 4], "float32"),
            "d": pd.to_timedelta(["1D", None, "90min", "2s"]),
            "z": pd.to_datetime(["2024-03-31 00:30", None, "2024-03-31 03:30", "2024-10-27 12:00"]).tz_localize(
                "Europe/Paris"
            ),
            "o": [1, "a", None, (2, 3)],
            "l": [[1, 2], [], [3], None],
        }
    ),
}


def cases():
    for file in sorted(Path(__file__).with_name("cases").glob("*.txt")):
        for number, line in enumerate(file.read_text().splitlines(), 1):
            if line and not line.startswith("#"):
                yield pytest.param(line, id=f"{file.stem}:{number}")


@pytest.fixture(scope="module")
def lazy_frames(spark):
    return {name: ps.from_pandas(frame) for name, frame in FRAMES.items()}


@pytest.mark.parametrize("code", list(cases()))
def test_as_pandas(code, lazy_frames):
    check(code, FRAMES, lazy_frames)
