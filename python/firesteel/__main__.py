"""`python -m firesteel`: runs a PySpark program, unchanged, on Firesteel."""

import importlib.util
import os
import runpy
import sys

from firesteel import _alias

USAGE = """\
usage: python -m firesteel SCRIPT [ARGUMENT ...]
       python -m firesteel -m MODULE [ARGUMENT ...]
       python -m firesteel submit|shell|sql [--help] ...
       python -m firesteel classpath
       python -m firesteel check PATH ...
       python -m firesteel history DIR [--port PORT]
       python -m firesteel --prepare
       python -m firesteel --version

Runs a script or a module as Python would, except that `import pyspark` gives Firesteel.
submit, shell and sql stand in for spark-submit, pyspark and spark-sql. classpath is for compiling Java applications.
check lists what scripts and notebooks use of PySpark that Firesteel lacks, without running them.
history serves the web UI of the runs whose event logs are in DIR, on port 18080 or the next free one.
--prepare makes the start-up cache now. Otherwise the first session has it made in the background."""


def _run_script(script: str, arguments: list[str]) -> None:
    if not os.path.exists(script):
        _refuse(f"there is no file {script!r}")
    if not sys.flags.safe_path:
        sys.path[0] = os.path.dirname(os.path.realpath(script))
    sys.argv = [script, *arguments]
    _alias.install()
    runpy.run_path(script, run_name="__main__")


def _run_module(module: str, arguments: list[str]) -> None:
    if not sys.flags.safe_path:
        sys.path[0] = os.getcwd()  # under the `firesteel` command, it was that command's folder
    sys.argv = [module, *arguments]
    _alias.install()
    if not importlib.util.find_spec(module.partition(".")[0]):
        _refuse(f"there is no module {module!r}")
    runpy.run_module(module, run_name="__main__", alter_sys=True)


def _show_history(folder: str, port: str) -> None:
    import signal
    from contextlib import closing, suppress

    from firesteel._remote import Connection
    from firesteel.errors import PySparkException

    with closing(Connection({})) as connection, suppress(KeyboardInterrupt):
        try:
            url = connection.engine().history(folder, {"spark.ui.port": port})
        except PySparkException as error:
            sys.exit(f"firesteel: {error}")
        print(f"The runs in {folder} are at {url}. Ctrl-C ends the server.", flush=True)
        signal.pause()


def _refuse(reason: str) -> None:
    print(f"firesteel: {reason}\n\n{USAGE}", file=sys.stderr)
    sys.exit(2)


def _report(error: Exception) -> None:
    """Print the traceback as Python would have, without the frames that led to the user's program."""
    frames = error.__traceback__
    while frames and any(frames.tb_frame.f_globals is ours for ours in (globals(), vars(runpy))):
        frames = frames.tb_next
    sys.excepthook(type(error), error.with_traceback(frames), frames)


def main() -> None:
    try:
        match sys.argv[1:]:
            case ["-h" | "--help"]:
                print(USAGE)
            case ["--version"]:
                print(_alias.version_text())
            case ["--prepare"]:
                from firesteel._gateway.aot_builder import prepare

                prepare()
            case ["check", *paths] if paths:
                from firesteel._check import check

                sys.exit(check(paths))
            case ["submit", *arguments]:
                from firesteel._commands import submit

                _run_script(*submit.prepare(arguments))
            case ["shell" | "sql" as command, *arguments]:
                importlib.import_module(f"firesteel._commands.{command}").main(arguments)
            case ["classpath"]:
                from firesteel._commands.java import class_path

                print(class_path())
            case ["history", folder]:
                _show_history(folder, "18080")
            case ["history", folder, "--port", port] | ["history", "--port", port, folder]:
                _show_history(folder, port)
            case ["history", *_]:
                _refuse("history needs one folder")
            case ["-m", module, *arguments]:
                _run_module(module, arguments)
            case [script, *arguments] if not script.startswith("-"):
                _run_script(script, arguments)
            case [option, *_]:
                _refuse("-m needs a module" if option == "-m" else f"unknown option {option!r}")
            case _:
                _refuse("name a script or a module")
    except Exception as error:
        _report(error)
        sys.exit(1)


if __name__ == "__main__":
    main()
