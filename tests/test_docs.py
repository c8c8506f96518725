import re
from urllib.parse import urlsplit

import pytest
from markdown_it import MarkdownIt

from tests.support.manual import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def html_of(page):
    return MarkdownIt().enable("table").render(page.read_text())


def anchors_in(page):
    """As GitHub makes them from headings."""
    headings = re.findall(r"<h\d>(.*)</h\d>", html_of(page))
    return {re.sub(r"<.*?>|&\w+;|[^\w -]", "", text).lower().replace(" ", "-") for text in headings}


def resolves(page, link):
    target = page.parent / link.path if link.path else page
    return target.exists() and (not link.fragment or link.fragment in anchors_in(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_relative_link_resolves(page):
    links = map(urlsplit, re.findall(r'(?:href|src)="(.*?)"', html_of(page)))
    assert [link.geturl() for link in links if not link.scheme and not resolves(page, link)] == []
