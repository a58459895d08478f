"""The settings of a running session."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypeVar, overload

from firesteel.conf import setting_text
from firesteel.errors._arguments import expect
from firesteel.errors._traceback import user_facing

if TYPE_CHECKING:
    from firesteel._remote import Remote

T = TypeVar("T")

_NOT_GIVEN: Any = object()


@user_facing
class RuntimeConfig:
    """`spark.conf`. A change holds for this session, from the next DataFrame call or query on.

    Examples:
        >>> spark.conf.get("spark.sql.ansi.enabled")
        'true'
    """

    def __init__(self, jconf: Remote) -> None:
        self._jconf = jconf

    def set(self, key: str, value: str | int | float | bool) -> None:
        """Change a setting. A value that it cannot take is refused here.

        Examples:
            >>> spark.conf.set("spark.sql.ansi.enabled", False)
            >>> spark.sql("SELECT 1 / 0 AS ratio").collect()
            [Row(ratio=None)]
        """
        self._jconf.set(expect("key", key, str), setting_text(expect("value", value, bool, float, int, str)))

    @overload
    def get(self, key: str) -> str: ...
    @overload
    def get(self, key: str, default: T) -> str | T: ...
    def get(self, key: str, default: Any = _NOT_GIVEN) -> Any:
        """The value that was set, else `default`, else the setting's own default. Without any, it is an error.

        Examples:
            >>> spark.conf.get("tides.unit", "m")
            'm'
        """
        if default is _NOT_GIVEN:
            return self._jconf.get(expect("key", key, str))
        value = self._jconf.getIfSet(expect("key", key, str))
        return default if value is None else value

    @property
    def getAll(self) -> dict[str, str]:
        """Every value that was set.

        Examples:
            >>> spark.conf.getAll["spark.master"]
            'local[2]'
        """
        values: dict[str, str] = self._jconf.getAll()
        return values

    def unset(self, key: str) -> None:
        """Return a setting to its default.

        Examples:
            >>> spark.conf.set("tides.unit", "ft")
            >>> spark.conf.unset("tides.unit")
            >>> "tides.unit" in spark.conf.getAll
            False
        """
        self._jconf.unset(expect("key", key, str))

    def isModifiable(self, key: str) -> bool:
        """Whether `key` is a setting that the engine knows and that can change while it runs.

        Examples:
            >>> spark.conf.isModifiable("spark.sql.ansi.enabled"), spark.conf.isModifiable("spark.master")
            (True, False)
        """
        modifiable: bool = self._jconf.isModifiable(expect("key", key, str))
        return modifiable
