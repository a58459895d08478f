"""The tree inside a Column. Java's `ColumnDecoder` reads it, and lists what each kind of node holds."""

from __future__ import annotations

from typing import Any, NamedTuple

_SPELLINGS = {"not": "!", "isnull": "isNull", "isnotnull": "isNotNull"}


class Node(NamedTuple):
    """One step of an expression. `details` are plain values, which cross to the engine as a call's arguments do."""

    kind: str
    children: tuple[Node, ...] = ()
    details: tuple[Any, ...] = ()


def flatten(root: Node) -> list[tuple[Any, ...]]:
    """Each node once, after its children, as (kind, positions of the children, *details).

    A list, unlike a tree, can be written and read without recursion, however long a chain of operators is.
    """
    flat: list[tuple[Any, ...]] = []
    positions: dict[int, int] = {}
    pending = [root]
    while pending:
        node = pending[-1]
        if unplaced := [child for child in node.children if id(child) not in positions]:
            pending += reversed(unplaced)
        elif id(pending.pop()) not in positions:
            positions[id(node)] = len(flat)
            flat.append((node.kind, [positions[id(child)] for child in node.children], *node.details))
    return flat


def describe(root: Node) -> str:
    """The expression as text for `repr`. The names of result columns come from the engine instead."""
    texts: list[str] = []
    for kind, children, *details in flatten(root):
        texts.append(_describe(kind, [texts[child] for child in children], details))
    return texts[-1]


def _describe(kind: str, children: list[str], details: list[Any]) -> str:
    match kind, children, details:
        case "literal", _, [None]:
            return "NULL"
        case "literal", _, [bool(value)]:
            return str(value).lower()
        case "literal", _, [value]:
            return repr(value)
        case "literal", _, [value, data_type]:
            return str(data_type.fromInternal(value))
        case (("column" | "sql" | "decimal" | "regex" | "ordinal"), _, [text, *_]):
            return str(text)
        case "call", _, [name, *_]:
            return f"{_SPELLINGS.get(name, name)}({', '.join(children)})"
        case "alias", [child], [names, _]:
            return f"{child} AS {names[0]}" if len(names) == 1 else f"{child} AS ({', '.join(names)})"
        case "cast", [child], [target, or_null]:
            spelled = target if isinstance(target, str) else target.simpleString()
            return f"{'TRY_' * or_null}CAST({child} AS {spelled.upper()})"
        case "order", [child], [ascending, nulls_first]:
            return f"{child} {'ASC' if ascending else 'DESC'} NULLS {'FIRST' if nulls_first else 'LAST'}"
        case "extract", [child, key], _:
            return f"{child}[{key}]"
        case "case", _, _:
            branches = [f"WHEN {when} THEN {then}" for when, then in zip(children[::2], children[1::2], strict=False)]
            return " ".join(["CASE", *branches, *[f"ELSE {children[-1]}"] * (len(children) % 2), "END"])
        case "over", [function, *keys], [partition_keys, _]:
            clauses = {"PARTITION BY": keys[:partition_keys], "ORDER BY": keys[partition_keys:]}
            return f"{function} OVER ({' '.join(f'{word} ' + ', '.join(by) for word, by in clauses.items() if by)})"
    return f"{kind}({', '.join(children)})"
