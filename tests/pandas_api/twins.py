"""Runs the same code on pandas and on Firesteel, and compares values, order, labels and dtypes."""

import collections
import datetime
import io
import itertools
import os
import random
import tempfile
import uuid
import warnings
from decimal import Decimal
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import firesteel.pandas as ps

_FOLDERS = tempfile.TemporaryDirectory()


def collected(value):
    return value.to_pandas() if isinstance(value, (ps.DataFrame, ps.Series, ps.Index)) else value


def _plain(values):
    """Among objects, every missing value is None in Firesteel, and an array is a list."""
    if values.dtype != object:
        return values
    items = [list(each) if isinstance(each, np.ndarray) else None if pd.isna(each) is True else each for each in values]
    return pd.Series(items, values.index, object, values.name)


def assert_same(got, wanted):
    got = collected(got)
    options = {
        "check_freq": False,
        "check_index_type": "equiv" if getattr(wanted, "size", 1) else False,
        "rtol": 1e-9,
        "atol": 1e-9,
    }
    if isinstance(wanted, pd.DataFrame):
        pd.testing.assert_index_equal(got.columns, wanted.columns, exact=False)
        pd.testing.assert_index_equal(got.index, wanted.index, exact=options["check_index_type"])
        for at in range(wanted.shape[1]):
            pd.testing.assert_series_equal(_plain(got.iloc[:, at]), _plain(wanted.iloc[:, at]), **options)
    elif isinstance(wanted, pd.Series):
        pd.testing.assert_series_equal(_plain(got), _plain(wanted), **options)
    elif isinstance(wanted, pd.Index):
        pd.testing.assert_index_equal(got, wanted, exact="equiv")
    elif isinstance(wanted, (tuple, list, np.ndarray, pd.api.extensions.ExtensionArray)):
        assert len(got) == len(wanted)
        for at, pair in enumerate(zip(got, wanted, strict=True)):
            try:
                assert_same(*pair)
            except Exception as failure:
                failure.add_note(f"in item {at}")
                raise
    elif pd.isna(wanted) is True:
        assert pd.isna(got)
    else:
        assert got == (pytest.approx(wanted) if isinstance(wanted, float) else wanted)


def _run(code, lib, frames):
    folder = Path(tempfile.mkdtemp(dir=_FOLDERS.name))

    def file(content, name="a.csv"):
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return str(folder / name)

    modules = {each.__name__: each for each in (collections, datetime, io, itertools, os, random, uuid)}
    scope = {"lib": lib, "pd": pd, "np": np, "Decimal": Decimal, "folder": str(folder), "file": file}
    scope |= modules | frames
    *statements, last = code.split(" ;; ")
    for statement in statements:
        exec(statement, scope)
    return eval(last, scope)


def check(code, frames, lazy_frames=None):
    """` ;; ` parts statements from the expression. After a `!`, pandas raises, and Firesteel must raise the same."""
    lazy = {
        name: frame.copy()
        for name, frame in (lazy_frames or {name: ps.from_pandas(frame) for name, frame in frames.items()}).items()
    }
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        copies = {name: frame.copy() for name, frame in frames.items()}
        if not code.startswith("!"):
            wanted = _run(code, pd, copies)
            return assert_same(_run(code, ps, lazy), wanted)
        with pytest.raises((LookupError, TypeError, ValueError, AttributeError, NameError)) as raised:
            _run(code[1:], pd, copies)
        with pytest.raises(next(kind for kind in raised.type.__mro__ if kind.__module__ == "builtins")):
            collected(_run(code[1:], ps, lazy))
