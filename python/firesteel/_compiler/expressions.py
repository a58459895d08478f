"""Reads a function's expressions."""

from __future__ import annotations

import ast
import math
from itertools import pairwise
from types import FunctionType
from typing import Any

from firesteel._compiler import source
from firesteel._compiler.calls import CallReader
from firesteel._compiler.steps import Declined, Known, Record, Several, Steps, Symbol, entries

_OPERATORS: dict[type, str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.FloorDiv: "//",
    ast.Mod: "%",
    ast.Pow: "**",
    ast.BitAnd: "&",
    ast.BitOr: "|",
    ast.BitXor: "^",
}
_COMPARISONS: dict[type, str] = {ast.Eq: "==", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}
_OPPOSITES: dict[type, ast.cmpop] = {ast.NotEq: ast.Eq(), ast.IsNot: ast.Is(), ast.NotIn: ast.In()}
_TIME_PARTS = ("year", "month", "day", "hour", "minute", "second")


class ExpressionReader(CallReader):
    """`locals` holds the variables that have a value on every path to here."""

    def __init__(self, function: FunctionType, steps: Steps) -> None:
        super().__init__(steps)
        self.locals: dict[str, Symbol] = {}
        self._function = function

    def value(self, node: ast.expr) -> Symbol:
        steps = self.steps
        steps.line = getattr(node, "lineno", steps.line)
        match node:
            case ast.Constant(constant):
                return Known(constant)
            case ast.Name(name):
                return self._named(name)
            case ast.UnaryOp(ast.Not(), operand):
                return self._not(self.truth(operand))
            case ast.UnaryOp(ast.USub(), ast.Constant(int() | float() as number)):
                return Known(-number)
            case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, operand):
                return steps.add("negative" if isinstance(sign, ast.USub) else "positive", self.value(operand))
            case ast.BinOp(left, operator, right) if type(operator) in _OPERATORS:
                return steps.add(_OPERATORS[type(operator)], self.value(left), self.value(right))
            case ast.BoolOp(operator, [first, *others]):
                one, rest = (
                    self.value(first),
                    self.value(others[0] if len(others) == 1 else ast.BoolOp(operator, others)),
                )
                return steps.choose(
                    self.truth_of(one), *((rest, one) if isinstance(operator, ast.And) else (one, rest))
                )
            case ast.Compare(left, operators, others):
                pairs = zip(operators, pairwise(map(self.value, [left, *others])), strict=True)
                return self.all_of([self._compare(operator, *pair) for operator, pair in pairs])
            case ast.IfExp(test, yes, no):
                return steps.choose(self.truth(test), self.value(yes), self.value(no))
            case ast.JoinedStr(parts):
                return steps.total(Known(""), [self.value(part) for part in parts])
            case ast.FormattedValue(inner, -1 | 115, None):  # 115 is `!s`
                return steps.add("str", self.value(inner))
            case ast.FormattedValue(inner, -1, ast.JoinedStr([ast.Constant(specification)])):
                return steps.add("format", self.value(inner), detail=specification)
            case ast.Tuple(items) | ast.List(items):
                return _collection(tuple(map(self.value, items)))
            case ast.Set() | ast.Dict():
                return self._literal(node)
            case ast.Subscript(base, ast.Slice(start, stop, None)):
                return steps.add(
                    "slice", self.value(base), *(self.value(end) if end else Known(None) for end in (start, stop))
                )
            case ast.Subscript(base, index):
                return self.item(self.value(base), self.value(index))
            case ast.Attribute(base, name):
                return self._attribute(self.value(base), name)
            case ast.Call(target, arguments, keywords) if all(each.arg for each in keywords):
                return self._call(target, arguments, {str(each.arg): self.value(each.value) for each in keywords})
        raise Declined(f"`{ast.unparse(node)}`")

    def truth(self, node: ast.expr) -> Symbol:
        if not isinstance(node, ast.BoolOp):
            return self.truth_of(
                self.value(node), isinstance(node, ast.Compare) or isinstance(getattr(node, "op", None), ast.Not)
            )
        return (self.all_of if isinstance(node.op, ast.And) else self.any_of)(
            [self.truth(each) for each in node.values]
        )

    def _named(self, name: str) -> Symbol:
        code = self._function.__code__
        if name in self.locals:
            return self.locals[name]
        if name in code.co_varnames + code.co_cellvars:
            raise Declined(f"`{name}`, which may have no value here")
        return Known(source.captured(self._function, name))

    def _not(self, truth: Symbol) -> Symbol:
        return Known(not truth.value) if isinstance(truth, Known) else self.steps.add("not", truth)

    def _compare(self, operator: ast.cmpop, left: Symbol, right: Symbol) -> Symbol:
        if type(operator) in _OPPOSITES:
            return self._not(self._compare(_OPPOSITES[type(operator)], left, right))
        if isinstance(operator, ast.In):
            return self._contains(right, left)
        if not isinstance(operator, ast.Is):
            return self.steps.add(_COMPARISONS[type(operator)], left, right)
        if not isinstance(right, Known) or right.value is not None:
            raise Declined("`is` with other than None")
        return Known(left.value is None) if isinstance(left, Known) else self.steps.add("is None", left)

    def _contains(self, collection: Symbol, item: Symbol) -> Symbol:
        if isinstance(collection, Known) and type(collection.value) in (set, frozenset, dict, list, tuple):
            return self.steps.add("among", item, detail=entries(collection.value))
        return self.steps.add("in", item, collection)

    def _literal(self, node: ast.expr) -> Symbol:
        try:
            return Known(ast.literal_eval(node))
        except (ValueError, TypeError):
            raise Declined(f"`{ast.unparse(node)}`") from None

    def _attribute(self, base: Symbol, name: str) -> Symbol:
        if isinstance(base, Known) and base.value is math and hasattr(math, name):
            return Known(getattr(math, name))
        if isinstance(base, Record) and name in base.attributes:
            return base.field(name)
        if name in _TIME_PARTS and not isinstance(base, Known):
            return self.steps.add("part", base, detail=name)
        raise Declined(f"the attribute `{name}`")

    def _call(self, target: ast.expr, written: list[ast.expr], keywords: dict[str, Symbol]) -> Symbol:
        match target, written, keywords:
            case ast.Name(), [ast.GeneratorExp(element, [ast.comprehension(ast.Name(name), items, [], 0)])], {} if (
                not keywords
            ):
                if isinstance(folding := self.value(target), Known) and folding.value in (any, all, sum, min, max):
                    return self.fold(folding.value, self._generated(element, name, self.value(items)))
        base = self.value(target.value) if isinstance(target, ast.Attribute) else None
        arguments = [self.value(each) for each in written]
        if base and isinstance(target, ast.Attribute) and not (isinstance(base, Known) and base.value is math):
            if keywords:
                raise Declined(f"`{target.attr}` with keywords")
            return self.method(base, target.attr, arguments)
        function = self.value(target)
        if not isinstance(function, Known):
            raise Declined("a call of a value")
        return self.function(function.value, arguments, keywords)

    def _generated(self, element: ast.expr, name: str, items: Symbol) -> list[Symbol]:
        if not isinstance(items, Known):
            raise Declined("a loop over what is not constant")
        outer, results = self.locals, []
        for item in self.items(items):
            self.locals = {**outer, name: item}
            results.append(self.value(element))
        self.locals = outer
        return results


def _collection(items: tuple[Symbol, ...]) -> Symbol:
    constants: list[Any] = [item.value for item in items if isinstance(item, Known)]
    return Known(tuple(constants)) if len(constants) == len(items) else Several(items)
