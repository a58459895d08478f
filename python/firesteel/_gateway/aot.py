"""The JDK's ahead-of-time cache, which holds the engine's classes loaded and linked, and their profiles.

The first start finds none and has `firesteel._gateway.aot_builder` make one in the background.
"""

import hashlib
import os
import subprocess
import sys
import threading
from pathlib import Path

from firesteel._gateway.installation import Installation


def options(engine: Installation, structural_options: list[str]) -> list[str]:
    """The flags that use the cache for this engine, or none while it is being made or turned off."""
    cache = cache_file(engine, structural_options)
    if cache is None:
        return []
    if os.path.exists(cache):
        return [f"-XX:AOTCache={cache}"]
    _start_builder(cache, structural_options)
    return []


def cache_file(engine: Installation, structural_options: list[str]) -> Path | None:
    """Where the cache for this engine and these flags belongs, or None if the user turned it off."""
    setting = os.environ.get("FIRESTEEL_AOT_CACHE")
    if setting == "off":
        return None
    user_caches = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    # The JDK does not notice that a jar has changed and runs the cached code, so the name has to.
    name = hashlib.sha256("\n".join(engine.identity() + structural_options).encode()).hexdigest()[:24]
    return Path(setting or Path(user_caches, "firesteel"), f"{name}.aot").absolute()


def _start_builder(cache: Path, structural_options: list[str]) -> None:
    try:
        cache.parent.mkdir(parents=True, exist_ok=True)
        log = os.open(cache.with_suffix(".log"), os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o644)
    except OSError:
        return  # a read-only home costs only start-up time
    builder = [sys.executable, "-P", "-m", "firesteel._gateway.aot_builder", str(cache), *structural_options]
    process = subprocess.Popen(builder, stdin=subprocess.DEVNULL, stdout=log, stderr=log, start_new_session=True)
    os.close(log)
    threading.Thread(target=process.wait, name="aot-builder-reaper", daemon=True).start()
