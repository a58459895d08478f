"""Users' functions of one value or one row: compiled where they can be, else mapped over batches."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

import pandas as pd
from firesteel import _compiler
from firesteel._compiler.application import Application
from firesteel.pandas._core.fields import Field, converted, in_batches, may_lack, number
from firesteel.pandas._core.kinds import OBJECT, Kind, common
from firesteel.sql import Column
from firesteel.sql import functions as F

_RESULTS: dict[str, tuple[type, ...]] = {"bool": (bool,), "int": (int, float), "float": (int, float), "text": (str,)}


class _Row(dict[str, Any]):
    """Enough of a row for a function that the compiler has seen to do no more than read its items."""

    def __getattr__(self, name: str) -> Any:
        return self[name]


def _is_simple(kind: Kind) -> bool:
    return kind.family in _RESULTS and not kind.is_masked


def _argument(field: Field) -> Column:
    return F.coalesce(field.column, F.lit(np.nan)) if field.kind.family == "float" else field.column


@dataclass(frozen=True)
class Call:
    function: Callable[..., Any]
    args: Sequence[Any] = ()
    kwargs: Mapping[str, Any] = field(default_factory=dict)

    def __call__(self, value: Any) -> Any:
        return self.function(value, *self.args, **self.kwargs)

    def on_values(self, given: Field, kind: Kind, na_action: str | None = None) -> Field:
        result = self._compiled([given], kind) or in_batches(lambda values: values.map(self, na_action), [given], kind)
        return may_lack(result.holding(F.when(given.raw.isNotNull(), result.raw)) if na_action else result)

    def on_rows(self, fields: Sequence[Field], labels: Any, kind: Kind) -> Field | None:
        """None if the function cannot be compiled."""
        if not labels.is_unique or not all(isinstance(label, str) for label in labels):
            return None
        attributes = frozenset(label for label in labels if not hasattr(pd.Series, label))
        trial = Application(self, self.function, self.args, self.kwargs, list(labels), attributes)
        if not _compiler.read(trial)[0] or not trial.used:
            return None
        used = [label for label in labels if label in trial.used]
        chosen = [fields[labels.get_loc(label)] for label in used]
        if all(each.stated.family in ("int", "float") for each in fields):  # a row has one dtype
            shared = common([each.kind for each in fields])
            chosen = [converted(each, shared) for each in chosen]
        result = self._compiled(chosen, kind, replace(trial, labels=used))
        return result and may_lack(result)

    def _compiled(self, fields: Sequence[Field], kind: Kind, of_rows: Application | None = None) -> Field | None:
        kinds = [each.kind for each in fields]
        if not all(map(_is_simple, [*kinds, kind])):
            return None
        missing = [None if each.dtype == OBJECT else np.nan for each in kinds]
        labels, allowed, dtype = of_rows and of_rows.labels, _RESULTS[kind.family], kind.dtype

        def real(*values: Any) -> Any:
            given = [instead if value is None else value for value, instead in zip(values, missing, strict=True)]
            result = self(_Row(zip(labels, given, strict=True)) if labels else given[0])
            if result is None or result != result:
                return None
            if type(result) not in allowed or (dtype.kind == "i" and result % 1):
                raise TypeError(
                    f"The result {result!r} does not fit {dtype}, which was inferred "
                    "from earlier rows. Make the results of one type."
                )
            return result

        body = replace(of_rows, real=real) if of_rows else Application(real, self.function, self.args, self.kwargs)
        if not _compiler.read(body)[0]:
            return None
        return number(F.udf(body, kind.storage)(*map(_argument, fields)), kind)
