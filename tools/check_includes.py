#!/usr/bin/env python3
"""Fails if folders include each other, directly or through others, or if a pure folder sees what it must not.

A subfolder counts as a folder of its own, also against its parent.
"""

import argparse
import re
import sys
from collections import deque
from collections.abc import Callable, Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple

SOURCE_FOLDERS = ("irt", "data", "analytics", "engine", "tools")
# These gather their subfolders for others.
UMBRELLAS = ("irt/irt.hpp", "engine/engine.hpp", "tools/main.cpp")
# By pure folder: how the paths start that it must not include, not even through other headers.
FORBIDDEN = {"engine/exam/": ("data/store/", "engine/workspace.hpp", "engine/readiness/")}

INCLUDE = re.compile(r'\s*#\s*include\s*(?:["<]ogive/([^">]+)[">]|"([^"]+)")')


class Include(NamedTuple):
    file: str
    line: int
    header: str

    def __str__(self) -> str:
        return f"  {self.file}:{self.line} includes {self.header}"


def read_includes(root: Path) -> Iterator[Include]:
    for path in sorted(path for folder in SOURCE_FOLDERS for path in (root / folder).rglob("*.[ch]pp")):
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
            if match := INCLUDE.match(line):
                header = root / match[1] if match[1] else (path.parent / match[2]).resolve()
                if match[1] or (header.is_file() and header.is_relative_to(root)):
                    yield Include(path.relative_to(root).as_posix(), number, header.relative_to(root).as_posix())


def folder_of(path: str) -> str:
    return str(PurePosixPath(path).parent)


def shortest_chains(start: str, includes: list[Include], node_of: Callable[[str], str]) -> dict[str, list[Include]]:
    """For each file or folder that `start` leads to, the fewest includes that lead there."""
    leaving: dict[str, list[Include]] = {}
    for include in includes:
        leaving.setdefault(node_of(include.file), []).append(include)
    chains: dict[str, list[Include]] = {}
    queue: deque[tuple[str, list[Include]]] = deque([(start, [])])
    while queue:
        node, chain = queue.popleft()
        for include in leaving.get(node, []):
            if (reached := node_of(include.header)) not in chains:
                chains[reached] = [*chain, include]
                queue.append((reached, chains[reached]))
    return chains


def find_cycles(includes: list[Include]) -> Iterator[tuple[str, list[Include]]]:
    """The shortest cycle through each folder, once."""
    crossing = [include for include in includes if folder_of(include.file) != folder_of(include.header)
                and include.file not in UMBRELLAS]
    seen = set()
    for folder in sorted({folder_of(include.file) for include in crossing}):
        cycle = shortest_chains(folder, crossing, folder_of).get(folder, [])
        folders = [folder_of(include.file) for include in cycle]
        if cycle and frozenset(folders) not in seen:
            seen.add(frozenset(folders))
            yield f"include cycle: {' -> '.join([*folders, folder])}", cycle


def find_impurities(includes: list[Include]) -> Iterator[tuple[str, list[Include]]]:
    """The first forbidden header that each file of a pure folder leads to."""
    for folder, forbidden in FORBIDDEN.items():
        for file in sorted({include.file for include in includes if include.file.startswith(folder)}):
            chains = shortest_chains(file, includes, str)
            if header := next((header for header in chains if header.startswith(forbidden)), None):
                yield f"{folder} must not see {header}", chains[header]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", type=Path, nargs="?", default=Path(__file__).parents[1], help="the project's folder")
    includes = list(read_includes(parser.parse_args().root.resolve()))
    faults = [*find_cycles(includes), *find_impurities(includes)]
    for fault, chain in faults:
        print(fault, *chain, sep="\n", file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
