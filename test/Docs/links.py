"""Every link in the manual leads to a file, or a heading, that exists."""

# RUN: %python %s

import re

from harness.toolchain import ROOT


def get_anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", h).replace(" ", "-").lower() for h in headings}


links = [
    (page, link)
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
    for link in re.findall(r"\]\(([^)\s]+)\)", page.read_text())
]
assert links
for page, link in links:
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    assert target.exists(), f"{page.name} links to the missing {path}"
    assert not anchor or anchor in get_anchors(target), f"{page.name}: no {link}"
