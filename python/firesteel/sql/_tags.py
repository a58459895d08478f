"""Tags of one session's queries. They are the context's job tags, behind a prefix that is the session's own."""

from __future__ import annotations

from typing import TYPE_CHECKING

from firesteel._jobs import checked_tag
from firesteel.errors._traceback import user_facing

if TYPE_CHECKING:
    from firesteel._remote import Remote
    from firesteel.context import SparkContext


@user_facing
class TagMethods:
    sparkContext: SparkContext
    _jsession: Remote

    @property
    def _tag_prefix(self) -> str:
        return f"session-{self._jsession._id}-"

    def addTag(self, tag: str) -> None:
        """Tag the calling thread's next queries, for `interruptTag`.

        Examples:
            >>> spark.addTag("nightly")
            >>> spark.getTags()
            {'nightly'}
        """
        self.sparkContext.addJobTag(self._tag_prefix + checked_tag(tag))

    def removeTag(self, tag: str) -> None:
        """Undo `addTag`.

        Examples:
            >>> spark.addTag("nightly")
            >>> spark.removeTag("nightly")
            >>> spark.getTags()
            set()
        """
        self.sparkContext.removeJobTag(self._tag_prefix + checked_tag(tag))

    def getTags(self) -> set[str]:
        """The calling thread's tags in this session.

        Examples:
            >>> spark.addTag("nightly")
            >>> spark.newSession().getTags()
            set()
        """
        prefix = self._tag_prefix
        return {tag.removeprefix(prefix) for tag in self.sparkContext.getJobTags() if tag.startswith(prefix)}

    def clearTags(self) -> None:
        """Remove all that `getTags` gives.

        Examples:
            >>> spark.addTag("nightly")
            >>> spark.clearTags()
            >>> spark.getTags()
            set()
        """
        for tag in self.getTags():
            self.removeTag(tag)

    def interruptTag(self, tag: str) -> list[str]:
        """Cancel the running queries that have a tag, and give their ids.

        Examples:
            >>> spark.interruptTag("nightly")
            []
        """
        ids: list[str] = self.sparkContext._jsc.jobs().cancelTag(self._tag_prefix + checked_tag(tag))
        return ids

    def interruptAll(self) -> list[str]:
        """Cancel this session's running queries, and give their ids.

        Examples:
            >>> spark.interruptAll()
            []
        """
        ids: list[str] = self.sparkContext._jsc.jobs().cancelSession(self._jsession)
        return ids
