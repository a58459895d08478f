"""Finds a function's source, and what its names stand for."""

from __future__ import annotations

import ast
import builtins
import linecache
import sys
import warnings
from collections.abc import Iterator
from functools import lru_cache
from types import CodeType, FunctionType, ModuleType
from typing import Any

from firesteel._compiler.steps import Declined

Definition = ast.FunctionDef | ast.Lambda


def definition_of(function: FunctionType) -> Definition:
    """Its syntax tree. The file may have changed, so the tree counts only if it compiles to the function's bytecode."""
    code = function.__code__
    module = _module_of(function)
    places = [place for place in code.co_positions() if place[2] or place[3]]
    statement = next(
        (each for each in module.body if _first_line(each) <= code.co_firstlineno <= (each.end_lineno or 0)), None
    )
    found = [
        node
        for node in ast.walk(module)
        if isinstance(node, Definition) and _first_line(node) == code.co_firstlineno and _holds(node, places)
    ]
    # A notebook compiles each statement alone, which gives other bytecode for calls into imported modules.
    wholes = [module, ast.Module([statement] if statement else [], [])]
    if not found or not any(_same(code, other) for whole in wholes for other in _codes(whole)):
        raise Declined("source that cannot be found, or that has changed since it was run")
    return found[-1]  # of nested lambdas, the innermost


def captured(function: FunctionType, name: str) -> Any:
    """What a name that is not local stands for now."""
    code = function.__code__
    if name in code.co_freevars and function.__closure__:
        try:
            return function.__closure__[code.co_freevars.index(name)].cell_contents
        except ValueError:
            raise Declined(f"`{name}`, which has no value yet") from None
    if name not in function.__globals__:
        if not hasattr(builtins, name):
            raise Declined(f"`{name}`, which is not defined")
        return getattr(builtins, name)
    value = function.__globals__[name]
    if _is_imported_by_workers(function) and not (callable(value) or isinstance(value, ModuleType)):
        _require_as_written(function, name, value)
    return value


def _is_imported_by_workers(function: FunctionType) -> bool:
    module = sys.modules.get(function.__module__) if function.__module__ != "__main__" else None
    return getattr(module, function.__qualname__, None) is function


def _require_as_written(function: FunctionType, name: str, value: Any) -> None:
    """A worker gets a module's variables by importing it, and so sees nothing that the driver has changed."""
    written = [
        statement.value
        for statement in _module_of(function).body
        if isinstance(statement, (ast.Assign, ast.AnnAssign))
        and name in [ast.unparse(target) for target in getattr(statement, "targets", None) or [statement.target]]  # type: ignore[union-attr]
    ]
    try:
        if len(written) == 1 and written[0] and repr(ast.literal_eval(written[0])) == repr(value):
            return
    except ValueError:
        pass
    raise Declined(f"`{name}`, a variable of an imported module that is not simply the literal that it is set to")


def _module_of(function: FunctionType) -> ast.Module:
    return _parse("".join(linecache.getlines(function.__code__.co_filename, function.__globals__)))


@lru_cache(maxsize=16)
def _parse(text: str) -> ast.Module:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text)
    except SyntaxError:
        return ast.Module([], [])


@lru_cache(maxsize=16)
def _codes(module: ast.Module) -> list[CodeType]:
    try:
        with warnings.catch_warnings(action="ignore"):
            return list(_nested(compile(module, "", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)))
    except SyntaxError:
        return []


def _nested(code: CodeType) -> Iterator[CodeType]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from _nested(constant)


def _same(code: CodeType, other: CodeType) -> bool:
    """Positions count too, since they tell apart two lambdas on one line."""
    if code.co_firstlineno != other.co_firstlineno or list(code.co_positions()) != list(other.co_positions()):
        return False
    return code == other.replace(co_flags=code.co_flags)


def _first_line(node: ast.stmt | ast.expr) -> int:
    return int(min(each.lineno for each in [node, *getattr(node, "decorator_list", [])]))


def _holds(node: Definition, places: list[Any]) -> bool:
    """Whether instructions at these places stand in this node."""
    if not isinstance(node, ast.Lambda):
        return True
    body = node.body
    spans = [((line, start), (last, end)) for line, last, start, end in places]
    inside = [
        (body.lineno, body.col_offset) <= start and end <= (body.end_lineno, body.end_col_offset)
        for start, end in spans
    ]
    return any(inside)
