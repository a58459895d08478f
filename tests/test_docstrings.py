"""Runs the examples in the package's docstrings, each in a session and a folder of its own."""

import datetime
import doctest
import importlib
import inspect
import pkgutil
import re

import pandas as pd
import pytest

import firesteel
import firesteel.pandas as ps
from firesteel import errors, sql
from firesteel.sql import functions, types

NOT_IMPORTED = ("firesteel.__main__", "firesteel.worker", "firesteel._alias", "firesteel._cluster")


class OwnFinder(doctest.DocTestFinder):
    """Some classes carry the name of a public module, and not that of the file which defines them."""

    def _from_module(self, module, member):
        return super()._from_module(module, member) or (isinstance(member, type) and member.__name__ in self.defined)

    def find(self, module):
        self.defined = re.findall(r"^class (\w+)", inspect.getsource(module), re.M)
        return super().find(module)


def examples():
    for found in pkgutil.walk_packages(firesteel.__path__, "firesteel."):
        if found.name.startswith(NOT_IMPORTED):
            continue
        try:
            module = importlib.import_module(found.name)
        except errors.PySparkNotImplementedError:
            continue
        for test in OwnFinder().find(module):
            if test.examples:
                yield pytest.param(test, id=test.name.removeprefix("firesteel."))


@pytest.mark.parametrize("test", list(examples()))
def test_example(test, session, tmp_path):
    public = {name: getattr(module, name) for module in (firesteel, sql, types, errors) for name in module.__all__}
    given = {"spark": session, "sc": session.sparkContext, "F": functions, "folder": str(tmp_path)}
    test.globs = {**test.globs, **public, **given, "datetime": datetime, "pd": pd, "ps": ps}
    report = []
    outcome = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test, out=report.append)
    if outcome.failed:
        pytest.fail("".join(report), pytrace=False)
