"""Frames as a notebook shows them: unasked at the end of a cell, and through `display`."""

from __future__ import annotations

import html
import importlib.util
from typing import Any

from IPython import display as ipython
from IPython.core.getipython import get_ipython

from firesteel.sql import DataFrame, types

_CELL_WIDTH = 200
_MOST_BARS = 50
_MOST_SERIES = 6
_TIMES = (types.DateType, types.TimestampType, types.TimestampNTZType)
_HEADER = "position:sticky;top:0;background:var(--jp-layout-color0,var(--vscode-editor-background,Canvas))"


def unasked(frame: DataFrame) -> dict[str, str]:
    """The first rows, unless eager evaluation was turned off by name."""
    limits = frame._eager_limits(default=True)
    return _table(frame, *limits) if limits and frame.columns else {}


def display(*objects: Any, kind: str | None = None, **options: Any) -> Any:
    """Show a frame as a table that scrolls, and a chart. Anything else goes to IPython's `display`.

    `kind` and the other keywords are those of `frame.plot`, which reads all rows. Without `kind`, a short frame gets
    the chart that its columns suggest, if they do.
    """
    if kind is None and not any(isinstance(each, DataFrame) for each in objects):
        return ipython.display(*objects, **options)
    if kind is None and options:
        raise TypeError(f"A chart's options ({', '.join(options)}) need its `kind`, such as kind='bar'.")
    for each in objects:
        figure = each.plot(kind=kind, **options) if kind else None
        if isinstance(each, DataFrame):
            limit = int(each.sparkSession.conf.get("spark.sql.pyspark.plotting.max_rows"))
            first = each.limit(limit + 1).localCheckpoint()  # the table and the suggested chart share one run
            ipython.display(_table(first, limit, _CELL_WIDTH), raw=True)
            figure = figure if kind else _suggested(first, limit)
        else:
            ipython.display(each)
        if figure is not None:
            ipython.display(figure)
    return None


def _shows_html() -> bool:
    """A terminal does not."""
    shell: Any = get_ipython()
    return "text/html" in shell.display_formatter.active_types


def _suggested(frame: DataFrame, limit: int) -> Any:
    """For a column of distinct times or labels, followed by numbers: a line over time, or else bars."""
    if not (_shows_html() and importlib.util.find_spec("plotly")) or not 1 < len(frame.columns) <= _MOST_SERIES + 1:
        return None
    key, *values = frame.schema
    is_time = isinstance(key.dataType, _TIMES)
    if len(set(frame.columns)) <= len(values) or not all(isinstance(v.dataType, types.NumericType) for v in values):
        return None
    labels = frame.toDF(*(f"_{at}" for at in range(len(frame.columns)))).select("_0")
    if not 1 < frame.count() == labels.distinct().count() <= (limit if is_time else min(limit, _MOST_BARS)):
        return None
    names = [value.name for value in values]
    if is_time:
        return frame.orderBy(1).plot.line(key.name, names)
    return frame.plot.bar(key.name, names, barmode="group").update_xaxes(type="category")


def _table(frame: DataFrame, count: int, width: int) -> dict[str, str]:
    """By media type, from one run of the query."""
    if not _shows_html():
        return {"text/plain": frame._jdf.showString(count, width, False)}
    preview = frame._jdf.preview(count, width)
    kinds = [field.dataType for field in frame.schema]
    sides = [f"text-align:{'right' if isinstance(kind, types.NumericType) else 'left'}" for kind in kinds]
    header = "".join(
        f'<th style="{side};{_HEADER}">{html.escape(name)}<br>'
        f'<small style="font-weight:normal;opacity:.6">{html.escape(kind.simpleString()[:_CELL_WIDTH])}</small></th>'
        for name, kind, side in zip(preview["header"], kinds, sides, strict=True)
    )
    body = "".join(
        "<tr>"
        + "".join(f'<td style="{side}">{html.escape(cell)}</td>' for cell, side in zip(row, sides, strict=True))
        + "</tr>\n"
        for row in preview["rows"]
    )
    shown = len(preview["rows"])
    footer = f"{'The first ' if preview['more'] else ''}{shown:,} {'row' if shown == 1 else 'rows'}"
    # The classes keep MathJax from reading what stands between two dollar signs.
    page = (
        '<div class="tex2jax_ignore mathjax_ignore" style="max-height:26em;overflow:auto">'
        f'<table style="white-space:pre"><thead><tr>{header}</tr></thead>\n<tbody>{body}</tbody></table></div>'
        f"<small>{footer}</small>"
    )
    return {"text/html": page, "text/plain": frame._outline()}
