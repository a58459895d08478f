"""Charts hold the numbers that NumPy and pandas compute from all rows."""

import html
import sys

import numpy as np
import pandas as pd
import pytest

import firesteel.pandas as ps
from firesteel.errors import PySparkException

ROWS = 6000


@pytest.fixture(scope="module")
def data():
    random = np.random.default_rng(1)
    depth = random.normal(5, 2, ROWS).round(1)
    depth[[7, 4321, 5000]] = np.nan, 90, -70
    piers = random.choice(["north", "south", "oil"], ROWS)
    return pd.DataFrame({"at": np.arange(ROWS), "pier": piers, "depth": depth, "ships": random.integers(0, 9, ROWS)})


@pytest.fixture(scope="module", params=["sql", "pandas"])
def frame(request, spark, data):
    return spark.createDataFrame(data) if request.param == "sql" else ps.from_pandas(data)


def note(figure):
    return figure.layout.annotations[0].text


@pytest.mark.parametrize("kind", ["line", "area", "scatter", "bar"])
def test_a_short_frame_is_drawn_whole_and_in_order(spark, kind):
    short = spark.sql("SELECT * FROM VALUES ('b', 1.5), ('a', NULL), ('b', 3) AS t(`p.q`, n)")
    for figure in (short.plot(kind, x="p.q", y="n"), short.pandas_api().plot(kind, x="p.q", y="n")):
        np.testing.assert_equal((list(figure.data[0].x), figure.data[0].y), (["b", "a", "b"], [1.5, np.nan, 3]))
        assert not figure.layout.annotations


@pytest.mark.parametrize("kind", ["line", "area"])
def test_a_long_line_keeps_its_ends_and_peaks(frame, data, kind):
    figure = frame.plot(kind, x="at", y=["depth", "ships"])
    at = list(figure.data[0].x)
    assert at == sorted(set(at)) and 500 < len(at) <= 1000
    assert {0, 4321, 5000, ROWS - 1} <= set(at)
    np.testing.assert_equal([trace.y for trace in figure.data], data.loc[at, ["depth", "ships"]].T.to_numpy())
    assert "of 6,000 rows" in note(figure)


def test_a_sorted_frame_stays_sorted(spark, data):
    for ordered in (spark.createDataFrame(data).sort("ships"), ps.from_pandas(data).sort_values("ships")):
        assert (np.diff(ordered.plot.line(x="ships", y="depth").data[0].x) >= 0).all()


def test_each_colors_line_keeps_its_own_peaks(frame, data):
    figure = frame.plot.line(x="at", y="depth", color="pier")
    assert {trace.name: np.nanmax(trace.y) for trace in figure.data} == data.groupby("pier").depth.max().to_dict()
    with pytest.raises(ValueError, match="lines"):
        frame.plot.line(x="at", y="ships", color="depth")


def test_a_scatter_samples_all_parts(frame, data):
    figure = frame.plot.scatter(x="at", y="ships")
    assert list(figure.data[0].y) == data.ships[figure.data[0].x].tolist()
    assert np.histogram(figure.data[0].x, 4, (0, ROWS))[0].tolist() == pytest.approx([250] * 4, abs=50)
    assert note(figure) == "A sample of 1,000 of 6,000 rows"


def test_bars_and_slices_are_sums(frame, data):
    sums = data.groupby("pier", sort=False).ships.sum()
    (bar,), (lying,), (pie,) = (frame.plot(kind, x="pier", y="ships").data for kind in ("bar", "barh", "pie"))
    assert list(zip(bar.x, bar.y, strict=True)) == list(zip(lying.y, lying.x, strict=True)) == list(sums.items())
    assert dict(zip(pie.labels, pie.values, strict=True)) == sums.to_dict()


def test_too_many_labels(frame, data):
    assert note(frame.plot.bar(x="at", y="ships")) == "The first 1,000 of 6,000 bars"
    (pie,) = frame.plot.pie(x="at", y="ships").data
    assert (len(pie.values), sum(pie.values)) == (1000, data.ships.sum())
    assert pie.labels[-1] == f"{(data.ships > 0).sum() - 999:,} others"


@pytest.mark.parametrize(
    "options", [{"bins": 1}, {"bins": 1600}, {"bins": 30, "range": (2, 5)}, {"bins": [0, 0.3, 4, 8]}], ids=str
)
def test_histograms_are_numpys(frame, data, options):
    figure = frame.plot.hist(column=["depth", "ships"], **options)
    edges = np.histogram_bin_edges(data.depth.dropna(), **options)
    for trace in figure.data:
        assert list(trace.y) == list(np.histogram(data[trace.name].dropna(), edges)[0])
        assert trace.x == pytest.approx((edges[1:] + edges[:-1]) / 2)


def test_a_box(frame, data):
    (box,) = frame.plot.box(column="depth").data
    first, median, third = data.depth.quantile([0.25, 0.5, 0.75])
    is_near = data.depth.between(first - 1.5 * (third - first), third + 1.5 * (third - first))
    assert box.q1 + box.median + box.q3 + box.mean == pytest.approx((first, median, third, data.depth.mean()))
    assert box.lowerfence + box.upperfence == (data.depth[is_near].min(), data.depth[is_near].max())
    assert list(box.y[0]) == sorted(set(data.depth[~is_near].dropna()))


def test_quartiles_are_pysparks_or_pandas(spark):
    four = spark.createDataFrame([(1.5,), (2.5,), (3.5,), (4.0,)], ["n"])
    assert [each.plot.box().data[0].q1 for each in (four, four.pandas_api())] == [(1.5,), (2.25,)]


def test_densities(spark):
    values = np.random.default_rng(2).lognormal(size=3000)
    series = ps.Series(values)
    for figure, bandwidth in [
        (series.to_frame("n").to_spark().plot.kde(0.3, ind=[0.5, 1, 4]), 0.3),
        (series.plot.kde(), values.std(ddof=1) * 3000**-0.2),
        (series.plot.density(0.1, ind=50), values.std(ddof=1) * 0.1),
    ]:
        distances = (figure.data[0].x[:, None] - values) / bandwidth
        exact = np.exp(-(distances**2) / 2).mean(axis=1) / (bandwidth * np.sqrt(2 * np.pi))
        assert figure.data[0].y == pytest.approx(exact, abs=1e-4 * exact.max())


def test_no_values_and_odd_values(spark):
    odd = spark.sql("SELECT double(v) AS n, double(NULL) AS none FROM VALUES ('nan'), ('inf'), ('2'), (NULL) AS t(v)")
    assert [list(trace.y) for trace in odd.plot.hist(bins=3).data] == [[0, 1, 0], [0, 0, 0]]
    assert [trace.median for trace in odd.plot.box().data] == [(2,), None]
    assert list(odd.limit(0).plot.hist("n", 2).data[0].y) == [0, 0]
    assert list(odd.plot.kde(1, "none", 2).data[0].y) == [0, 0]


@pytest.mark.parametrize("kind", ["line", "bar", "pie", "hist", "box"])
def test_names_and_cells_stay_text(spark, kind):
    name, cell = "<b>%{y}`$a$", "<a href='x'>$1 & $2</a>"
    short = spark.createDataFrame([(cell, 1)], ["<i>", name])
    figure = short.plot(kind, **({} if kind in ("hist", "box") else {"x": "<i>", "y": name}))
    shown = repr([[trace.to_plotly_json() for trace in figure.data], figure.layout.xaxis, figure.layout.yaxis])
    assert not any(markup in shown for markup in ("<b>", "<i>", "<a ", "$", "%{y}`"))
    assert name in html.unescape(shown)


@pytest.mark.parametrize(
    ("index", "labels"),
    [
        (pd.MultiIndex.from_tuples([("a", 1), ("b", 2)]), ["a, 1", "b, 2"]),
        (pd.cut([1, 7], [0, 5, 9]), ["(0, 5]", "(5, 9]"]),
        (pd.period_range("2026-01", periods=2, freq="M"), ["2026-01", "2026-02"]),
        (pd.date_range("2026-01-01", periods=2, tz="Asia/Tokyo"), list(pd.date_range("2026-01-01", periods=2))),
    ],
)
def test_the_index_gives_the_labels(spark, index, labels):
    assert list(pd.Series(ps.Series([3, 4], index).plot.bar().data[0].x)) == labels


def test_pandas_defaults_and_options(spark):
    short = ps.DataFrame({"a": [1, 2], "A": [3.0, 4.0], "text": ["x", "y"], 7: [5, 6]})
    figure = short.plot(figsize=(8, 3), ylabel="tonnes", logy=True, color=["red", "blue", "green"])
    assert [(trace.name, trace.line.color) for trace in figure.data] == [("a", "red"), ("A", "blue"), ("7", "green")]
    assert (figure.layout.width, figure.layout.yaxis.title.text, figure.layout.yaxis.type) == (800, "tonnes", "log")
    assert [list(pie.values) for pie in short.plot.pie(subplots=True).data] == [[1, 2], [3, 4], [5, 6]]
    assert list(short.plot.scatter("a", "A", s=7).data[0].marker.size) == [5, 6]
    assert short.a.hist(bins=2, title="Calls").layout.title.text == "Calls"
    assert short.boxplot("A").data[0].median == (3.5,)
    with ps.option_context("plotting.max_rows", 1):
        assert len(short.plot.scatter("a", "A").data[0].x) == 1


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"kind": "donut"}, "UNSUPPORTED_PLOT_KIND"),
        ({"backend": "matplotlib"}, "UNSUPPORTED_PLOT_BACKEND"),
        ({"kind": "hist", "column": "pier"}, "PLOT_INVALID_TYPE_COLUMN"),
        ({"kind": "pie", "x": "at", "y": "pier"}, "PLOT_INVALID_TYPE_COLUMN"),
        ({"kind": "box", "boxpoints": "all"}, "UNSUPPORTED_PLOT_BACKEND_PARAM"),
        ({"kind": "hist", "bins": 10**9}, "between 1 and 100,000"),
        ({"kind": "kde", "bw_method": 0}, "positive"),
        ({"kind": "bar", "x": "pier", "y": "ships", "text": "at"}, "no one value"),
    ],
)
def test_mistakes(frame, options, said):
    with pytest.raises(PySparkException, match=said):
        frame.plot(**options)


def test_without_plotly(frame, monkeypatch):
    monkeypatch.setitem(sys.modules, "plotly", None)
    with pytest.raises(ImportError, match=r"pip install 'firesteel\[plot\]'"):
        frame.plot.hist()
