"""Settings gathered before the engine starts."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Self

#: The settings that the command line gave.
submitted: dict[str, str] = {}


def setting_text(value: object) -> str:
    """A setting's or an option's value as the engine reads it."""
    return str(value).lower() if isinstance(value, bool) else str(value)


def setting_items(settings: dict[str, str], key: str) -> list[str]:
    """The parts of a setting that is a list with commas."""
    return [item.strip() for item in settings.get(key, "").split(",") if item.strip()]


class SparkConf:
    """Settings to start a session with. Once it runs, use `spark.conf`.

    With `loadDefaults`, it begins with what `firesteel submit` was given.

    Examples:
        >>> SparkConf().setMaster("local[2]").setAppName("tides").getAll()
        [('spark.master', 'local[2]'), ('spark.app.name', 'tides')]
    """

    def __init__(self, loadDefaults: bool = True) -> None:
        self._values = dict(submitted) if loadDefaults else {}

    def set(self, key: str, value: object) -> Self:
        """Give `key` a value.

        Examples:
            >>> SparkConf().set("spark.sql.ansi.enabled", False).get("spark.sql.ansi.enabled")
            'false'
        """
        self._values[key] = setting_text(value)
        return self

    def setIfMissing(self, key: str, value: object) -> Self:
        """Give `key` a value unless it has one.

        Examples:
            >>> SparkConf().set("tide", "low").setIfMissing("tide", "high").get("tide")
            'low'
        """
        return self if self.contains(key) else self.set(key, value)

    def setAll(self, pairs: Iterable[tuple[str, object]]) -> Self:
        """Set each (key, value) pair.

        Examples:
            >>> SparkConf().setAll([("tide", "low"), ("wind", 4)]).get("wind")
            '4'
        """
        for key, value in pairs:
            self.set(key, value)
        return self

    def setMaster(self, value: str) -> Self:
        """Say where queries run: `local[n]` is n threads, and `local[*]` one for each core.

        Examples:
            >>> SparkConf().setMaster("local[*]").get("spark.master")
            'local[*]'
        """
        return self.set("spark.master", value)

    def setAppName(self, value: str) -> Self:
        """Name the application.

        Examples:
            >>> SparkConf().setAppName("tides").get("spark.app.name")
            'tides'
        """
        return self.set("spark.app.name", value)

    def setExecutorEnv(
        self, key: str | None = None, value: str | None = None, pairs: Iterable[tuple[str, str]] | None = None
    ) -> Self:
        """Set one environment variable of the workers, or several as `pairs`.

        Examples:
            >>> SparkConf().setExecutorEnv("LANG", "C").getAll()
            [('spark.executorEnv.LANG', 'C')]
        """
        variables = [*(pairs or ()), *([(key, value)] if key else ())]
        return self.setAll((f"spark.executorEnv.{name}", text) for name, text in variables)

    def get(self, key: str, defaultValue: str | None = None) -> str | None:
        """The value of `key`, or `defaultValue`.

        Examples:
            >>> SparkConf().get("tide", "unknown")
            'unknown'
        """
        return self._values.get(key, defaultValue)

    def getAll(self) -> list[tuple[str, str]]:
        """Every (key, value) pair.

        Examples:
            >>> SparkConf().set("tide", "low").getAll()
            [('tide', 'low')]
        """
        return list(self._values.items())

    def contains(self, key: str) -> bool:
        """Whether `key` has a value.

        Examples:
            >>> SparkConf().contains("tide")
            False
        """
        return key in self._values

    def toDebugString(self) -> str:
        """One `key=value` line for each setting, sorted.

        Examples:
            >>> SparkConf().set("tide", "low").toDebugString()
            'tide=low'
        """
        return "\n".join(f"{key}={value}" for key, value in sorted(self._values.items()))
