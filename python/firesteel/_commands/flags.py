"""The flags of `spark-submit`, which all three commands take, and the settings that they stand for."""

import argparse
import glob
import os
import sys
from pathlib import Path
from typing import NoReturn

from firesteel import _alias
from firesteel._commands import properties
from firesteel._sharing import local_path
from firesteel.conf import setting_items

#: Each flag's setting and its line of help. The engine warns that a setting without one has no effect.
SETTINGS = {
    "--master": ("spark.master", "local[n], local[*], ray or local-cluster[executors,cores,megabytes]"),
    "--deploy-mode": ("spark.submit.deployMode", "client runs the driver here, cluster as a Ray job"),
    "--name": ("spark.app.name", "the application's name"),
    "--driver-memory": ("spark.driver.memory", "the driver's heap, such as 4g"),
    "--driver-java-options": ("spark.driver.extraJavaOptions", "flags for the driver's JVM"),
    "--driver-class-path": ("spark.driver.extraClassPath", "more class path for a Java application"),
    "--executor-memory": ("spark.executor.memory", "each executor's heap"),
    "--executor-cores": ("spark.executor.cores", "how many tasks each executor runs at once"),
    "--num-executors": ("spark.executor.instances", "how many executors there are"),
    "--py-files": ("spark.submit.pyFiles", "modules, packages and zip files to import, with commas between them"),
    "--files": ("spark.files", "files for SparkFiles.get"),
    "--archives": ("spark.archives", "zip and tar files to unpack for SparkFiles.get, each as PATH or PATH#NAME"),
    "--jars": ("spark.jars", "libraries of a Java application"),
    "--driver-cores": ("spark.driver.cores", None),
    "--driver-library-path": ("spark.driver.extraLibraryPath", None),
    "--exclude-packages": ("spark.jars.excludes", None),
    "--packages": ("spark.jars.packages", None),
    "--queue": ("spark.yarn.queue", None),
    "--repositories": ("spark.jars.repositories", None),
    "--total-executor-cores": ("spark.cores.max", None),
}
#: The flags whose values are lists of files.
FILE_LISTS = ("--py-files", "--files", "--archives", "--jars")


def pair(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not key.strip() or not equals:
        raise argparse.ArgumentTypeError(f"{text!r} is not KEY=VALUE")
    return key.strip(), value


class Flags(argparse.ArgumentParser):
    """The command line of one command."""

    def __init__(self, command: str, operands: str, description: str) -> None:
        usage = f"%(prog)s [FLAG ...] {operands}".strip()
        super().__init__(f"firesteel {command}", usage, description, allow_abbrev=False)
        for flag, (key, meaning) in SETTINGS.items():
            self.add_argument(flag, dest=key, metavar="VALUE", help=meaning or argparse.SUPPRESS)
        self.add_argument(
            "-c", "--conf", type=pair, action="append", default=[], metavar="KEY=VALUE", help="any setting"
        )
        self.add_argument("--properties-file", metavar="FILE", help="settings, a line for each")
        self.add_argument("--version", action="version", version=_alias.version_text())
        self.add_argument("-v", "--verbose", action="store_true", help="list the settings that were given")

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}\nSee `{self.prog} --help`.\n")

    def read(self, arguments: list[str]) -> tuple[argparse.Namespace, list[str]]:
        """The flags, and all that follows them. Unlike in argparse, a value may begin with a dash."""
        flags, rest = [], list(arguments)
        while rest and rest[0].startswith("-"):
            flag = rest.pop(0)
            action = self._option_string_actions.get(flag)
            flags.append(f"{flag}={rest.pop(0)}" if action and action.nargs != 0 and rest else flag)
        return self.parse_args(flags), rest

    def settings(self, given: argparse.Namespace) -> dict[str, str]:
        """A flag wins over `--conf`, which wins over the properties file. Files are found, and named in full."""
        settings = properties.parse(self.text_of(given.properties_file)) if given.properties_file else {}
        settings.update(given.conf)
        settings.update({key: value for key, _ in SETTINGS.values() if (value := getattr(given, key)) is not None})
        if (mode := settings.get("spark.submit.deployMode", "client")) not in ("client", "cluster"):
            self.error(f"--deploy-mode is client or cluster, not {mode!r}")
        for flag in FILE_LISTS:
            key, _ = SETTINGS[flag]
            if key in settings:
                settings[key] = ",".join(
                    file for item in setting_items(settings, key) for file in self._find(flag, item)
                )
        if given.verbose:
            for key, value in sorted(settings.items()):
                secret = any(word in key.lower() for word in ("secret", "password", "token", "key", "credential"))
                print(f"{key}={'(hidden)' if secret else value}", file=sys.stderr)
        return settings

    def read_interactive(self, arguments: list[str]) -> tuple[argparse.Namespace, dict[str, str]]:
        """The flags and settings of a command that takes no application."""
        given, rest = self.read(arguments)
        if rest:
            self.error(f"{rest[0]!r} is not a flag")
        settings = self.settings(given)
        if settings.get("spark.submit.deployMode") == "cluster":
            self.error("the driver has to run here, so --deploy-mode cannot be cluster")
        return given, {"spark.app.name": self.prog, **settings}

    def text_of(self, path: str) -> str:
        try:
            return Path(path).read_text("utf-8-sig")
        except OSError as error:
            self.error(f"cannot read {path!r}: {error.strerror}")
        except UnicodeDecodeError:
            self.error(f"{path!r} is not UTF-8 text. Save it as that.")

    def _find(self, flag: str, item: str) -> list[str]:
        path, mark, name = item.partition("#") if flag == "--archives" else (item, "", "")
        if "://" in path and not path.startswith("file:"):
            self.error(f"{flag} takes files of this machine, so download {path} first")
        path = str(local_path(os.path.expanduser(path)))
        found = [path] if os.path.exists(path) else sorted(glob.glob(path))
        if not found:
            self.error(f"there is no file {item!r}, which {flag} names")
        return [file + mark + name for file in found]
