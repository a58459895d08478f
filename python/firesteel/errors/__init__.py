"""The exceptions, under PySpark's names. Python raises those that begin with `PySpark`, and the engine the rest."""

from typing import Any

from firesteel.errors._base import PySparkException


class AnalysisException(PySparkException):
    """A query is well formed but has no meaning: an unknown name, say, or a wrong type."""


class ParseException(AnalysisException):
    """SQL text breaks the grammar."""


class TempTableAlreadyExistsException(AnalysisException):
    """The name of a new temporary view is taken."""


class SessionNotSameException(PySparkException):
    """Frames of different sessions were combined."""


class IllegalArgumentException(PySparkException):
    """The engine refused an argument, option or setting."""


class NumberFormatException(IllegalArgumentException):
    """Text is not the number that it had to be."""


class ArithmeticException(PySparkException):
    """A calculation overflowed or divided by zero."""


class ArrayIndexOutOfBoundsException(PySparkException):
    """An array has no element at the position asked for."""


class DateTimeException(PySparkException):
    """A date or time does not exist or could not be read."""


class UnsupportedOperationException(PySparkException):
    """The engine does not do what was asked."""


class QueryExecutionException(PySparkException):
    """A query failed while it ran."""


class StreamingQueryException(PySparkException):
    """Never raised, as there is no streaming. It exists so that `except` clauses import."""


class PythonException(PySparkException):
    """A user's function raised in a worker. The message holds its traceback."""


class PickleException(PySparkException):
    """A value could not cross between a worker and the engine."""


class SparkRuntimeException(PySparkException):
    """The data broke a rule while a query ran."""


class SparkUpgradeException(PySparkException):
    """Old and new versions of Spark read this value differently, so a setting has to choose."""


class SparkNoSuchElementException(PySparkException):
    """A key, such as a setting's, has no value."""


class UnknownException(PySparkException):
    """A failure that fits no other class, which is usually a bug in Firesteel."""


class PySparkTypeError(PySparkException, TypeError):
    """An argument has the wrong type."""


class PySparkValueError(PySparkException, ValueError):
    """An argument has the right type and a wrong value."""


class PySparkImportError(PySparkException, ImportError):
    """An optional package is missing."""


class PySparkIndexError(PySparkException, IndexError):
    """A position is out of range."""


class PySparkKeyError(PySparkException, KeyError):
    """A name is not among the fields."""


class PySparkAttributeError(PySparkException, AttributeError):
    """An attribute is neither a method nor a column."""


class PySparkRuntimeError(PySparkException, RuntimeError):
    """A call came at the wrong time, for example after `stop`."""


class PySparkAssertionError(PySparkException, AssertionError):
    """A check of `firesteel.testing` failed."""

    data: list[tuple[Any, Any]] | None = None
    """The pairs of rows that differ, if the check was asked for them."""


class PySparkNotImplementedError(PySparkException, NotImplementedError):
    """A part of PySpark's API that Firesteel lacks."""


class PySparkPicklingError(PySparkException):
    """A function, or something that it refers to, cannot be sent to the workers."""


__all__ = [
    "AnalysisException",
    "ArithmeticException",
    "ArrayIndexOutOfBoundsException",
    "DateTimeException",
    "IllegalArgumentException",
    "NumberFormatException",
    "ParseException",
    "PickleException",
    "PySparkAssertionError",
    "PySparkAttributeError",
    "PySparkException",
    "PySparkImportError",
    "PySparkIndexError",
    "PySparkKeyError",
    "PySparkNotImplementedError",
    "PySparkPicklingError",
    "PySparkRuntimeError",
    "PySparkTypeError",
    "PySparkValueError",
    "PythonException",
    "QueryExecutionException",
    "SessionNotSameException",
    "SparkNoSuchElementException",
    "SparkRuntimeException",
    "SparkUpgradeException",
    "StreamingQueryException",
    "TempTableAlreadyExistsException",
    "UnknownException",
    "UnsupportedOperationException",
]
