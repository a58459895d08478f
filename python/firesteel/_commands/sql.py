"""`firesteel sql`."""

import os
import re
import signal
import sys
import time
from contextlib import suppress

from firesteel._commands import driver
from firesteel._commands.flags import Flags, pair
from firesteel.errors import PySparkException
from firesteel.sql import DataFrame, SparkSession, _transfer
from firesteel.sql.functions import concat_ws

_ROWS_IN_A_TABLE = 1000
_VARIABLE = re.compile(r"\$\{(?:hivevar:)?([^${}\s]+)}")
_EXIT = ("exit", "quit")


def main(arguments: list[str]) -> None:
    flags = Flags("sql", "[-e SQL | -f FILE]", "Runs SQL statements. Without -e or -f, it reads standard input.")
    source = flags.add_mutually_exclusive_group()
    source.add_argument("-e", dest="text", metavar="SQL", help="statements, with semicolons between them")
    source.add_argument("-f", dest="file", metavar="FILE", help="a file of statements")
    flags.add_argument("-i", dest="first", metavar="FILE", action="append", default=[], help="a file to run first")
    flags.add_argument(
        *("-d", "--define", "--hivevar"), type=pair, action="append", default=[], metavar="KEY=VALUE", help="a ${KEY}"
    )
    flags.add_argument("--database", metavar="NAME", help="the database to start in")
    flags.add_argument("--header", action="store_true", help="print the names of the columns above the rows")
    flags.add_argument("-S", "--silent", action="store_true", help="print no timings at the prompt")
    given, settings = flags.read_interactive(arguments)

    scripts = [(file, flags.text_of(file)) for file in [*given.first, *filter(None, [given.file])]]
    if given.text is not None:
        scripts.append(("-e", given.text))
    prompts = given.text is None and given.file is None and sys.stdin.isatty()
    if given.text is None and given.file is None and not prompts:
        scripts.append(("standard input", sys.stdin.read()))
    if given.database:
        scripts.insert(0, ("--database", "USE `{}`".format(given.database.replace("`", "``"))))
    header = settings.pop("spark.sql.cli.print.header", "").lower() == "true" or given.header

    with driver.session(flags.prog, settings) as spark:
        console = _Console(spark, dict(given.define), header)
        try:
            if all(console.run_script(name, text) for name, text in scripts) and prompts:
                console.converse(timed=not given.silent)
        except BrokenPipeError:  # the reader, such as `head`, has had enough
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(128 + signal.SIGPIPE)
        except KeyboardInterrupt:
            sys.exit(128 + signal.SIGINT)


class _Console:
    def __init__(self, spark: SparkSession, variables: dict[str, str], header: bool) -> None:
        self._spark = spark
        self._variables = variables
        self._header = header

    def run_script(self, name: str, text: str) -> bool:
        """Print each result with tabs between its cells. An error ends the command. False after `exit`."""
        for statement in self._spark._jsession.splitStatements(text):
            if statement["text"].lower() in _EXIT:
                return False
            try:
                self._print_lines(self._run(statement["text"]))
            except PySparkException as error:
                sys.exit(f"{name}, line {statement['line']}: {error}")
        return True

    def converse(self, timed: bool) -> None:
        """Run what is typed, until `exit` or Ctrl-D. Ctrl-C drops the statement, or cancels it."""
        with suppress(ImportError):  # some builds of Python have no line editor
            __import__("readline")
        print("End each statement with a semicolon. Leave with exit or Ctrl-D.")
        pending = ""
        while True:
            try:
                typed = input("...> " if pending else "sql> ")
                statements, pending = self._spark._jsession.splitStatements(pending + typed), ""
                for statement in statements:
                    if statement["text"].lower() in _EXIT:
                        return
                    if statement["ended"]:
                        self._print_table(statement["text"], timed)
                    else:
                        pending = statement["text"] + "\n"
            except PySparkException as error:
                print(error, file=sys.stderr)
            except KeyboardInterrupt:
                pending = ""
                print()
            except EOFError:
                print()
                return

    def _run(self, statement: str) -> DataFrame:
        return self._spark.sql(_VARIABLE.sub(lambda found: self._variables.get(found[1], found[0]), statement))

    def _print_lines(self, result: DataFrame) -> None:
        if not result.columns:
            return
        if self._header:
            print(*result.columns, sep="\t")
        lines = result._derive(result._jdf.asText()).select(concat_ws("\t", "*"))
        for (batch,) in _transfer.column_batches(lines):
            print("\n".join([*batch, ""]), end="")
        sys.stdout.flush()

    def _print_table(self, statement: str, timed: bool) -> None:
        start = time.perf_counter()
        result = self._run(statement)
        if result.columns in (["plan"], ["createtab_stmt"]):  # one cell of many lines
            self._print_lines(result)
        elif result.columns:
            result.show(_ROWS_IN_A_TABLE, truncate=False)
        if timed:
            print(f"({time.perf_counter() - start:.2f} s)")
