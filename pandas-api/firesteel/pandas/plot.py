"""`.plot` of a frame or a series."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any

import pandas as pd
from firesteel._plot import figures
from firesteel._plot.accessor import Accessor
from firesteel._plot.distributions import Spread
from firesteel._plot.source import Source
from firesteel.errors._arguments import not_allowed
from firesteel.pandas._core.fields import Field, in_batches, plain
from firesteel.pandas._core.kinds import TEXT, Kind
from firesteel.pandas._generic.base import listed
from firesteel.pandas._generic.surface import lacking
from firesteel.pandas.config import get_option
from firesteel.sql import Column
from firesteel.sql import functions as F

_PIXELS_IN_AN_INCH = 100
#: What pandas' options for Matplotlib do to a Plotly figure.
_STYLES: dict[str, Callable[[Any, Any], Any]] = {
    "xlabel": lambda figure, text: figure.update_xaxes(title=text),
    "ylabel": lambda figure, text: figure.update_yaxes(title=text),
    "logx": lambda figure, on: on and figure.update_xaxes(type="log"),
    "logy": lambda figure, on: on and figure.update_yaxes(type="log"),
    "xlim": lambda figure, ends: figure.update_xaxes(autorangeoptions={"minallowed": ends[0], "maxallowed": ends[1]}),
    "ylim": lambda figure, ends: figure.update_yaxes(autorangeoptions={"minallowed": ends[0], "maxallowed": ends[1]}),
    "rot": lambda figure, degrees: figure.update_xaxes(tickangle=-degrees),
    "grid": lambda figure, on: figure.update_xaxes(showgrid=on).update_yaxes(showgrid=on),
    "legend": lambda figure, on: figure.update_layout(showlegend=on),
    "alpha": lambda figure, opacity: figure.update_traces(opacity=opacity),
    "figsize": lambda figure, inches: figure.update_layout(
        width=inches[0] * _PIXELS_IN_AN_INCH, height=inches[1] * _PIXELS_IN_AN_INCH
    ),
}
#: Scott's and Silverman's rules: the number of values is multiplied by this before its fifth root is taken.
_RULES = {None: 1.0, "scott": 1.0, "silverman": 0.75}


def _styled(draw: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(draw)
    def styled(*args: Any, **kwargs: Any) -> Any:
        styles = {name: kwargs.pop(name) for name in _STYLES if name in kwargs}
        figure = draw(*args, **kwargs)
        for name, value in styles.items():
            if value is not None:
                _STYLES[name](figure, value)
        return figure

    return styled


def _drawable(field: Field) -> Column:
    """Times are read off the wall clock. What the engine has no type for is drawn as text."""
    field = plain(field)
    kind = field.stated
    if kind.dtype.kind == "M" and (kind.family == "other" or getattr(kind.dtype, "tz", None)):
        return in_batches(_wall_clock, [field], Kind.of("datetime64[us]")).raw
    if kind.pickled or kind.is_period or kind.dtype.kind == "m":
        return in_batches(lambda values: values.astype(object).map(str, na_action="ignore"), [field], TEXT).raw
    return field.raw


def _wall_clock(times: Any) -> Any:
    return times.dt.tz_localize(None).dt.as_unit("us")


class PandasOnSparkPlotAccessor(Accessor):
    """Each method gives a Plotly figure. Without `x`, values are drawn against the index. See docs/notebooks.md."""

    def _source(self) -> tuple[Source, int]:
        """The columns, and after them the index, whose position is given too."""
        self._require_plotly()
        table = self.data._table
        keys = ["value" if label is None and self.data.ndim == 1 else label for label in table.labels]
        levels = [_drawable(level) for level in table.index]
        index = levels[0] if len(levels) == 1 else F.concat_ws(", ", *(level.cast("string") for level in levels))
        name = ", ".join(str(name) for name in table.names if name is not None) or "index"
        frame = table.rows.in_order().select(*(_drawable(field) for field in table.columns), index)
        return Source(frame, [*keys, f"{name} " if name in keys else name], get_option("plotting.max_rows")), len(keys)

    def _roles(self, x: Any, y: Any, options: dict[str, Any]) -> tuple[Source, int, list[int]]:
        source, index = self._source()
        key = index if x is None else self._find(source, x)
        if y is not None:
            return source, key, [self._find(source, each) for each in listed(y)]
        styling = [at for at, label in enumerate(source.keys) if _is_named(label, options)]
        return source, key, source.numbers([key, index, *styling])

    def _find(self, source: Source, label: Any) -> int:
        """As in pandas, an integer that is no label is a position."""
        if label in source.keys:
            return source.find(label)
        if isinstance(label, int):
            return range(len(self.data._table.columns))[label]
        raise KeyError(label)

    def _marks(self, kind: str, x: Any, y: Any, options: dict[str, Any]) -> Any:
        source, key, values = self._roles(x, y, options)
        if (color := options.get("color")) is not None and color not in source.keys:
            colors = options.pop("color")
            options["color_discrete_map" if isinstance(colors, dict) else "color_discrete_sequence"] = (
                colors if isinstance(colors, dict) else listed(colors)
            )
        return figures.marks(kind, source, key, values, options)

    def _numbers(self, options: dict[str, Any]) -> tuple[Source, list[int]]:
        source, _, values = self._roles(None, options.pop("column", options.pop("y", None)), {})
        if options.pop("by", None) is not None:
            raise lacking("the argument by of a chart")
        if "color" in options:
            options["colorway"] = listed(options.pop("color"))
        return source, values

    @_styled
    def line(self, x: Any = None, y: Any = None, **kwargs: Any) -> Any:
        """A line for each numeric column. Of many rows, it keeps the highs and the lows.

        Examples:
            >>> ps.Series([3, 5], index=["north", "south"]).plot().data[0].x.tolist()
            ['north', 'south']
        """
        return self._marks("line", x, y, kwargs)

    @_styled
    def area(self, x: Any = None, y: Any = None, stacked: bool = True, **kwargs: Any) -> Any:
        """Like `line`, filled."""
        figure = self._marks("area", x, y, kwargs)
        return figure if stacked else figure.update_traces(stackgroup=None, fill="tozeroy")

    @_styled
    def scatter(self, x: Any, y: Any, s: Any = None, c: Any = None, **kwargs: Any) -> Any:
        """A point for each row, or for each of a sample of many. `s` and `c` are a size and a color, or columns."""
        is_fixed = s is not None and s not in self.data._table.labels
        figure = self._marks("scatter", x, y, {"size": None if is_fixed else s, "color": c} | kwargs)
        return figure.update_traces(marker_size=s**0.5) if is_fixed else figure

    @_styled
    def bar(self, x: Any = None, y: Any = None, stacked: bool = False, **kwargs: Any) -> Any:
        """A bar for each label and numeric column, as high as the sum of its values."""
        return self._marks("bar", x, y, {"barmode": "relative" if stacked else "group"} | kwargs)

    def barh(self, x: Any = None, y: Any = None, **kwargs: Any) -> Any:
        """Like `bar`, on its side: `x` still gives the labels."""
        return self.bar(x, y, orientation="h", **kwargs)

    @_styled
    def pie(self, y: Any = None, x: Any = None, subplots: bool = False, **kwargs: Any) -> Any:
        """A slice for each label. A frame needs `y`, or `subplots` for a pie of each numeric column."""
        if y is None and self.data.ndim == 2 and not subplots:
            raise ValueError("A frame's pie needs the column `y`, or subplots=True.")
        return figures.pies(*self._roles(x, y, kwargs), kwargs)

    @_styled
    def hist(self, bins: Any = 10, stacked: bool = True, **kwargs: Any) -> Any:
        """How many values lie in each of `bins` equal steps, or between given edges."""
        return figures.histogram(*self._numbers(kwargs), bins, kwargs if stacked else {"barmode": "overlay"} | kwargs)

    @_styled
    def box(self, **kwargs: Any) -> Any:
        """The exact quartiles, with whiskers and the farthest outliers."""
        return figures.box(*self._numbers(kwargs), F.percentile, kwargs)

    @_styled
    def kde(self, bw_method: Any = None, ind: Any = None, **kwargs: Any) -> Any:
        """The density. The Gaussian kernel's deviation is the values' own times `bw_method`, a number or a rule."""
        if not pd.api.types.is_number(bw_method) and bw_method not in _RULES:
            raise not_allowed("bw_method", bw_method, ["scott", "silverman", "a number"])

        def bandwidth_of(spread: Spread) -> float:
            factor = (max(spread.size, 1) * _RULES[bw_method]) ** -0.2 if bw_method in _RULES else bw_method
            return float(factor * (spread.deviation or 0))

        return figures.density(*self._numbers(kwargs), bandwidth_of, ind, kwargs)

    density = kde


def _is_named(label: Any, options: dict[str, Any]) -> bool:
    return any(label in listed(options[name]) for name in figures.COLUMN_OPTIONS if name in options)
