"""Which task a worker is running."""

from __future__ import annotations

from typing import ClassVar


class TaskContext:
    """The task that calls a function."""

    _current: ClassVar[TaskContext | None] = None

    def __init__(self, stage: int, partition: int, attempt: int, tries: int) -> None:
        self._stage = stage
        self._partition = partition
        self._attempt = attempt
        self._tries = tries

    @classmethod
    def _enter(cls, stage: int, partition: int, attempt: int, tries: int) -> None:
        cls._current = cls(stage, partition, attempt, tries)

    @classmethod
    def get(cls) -> TaskContext | None:
        """The running task. On the driver there is none."""
        return cls._current

    def stageId(self) -> int:
        """The number of the task's stage."""
        return self._stage

    def partitionId(self) -> int:
        """The partition that the task works on."""
        return self._partition

    def attemptNumber(self) -> int:
        """How often the task was tried before, which happens only on a cluster."""
        return self._tries

    def taskAttemptId(self) -> int:
        """A number that no other task of the engine has."""
        return self._attempt

    def cpus(self) -> int:
        """The cores that the task has."""
        return 1

    def resources(self) -> dict[str, object]:
        """The other resources that it has: none."""
        return {}
