"""Follows a function's statements with symbols in place of values."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from types import FunctionType
from typing import Any

from firesteel._compiler import source
from firesteel._compiler.expressions import ExpressionReader
from firesteel._compiler.steps import Declined, Known, Pieces, Several, Step, Steps, Symbol

_MAX_DEPTH = 8
_LEAVES = (ast.Return, ast.Raise, ast.Assert, ast.Break, ast.Continue)


class _LoopEnd(ast.stmt):
    """Where `break` goes on, among the statements that are still to come."""


class _TurnEnd(ast.stmt):
    """Where `continue` goes on."""


class _Bind(ast.stmt):
    """Gives a loop's variable its next value."""

    target: ast.expr
    item: Symbol


class Reader(ExpressionReader):
    """Reads one call of a function."""

    def __init__(self, function: Any, steps: Steps, depth: int) -> None:
        if not isinstance(function, FunctionType) or depth > _MAX_DEPTH:
            raise Declined(f"a call of `{getattr(function, '__name__', type(function).__name__)}`")
        super().__init__(function, steps)
        self._definition = source.definition_of(function)
        self._depth = depth
        arguments = self._definition.args
        if arguments.vararg or arguments.kwarg or arguments.kwonlyargs or arguments.posonlyargs:
            raise Declined("parameters that are not plain")
        self._parameters = [each.arg for each in arguments.args]
        self._defaults = dict(zip(reversed(self._parameters), reversed(function.__defaults__ or ()), strict=False))

    @classmethod
    def of_udf(cls, function: Any, steps: Steps) -> Symbol:
        reader = cls(function, steps, 0)
        reader.locals = {name: steps.add("argument", detail=name) for name in reader._parameters}
        for name, value in reader._defaults.items():
            steps.add("default", Known(value), detail=name)
        return reader._body()

    def inline(self, function: Any, arguments: list[Symbol], keywords: dict[str, Symbol]) -> Symbol:
        inner = Reader(function, self.steps, self._depth + 1)
        given = dict(zip(inner._parameters, arguments, strict=False))
        inner.locals = {**{name: Known(value) for name, value in inner._defaults.items()}, **given, **keywords}
        if len(arguments) > len(given) or given.keys() & keywords.keys() or set(inner.locals) != set(inner._parameters):
            raise Declined(f"a call of `{function.__name__}` with the wrong arguments")
        return self.steps.then(Several((*arguments, *keywords.values())), inner._body())

    def _body(self) -> Symbol:
        body = self._definition.body
        return self._run(body) if isinstance(body, list) else self.value(body)

    def _run(self, statements: Sequence[ast.stmt]) -> Symbol:
        """The function's result, if these statements are all that is left of it."""
        if not statements:
            return Known(None)
        statement, *rest = statements
        self.steps.line = getattr(statement, "lineno", self.steps.line)
        match statement:
            case ast.Return(value):
                return self.value(value) if value else Known(None)
            case ast.Raise():
                return self.steps.add("raise")
            case ast.Assert(test):
                return self._run([ast.If(test, rest or [ast.Pass()], [ast.Raise()])])
            case ast.If(test, body, otherwise):
                return self._branch(self.truth(test), body, otherwise, rest)
            case ast.For(target, items, body, []):
                values = self.value(items)
                turns = [step for item in self.items(values) for step in (_bind(target, item), *body, _TurnEnd())]
                return self.steps.then(values, self._run([*turns, _LoopEnd(), *rest]))
            case ast.Break() | ast.Continue():
                end = _LoopEnd if isinstance(statement, ast.Break) else _TurnEnd
                return self._run(rest[next(at for at, each in enumerate(rest) if isinstance(each, end)) :])
        return self.steps.then(self._effect(statement), self._run(rest))

    def _branch(
        self, condition: Symbol, body: list[ast.stmt], otherwise: list[ast.stmt], rest: list[ast.stmt]
    ) -> Symbol:
        if isinstance(condition, Known):
            return self._run([*(body if condition.value else otherwise), *rest])
        before = self.locals
        # Branches that only assign are merged, or each `if` in a row would double the paths.
        merges = not any(isinstance(node, _LEAVES) for statement in body + otherwise for node in ast.walk(statement))
        outcomes = []
        for block in (body, otherwise):
            self.locals = dict(before)
            outcomes.append((self._run(block if merges else [*block, *rest]), self.locals))
        (yes, first), (no, second) = outcomes
        chosen = self.steps.choose(condition, yes, no)
        if not merges:
            return chosen
        self.locals = {
            name: first[name]
            if first[name] is second[name]
            else self.steps.choose(condition, first[name], second[name])
            for name in first
            if name in second
        }
        return self.steps.then(chosen, self._run(rest))

    def _effect(self, statement: ast.stmt) -> Symbol:
        """Carries out a statement that goes on to the next, and gives what it computed."""
        match statement:
            case ast.Pass() | _LoopEnd() | _TurnEnd() | ast.Expr(ast.Constant()):
                return Known(None)
            case ast.Assign([target], value) | ast.AnnAssign(target, _, ast.expr() as value):
                return self._assign(target, self.value(value))
            case ast.AugAssign(ast.Name(name) as target, operator, value):
                return self._assign(target, self.value(ast.BinOp(ast.Name(name), operator, value)))
            case _Bind():
                return self._assign(statement.target, statement.item)
            case ast.Import([ast.alias("math", alias)]):
                return self._assign(ast.Name(alias or "math"), Known(__import__("math")))
        raise Declined(f"`{ast.unparse(statement).splitlines()[0]}`")

    def _assign(self, target: ast.expr, value: Symbol) -> Symbol:
        if isinstance(target, ast.Name):
            self.locals[target.id] = value
            return value
        if not isinstance(target, ast.Tuple):
            raise Declined(f"an assignment to `{ast.unparse(target)}`")
        count, check = len(target.elts), value
        items: list[Symbol]
        if isinstance(value, Pieces):
            items = [self.steps.add("split part", *value.operands, Known(at)) for at in range(count)]
            fits: Step = self.steps.add("==", self.steps.add("split count", *value.operands), Known(count))
            check = self.steps.choose(fits, Known(None), self.steps.add("raise"))
        elif len(items := self.items(value)) != count:
            raise Declined("an assignment of the wrong number of values")
        for name, item in zip(target.elts, items, strict=True):
            self._assign(name, item)
        return check


def _bind(target: ast.expr, item: Symbol) -> _Bind:
    statement = _Bind()
    statement.target, statement.item = target, item
    return statement
