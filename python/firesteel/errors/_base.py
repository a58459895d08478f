"""The root of every exception that Firesteel raises."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self


class PySparkException(Exception):
    """An error with a condition, which is the stable name that code should branch on.

    Examples:
        >>> try:
        ...     spark.range(1).select("nope")
        ... except PySparkException as error:
        ...     error.getCondition(), error.getSqlState()
        ('UNRESOLVED_COLUMN.WITH_SUGGESTION', '42703')
    """

    def __init__(
        self,
        message: str | None = None,
        errorClass: str | None = None,
        messageParameters: Mapping[str, str] | None = None,
        contexts: list[Any] | None = None,
    ) -> None:
        text = " ".join(filter(None, [errorClass and f"[{errorClass}]", message]))
        super().__init__(text)
        self._message = text
        self._condition = errorClass
        self._parameters = None if messageParameters is None else dict(messageParameters)
        self._contexts = contexts or []
        self._sql_state: str | None = None

    @classmethod
    def _reported(cls, message: str, condition: str, sql_state: str | None, parameters: Mapping[str, str]) -> Self:
        """An error of the engine, whose message is already complete."""
        error = cls(message, None, parameters)
        error._condition = condition
        error._sql_state = sql_state
        return error

    def __str__(self) -> str:
        return self._message

    def getCondition(self) -> str | None:
        """The name of this kind of error, the same as Spark's.

        Examples:
            >>> PySparkValueError("Too wide.", "WIDTH").getCondition()
            'WIDTH'
        """
        return self._condition

    getErrorClass = getCondition

    def getMessage(self) -> str:
        """The text that `str` gives.

        Examples:
            >>> PySparkValueError("Too wide.", "WIDTH").getMessage()
            '[WIDTH] Too wide.'
        """
        return self._message

    def getMessageParameters(self) -> dict[str, str] | None:
        """The particulars that the message mentions, by name.

        Examples:
            >>> PySparkValueError("9 is too wide.", "WIDTH", {"width": "9"}).getMessageParameters()
            {'width': '9'}
        """
        return self._parameters

    def getSqlState(self) -> str | None:
        """The five-character SQL code. Errors found in Python, before the engine is asked, have none.

        Examples:
            >>> PySparkValueError("Too wide.").getSqlState() is None
            True
        """
        return self._sql_state

    def getQueryContext(self) -> list[Any]:
        """The contexts given to the constructor. The engine gives none: its message and the traceback say where.

        Examples:
            >>> PySparkValueError("Too wide.").getQueryContext()
            []
        """
        return self._contexts
