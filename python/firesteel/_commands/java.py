"""Runs a Java application in the engine's JVM."""

import json
import os
import re
import zipfile
from typing import NoReturn

from firesteel._commands.flags import Flags
from firesteel._gateway.installation import Installation
from firesteel._gateway.process import java_command
from firesteel.conf import setting_items


def class_path() -> str:
    """What an application is compiled against."""
    return os.pathsep.join(map(str, Installation().class_path))


def main_class(flags: Flags, jar: str, named: str | None) -> str:
    """The class that was named, or else the one in the jar's manifest."""
    if not zipfile.is_zipfile(jar):
        flags.error(f"{jar!r} is not a jar. --class is for Java applications.")
    if named:
        with zipfile.ZipFile(jar) as archive:
            classes = [name.removesuffix(".class").replace("/", ".") for name in archive.namelist()]
        if named not in classes and (meant := [name for name in classes if name.endswith(f".{named}")]):
            flags.error(f"--class takes the name with its package: {meant[0]}")
        return named
    manifest = zipfile.Path(jar, "META-INF/MANIFEST.MF")
    lines = manifest.read_text("utf-8").replace("\n ", "") if manifest.exists() else ""  # long lines are folded
    found = re.search(r"^Main-Class: *(\S+)", lines, re.M)
    if not found:
        flags.error(f"{jar!r} names no Main-Class, so give one with --class")
    return found[1]


def run(flags: Flags, jar: str, main: str, arguments: list[str], settings: dict[str, str]) -> NoReturn:
    """Become the JVM, so that signals reach the application and its exit code is the command's."""
    for key in ("spark.submit.pyFiles", "spark.archives"):
        if settings.get(key):
            flags.error(f"{key} is for Python applications")
    jars = [os.path.abspath(jar), *setting_items(settings, "spark.jars")]
    extra = filter(None, settings.pop("spark.driver.extraClassPath", "").split(os.pathsep))
    try:
        command = java_command(settings, main, [*extra, *jars])
    except ValueError as error:
        flags.error(str(error))
    # Settings may hold secrets, which arguments would show in the process list.
    environment = {**os.environ, "FIRESTEEL_SETTINGS": json.dumps({**settings, "spark.jars": ",".join(jars)})}
    os.execve(command[0], [*command, *arguments], environment)
