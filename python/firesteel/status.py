"""What jobs and stages are doing, for a program that watches its own progress."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from firesteel.errors._arguments import expect
from firesteel.errors._traceback import user_facing

if TYPE_CHECKING:
    from firesteel._remote import Remote

__all__ = ["SparkJobInfo", "SparkStageInfo", "StatusTracker"]


class SparkJobInfo(NamedTuple):
    """`status` is RUNNING, SUCCEEDED or FAILED. A running job lists the stages that it has started."""

    jobId: int
    stageIds: list[int]
    status: str


class SparkStageInfo(NamedTuple):
    """How far a stage's tasks have come."""

    stageId: int
    currentAttemptId: int
    name: str
    numTasks: int
    numActiveTasks: int
    numCompletedTasks: int
    numFailedTasks: int


@user_facing
class StatusTracker:
    """Knows the running jobs, and the last `spark.ui.retainedJobs` that ended.

    Examples:
        >>> sc.setJobGroup("tides", "Count the tides")
        >>> spark.range(10).count()
        10
        >>> tracker = sc.statusTracker()
        >>> [tracker.getJobInfo(job).status for job in tracker.getJobIdsForGroup("tides")]
        ['SUCCEEDED']
    """

    def __init__(self, jtracker: Remote) -> None:
        self._jtracker = jtracker

    def getJobIdsForGroup(self, jobGroup: str | None = None) -> list[int]:
        """The jobs of a group, or those of no group, the newest first."""
        return list(self._jtracker.jobsOfGroup("" if jobGroup is None else expect("jobGroup", jobGroup, str)))

    def getActiveJobsIds(self) -> list[int]:
        """The running jobs, the oldest first."""
        return sorted(self._jtracker.activeJobs())

    def getActiveStageIds(self) -> list[int]:
        """The running stages, the oldest first."""
        return sorted(self._jtracker.activeStages())

    def getJobInfo(self, jobId: int) -> SparkJobInfo | None:
        """None if the job is unknown, or no longer kept."""
        found = self._jtracker.job(expect("jobId", jobId, int))
        return SparkJobInfo(**found) if found else None

    def getStageInfo(self, stageId: int) -> SparkStageInfo | None:
        """None if the stage is unknown, or no longer kept."""
        found = self._jtracker.stage(expect("stageId", stageId, int))
        return SparkStageInfo(**found) if found else None
