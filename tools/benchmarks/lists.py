#!/usr/bin/env python3
"""Compares searches, first pages and `item show` on 200 and on 20,000 simulated questions and learners.

Every question has a picture of its own. Both exams have the same log, of 100 learners on the first 200 questions.
"""

import argparse
import base64
import itertools
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from harness import BINARY, import_rows, measure, ogive  # noqa: E402
from server_process import ServerProcess  # noqa: E402

SMALL, MOST_RATIO = 200, 2.0
SEARCHES = itertools.count()
EXAM = "/v1/exams/default"
ITEMS = f"{EXAM}/items?limit=50&brief=true"
LISTS = {
    "The exams, with their totals": "/v1/exams",
    "Questions, whole": f"{EXAM}/items",
    "Questions, as on the page": ITEMS,
    "One question": f"{EXAM}/items/q7",
    "Search for a word in one question": f"{ITEMS}&search=marker77x",
    "Search for a word in every question": f"{ITEMS}&search=which",
    "Search for three such words": f"{ITEMS}&search=which%20following%20best",
    "Such a word and two filters": f"{ITEMS}&search=which&status=active&domain=Area%201",
    "Filter by difficulty": f"{ITEMS}&difficulty=medium",
    "Filter by flag": f"{ITEMS}&flag=any",
    "The filters' choices": f"{EXAM}/item-filters",
    "The fix list": f"{EXAM}/audit?limit=20",
    "Forms": f"{EXAM}/forms",
    "Learners": f"{EXAM}/learners?limit=50",
    "Search for a learner": f"{EXAM}/learners?limit=50&search=u77x",
    "The class": f"{EXAM}/class/learners?limit=50",
    "The class, by group": f"{EXAM}/class/learners?limit=50&group=all",
    "Readiness of all": f"{EXAM}/readiness?limit=50",
    "Changes": f"{EXAM}/changes?limit=50",
    "Links": "/v1/tokens?exam=default&limit=50",
}


def questions(size: int, picture_bytes: int) -> Iterator[list[str]]:
    """Made-up words, of which the nth is 1/n as common as the first. Every third question has two equal options."""
    draw = random.Random(1)
    vocabulary = ["".join(draw.choices("abcdefghilmnoprstu", k=draw.randint(3, 9))) for _ in range(8000)]
    weights = list(itertools.accumulate(1 / rank for rank in range(1, len(vocabulary) + 1)))

    def words(count: int) -> str:
        return " ".join(draw.choices(vocabulary, cum_weights=weights, k=count))

    for number in range(size):
        picture = base64.b64encode(b"\x89PNG\r\n\x1a\n" + draw.randbytes(picture_bytes)).decode()
        options = [words(4) for _ in range(4)]
        options[3] = options[2 if number % 3 == 0 else 3]
        stem = f"Which of the following is best for marker{number}x {words(20)}?"
        stem += f" ![A chart](data:image/png;base64,{picture})"
        yield [f"q{number}", stem, *options, "A", f"Area {number % 3}", f"topic {number % 20}", words(25)]


def build(folder: Path, size: int, picture_bytes: int) -> Path:
    database = folder / "ogive.db"
    import_rows(database, "questions", "id,question,A,B,C,D,key,domain,topics,explanation",
                questions(size, picture_bytes))
    draw = random.Random(2)
    import_rows(database, "responses", "learner,item,answer", (
        (f"u{learner}x", f"q{item}", "A" if draw.random() < 0.4 + learner / 200 else draw.choice("BCD"))
        for learner in range(100) for item in draw.sample(range(SMALL), 40)))
    ogive("--db", database, "calibrate")
    ogive("--db", database, "forms", "build", "--count", 2, "--length", 20)
    return database


def call(server: ServerProcess, path: str, body: dict[str, object] | None = None) -> float:
    """Returns the milliseconds that it took."""
    start = time.perf_counter()
    reply = server.request("POST" if body else "GET", path, body, server.owner_token)
    if reply.status >= 300:
        sys.exit(f"{path}: {reply.status} {reply.text}")
    return 1000 * (time.perf_counter() - start)


def first_page(server: ServerProcess, path: str) -> float:
    """The server keeps its latest search, so spaces make each one a new one."""
    spaces = "%20" * (next(SEARCHES) % 97) if path.startswith(ITEMS) else ""
    return call(server, path.replace("search=", f"search={spaces}"))


def show_item(database: Path, field: str, *words: str) -> float:
    cost = measure(BINARY, "--db", database, "item", "show", "q7", *words)
    return 1000 * cost.seconds if field == "ms" else cost.mebibytes


def resident_mebibytes(server: ServerProcess) -> float:
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(status.split("VmRSS:")[1].split()[0]) / 1024


def compare(name: str, unit: str, trials: list[Callable[[], float]], repeats: int) -> bool:
    """Prints the medians, taken in turns so that both meet the same noise, and says whether the ratio is met."""
    rounds = [[trial() for trial in trials] for _ in range(repeats)]
    small, large = (statistics.median(one[side] for one in rounds) for side in (0, 1))
    print(f"| {name} | {small:.1f} {unit} | {large:.1f} {unit} | {large / small:.2f} |", flush=True)
    return large <= MOST_RATIO * small


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=20_000)
    parser.add_argument("--picture-bytes", type=int, default=6000)
    parser.add_argument("--repeats", type=int, default=31)
    options = parser.parse_args()
    with ExitStack() as stack:
        sizes = SMALL, options.size
        databases = [build(Path(stack.enter_context(tempfile.TemporaryDirectory())), size, options.picture_bytes)
                     for size in sizes]
        print(f"| | {SMALL} | {options.size:,} | Ratio |\n|---|---|---|---|")
        met = [compare(name, unit, [partial(show_item, database, unit, *words) for database in databases], 5)
               for name, unit, words in (("`item show`", "ms", ()), ("`item show --json`", "ms", ("--json",)),
                                         ("`item show`, peak memory", "MiB", ()))]
        servers = []
        for size, database in zip(sizes, databases):
            servers.append(ServerProcess([BINARY, "--db", database, "serve"], database.parent))
            stack.callback(servers[-1].stop)
            for first in range(0, size, 2000):
                learners = [f"u{number}x" for number in range(first, min(size, first + 2000))]
                call(servers[-1], f"{EXAM}/links", {"learners": learners, "group": "all"})
        met += [compare(name, "ms", [partial(first_page, server, path) for server in servers], options.repeats)
                for name, path in LISTS.items()]
        print("\nThe servers then hold {:.0f} and {:.0f} MiB.".format(*map(resident_mebibytes, servers)))
    sys.exit(0 if all(met) else f"{met.count(False)} of these cost more than {MOST_RATIO:g} times as much")


if __name__ == "__main__":
    main()
