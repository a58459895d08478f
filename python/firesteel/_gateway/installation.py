"""Where the engine's files are. `setup.py` lays them out."""

import os
from pathlib import Path


class Installation:
    """A folder with a Java runtime (`runtime`), the class path (`lib`) and the codecs' libraries (`native`)."""

    def __init__(self) -> None:
        self._home = Path(os.environ.get("FIRESTEEL_ENGINE") or Path(__file__).parent.parent / "_engine")
        self.java = self._home / "runtime" / "bin" / "java"
        if not self.java.exists():
            raise FileNotFoundError(
                f"Firesteel's engine is not in {self._home}. Run `make` in a checkout, or install the package again."
            )
        self.class_path = sorted((self._home / "lib").iterdir())

    def native_library_options(self) -> list[str]:
        """Point the codecs at their unpacked libraries, which each would otherwise copy to /tmp at every start."""
        native = self._home / "native"
        options = [f"-Djava.library.path={native}"]
        options += [f"-DZstdNativePath={library}" for library in native.glob("libzstd-jni*")]
        options += [f"-Dorg.xerial.snappy.lib.path={library.parent}" for library in native.glob("libsnappyjava*")]
        return options

    def identity(self) -> list[str]:
        """Changes whenever the runtime or a jar does. Like the JVM, it goes by path, size and time, not content."""
        files = [self._home / "runtime" / "lib" / "modules", *self.class_path]
        return [f"{file} {(status := file.stat()).st_size} {status.st_mtime_ns}" for file in files]
