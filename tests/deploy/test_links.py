"""Every link in the manual, and every page of it that the source names, leads somewhere."""

import re
from pathlib import Path

import pytest

from tests.rig.processes import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")), *sorted(ROOT.glob("examples/*/*.md"))]
SOURCE_KINDS = {".py", ".js", ".ts", ".css", ".html", ".txt", ".toml", ".json", ".po"}


def prose(page):
    """Without code blocks, where a comment would pass for a heading."""
    return re.sub(r"(?ms)^ *```.*?^ *```", "", page.read_text())


def anchors(page):
    headings = re.findall("(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def links(page):
    """Those within the project."""
    return [link for link in re.findall(r"\]\(([^)\s]+)\)", prose(page)) if not re.match(r"\w+:", link)]


def leads_somewhere(link, page):
    name, _, anchor = link.partition("#")
    target = page.parent / name if name else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    assert [link for link in links(page) if not leads_somewhere(link, page)] == []


def test_the_pages_that_the_source_names_exist():
    folders = ["fairpage", "static", "templates", "examples"]
    files = [*ROOT.glob("*.*"), *(path for folder in folders for path in (ROOT / folder).rglob("*"))]
    named = {
        (link, path.name)
        for path in files
        if path.suffix in SOURCE_KINDS
        for link in re.findall(r"(?<![\w/])docs/[\w-]+\.\w+(?:#[\w-]+)?", path.read_text())
    }
    assert named
    assert [(link, file) for link, file in named if not leads_somewhere(link, ROOT / "README.md")] == []


def test_the_index_has_every_page():
    index = (ROOT / "README.md").read_text().partition("## The manual")[2]
    assert [page.name for page in (ROOT / "docs").glob("*.md") if f"(docs/{page.name})" not in index] == []


def test_links_to_the_outside_audit_lead_to_its_page():
    found = re.findall(r"\[[^]]*outside audit[^]]*\]\(([^)#]+)", "".join(prose(page) for page in PAGES))
    assert {Path(link).name for link in found} == {"mirror.md"}
