"""What `spark.diagnose()` returns. The checks themselves are in the engine."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from typing import Any, Literal

Level = Literal["ok", "warning", "danger"]


@dataclass(frozen=True)
class Rating:
    """One line of the checklist. `value` is a share, a ratio or a number of bytes, and `text` is how it is shown."""

    title: str
    level: Level
    value: float
    text: str
    scale: str


@dataclass(frozen=True)
class Finding:
    """One thing that slows the program. `where` names the user's line, and `code` is its text."""

    kind: str
    level: Level
    title: str
    evidence: str
    advice: str
    where: str
    code: str
    jobs: list[int]

    def __str__(self) -> str:
        lines = [self.evidence, f"Where: {self.where}", *([f"       {self.code}"] if self.code else [])]
        body = [part for line in (*lines, f"Try:   {self.advice}") for part in _wrapped(line)]
        return "\n".join([f"{self.level.upper()}: {self.title}", *body])


@dataclass(frozen=True, repr=False)
class Diagnosis:
    """The ratings by their kind, and the findings, the worst first. Iterating gives the findings."""

    ratings: dict[str, Rating]
    findings: list[Finding]

    @classmethod
    def _of(cls, sent: dict[str, Any]) -> Diagnosis:
        for each in (*sent["ratings"], *sent["findings"]):
            each["level"] = each["level"].lower()
        for each in sent["findings"]:
            site = each.pop("site")
            each |= {"where": site["name"], "code": site["code"]}
        kinds = [each.pop("kind") for each in sent["ratings"]]
        ratings = {kind: Rating(**each) for kind, each in zip(kinds, sent["ratings"], strict=True)}
        return cls(ratings, [Finding(**each) for each in sent["findings"]])

    def __iter__(self) -> Iterator[Finding]:
        return iter(self.findings)

    def __len__(self) -> int:
        return len(self.findings)

    def __repr__(self) -> str:
        checklist = "\n".join(f"{each.title:<13} {each.level:<8} {each.text}" for each in self.ratings.values())
        return "\n\n".join([checklist, *(map(str, self.findings) if self.findings else ["No findings."])])

    def _repr_html_(self) -> str:
        ratings = "".join(
            f"<tr><th>{escape(each.title)}</th><td>{each.level}</td><td>{escape(each.text)}</td></tr>"
            for each in self.ratings.values()
        )
        findings = "".join(
            f"<h4>{each.level.upper()}: {escape(each.title)}</h4><p>{escape(each.evidence)}<br>"
            f"{escape(each.where)} <code>{escape(each.code)}</code><br><b>Try:</b> {escape(each.advice)}</p>"
            for each in self.findings
        )
        return f"<table>{ratings}</table>{findings or '<p>No findings.</p>'}"


def _wrapped(line: str) -> list[str]:
    return textwrap.wrap(
        line, 110, initial_indent="  ", subsequent_indent="    ", break_long_words=False, break_on_hyphens=False
    )
