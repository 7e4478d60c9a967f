"""What the benchmark and validation scripts share: running the program, and reading and simulating logs."""

import csv
import gzip
import json
import math
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

ROOT = Path(__file__).resolve().parents[1]
BINARY = Path(os.environ.get("OGIVE_BINARY", ROOT / "build" / "ogive")).resolve()
SHARED = Path(os.environ.get("OGIVE_SHARED", ROOT.parent / "shared"))


def ogive(*words: object) -> Any:
    """Runs the program with --json and returns what it printed."""
    result = subprocess.run([str(BINARY), *map(str, words), "--json"], capture_output=True, text=True)
    if result.returncode != 0:
        sys.exit(result.stderr)
    return json.loads(result.stdout)


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    mebibytes: float
    status: int
    messages: str


def measure(*words: object, check: bool = True, stdout: Any = None, **options: Any) -> Cost:
    """Runs any command, which with `check` must succeed. Its peak memory is never less than this script's own."""
    with tempfile.TemporaryFile("w+", errors="replace") as messages:
        start = time.perf_counter()
        process = subprocess.Popen(list(map(str, words)), stdout=stdout or messages, stderr=messages, **options)
        _, ending, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(ending)
        messages.seek(0)
        if check and process.returncode != 0:
            sys.exit(f"{words} ended with {process.returncode}: {messages.read()}")
        return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, process.returncode,
                    messages.read())


def shared_file(name: str) -> Path:
    """A file of real data, which is not part of the project."""
    path = SHARED / name
    if not path.exists():
        sys.exit(f"{path} is missing; set OGIVE_SHARED to the folder of real data (see docs/validation/README.md)")
    return path


def read_csv(path: Path) -> list[dict[str, str]]:
    with gzip.open(path, "rt", newline="") if path.suffix == ".gz" else path.open(newline="") as file:
        return list(csv.DictReader(file))


def write_csv(path: Path, header: str, rows: Iterable[Sequence[object]]) -> Path:
    with path.open("w", newline="") as file:
        file.write(header + "\n")
        csv.writer(file, lineterminator="\n").writerows(rows)
    return path


def import_rows(database: Path, kind: str, header: str, rows: Iterable[Sequence[object]]) -> None:
    ogive("--db", database, "import", kind, write_csv(database.with_name(f"{kind}.csv"), header, rows))


def load_pool(database: Path, name: str) -> Path:
    """Makes an exam of the real pool "science" or "reading", with its specification."""
    for kind, ending in (("parameters", "-parameters.csv"), ("attributes", "-attributes.csv"), ("blueprint", ".toml")):
        ogive("--db", database, "import", kind, shared_file(f"pools/{name}{ending}"))
    return database


class Item(NamedTuple):
    name: str
    a: float
    b: float
    c: float

    def probability(self, ability: float) -> float:
        return self.c + (1 - self.c) * (1 + math.tanh(self.a * (ability - self.b) / 2)) / 2


def simulated_bank(size: int, guessing: bool, generator: random.Random) -> list[Item]:
    """log a ~ N(0.2, 0.3), b ~ N(-0.3, 1) and, with guessing, c ~ Beta(10, 40)."""
    bank = []
    for number in range(size):
        a = generator.lognormvariate(0.2, 0.3)
        b = generator.gauss(-0.3, 1)
        bank.append(Item(f"q{number}", a, b, generator.betavariate(10, 40) if guessing else 0.0))
    return bank


def simulated_log(bank: Sequence[Item], learners: int, answers_each: int,
                  generator: random.Random) -> Iterator[tuple[str, str, int]]:
    """Rows of learner, item, correct: standard normal learners answer items drawn at random."""
    for number in range(learners):
        ability = generator.gauss(0, 1)
        for item in generator.sample(bank, answers_each):
            yield f"u{number}", item.name, int(generator.random() < item.probability(ability))
