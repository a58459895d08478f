"""Labelling a thread's queries, so that another thread can cancel them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from firesteel.errors import IllegalArgumentException
from firesteel.errors._arguments import expect
from firesteel.errors._traceback import user_facing

if TYPE_CHECKING:
    from firesteel._remote import Connection, Remote

_GROUP = "spark.jobGroup.id"
_DESCRIPTION = "spark.job.description"
_INTERRUPT = "spark.job.interruptOnCancel"
_TAGS = "spark.job.tags"


@user_facing
class JobMethods:
    _connection: Connection
    _jsc: Remote

    def setLocalProperty(self, key: str, value: str | None) -> None:
        """Attach a value to the queries of the calling thread. None removes it.

        Examples:
            >>> sc.setLocalProperty("owner", "harbour")
            >>> sc.getLocalProperty("owner")
            'harbour'
        """
        if value is None:
            self._connection.local_properties.pop(key, None)
        else:
            self._connection.local_properties[expect("key", key, str)] = expect("value", value, str)

    def getLocalProperty(self, key: str) -> str | None:
        """What the calling thread gave `setLocalProperty`, if anything.

        Examples:
            >>> sc.getLocalProperty("absent") is None
            True
        """
        return self._connection.local_properties.get(key)

    def setJobGroup(self, groupId: str | None, description: str | None, interruptOnCancel: bool = False) -> None:
        """Put the calling thread's next queries in a group, for `cancelJobGroup`.

        Examples:
            >>> sc.setJobGroup("nightly", "Load the tide tables")
            >>> sc.getLocalProperty("spark.jobGroup.id")
            'nightly'
        """
        self.setLocalProperty(_GROUP, groupId)
        self.setJobDescription(description)
        self.setInterruptOnCancel(interruptOnCancel)

    def setJobDescription(self, value: str | None) -> None:
        """Say what the calling thread's next queries are for.

        Examples:
            >>> sc.setJobDescription("Load the tide tables")
            >>> sc.getLocalProperty("spark.job.description")
            'Load the tide tables'
        """
        self.setLocalProperty(_DESCRIPTION, value)

    def setInterruptOnCancel(self, interruptOnCancel: bool) -> None:
        """Set the property of that name. Whatever it says, the tasks of a cancelled query stop at once.

        Examples:
            >>> sc.setInterruptOnCancel(True)
            >>> sc.getLocalProperty("spark.job.interruptOnCancel")
            'true'
        """
        self.setLocalProperty(_INTERRUPT, str(interruptOnCancel).lower())

    def addJobTag(self, tag: str) -> None:
        """Tag the calling thread's next queries, for `cancelJobsWithTag`. A query may have many tags.

        Examples:
            >>> sc.addJobTag("nightly")
            >>> sc.getJobTags()
            {'nightly'}
        """
        self._set_tags(self.getJobTags() | {checked_tag(tag)})

    def removeJobTag(self, tag: str) -> None:
        """Undo `addJobTag`.

        Examples:
            >>> sc.addJobTag("nightly")
            >>> sc.removeJobTag("nightly")
            >>> sc.getJobTags()
            set()
        """
        self._set_tags(self.getJobTags() - {checked_tag(tag)})

    def clearJobTags(self) -> None:
        """Remove all of the calling thread's tags.

        Examples:
            >>> sc.addJobTag("nightly")
            >>> sc.clearJobTags()
            >>> sc.getJobTags()
            set()
        """
        self._set_tags(set())

    def getJobTags(self) -> set[str]:
        """The calling thread's tags.

        Examples:
            >>> sc.getJobTags()
            set()
        """
        tags = self.getLocalProperty(_TAGS)
        return set(tags.split(",")) if tags else set()

    def _set_tags(self, tags: set[str]) -> None:
        self.setLocalProperty(_TAGS, ",".join(sorted(tags)) or None)

    def cancelJobGroup(self, groupId: str) -> None:
        """Cancel the running queries of a group. The threads that wait for them get an error.

        Examples:
            >>> sc.cancelJobGroup("nightly")
        """
        self._jsc.jobs().cancelGroup(expect("groupId", groupId, str))

    def cancelJobsWithTag(self, tag: str) -> None:
        """Cancel the running queries that have a tag.

        Examples:
            >>> sc.cancelJobsWithTag("nightly")
        """
        self._jsc.jobs().cancelTag(checked_tag(tag))

    def cancelAllJobs(self) -> None:
        """Cancel every running query.

        Examples:
            >>> sc.cancelAllJobs()
        """
        self._jsc.jobs().cancelAll()


def checked_tag(tag: str) -> str:
    """`tag`, once it is known to fit in a list with commas."""
    if not expect("tag", tag, str) or "," in tag:
        raise IllegalArgumentException(f"{tag!r} cannot be a tag, which has some text and no comma.")
    return tag
