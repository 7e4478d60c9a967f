"""The README's commands are CI's, and the manual's links hold together."""

import re
from collections import Counter
from functools import cache

from harness import ROOT

PAGES = [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]


@cache
def outside_code_blocks(page):
    return re.sub(r"^ *(`{3,}).*?^ *\1", "", page.read_text(encoding="utf-8"), flags=re.DOTALL | re.MULTILINE)


def links_of(page):
    """The file and the anchor of each relative link or picture."""
    prose = re.sub(r"(`+).+?\1", "code", outside_code_blocks(page))
    return [((page.parent / path).resolve() if path else page, anchor)
            for path, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose)]


@cache
def anchors_of(page):
    """As GitHub makes them from the headings, where a repeated one gets -1, -2 and so on."""
    headings = re.findall(r"^#+ (.*)", outside_code_blocks(page), re.MULTILINE)
    counts = Counter(re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings)
    return {f"{anchor}-{number}" if number else anchor for anchor, count in counts.items() for number in range(count)}


def test_the_readmes_two_commands_are_the_scripts_and_ci_runs_the_tests():
    [block] = re.findall(r"^```sh\n(.*?)^```", (ROOT / "README.md").read_text(), re.MULTILINE | re.DOTALL)
    assert [line.split()[0] for line in block.splitlines()] == ["tools/demo.sh", "tools/test.sh"]
    assert re.search(r"^(\w+=\S* )*tools/test.sh$", (ROOT / ".ci/run").read_text(), re.MULTILINE)


def test_every_link_leads_to_a_file_and_a_heading():
    broken = [f"{page.relative_to(ROOT)}: {target.name}#{anchor}" for page in PAGES for target, anchor in links_of(page)
              if not target.exists() or (anchor and anchor not in anchors_of(target))]
    assert broken == []


def test_every_page_is_listed_on_the_front_page_or_on_that_of_its_folder():
    listed = {target for page in PAGES if page.name == "README.md" for target, _ in links_of(page)}
    assert [page.name for page in PAGES[1:] if page not in listed] == []
