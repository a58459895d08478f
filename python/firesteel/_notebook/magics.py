"""`%sql` and `%%sql`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from IPython.core.error import UsageError
from IPython.core.magic import Magics, line_cell_magic, magics_class, no_var_expand

from firesteel._notebook.rendering import display
from firesteel.errors import PySparkException
from firesteel.sql import DataFrame, SparkSession


@magics_class
class SqlMagics(Magics):
    shell: Any

    @no_var_expand
    @line_cell_magic
    def sql(self, line: str, cell: str | None = None) -> DataFrame | None:
        """Run SQL statements, separated by semicolons. `:name` is the value of the notebook's variable `name`.

        `%sql` gives the last one's frame. `%%sql` displays it, and leaves it in `_sqldf`.
        """
        variables = self.shell.user_ns
        session = variables.get("spark")
        if not isinstance(session, SparkSession):
            session = SparkSession.builder.getOrCreate()
        statements = session._jsession.splitStatements(line if cell is None else f"{line}\n{cell}")
        if not statements:
            raise UsageError("There is no SQL to run.")
        for statement in statements:
            result = _run(session, statement["text"], variables)
        if cell is None:
            return result if result.columns else None
        if result.columns:
            variables["_sqldf"] = result
            display(result)
        return None


def _run(session: SparkSession, statement: str, variables: Mapping[str, Any]) -> DataFrame:
    """Only the parser can tell a marker from other colons. It names each that lacks a value, before anything runs."""
    values: dict[str, Any] = {}
    while True:
        try:
            return session.sql(statement, values)
        except PySparkException as error:
            name = (error.getMessageParameters() or {}).get("name", "")
            if error.getCondition() != "UNBOUND_SQL_PARAMETER" or name in values or name not in variables:
                raise
            values[name] = variables[name]


def promote_sql_line(lines: list[str]) -> list[str]:
    """A cell whose first line is `%sql` alone is a `%%sql` cell."""
    return ["%%sql\n", *lines[1:]] if len(lines) > 1 and lines[0].strip() == "%sql" else lines
