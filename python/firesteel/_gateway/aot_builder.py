"""Makes an AOT cache: `python -m firesteel._gateway.aot_builder CACHE [JVM_FLAG ...]`.

This is the one process that may outlive a script. It runs at the lowest priority, and one at a time.
"""

import fcntl
import os
import shlex
import shutil
import sys
from pathlib import Path

_CACHES_KEPT = 4


def build(cache: Path, structural_options: list[str]) -> None:
    """Record the training workload, and move the result into place only when it is whole."""
    from firesteel._gateway.training import train
    from firesteel.sql import SparkSession

    scratch = cache.with_name("building")
    shutil.rmtree(scratch, ignore_errors=True)  # of a builder that was killed
    scratch.mkdir()
    os.chdir(scratch)
    os.environ["FIRESTEEL_AOT_CACHE"] = "off"
    os.environ["FIRESTEEL_JAVA_OPTIONS"] = shlex.join([*structural_options, f"-XX:AOTCacheOutput={cache.name}"])
    try:
        with SparkSession.builder.getOrCreate() as spark:
            train(spark, scratch)
        with open(cache.name, "rb") as written:  # by the JVM as it ended
            os.fsync(written.fileno())
        os.replace(cache.name, cache)
    finally:
        shutil.rmtree(scratch)


def _remove_old_caches(folder: Path) -> None:
    for cache in sorted(folder.glob("*.aot"), key=lambda file: file.stat().st_atime)[:-_CACHES_KEPT]:
        cache.unlink()


def main(cache: Path, structural_options: list[str]) -> None:
    os.nice(19)
    with open(cache.with_name("lock"), "w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return
        if not cache.exists():
            build(cache, structural_options)
            _remove_old_caches(cache.parent)
        cache.with_suffix(".log").unlink(missing_ok=True)  # it stays only to tell why a build failed


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
