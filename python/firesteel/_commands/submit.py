"""`firesteel submit`."""

import argparse
import os
import sys

from firesteel._commands import driver
from firesteel._commands.flags import FILE_LISTS, SETTINGS, Flags
from firesteel._sharing import local_path
from firesteel.conf import setting_items

_OTHER_KINDS = {
    ".sql": "Run it with `firesteel sql -f`.",
    ".java": "Compile it against `firesteel classpath`, and pack the classes in a jar.",
    ".ipynb": "Export it as a script first.",
}


def prepare(arguments: list[str]) -> tuple[str, list[str]]:
    """A Python script that is to run in this process, and its arguments. Any other job is run, and ends the process."""
    flags = Flags("submit", "SCRIPT|JAR [ARGUMENT ...]", "Runs an application, and ends with its exit code.")
    flags.add_argument("--class", dest="main", metavar="NAME", help="the main class of a Java application")
    given, rest = flags.read(arguments)
    if not rest:
        flags.error("name a Python script or a jar")
    application, *own = rest
    if application.startswith("file:"):
        application = str(local_path(application))
    if not os.path.exists(application):
        flags.error(f"there is no file {application!r}")
    if advice := _OTHER_KINDS.get(os.path.splitext(application)[1].lower()):
        flags.error(f"{application!r} is neither a Python script nor a jar. {advice}")
    if os.path.isdir(application) and not os.path.exists(os.path.join(application, "__main__.py")):
        flags.error(f"{application!r} is a folder. Name the script in it.")
    settings = flags.settings(given)
    if settings.get("spark.submit.deployMode") == "cluster":
        command, files = _for_cluster(flags, given, settings, application)
        from firesteel._cluster import jobs

        sys.exit(jobs.submit([*command, *own], files))
    if given.main or application.endswith(".jar"):
        from firesteel._commands import java

        main = java.main_class(flags, application, given.main)
        java.run(flags, application, main, own, {"spark.app.name": main, **settings})
    driver.prepare({"spark.app.name": os.path.basename(application), **settings})
    return application, own


def _for_cluster(
    flags: Flags, given: argparse.Namespace, settings: dict[str, str], application: str
) -> tuple[list[str], list[str]]:
    """The same command in client mode, for a folder into which the local files are copied, and those files."""
    if settings.get("spark.master") != "ray":
        flags.error("--deploy-mode cluster runs the driver as a Ray job, so it needs --master ray")
    files: dict[str, str] = {}

    def shipped(path: str) -> str:
        name = os.path.basename(path := os.path.abspath(path))
        if files.setdefault(name, path) != path:
            flags.error(f"{files[name]} and {path} would have the same name on the cluster. Rename one.")
        return name

    def shipped_item(flag: str, item: str) -> str:
        path, mark, name = item.partition("#") if flag == "--archives" else (item, "", "")
        return shipped(path) + mark + name

    values = {flag: getattr(given, key) for flag, (key, _) in SETTINGS.items()}
    for flag in FILE_LISTS:
        values[flag] = ",".join(shipped_item(flag, item) for item in setting_items(settings, SETTINGS[flag][0])) or None
    values["--deploy-mode"] = "client"
    values["--class"] = given.main
    values["--properties-file"] = given.properties_file and shipped(given.properties_file)
    command = [word for flag, value in values.items() if value is not None for word in (flag, value)]
    command += [word for key, value in given.conf for word in ("--conf", f"{key}={value}")]
    return [*command, shipped(application)], list(files.values())
