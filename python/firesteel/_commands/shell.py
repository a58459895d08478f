"""`firesteel shell`."""

import code
import sys
import traceback
from contextlib import suppress
from types import ModuleType

from firesteel._commands import driver
from firesteel._commands.flags import Flags


def main(arguments: list[str]) -> None:
    flags = Flags("shell", "", "Starts Python with a session called spark, and its context as sc.")
    _, settings = flags.read_interactive(arguments)
    sys.path.insert(0, "")  # as at Python's own prompt, modules come from the current folder
    with driver.session(flags.prog, settings) as spark:
        names = vars(main_module := ModuleType("__main__"))
        names.update(spark=spark, sc=spark.sparkContext, sql=spark.sql)
        sys.modules["__main__"] = main_module
        if not sys.stdin.isatty():
            try:
                exec(compile(sys.stdin.read(), "<stdin>", "exec"), names)
            except Exception as error:
                traceback.print_exception(type(error), error, error.__traceback__ and error.__traceback__.tb_next)
                sys.exit(1)
            return
        with suppress(ImportError):  # some builds of Python have no line editor
            import readline
            import rlcompleter

            readline.set_completer(rlcompleter.Completer(names).complete)
            readline.parse_and_bind("tab: complete")
        banner = f"Firesteel on {spark.sparkContext.master}. The session is `spark`, and its context is `sc`."
        code.interact(banner, local=names, exitmsg="")
