"""Builds the folder `firesteel/_engine`. `python -m build_support.engine` rebuilds it in a checkout."""

import platform
import shutil
import subprocess
import sys
import zipfile
from fnmatch import fnmatch
from pathlib import Path

from build_support.toolchain import ROOT, java_home, maven

IN_CHECKOUT = ROOT / "python" / "firesteel" / "_engine"

_JAVA_MODULES = [
    "java.logging",
    "java.management",
    "java.sql",
    "java.xml",
    "jdk.charsets",
    "jdk.httpserver",
    "jdk.localedata",
    "jdk.management",
    "jdk.unsupported",
]

#: Where snappy-java, zstd-jni and lz4-java keep each platform's library in their jars.
_NATIVE_LIBRARIES = {
    ("linux", "x86_64"): ["*/Linux/x86_64/*.so", "*linux/amd64/*.so"],
    ("linux", "aarch64"): ["*/Linux/aarch64/*.so", "*linux/aarch64/*.so"],
    ("darwin", "x86_64"): ["*/Mac/x86_64/*.dylib", "*darwin/x86_64/*.dylib"],
    ("darwin", "arm64"): ["*/Mac/aarch64/*.dylib", "*darwin/aarch64/*.dylib"],
}


def build(home: Path) -> None:
    """Replace `home` with the jars, their native libraries and a Java runtime."""
    shutil.rmtree(home, ignore_errors=True)
    _build_jars(home / "lib")
    _unpack_native_libraries(home / "lib", home / "native")
    _link_runtime(home / "runtime")


def _build_jars(lib: Path) -> None:
    copy_libraries = ["dependency:copy-dependencies", "-DincludeScope=runtime", f"-DoutputDirectory={lib.absolute()}"]
    maven("--quiet", "--projects=jvm-engine", "-Dmaven.test.skip", "package", *copy_libraries)
    shutil.copy(ROOT / "jvm-engine" / "target" / "firesteel-engine.jar", lib)


def _unpack_native_libraries(lib: Path, native: Path) -> None:
    patterns = _NATIVE_LIBRARIES.get((sys.platform, platform.machine()), [])
    native.mkdir()
    for path in lib.iterdir():
        with zipfile.ZipFile(path) as jar:
            for name in jar.namelist():
                if any(fnmatch(name, pattern) for pattern in patterns):
                    (native / Path(name).name).write_bytes(jar.read(name))


def _link_runtime(runtime: Path) -> None:
    modules = f"--add-modules={','.join(_JAVA_MODULES)}"
    jlink = java_home() / "bin" / "jlink"
    subprocess.run([jlink, modules, "--no-header-files", "--no-man-pages", "--output", runtime], check=True)
    # The JDK's own classes, archived for the starts that come before the AOT cache is ready.
    subprocess.run([runtime / "bin" / "java", "-Xshare:dump"], check=True, stdout=subprocess.DEVNULL)


if __name__ == "__main__":
    build(IN_CHECKOUT)
