"""`firesteel check`: finds what a program uses of PySpark that Firesteel lacks, without running it."""

from __future__ import annotations

import ast
import importlib
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from firesteel import RDD, SparkContext, sql
from firesteel.errors._missing import feature_of

HANDLES = (SparkContext, RDD, *(getattr(sql, name) for name in sql.__all__))
_MISSING_FORMATS = {"avro", "iceberg", "jdbc", "kafka", "orc", "xml"}
#: Other libraries have these too, so they count only on a name that PySpark gave.
_COMMON = {"client", "create", "remote", "streams", "xml"}


def check(paths: list[str]) -> int:
    """Print each finding, and return 1 if there is one."""
    files = [file for path in map(Path, paths) for file in _files(path)]
    findings = [f"{file}:{finding}" for file in files for finding in _findings(file)]
    print(*findings, f"{len(findings)} finding(s) in {len(files)} file(s).", sep="\n")
    return int(bool(findings))


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    found = [file for pattern in ("*.py", "*.ipynb") for file in path.rglob(pattern)]
    return sorted(
        file
        for file in found
        if not any(part.startswith(".") or part == "site-packages" for part in file.relative_to(path).parts)
    )


def _findings(file: Path) -> Iterator[str]:
    names: dict[str, Any] = {}
    try:
        for place, source in _sources(file):
            try:
                tree = ast.parse(source)
            except SyntaxError as error:
                yield f"{place}{error.lineno}: not checked: {error.msg}"
                continue
            yield from (f"{place}{line}: {text}" for line, text in sorted(set(_lacking(tree, names))))
    except (OSError, ValueError, KeyError) as error:
        yield f" not checked: {error}"


def _sources(file: Path) -> Iterator[tuple[str, str | bytes]]:
    if file.suffix != ".ipynb":
        yield "", file.read_bytes()
        return
    for number, cell in enumerate(json.loads(file.read_bytes())["cells"], 1):
        source = "".join(cell["source"])
        if cell["cell_type"] == "code" and not re.match(r"\s*(%%|%sql\s*\n)", source):
            yield f"cell {number}:", re.sub(r"(?m)^([ \t]*)[%!].*", r"\1pass", source)


def _lacking(tree: ast.AST, names: dict[str, Any]) -> Iterator[tuple[int, str]]:
    """`names` collects what the imports from PySpark stand for."""
    nodes = list(ast.walk(tree))
    for node in nodes:
        for alias in node.names if isinstance(node, (ast.Import, ast.ImportFrom)) else ():
            full = f"{node.module}.{alias.name}" if isinstance(node, ast.ImportFrom) else alias.name
            if full.partition(".")[0] not in ("pyspark", "firesteel"):
                continue
            found = _find(full.removesuffix(".*"))
            if found is None or feature_of(found):
                yield alias.lineno, _said(full, found)
            elif alias.asname or isinstance(node, ast.ImportFrom):
                names[alias.asname or alias.name] = found
    for node in nodes:
        match node:
            case ast.Attribute(ast.Name(owner), name) if owner in names:
                if (found := getattr(names[owner], name, None)) is None or feature_of(found):
                    yield node.lineno, _said(f"{owner}.{name}", found)
            case ast.Attribute(owner, name) if name not in _COMMON or ast.unparse(owner).endswith(
                ("read", "write", "spark", "builder")
            ):
                members = [getattr(handle, name) for handle in HANDLES if hasattr(handle, name)]
                if members and all(map(feature_of, members)):
                    yield node.end_lineno or node.lineno, _said(name, members[0])
            case ast.Call(ast.Attribute(_, "format"), [ast.Constant(str(name))]) if name.lower() in _MISSING_FORMATS:
                yield node.args[0].lineno, f"Firesteel does not have the format {name}"


def _find(name: str) -> Any:
    own = re.sub(r"^pyspark", "firesteel", name)
    try:
        return importlib.import_module(own)
    except ImportError:
        parent, _, member = own.rpartition(".")
        return getattr(_find(parent), member, None)


def _said(name: str, found: Any) -> str:
    return f"Firesteel does not have {name}" + (f" ({feature_of(found)})" if found else "")
