"""`Series.str`. What the UDF compiler covers runs in the engine, and pandas does the rest in the workers."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

import pandas as pd
from firesteel.pandas._core.fields import Field, in_batches, is_missing, plain
from firesteel.pandas._core.kinds import BOOL, INT, OBJECT, Kind
from firesteel.pandas._core.workers import by_row
from firesteel.pandas._generic.base import Base, frame_of, lazy
from firesteel.pandas._generic.surface import no_attribute
from firesteel.pandas._generic.values import distinct
from firesteel.sql import Column, types
from firesteel.sql import functions as F

_LISTS = Kind(OBJECT, types.ArrayType(types.StringType()))
#: Methods that are Python's own when they have no argument.
_COMPILED: dict[str, Callable[[str], Any]] = {
    "lower": lambda text: text.lower(),
    "upper": lambda text: text.upper(),
    "title": lambda text: text.title(),
    "capitalize": lambda text: text.capitalize(),
    "strip": lambda text: text.strip(),
    "lstrip": lambda text: text.lstrip(),
    "rstrip": lambda text: text.rstrip(),
    "isdigit": lambda text: text.isdigit(),
    "isnumeric": lambda text: text.isnumeric(),
    "isdecimal": lambda text: text.isdecimal(),
    "isalpha": lambda text: text.isalpha(),
    "isalnum": lambda text: text.isalnum(),
}
_OTHERS = [
    "swapcase",
    "casefold",
    "isspace",
    "islower",
    "isupper",
    "istitle",
    "center",
    "ljust",
    "rjust",
    "pad",
    "zfill",
    "wrap",
    "translate",
    "normalize",
    "removeprefix",
    "removesuffix",
    "slice_replace",
    "count",
    "find",
    "rfind",
    "index",
    "rindex",
    "encode",
    "decode",
]
_SPECIAL = re.compile(r"[\\^$.|?*+()\[\]{}]")
#: Patterns that mean the same to Python and, with its flags d and U, to Java.
_PORTABLE = re.compile(
    r"(?:(?:[\w @,:;#=/.-]|\\[d.+*?()|$^-]|\[\^?(?:\w-\w|[\w @,:;#=/.])+\]|\))(?:[*+?]|\{\d+(?:,\d*)?\})?|[|^$(])*",
    re.ASCII,
)


class StringMethods:
    """Operations on each string of a series.

    Examples:
        >>> ps.Series(["ann@a.org", "bo@b.org"]).str.split("@").str[0].str.title().tolist()
        ['Ann', 'Bo']
    """

    def __init__(self, series: Any) -> None:
        field = plain(series._field)
        if field.stated.family != "text" and field.stated.dtype != OBJECT:
            raise AttributeError("Can only use .str accessor with string values")
        self._series = series._map(lambda _: field)
        self._field: Field = self._series._field
        self._is_text = field.stated.family == "text"
        self._is_list = isinstance(field.stated.storage, types.ArrayType)

    def __getattr__(self, name: str) -> Any:
        raise no_attribute(self, pd.Series([""]).str, name)

    def _result(self, column: Column, kind: Kind, na: Any = None) -> Any:
        """`column` is null where the string is."""
        given = self._field
        if given.stated.is_masked and kind.is_number:
            kind = Kind.of("boolean" if kind.family == "bool" else "Int64")
        elif kind.family == "bool" and is_missing(na) and given.stated.dtype != OBJECT:
            na = False
        if not is_missing(na):
            return self._series._map(lambda _: Field(F.coalesce(column, F.lit(bool(na))), kind))
        return self._series._map(
            lambda _: Field(column, kind, None if kind.with_gaps() is kind else given.raw.isNull())
        )

    def _compiled(self, function: Callable[[str], Any], kind: Kind | None = None) -> Any:
        kind = kind or self._field.stated
        return self._result(
            F.udf(lambda text: None if text is None else function(text), kind.storage)(self._field.raw), kind
        )

    def _in_pandas(self, name: str, *args: Any, kind: Kind | None = None, **kwargs: Any) -> Any:
        """Without `kind`, a trial tells it."""

        def call(values: Any) -> Any:
            return getattr(values.str, name)(*args, **kwargs)

        def among_objects(values: Any) -> Any:
            """pandas refuses a batch that happens to hold no string, though the column does."""
            return call(values) if hasattr(values, "str") else pd.Series(None, values.index, OBJECT, values.name)

        if not self._is_text:
            call(self._series._table.sample().iloc[:, 0])  # raises for a column of other objects
            return self._series._by_row(among_objects, sampled=True)
        trial = call(
            pd.Series(
                [args[0] if name in ("index", "rindex") and args else kwargs.get("sub", "a")],
                dtype=self._field.stated.dtype,
            )
        )
        kind = kind or (self._field.stated if isinstance(trial.iloc[0], str) else Kind.of_values(trial))
        return self._result(in_batches(call, [self._field], kind).raw, kind, kwargs.get("na"))

    def _columns(self, name: str, *args: Any, **kwargs: Any) -> Any:
        """For a method that gives a frame of strings."""

        def call(rows: Any) -> Any:
            return getattr(rows.iloc[:, 0].str, name)(*args, **kwargs)

        labels = call(self._series._table.example()).columns
        like = pd.DataFrame("a", [0], labels, self._field.stated.dtype)
        return frame_of(by_row(self._series._table, call, like))

    def len(self) -> Any:
        """As pandas' `len`."""
        if self._is_text or self._is_list:
            return self._result((F.length if self._is_text else F.array_size)(self._field.raw).cast("long"), INT)
        return self._in_pandas("len")

    def _edge(self, name: str, pat: Any, na: Any) -> Any:
        if self._is_text and isinstance(pat, str):
            return self._result(getattr(self._field.raw, name)(pat), BOOL, na)
        return self._in_pandas(name, pat, **_given(na=na))

    def startswith(self, pat: Any, na: Any = None) -> Any:
        """As pandas' `startswith`."""
        return self._edge("startswith", pat, na)

    def endswith(self, pat: Any, na: Any = None) -> Any:
        """As pandas' `endswith`."""
        return self._edge("endswith", pat, na)

    def _search(self, name: str, template: str, pat: Any, case: bool, flags: int, na: Any) -> Any:
        re.compile(pat)
        if self._is_text and case and not flags and isinstance(pat, str) and _PORTABLE.fullmatch(pat):
            return self._result(self._field.raw.rlike("(?dU)" + template.format(pat)), BOOL, na)
        return self._in_pandas(name, pat, case=case, flags=flags, **_given(na=na))

    def contains(self, pat: Any, case: bool = True, flags: int = 0, na: Any = None, regex: bool = True) -> Any:
        """As pandas' `contains`."""
        if self._is_text and case and not flags and isinstance(pat, str) and not (regex and _SPECIAL.search(pat)):
            return self._result(self._field.raw.contains(pat), BOOL, na)
        return (
            self._search("contains", "{}", pat, case, flags, na)
            if regex
            else self._in_pandas("contains", pat, case, regex=False, **_given(na=na))
        )

    def match(self, pat: Any, case: bool = True, flags: int = 0, na: Any = None) -> Any:
        """As pandas' `match`."""
        return self._search("match", r"\A(?:{})", pat, case, flags, na)

    def fullmatch(self, pat: Any, case: bool = True, flags: int = 0, na: Any = None) -> Any:
        """As pandas' `fullmatch`."""
        return self._search("fullmatch", r"\A(?:{})\z", pat, case, flags, na)

    def replace(
        self, pat: Any, repl: Any, n: int = -1, case: bool | None = None, flags: int = 0, regex: bool = False
    ) -> Any:
        """As pandas' `replace`."""
        if (
            self._is_text
            and pat
            and isinstance(pat, str)
            and isinstance(repl, str)
            and (n, case, flags, regex) == (-1, None, 0, False)
        ):
            return self._result(F.replace(self._field.raw, F.lit(pat), F.lit(repl)), self._field.stated)
        return self._in_pandas("replace", pat, repl, n, case, flags, regex)

    def slice(self, start: int | None = None, stop: int | None = None, step: int | None = None) -> Any:
        """As pandas' `slice`."""
        return (
            self._compiled(lambda text: text[start:stop])
            if self._is_text and step is None
            else self._in_pandas("slice", start, stop, step)
        )

    def get(self, i: Any) -> Any:
        """As pandas' `get`."""
        storage = self._field.stated.storage
        if isinstance(storage, types.ArrayType):
            item = F.try_element_at(self._field.raw, F.lit(i + (i >= 0)))
            is_text = isinstance(storage.elementType, types.StringType)
            field = Field(item, Kind(OBJECT, storage.elementType) if is_text else Kind.of_storage(storage.elementType))
            return self._series._map(lambda _: field.with_gaps(item))
        return (
            self._compiled(lambda text: text[i] if -len(text) <= i < len(text) else None)
            if self._is_text
            else self._in_pandas("get", i)
        )

    def __getitem__(self, key: Any) -> Any:
        return self.get(key) if not isinstance(key, slice) else self.slice(key.start, key.stop, key.step)

    def join(self, sep: str) -> Any:
        """As pandas' `join`."""
        if self._field.stated.storage == _LISTS.storage:
            items = self._field.raw
            return self._result(
                F.when(~F.exists(items, F.isnull), F.array_join(items, sep)), Kind(OBJECT, types.StringType())
            )
        return self._in_pandas("join", sep)

    def _split(self, name: str, pat: Any, n: int, expand: bool, **options: Any) -> Any:
        is_plain = (
            isinstance(pat, str)
            and pat
            and (
                options.get("regex") is False
                or (len(pat) == 1 and not options.get("regex"))
                or not _SPECIAL.search(pat)
            )
        )
        if self._is_text and is_plain and name == "split":
            lists = self._result(F.split(self._field.raw, re.escape(pat), n + 1 if n and n > 0 else -1), _LISTS)
        else:
            lists = self._in_pandas(name, pat, n=n, kind=_LISTS, **options)
        if not expand:
            return lists
        width = lists.str.len().max()
        items = [
            Field(F.get(lists._field.raw, at), self._field.stated) for at in range(1 if pd.isna(width) else int(width))
        ]
        return frame_of(lists._table.with_columns(items, pd.RangeIndex(len(items))))

    def split(self, pat: Any = None, n: int = -1, expand: bool = False, regex: bool | None = None) -> Any:
        """As pandas' `split`."""
        return self._split("split", pat, n, expand, regex=regex)

    def rsplit(self, pat: Any = None, n: int = -1, expand: bool = False) -> Any:
        """As pandas' `rsplit`."""
        return self._split("rsplit", pat, n, expand)

    def findall(self, pat: Any, flags: int = 0) -> Any:
        """As pandas' `findall`."""
        return self._in_pandas("findall", pat, flags, kind=_LISTS if re.compile(pat).groups < 2 else Kind.of(OBJECT))

    def extract(self, pat: Any, flags: int = 0, expand: bool = True) -> Any:
        """As pandas' `extract`."""
        frame = self._columns("extract", pat, flags)
        if expand or len(frame.columns) > 1:
            return frame
        return frame.iloc[:, 0].rename(next(iter(re.compile(pat).groupindex), self._series.name))

    def partition(self, sep: str = " ") -> Any:
        """As pandas' `partition`."""
        return self._columns("partition", sep)

    def rpartition(self, sep: str = " ") -> Any:
        """As pandas' `rpartition`."""
        return self._columns("rpartition", sep)

    def repeat(self, repeats: int) -> Any:
        """As pandas' `repeat`, for one number."""
        return self._in_pandas("repeat", int(repeats))

    def cat(self, others: Any = None, sep: str = "", na_rep: str | None = None) -> Any:
        """As pandas' `cat`."""
        series = self._series if na_rep is None else self._series.fillna(na_rep)
        if others is None:
            return sep.join(series.dropna())
        others = lazy(others)
        for other in (
            others._columns()
            if getattr(others, "ndim", 1) == 2
            else others
            if isinstance(others, list) and isinstance(lazy(others[0]), Base)
            else [others]
        ):
            table, field = series._one_field(series._table, other)
            other = series._series(field, series.name, table)
            series = series + sep + (other if na_rep is None else other.fillna(na_rep))
        return series

    def get_dummies(self, sep: str = "|") -> Any:
        """As pandas' `get_dummies`."""
        lists = self.split(sep, regex=False)
        items = lists.explode()
        labels = distinct(items._table, items._field, "get_dummies").drop("", errors="ignore")
        flags = [
            Field(F.coalesce(F.array_contains(lists._field.raw, label).cast("long"), F.lit(0)), INT) for label in labels
        ]
        return frame_of(lists._table.with_columns(flags, labels))


def _given(**options: Any) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


def _method(name: str) -> Callable[..., Any]:
    def method(self: StringMethods, *args: Any, **kwargs: Any) -> Any:
        if self._is_text and name in _COMPILED and not args and not kwargs:
            return self._compiled(_COMPILED[name], BOOL if name.startswith("is") else None)
        return self._in_pandas(name, *args, **kwargs)

    method.__doc__ = f"As pandas' `{name}`."
    return method


for _name in [*_COMPILED, *_OTHERS]:
    setattr(StringMethods, _name, _method(_name))
