"""Options, under PySpark's names."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any


class OptionError(AttributeError, KeyError):
    """There is no such option."""


def _is_limit(value: Any) -> bool:
    return value is None or (isinstance(value, int) and value >= 0)


def _is_positive(value: Any) -> bool:
    return isinstance(value, int) and value > 0


def _is_flag(value: Any) -> bool:
    return isinstance(value, bool)


#: Each option's default, and a test of its values. One without a test has nothing to change here.
_OPTIONS: dict[str, tuple[Any, Callable[[Any], bool] | None]] = {
    "display.max_rows": (60, _is_limit),
    "compute.max_rows": (1000, _is_limit),
    "compute.shortcut_limit": (1000, _is_positive),
    "compute.ops_on_diff_frames": (True, _is_flag),
    # The numbers 0, 1, 2... are worked out in parallel, and keep the promises of all three.
    "compute.default_index_type": (
        "distributed-sequence",
        ("sequence", "distributed-sequence", "distributed").__contains__,
    ),
    "plotting.max_rows": (1000, _is_positive),
    "plotting.backend": ("plotly", lambda backend: backend == "plotly"),
    "plotting.sample_ratio": (None, None),
    "compute.ordered_head": (True, None),
    "compute.eager_check": (True, None),
    "compute.isin_limit": (80, None),
    "compute.default_index_cache": ("MEMORY_AND_DISK_SER", None),
    "compute.pandas_fallback": (False, None),
    "compute.fail_on_ansi_mode": (False, None),
    "compute.ansi_mode_support": (True, None),
}
_values: dict[str, Any] = {}


def _declared(key: str) -> tuple[Any, Callable[[Any], bool] | None]:
    if key not in _OPTIONS:
        raise OptionError(f"There is no option {key!r}. There are: {', '.join(_OPTIONS)}.")
    return _OPTIONS[key]


def get_option(key: str) -> Any:
    """The value of an option. docs/pandas.md lists them."""
    return _values.get(key, _declared(key)[0])


def set_option(key: str, value: Any) -> None:
    """Change an option for this process."""
    default, is_valid = _declared(key)
    if is_valid and not is_valid(value):
        raise ValueError(f"The option {key!r} cannot be {value!r}.")
    if not is_valid and value != default:
        warnings.warn(f"The option {key!r} has no effect on Firesteel.", stacklevel=2)
    _values[key] = value


def reset_option(key: str) -> None:
    """Give an option its default again."""
    _values[key] = _declared(key)[0]


@contextmanager
def option_context(*keys_and_values: Any) -> Iterator[None]:
    """Change options for the length of a `with` block.

    Examples:
        >>> with ps.option_context("compute.max_rows", 5):
        ...     ps.get_option("compute.max_rows")
        5
    """
    changes = dict(zip(keys_and_values[::2], keys_and_values[1::2], strict=True))
    before = {key: get_option(key) for key in changes}
    try:
        for key, value in changes.items():
            set_option(key, value)
        yield
    finally:
        _values.update(before)


class _Branch:
    """The options as attributes: `ps.options.display.max_rows`."""

    def __init__(self, prefix: str) -> None:
        vars(self)["_prefix"] = prefix

    def __getattr__(self, name: str) -> Any:
        key = vars(self)["_prefix"] + name
        return _Branch(f"{key}.") if any(each.startswith(f"{key}.") for each in _OPTIONS) else get_option(key)

    def __setattr__(self, name: str, value: Any) -> None:
        set_option(self._prefix + name, value)


options = _Branch("")
