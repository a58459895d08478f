"""Users' functions of whole groups, which run in the workers if they are pure."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd
from firesteel.pandas._core import reductions, selection, trials, workers
from firesteel.pandas._core.fields import equals, may_lack
from firesteel.pandas._core.rows import Rows, all_of, any_of
from firesteel.pandas._core.table import Table
from firesteel.pandas._generic.base import frame_of, series_of
from firesteel.pandas._grouped_rows import GroupedRows
from firesteel.sql import Column

_TRIAL_GROUPS, _TRIAL_ROWS = 10, 100_000
Function = Callable[[Any], Any]


def _named(group: Any, key: Any) -> Any:
    object.__setattr__(group, "name", key)
    return group


def _each(function: Function, groups: list[Any]) -> list[Any]:
    return [function(_named(group.copy(), group.name)) for group in groups]


class GroupedFunctions(GroupedRows):
    def _first_groups(self, table: Table) -> list[Any]:
        """A few groups, which are collected whole up to a limit."""
        groups, count = self._groups, len(self._groups.keys)
        keyed = table.with_index([*groups.keys, *table.index], [*groups.names, *table.names]).where(groups.belongs)
        firsts = keyed.sample().index.to_frame(index=False).iloc[:, :count].drop_duplicates().head(_TRIAL_GROUPS)
        wanted = any_of(all_of(map(equals, keyed.index, key)) for key in firsts.itertuples(index=False))
        rows = keyed.where(wanted).between(0, _TRIAL_ROWS).to_pandas()
        return [
            _named(group.droplevel(list(range(count))), key)
            for key, group in rows.groupby(level=list(range(count)) if count > 1 else 0, dropna=False, observed=True)
        ]

    def _trial(self, table: Table, function: Function) -> tuple[list[tuple[Any, Any]], list[Column]]:
        """Some groups with their results, none of which is None, and the turns of a function that is not pure."""
        groups = self._first_groups(table)
        trial = trials.tried(function, _each, groups)
        results = trial.result
        if groups and all(result is None for result in results):
            groups = self._first_groups(self._with_result(table, function))
            results = _each(trial.function, groups)
        pairs = [pair for pair in zip(groups, results, strict=True) if pair[1] is not None]
        return pairs, [] if trial.is_pure else self._groups.turns()

    def _with_result(self, table: Table, function: Function) -> Table:
        """The groups for which the function gives something, in rows that still have their keys."""
        verdicts = self._verdicts(table, lambda group: function(group) is not None, ())
        rows = verdicts.rows
        return replace(table, rows=Rows(rows.frame.where(verdicts.columns[0].raw).localCheckpoint(), rows.order))

    def _members(self, table: Table) -> Table:
        return replace(table, rows=self._groups.members().rows)

    def _verdicts(self, table: Table, test: Function, turns: Sequence[Column]) -> Table:
        """For each row, what the test says of its group."""
        return workers.transform_groups(
            self._members(table),
            self._groups.keys,
            lambda group: pd.Series(test(group), group.index),
            pd.Series([True]),
            table,
            turns=turns,
        )

    def _given(self, function: Callable[..., Any], args: Any, kwargs: Any, by_key: bool = True) -> Function:
        """The function, for a group that comes as a frame. A series is named by its key, or else by its column."""
        if self.ndim == 2:
            return lambda group: function(group, *args, **kwargs)
        return lambda group: function(
            _named(group.iloc[:, 0].rename(None), group.name if by_key else group.columns[0]), *args, **kwargs
        )

    def _each_group(
        self, func: Callable[..., Any], args: Any, kwargs: Any, as_value: bool = False, table: Table | None = None
    ) -> Any:
        table, given = table or self._values, self._given(func, args, kwargs, by_key=not as_value)
        pairs, turns = self._trial(table, given)
        if not pairs and self.ndim == 2:
            if turns:  # it is called for what it does
                self._verdicts(table, lambda group: given(group) is None, turns)
            return self._of(self._keyed(table).between(0, 0))
        results, name = [result for _, result in pairs], table.labels[0] if self.ndim == 1 else None
        first = results[0] if results else None
        is_rows = not as_value and isinstance(first, (pd.DataFrame, pd.Series))
        keeps_rows = is_rows and all(result.index.equals(group.index) for group, result in pairs)
        is_row = (
            is_rows
            and not keeps_rows
            and self.ndim == 2
            and all(each.ndim == 1 and each.index.equals(results[0].index) for each in results)
        )

        def shaped(result: Any) -> Any:
            if is_row:
                return pd.DataFrame(index=[0]) if result is None else result.to_frame().T.infer_objects()
            return result if is_rows else pd.Series([result], name=name)

        if results:
            like = pd.concat(map(shaped, results))
        else:  # every result is None, or else there is no group
            like = pd.Series([], dtype=table.columns[0].stated.dtype if table.rows.frame.isEmpty() else object)
        like = like.rename(name) if self.ndim == 1 and like.ndim == 1 else like
        of = series_of if like.ndim == 1 else frame_of
        if keeps_rows and not self._group_keys:
            return of(self._in_place(table, given, like, turns))
        found = workers.apply_to_groups(
            self._members(table), self._groups, lambda group: shaped(given(group)), like, turns=turns
        )
        result = of(self._unbinned(found.map(may_lack)))
        if is_rows and not is_row:
            return result if self._group_keys else result.droplevel(list(range(len(self._groups.keys))))
        result = result.droplevel(-1)
        if self._as_index:
            return result
        return result.reset_index() if like.ndim == 2 or self.ndim == 1 else result.reset_index(name=None)

    def _in_place(self, table: Table, function: Function, like: Any, turns: Sequence[Column]) -> Table:
        """The results' rows come in the frame's order if every group keeps its labels, and else group by group."""
        labels, results = table.labels, workers.as_frame(like).columns
        members, position = selection.positions(self._members(table))

        def call(placed: Any) -> Any:
            result = function(_named(placed.iloc[:, :-1].set_axis(labels, axis=1), placed.name))
            if result is None:
                return None
            frame = workers.fitted(result, results).set_axis(range(len(results)), axis=1)
            frame[len(results)] = placed.iloc[:, -1].to_numpy() if result.index.equals(placed.index) else -1
            return frame

        example = workers.as_frame(like).set_axis(range(len(results)), axis=1)
        example[len(results)] = 0
        placed = members.with_columns([*members.columns, position], pd.RangeIndex(len(labels) + 1))
        found = workers.apply_to_groups(placed, self._groups, call, example, turns).kept()
        *columns, place = found.columns
        if not found.rows.any(place.raw < 0) and found.count() == members.count():
            found = found.sorted([place])
        count = len(self._groups.keys)
        return Table.of(found.rows, found.index[count:], found.names[count:], list(map(may_lack, columns)), results)

    def apply(self, func: Any, *args: Any, include_groups: bool = pd.__version__ < "3", **kwargs: Any) -> Any:
        if isinstance(func, str):
            return getattr(self, func)(*args, **kwargs)
        return self._each_group(func, args, kwargs, table=self._whole if include_groups else self._values)

    def transform(self, func: Any, *args: Any, **kwargs: Any) -> Any:
        groups, name = self._groups, reductions.name_of(func) or func
        if name in reductions.NAMES or name in ("idxmax", "idxmin"):
            keyed = replace(self, _as_index=True, _bins=frozenset(), _groups=replace(groups, observed=True))
            found = getattr(keyed, name)(*args, **kwargs)
            return found._of(groups.spread(found._table))
        if isinstance(name, str):
            return getattr(self, name)(*args, **kwargs)
        table, is_series = self._values, self.ndim == 1

        def call(group: Any) -> Any:
            """A Series that the function gives is matched by its labels."""
            given = [_named(values, group.name) if is_series else values for _, values in group.items()]
            columns = [func(values, *args, **kwargs) for values in given]
            return pd.DataFrame(dict(enumerate(columns)), group.index).set_axis(group.columns, axis=1)

        pairs, turns = self._trial(table, call)
        if not pairs:
            return self._of(table)
        like = pd.concat(result for _, result in pairs)
        found = workers.transform_groups(self._members(table), groups.keys, call, like, table, turns=turns)
        return self._of(found.map(groups.outside_missing))

    def filter(self, func: Any, *args: Any, **kwargs: Any) -> Any:
        table, given = self._whole, self._given(func, args, kwargs)

        def test(group: Any) -> Any:
            if not pd.api.types.is_bool(verdict := given(group)):
                raise TypeError(f"filter function returned a {type(verdict).__name__}, but expected a scalar bool")
            return verdict

        verdicts = self._verdicts(table, test, self._trial(table, test)[1])
        return self._of(table.where(verdicts.columns[0].raw, verdicts.rows))

    def pipe(self, func: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
        return func(self, *args, **kwargs)

    def resample(self, rule: Any, **options: Any) -> Any:
        """As pandas' `resample` of groups. Each group has its own first and last bin."""
        return _Resampled(self, rule, options)


@dataclass(frozen=True)
class _Resampled:
    """pandas resamples each group, in the workers."""

    _owner: GroupedFunctions
    _rule: Any
    _options: dict[str, Any]
    _column: Any = None

    def __getitem__(self, column: Any) -> _Resampled:
        return replace(self, _column=column)

    def __getattr__(self, name: str) -> Any:
        rule, options, column = self._rule, self._options, self._column
        if not name.startswith("_") and name in self._owner._values.labels:
            return self[name]
        if name.startswith("_") or not hasattr(pd.api.typing.Resampler, name):
            raise AttributeError(f"'Resampler' object has no attribute {name!r}")

        def method(*args: Any, **kwargs: Any) -> Any:
            def call(group: Any) -> Any:
                bins = group.resample(rule, **options)
                return getattr(bins if column is None else bins[column], name)(*args, **kwargs)

            return self._owner._each_group(call, (), {})

        return method
