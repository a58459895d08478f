"""Showing a frame's rows, schema and plan."""

from __future__ import annotations

import html

from firesteel.errors import PySparkValueError
from firesteel.errors._arguments import expect, wrong_type
from firesteel.errors._traceback import user_facing
from firesteel.sql.dataframe._handle import Handle

_EAGER = "spark.sql.repl.eagerEval"


@user_facing
class DisplayMethods(Handle):
    def show(self, n: int = 20, truncate: bool | int = True, vertical: bool = False) -> None:
        """Print the first `n` rows. Cells are cut at 20 characters, or at `truncate`; False leaves them whole.

        Examples:
            >>> spark.range(9).show(1)
            +---+
            | id|
            +---+
            |  0|
            +---+
            only showing top 1 row
        """
        if not isinstance(truncate, int) and not str(truncate).isdecimal():
            raise wrong_type("truncate", truncate, "bool")
        width = 20 if truncate is True else int(truncate)
        print(self._jdf.showString(expect("n", n, int), width, expect("vertical", vertical, bool)))

    def printSchema(self, level: int | None = None) -> None:
        """Print the columns and their types as a tree, down to `level` levels.

        Examples:
            >>> spark.range(1).printSchema()
            root
             |-- id: long (nullable = false)
            <BLANKLINE>
        """
        print(self._schema.treeString(level or 0))

    def explain(self, extended: bool | str | None = None, mode: str | None = None) -> None:
        """Print the plan. `mode` is simple, extended, formatted, cost or codegen; `True` means extended.

        Examples:
            >>> spark.range(1).explain()
            == Physical Plan ==
            ...
        """
        if extended is not None and mode is not None:
            raise PySparkValueError(
                "Pass `extended` or `mode`, not both.", "CANNOT_SET_TOGETHER", {"arg_list": "extended and mode"}
            )
        if mode is None:
            chosen = expect("extended", extended or False, bool, str)
            mode = chosen if isinstance(chosen, str) else "extended" if chosen else "simple"
        print(self._jdf.explainString(expect("mode", mode, str)))

    def __repr__(self) -> str:
        if limits := self._eager_limits():
            table: str = self._jdf.showString(*limits, False)
            return table
        return self._outline()

    def _outline(self) -> str:
        return f"DataFrame[{', '.join(f'{name}: {data_type}' for name, data_type in self.dtypes)}]"

    def _repr_html_(self) -> str | None:
        if not (limits := self._eager_limits()):
            return None
        preview = self._jdf.preview(*limits)
        count = len(preview["rows"])
        lines = [_html_row("th", preview["header"]), *(_html_row("td", row) for row in preview["rows"])]
        footer = f"only showing top {count} {'row' if count == 1 else 'rows'}\n" if preview["more"] else ""
        return f"<table border='1'>\n{''.join(lines)}</table>\n{footer}"

    def _eager_limits(self, default: bool = False) -> tuple[int, int] | None:
        """The rows and the cell width that a notebook shows unasked, if it is set to."""
        conf = self._session.conf
        if str(conf.get(f"{_EAGER}.enabled", default)).lower() != "true":
            return None
        return int(conf.get(f"{_EAGER}.maxNumRows", "20")), int(conf.get(f"{_EAGER}.truncate", "20"))


def _html_row(tag: str, cells: list[str]) -> str:
    return "<tr>" + "".join(f"<{tag}>{html.escape(cell)}</{tag}>" for cell in cells) + "</tr>\n"
