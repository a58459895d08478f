"""Writes the tables of the manual that come from the code: `make docs`. A test fails when one is out of date.

A page holds each table between `<!-- begin NAME -->` and `<!-- end -->`. The rest of the page is written by hand.
"""

import inspect
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from build_support.toolchain import ROOT
from firesteel import _check
from firesteel import pandas as ps
from firesteel.errors._missing import feature_of
from firesteel.pandas import categorical, datetimes, groupby, resample, strings, window
from firesteel.sql import SparkSession, functions

_TABLE = re.compile(r"(<!-- begin (\w+) -->\n).*?(<!-- end -->)", re.S)


def _table(heading: Sequence[str], rows: Iterable[Sequence[str]]) -> Iterator[str]:
    for cells in [heading, ["---"] * len(heading), *rows]:
        yield "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def _code(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def _settings(spark: Any) -> Iterator[str]:
    rows = []
    for key, _, meaning in spark.sql("SET -v").collect():
        default = None if key == "spark.sql.session.timeZone" else spark.conf._jconf.defaultOf(key)
        fixed = "" if spark.conf.isModifiable(key) else " Fixed at start."
        if not key.startswith("firesteel.test."):
            rows.append([_code([key]), _code([default] if default else []), meaning + fixed])
    return _table(["Key", "Default", "Meaning"], sorted(rows))


def _functions(spark: Any) -> Iterator[str]:
    families = defaultdict(list)
    for name in sorted(functions.__all__):
        function = getattr(functions, name)
        if inspect.isfunction(function) and not feature_of(function):
            parameters = inspect.signature(function).parameters.values()
            call = ", ".join(str(each.replace(annotation=each.empty)) for each in parameters)
            summary = " ".join((inspect.getdoc(function) or "").partition("\n\n")[0].split())
            families[function.__module__].append([_code([f"{name}({call})"]), summary])
    for module, rows in sorted(families.items()):
        yield from [f"## {module.rpartition('.')[2].strip('_').replace('_', ' ').capitalize()}", ""]
        yield from [*_table(["Function", "Result"], rows), ""]
    in_sql = {row[0] for row in spark.sql("SHOW SYSTEM FUNCTIONS").collect() if row[0].isidentifier()}
    yield from ["## Only in SQL", "", _code(sorted(in_sql - set(functions.__all__)))]


def _missing(_: Any) -> Iterator[str]:
    names = defaultdict(set)
    for owner in (functions, *_check.HANDLES):
        for name, member in inspect.getmembers_static(owner):
            if feature := feature_of(member):
                names[feature].add(name if owner is functions else f"{owner.__name__}.{name}")
    return _table(["Feature", "Names"], [[feature, _code(sorted(names[feature]))] for feature in sorted(names)])


def _pandas(_: Any) -> Iterator[str]:
    owners = {
        "top level": ps,
        "DataFrame": ps.DataFrame,
        "Series": ps.Series,
        "Index": ps.Index,
        "MultiIndex": ps.MultiIndex,
        "DataFrameGroupBy": groupby.DataFrameGroupBy,
        "SeriesGroupBy": groupby.SeriesGroupBy,
        "Rolling, Expanding": window.Rolling,
        "ExponentialMovingWindow": window.ExponentialMovingWindow,
        "Resampler": resample.Resampler,
        "Series.str": strings.StringMethods,
        "Series.dt, DatetimeIndex": datetimes.DatetimeMethods,
        "Series.cat": categorical.CategoricalAccessor,
    }
    rows = []
    for title, owner in owners.items():
        names = set(getattr(owner, "__all__", dir(owner))) - set(dir(ps.Index) if owner is ps.MultiIndex else [])
        rows.append([title, _code(sorted(name for name in names if not name.startswith("_")))])
    return _table(["Of", "Names"], rows)


_TABLES: dict[str, Callable[[Any], Iterator[str]]] = {
    "settings": _settings,
    "functions": _functions,
    "missing": _missing,
    "pandas": _pandas,
}


def pages(spark: Any) -> dict[Path, str]:
    """What each page of the manual should hold."""

    def renew(old: re.Match[str]) -> str:
        return old[1] + "".join(f"{line}\n" for line in _TABLES[old[2]](spark)) + old[3]

    return {page: _TABLE.sub(renew, page.read_text()) for page in sorted(Path(ROOT, "docs").glob("*.md"))}


if __name__ == "__main__":
    with SparkSession.builder.getOrCreate() as session:
        for path, text in pages(session).items():
            path.write_text(text)
