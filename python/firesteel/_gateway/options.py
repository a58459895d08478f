"""The JVM's flags, from the session's settings."""

import os
import re
import shlex
import sys
from collections.abc import Mapping

from firesteel.errors import PySparkValueError

_HEAP_PERCENT_OF_MEMORY = 60  # the rest is for Python workers and the page cache
_SMALLEST_HEAP = 450 << 20  # Spark's own minimum: half as much again as the memory manager reserves
_LARGEST_COMPRESSED_HEAP = 31 << 30

_ALWAYS = [
    # Arrow, Kryo and the codecs warn or fail without these three.
    "--add-opens=java.base/java.nio=ALL-UNNAMED",
    "--enable-native-access=ALL-UNNAMED",
    "--sun-misc-unsafe-memory-access=allow",
    # G1 even on one core, without naming it, so that a collector named by the user causes no conflict.
    "-XX:+AlwaysActAsServerClassMachine",
    # The kernels are small loops that gain little from deep inlining, which tripled the time spent compiling them.
    "-XX:InlineSmallCode=600",
    "-XX:FreqInlineSize=100",
    # Standard output belongs to the user's program.
    "-XX:+DisplayVMOutputToStderr",
    "-Xlog:disable",
    "-Xlog:all=warning,aot*=off,cds*=off:stderr",
]
_MODULE_FLAGS = ("--add-opens=", "--add-exports=", "--add-modules=", "--enable-native-access=")


class JvmOptions:
    """The flags of one JVM. The user's come last, so they win."""

    def __init__(self, settings: Mapping[str, str]) -> None:
        configured_heap = _heap_bytes(settings["spark.driver.memory"]) if "spark.driver.memory" in settings else None
        users = [
            *shlex.split(os.environ.get("FIRESTEEL_JAVA_OPTIONS", "")),
            *shlex.split(settings.get("spark.driver.defaultJavaOptions", "")),
            *shlex.split(settings.get("spark.driver.extraJavaOptions", "")),
        ]
        #: The flags that an AOT cache has to be made with.
        self.structural = [*_ALWAYS, *(flag for flag in users if flag.startswith(_MODULE_FLAGS))]
        if (configured_heap or _largest_default_heap()) > _LARGEST_COMPRESSED_HEAP:
            self.structural.append("-XX:-UseCompressedOops")
        #: The flags that may differ between JVMs that share a cache.
        self.tuning = [
            # The JVM takes the percentage of its cgroup's limit where there is one.
            f"-Xmx{configured_heap}" if configured_heap else f"-XX:MaxRAMPercentage={_HEAP_PERCENT_OF_MEMORY}",
            f"-Dfiresteel.python={sys.executable}",
            *(flag for flag in users if not flag.startswith(_MODULE_FLAGS)),
        ]


def _largest_default_heap() -> int:
    return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") * _HEAP_PERCENT_OF_MEMORY // 100


def _heap_bytes(text: str) -> int:
    """Spark's spelling of a size, where a bare number means MiB. It is needed before the engine can parse it."""
    size = re.fullmatch(r"(\d+)(?:([kmgt])b?|(b))?", text.strip().lower())
    if not size:
        raise PySparkValueError(
            f'"spark.driver.memory" is {text!r}. Give a whole number and a unit, such as "1500m" or "8g".'
        )
    heap = int(size[1]) << 10 * "bkmgt".index(size[2] or size[3] or "m")
    if heap < _SMALLEST_HEAP:
        raise PySparkValueError(f'"spark.driver.memory" is {text!r}, but the engine needs at least "450m".')
    return heap
