"""The language of `query` and `eval`: Python's, read as operations on columns."""

from __future__ import annotations

import ast
import inspect
import re
from collections import ChainMap
from collections.abc import Mapping
from functools import reduce
from itertools import pairwise
from typing import Any

import numpy as np

import pandas as pd
from firesteel.pandas._generic.base import Handle

_TOKENS = re.compile(r"""("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')|`([^`]*)`|@(\w+)|([&|])""")
_FUNCTIONS = (
    "sin cos tan exp log expm1 log1p sqrt sinh cosh tanh arcsin arccos "
    "arctan arccosh arcsinh arctanh abs arctan2 log10 floor ceil"
)
_GLOBALS = {name: getattr(np, name) for name in _FUNCTIONS.split()} | {"inf": np.inf, "Timestamp": pd.Timestamp}


def variables(local_dict: Any, global_dict: Any) -> Mapping[str, Any]:
    """What `@name` can mean: the variables of the nearest caller outside this package."""
    caller = inspect.currentframe()
    while caller and caller.f_back and caller.f_globals.get("__name__", "").startswith("firesteel.pandas."):
        caller = caller.f_back
    assert caller
    return ChainMap(local_dict or {}, dict(caller.f_locals), global_dict or {}, caller.f_globals)


def _contains(value: Any, values: Any) -> Any:
    return (
        value.isin(values if pd.api.types.is_list_like(values) else [values])
        if isinstance(value, Handle)
        else values.isin(np.atleast_1d(value))
    )


class _OnColumns(ast.NodeTransformer):
    def visit_BoolOp(self, node: ast.BoolOp) -> ast.AST:
        operator = ast.BitAnd() if isinstance(node.op, ast.And) else ast.BitOr()
        return reduce(lambda left, right: ast.BinOp(left, operator, right), map(self.visit, node.values))  # type: ignore[no-any-return]

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.AST:
        return ast.UnaryOp(ast.Invert() if isinstance(node.op, ast.Not) else node.op, self.visit(node.operand))

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        pairs = pairwise(map(self.visit, [node.left, *node.comparators]))
        tests = [self._test(operator, *pair) for operator, pair in zip(node.ops, pairs, strict=True)]
        return reduce(lambda left, right: ast.BinOp(left, ast.BitAnd(), right), tests)

    def _test(self, operator: ast.cmpop, left: ast.expr, right: ast.expr) -> ast.expr:
        with_list = isinstance(operator, (ast.Eq, ast.NotEq)) and (
            isinstance(left, ast.List) or isinstance(right, ast.List)
        )
        if not with_list and not isinstance(operator, (ast.In, ast.NotIn)):
            return ast.Compare(left, [operator], [right])
        test = ast.Call(ast.Name("_contains", ast.Load()), [left, right], [])
        return test if isinstance(operator, (ast.Eq, ast.In)) else ast.UnaryOp(ast.Invert(), test)


class _Names(dict[str, Any]):
    def __init__(self, frame: Any, aliases: Mapping[str, str], known: Mapping[str, Any]) -> None:
        super().__init__(known)
        self.frame, self.aliases = frame, aliases

    def __missing__(self, name: str) -> Any:
        label, frame = self.aliases.get(name, name), self.frame
        if label in frame.columns:
            return frame[label]
        if label in frame.index.names or label == "index":
            return frame.index.get_level_values(label if label in frame.index.names else 0).to_series(frame.index)
        if label not in _GLOBALS:
            raise pd.errors.UndefinedVariableError(label)
        return _GLOBALS[label]


def evaluate(frame: Any, text: str, outer: Mapping[str, Any]) -> Any:
    """The expression's value or, for lines that assign, the frame with those columns."""
    if not isinstance(text, str) or not text.strip():
        raise ValueError("expr must be a string that is not empty")
    aliases: dict[str, str] = {}
    known: dict[str, Any] = {"_contains": _contains}

    def as_python(token: re.Match[str]) -> str:
        literal, label, variable, logic = token.groups()
        name = f"_name{len(aliases) + len(known)}"
        if label is not None:
            aliases[name] = label
        elif variable:
            if variable not in outer:
                raise pd.errors.UndefinedVariableError(f"@{variable}")
            known[name] = outer[variable]
        else:
            return literal or (" and " if logic == "&" else " or ")  # which bind more loosely than comparisons
        return name

    statements = ast.parse(inspect.cleandoc(_TOKENS.sub(as_python, text))).body
    for statement in statements:
        if not isinstance(statement, ast.Assign) and not (isinstance(statement, ast.Expr) and len(statements) == 1):
            raise ValueError("Multi-line expressions are only valid if all expressions contain an assignment")
        code = compile(
            ast.fix_missing_locations(ast.Expression(_OnColumns().visit(statement.value))), "<expression>", "eval"
        )
        value = eval(code, {"__builtins__": {}}, _Names(frame, aliases, known))
        if not isinstance(statement, ast.Assign):
            return value
        target = ast.unparse(statement.targets[0])
        frame = frame._assigned([(aliases.get(target, target), value)])
    return frame
