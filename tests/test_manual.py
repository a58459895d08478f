"""The manual says what the code does."""

import re

from build_support import reference
from build_support.toolchain import ROOT


def test_generated_tables_are_current(session):
    stale = [page.name for page, text in reference.pages(session).items() if page.read_text() != text]
    assert not stale, "run `make docs`"


def test_links_lead_to_files():
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    links = [page.parent / link for page in pages for link in re.findall(r"\]\(([\w./]+\.\w+)", page.read_text())]
    assert links
    assert [link for link in links if not link.exists()] == []
