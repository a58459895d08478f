"""Makes an AOT cache: `python -m firesteel._gateway.aot_builder CACHE [JVM_FLAG ...]`.

This is the one process that may outlive a script. It runs at the lowest priority, and one at a time.
"""

import fcntl
import os
import shlex
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from firesteel._gateway import aot
from firesteel._gateway.installation import Installation
from firesteel._gateway.options import JvmOptions

_CACHES_KEPT = 4


def _build(cache: Path, structural_options: list[str]) -> None:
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


def _build_if_missing(cache: Path, structural_options: list[str], lock_mode: int) -> None:
    with open(cache.with_name("lock"), "w") as lock:
        fcntl.flock(lock, lock_mode)
        if not cache.exists():
            _build(cache, structural_options)
            _remove_old_caches(cache.parent)
        cache.with_suffix(".log").unlink(missing_ok=True)  # it stays only to tell why a build failed


def prepare() -> None:
    """Make the cache for the default settings in this process, or wait for the builder that is making it."""
    structural_options = JvmOptions({}).structural
    cache = aot.cache_file(Installation(), structural_options)
    if cache is None:
        print("FIRESTEEL_AOT_CACHE is off, so there is nothing to prepare.")
        return
    cache.parent.mkdir(parents=True, exist_ok=True)
    with _quiet_unless_it_fails():
        _build_if_missing(cache, structural_options, fcntl.LOCK_EX)
    print(f"The start-up cache is ready: {cache}")


@contextmanager
def _quiet_unless_it_fails() -> Iterator[None]:
    """Hold back standard error, on which the JVM reports each step of making a cache."""
    with tempfile.TemporaryFile() as held, open(os.dup(2), "wb") as real:
        os.dup2(held.fileno(), 2)
        try:
            yield
        except Exception:
            held.seek(0)
            shutil.copyfileobj(held, real)
            raise
        finally:
            os.dup2(real.fileno(), 2)


if __name__ == "__main__":
    os.nice(19)
    with suppress(BlockingIOError):  # another builder is at work
        _build_if_missing(Path(sys.argv[1]), sys.argv[2:], fcntl.LOCK_EX | fcntl.LOCK_NB)
