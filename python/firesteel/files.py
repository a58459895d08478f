"""The files that were added with `SparkContext.addFile`."""

from firesteel import _shared

__all__ = ["SparkFiles"]


class SparkFiles:
    """Finds added files, on the driver and in tasks."""

    @classmethod
    def get(cls, filename: str) -> str:
        """The path of the added file with this name."""
        return str(_shared.files() / filename)

    @classmethod
    def getRootDirectory(cls) -> str:
        """The folder that holds them all."""
        return str(_shared.files())
