"""Plotly figures of a source. `options` are Plotly's own."""

from __future__ import annotations

import html
from collections.abc import Callable, Sequence
from typing import Any

from firesteel._extras import require
from firesteel._plot import distributions, rows
from firesteel._plot.source import Source
from firesteel.errors import PySparkValueError

#: The options of Plotly Express that name columns.
_GROUPS = ("color", "symbol", "line_group", "line_dash", "pattern_shape", "facet_row", "facet_col", "animation_frame")
_DETAILS = ("size", "text", "hover_name", "hover_data", "custom_data", "error_x", "error_y", "base")
COLUMN_OPTIONS = _GROUPS + _DETAILS
_REDUCTIONS = {"line": rows.outline, "area": rows.outline, "scatter": rows.sample, "bar": rows.bars, "pie": rows.slices}


def as_text(value: Any) -> Any:
    """Plotly reads tags and entities in any text, formulas between dollars, and `%{name}` in a hover's."""
    if isinstance(value, list):
        return [as_text(each) for each in value]
    if not isinstance(value, str):
        return value
    return html.escape(value, quote=False).replace("$", "&#36;").replace("%{", "&#37;{")


def _titles(source: Source, columns: Sequence[int]) -> dict[int, str]:
    """A different one for each column."""
    titles: dict[int, str] = {}
    for at in columns:
        title = as_text(str(source.keys[at]))
        while title in titles.values():
            title += " "
        titles[at] = title
    return titles


def marks(kind: str, source: Source, key: int, values: Sequence[int], options: dict[str, Any]) -> Any:
    """A line, area, scatter, bar or pie chart. With the option `orientation="h"`, the values run along the x axis."""
    express = require("plotly.express", "plot")
    named = {name: source.find_all(options[name]) for name in COLUMN_OPTIONS if options.get(name) is not None}
    groups, details = ([at for name in names for at in named.get(name, [])] for names in (_GROUPS, _DETAILS))
    groups, details = ([at for at in some if at != key and at not in values] for some in (groups, details))
    roles = rows.Roles(key, values, groups, details)
    data, note = rows.fetch(source, roles, _REDUCTIONS[kind])
    titles = _titles(source, roles.all)
    data.columns = list(titles.values())
    for title in data.select_dtypes(exclude=["number", "bool", "datetime"]):
        data[title] = data[title].map(as_text)

    options = {name: _keyed_by_text(name, value) for name, value in options.items()}
    for name, columns in named.items():
        options[name] = [titles[at] for at in columns] if isinstance(options[name], list) else titles[columns[0]]
    axes = ("names", "values") if kind == "pie" else ("y", "x") if options.get("orientation") == "h" else ("x", "y")
    drawn = titles[values[0]] if len(values) == 1 else [titles[at] for at in values]
    figure = getattr(express, kind)(data, **{axes[0]: titles[key], axes[1]: drawn}, **options)
    if note:
        figure.add_annotation(text=note, xref="paper", yref="paper", x=1, y=1, yanchor="bottom", showarrow=False)
    # Each layer of a reduced area has points of its own, between which Plotly would take it to be zero.
    return figure.update_traces(stackgaps="interpolate") if note and kind == "area" else figure


def _keyed_by_text(name: str, option: Any) -> Any:
    """Some options are looked up by a column's name or a cell's value, which reach Plotly escaped."""
    if not isinstance(option, dict):
        return option
    return {as_text(key): as_text(value) if name == "category_orders" else value for key, value in option.items()}


def pies(source: Source, key: int, values: Sequence[int], options: dict[str, Any]) -> Any:
    """A pie for each of `values`, side by side."""
    for at in values:
        source.finite(at)  # refuses text
    if len(values) == 1:
        return marks("pie", source, key, values, options)
    drawn = [marks("pie", source, key, [at], options) for at in values]
    figure = require("plotly.graph_objects", "plot").Figure([each.data[0] for each in drawn], drawn[0].layout)
    for column, (trace, title) in enumerate(zip(figure.data, _titles(source, values).values(), strict=True)):
        trace.update(title=title, domain={"x": None, "y": None, "column": column})
    return figure.update_layout(grid={"rows": 1, "columns": len(values)})


def _figure(traces: list[dict[str, Any]], layout: dict[str, Any], options: dict[str, Any]) -> Any:
    """An option goes to the layout if that has it, and else to each trace."""
    figure = require("plotly.graph_objects", "plot").Figure(traces, layout)
    of_layout = {name: value for name, value in options.items() if name.partition("_")[0] in figure.layout}
    return figure.update_layout(of_layout).update_traces({name: options[name] for name in options.keys() - of_layout})


def histogram(source: Source, columns: Sequence[int], bins: Any, options: dict[str, Any]) -> Any:
    """The option `range` is the two outer edges."""
    span = options.pop("range", None)
    edges, counts = distributions.histogram(source.frame, [source.finite(at) for at in columns], bins, span)
    lefts, rights = edges[:-1], edges[1:]
    spans = [f"[{left:.10g}, {right:.10g})" for left, right in zip(lefts, rights, strict=True)]
    spans[-1] = spans[-1][:-1] + "]"
    bars = {"type": "bar", "x": (lefts + rights) / 2, "width": rights - lefts, "text": spans, "textposition": "none"}
    traces = [
        bars | {"name": title, "y": heights, "hovertemplate": "value=%{text}<br>count=%{y}"}
        for title, heights in zip(_titles(source, columns).values(), counts, strict=True)
    ]
    return _figure(traces, {"barmode": "stack", "xaxis_title": "value", "yaxis_title": "count"}, options)


def box(source: Source, columns: Sequence[int], quantiles: Any, options: dict[str, Any]) -> Any:
    """`quantiles` is the aggregate function that finds the quartiles."""
    shown = options.pop("boxpoints", "suspectedoutliers")
    if shown not in ("suspectedoutliers", "outliers", False):
        raise PySparkValueError(
            "A box is drawn from a summary, so `boxpoints` must be 'suspectedoutliers', 'outliers' or False.",
            "UNSUPPORTED_PLOT_BACKEND_PARAM",
            {"backend": "plotly", "param": "boxpoints", "value": str(shown)},
        )
    traces = [
        {"type": "box", "name": title, "x": [title], "boxpoints": shown}
        | distributions.box(source.frame, source.finite(at), quantiles, source.limit if shown else 0)
        for at, title in _titles(source, columns).items()
    ]
    return _figure(traces, {"xaxis_type": "category", "yaxis_title": "value"}, options)


def density(
    source: Source,
    columns: Sequence[int],
    bandwidth_of: Callable[[distributions.Spread], float],
    points: Any,
    options: dict[str, Any],
) -> Any:
    values = [source.finite(at) for at in columns]
    traces = []
    for (at, title), value, spread in zip(
        _titles(source, columns).items(), values, distributions.spreads(source.frame, values), strict=True
    ):
        if not (bandwidth := bandwidth_of(spread)) > 0:
            raise PySparkValueError(
                f"The bandwidth for {source.keys[at]!r} is {bandwidth}. It needs a positive `bw_method`, and values "
                "that differ."
            )
        x = distributions.points(spread, points)
        y = distributions.density(source.frame, value, bandwidth, x)
        traces.append({"type": "scatter", "mode": "lines", "name": title, "x": x, "y": y})
    return _figure(traces, {"xaxis_title": "value", "yaxis_title": "Density"}, options)
