"""Finds JDK 25 and Maven. `python -m build_support.toolchain ARGUMENT ...` runs that Maven on that JDK."""

import glob
import os
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parent.parent

_JAVA_RELEASE = 25
_USUAL_JDK_HOMES = [
    "/usr/lib/jvm/*",
    "/opt/*",
    "~/.sdkman/candidates/java/*",
    "~/.jdks/*",
    "/Library/Java/JavaVirtualMachines/*/Contents/Home",
    "/opt/homebrew/opt/openjdk*/libexec/openjdk.jdk/Contents/Home",
]
_TOOLS = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "firesteel-build"


def _is_wanted_jdk(home: Path) -> bool:
    has_tools = os.path.exists(home / "bin" / "jlink") and os.path.exists(home / "release")
    return has_tools and f'JAVA_VERSION="{_JAVA_RELEASE}' in (home / "release").read_text()


def _from_conda_forge(package: str, wanted: str, advice: str) -> Path:
    """The path `wanted` inside conda-forge's `package`, which is installed into the user's cache folder once."""
    prefix = _TOOLS / package.replace("=", "-")
    if not (prefix / wanted).exists():
        if not shutil.which("micromamba"):
            sys.exit(f"Building Firesteel needs {advice}. With micromamba on the PATH the build fetches it itself.")
        subprocess.run(["micromamba", "create", "-qy", "-p", prefix, "-c", "conda-forge", package], check=True)
    return prefix / wanted


@cache
def java_home() -> Path:
    """`JAVA_HOME` if it is the right JDK, else the one on the PATH, else one in a usual place."""
    homes = [Path(home)] if (home := os.environ.get("JAVA_HOME")) else []
    homes += [Path(javac).resolve().parent.parent] if (javac := shutil.which("javac")) else []
    homes += [Path(home) for pattern in _USUAL_JDK_HOMES for home in sorted(glob.glob(os.path.expanduser(pattern)))]
    return next(filter(_is_wanted_jdk, homes), None) or _from_conda_forge(
        f"openjdk={_JAVA_RELEASE}",
        "lib/jvm",
        f"JDK {_JAVA_RELEASE}: install it (`apt install openjdk-{_JAVA_RELEASE}-jdk`, `brew install "
        f"openjdk@{_JAVA_RELEASE}` or https://adoptium.net) and set JAVA_HOME",
    )


def maven(*arguments: str) -> None:
    """Run Maven in the project's root. If it fails, it has said why, and this process exits too."""
    program = shutil.which("mvn") or _from_conda_forge(
        "maven", "bin/mvn", "Maven 3.8 or later: `apt install maven` or `brew install maven`"
    )
    command = [str(program), "--batch-mode", "--no-transfer-progress", *arguments]
    if status := subprocess.run(command, cwd=ROOT, env={**os.environ, "JAVA_HOME": str(java_home())}).returncode:
        sys.exit(status)


if __name__ == "__main__":
    maven(*sys.argv[1:])
