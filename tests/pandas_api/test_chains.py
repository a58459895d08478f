"""Random frames and chains of operations. FIRESTEEL_CHAINS sets how many."""

import os

import numpy as np
import pandas as pd
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.pandas_api.twins import check

COLUMNS = {
    "k": st.sampled_from(["a", "b", "é", "", None]),
    "g": st.integers(0, 2),
    "n": st.integers(-9, 9),
    "x": st.sampled_from([np.nan, 0.0, -1.5, 2.0, 2.25, 1e6]),
}
#: Each leaves a frame with the same columns.
STEPS = [
    "df[df.n > 0]",
    "df[~(df.x > 1)]",
    "df[df.k != 'a']",
    "df.iloc[1:]",
    "df.iloc[::-1]",
    "df.head(6)",
    "df.tail(5)",
    "df.sort_values('x', kind='stable')",
    "df.sort_values(['k', 'n'], ascending=[False, True], na_position='first')",
    "df.sort_index(kind='stable')",
    "df.reset_index(drop=True)",
    "df.set_index(df.g.rename(None))",
    "df.drop_duplicates(['g', 'k'])",
    "df.drop_duplicates('n', keep='last')",
    "df.dropna(subset='x')",
    "df.fillna({'x': 0, 'k': 'z'})",
    "df.assign(x=df.x.ffill())",
    "df.assign(x=df.x.interpolate())",
    "df.assign(n=df.n.shift())",
    "df.assign(n=df.n.cumsum())",
    "df.assign(n=df.n.where(df.g > 0))",
    "df.assign(n=df.n % 3 - df.g)",
    "df.assign(x=df.x.rank())",
    "df.assign(x=df.x.diff())",
    "df.assign(x=df.x.rolling(3, min_periods=1).max())",
    "df.assign(x=df.groupby('k').x.transform('max'))",
    "df.assign(n=df.groupby('g').n.cumsum())",
    "df.assign(n=df.groupby('k').cumcount())",
    "df.assign(k=df.k.str.upper())",
    "df.groupby('g').head(2)",
    "df.groupby(['g', 'k'], as_index=False, dropna=False).agg(n=('n', 'sum'), x=('x', 'last'))[list(df)]",
    "lib.concat([df, df.head(2)])",
    "df.merge(df[['g', 'n']].head(3), on='g', how='left', suffixes=('_', ''))[list(df)]",
]
ENDS = [
    "df",
    "df.x.sum(), df.n.max(), df.k.nunique(), len(df)",
    "df.groupby('k', sort=False).n.agg(['first', 'count', 'median'])",
    "df.n.value_counts(sort=False)",
    "df[['n', 'x']].describe()",
    "df.n.reset_index(drop=True) + df.x.reset_index(drop=True).iloc[::-1]",
]


@st.composite
def frames(draw):
    size = draw(st.integers(1, 12))
    frame = pd.DataFrame(
        {name: draw(st.lists(values, min_size=size, max_size=size)) for name, values in COLUMNS.items()}
    )
    return frame.astype({"k": pd.Series(["a"]).dtype})


@settings(
    max_examples=int(os.environ.get("FIRESTEEL_CHAINS", "150")),
    deadline=None,
    derandomize="FIRESTEEL_CHAINS" not in os.environ,
    database=None,
    suppress_health_check=list(HealthCheck),
)
@given(frames(), st.lists(st.sampled_from(STEPS), max_size=5), st.sampled_from(ENDS))
def test_chain(spark, frame, steps, end):
    check(" ;; ".join([*(f"df = {step}" for step in steps), end]), {"df": frame})
