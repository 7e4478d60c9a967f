#!/usr/bin/env python3
"""Do named forms keep apart, meet the blueprint and come out equally hard? Judged from the owner's files alone."""

import argparse
import itertools
import math
import random
import re
import statistics
import sys
import tempfile
import time
import tomllib
from collections import Counter
from pathlib import Path
from typing import NamedTuple

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from harness import import_rows, ogive, read_csv, shared_file  # noqa: E402
from validation.specification import Attributes, breaches, read_pool  # noqa: E402

Row = dict[str, str]


class Pool(NamedTuple):
    parameters: list[Row]
    attributes: Attributes
    blueprint: str


class Verdict(NamedTuple):
    shared: int
    breaches: int
    spread_by_points: float
    spread_by_question: float


def expected_points(row: Row, ability: float) -> tuple[float, int]:
    """Under the 3PL or the GPCM, with the top score."""
    slope = float(row["a"])
    if not row.get("steps"):
        guess = float(row.get("c") or 0)
        return guess + (1 - guess) / (1 + math.exp(-slope * (ability - float(row["b"])))), 1
    steps = [slope * (ability - float(step)) for step in row["steps"].split(";")]
    weights = [math.exp(total) for total in itertools.accumulate(steps, initial=0.0)]
    return sum(score * weight for score, weight in enumerate(weights)) / sum(weights), len(steps)


def judge(pool: Pool, forms: list[list[str]]) -> Verdict:
    rows = {row["item"]: row for row in pool.parameters}
    by_points, by_question = [], []
    for ability in -1, 0, 1:
        scores = [[expected_points(rows[item], ability) for item in form] for form in forms]
        shares = [sum(earned for earned, _ in form) / sum(top for _, top in form) for form in scores]
        means = [statistics.mean(earned / top for earned, top in form) for form in scores]
        by_points.append(100 * (max(shares) - min(shares)))
        by_question.append(100 * (max(means) - min(means)))
    blueprint = tomllib.loads(pool.blueprint)
    return Verdict(sum(uses > 1 for uses in Counter(itertools.chain(*forms)).values()),
                   sum(len(breaches(blueprint, pool.attributes, form)) for form in forms),
                   max(by_points), max(by_question))


def real_pool(name: str) -> Pool:
    return Pool(read_csv(shared_file(f"pools/{name}-parameters.csv")), read_pool(name)[1],
                shared_file(f"pools/{name}.toml").read_text())


def freed_science() -> Pool:
    """With no question that every exam must have."""
    pool = real_pool("science")
    blueprint = re.sub(r"(?m)^include = .*\n", "", pool.blueprint)
    return pool._replace(blueprint=blueprint.replace("standard = 3 }, min = 2, max = 4",
                                                     "standard = 3 }, min = 2, max = 5"))


def tenfold(pool: Pool) -> Pool:
    """With nine copies of each question, whose slopes are drawn around its own."""
    generator = random.Random(1)
    parameters, attributes = list(pool.parameters), dict(pool.attributes)
    for row, copy in itertools.product(pool.parameters, range(1, 10)):
        name = f"{row['item']}-{copy}"
        parameters.append(row | {"item": name, "a": str(float(row["a"]) * generator.lognormvariate(0, 0.2))})
        attributes[name] = pool.attributes[row["item"]] | {"id": name}
    return Pool(parameters, attributes, pool.blueprint)


def first_questions(pool: Pool, size: int) -> Pool:
    """Under a blueprint that gives only the length."""
    return Pool(pool.parameters[:size], dict(itertools.islice(pool.attributes.items(), size)), "questions = 30\n")


def load(pool: Pool, database: Path) -> None:
    for kind, rows in ("parameters", pool.parameters), ("attributes", list(pool.attributes.values())):
        import_rows(database, kind, ",".join(rows[0]), [list(row.values()) for row in rows])
    blueprint = database.with_name("blueprint.toml")
    blueprint.write_text(pool.blueprint)
    ogive("--db", database, "import", "blueprint", blueprint)


def report(name: str, pool: Pool, seeds: int) -> None:
    verdicts, seconds = [], []
    with tempfile.TemporaryDirectory() as folder:
        database = Path(folder) / "forms.db"
        load(pool, database)
        for seed in range(1, seeds + 1):
            began = time.perf_counter()
            forms = ogive("--db", database, "forms", "build", "--count", 4, "--seed", seed)
            seconds.append(time.perf_counter() - began)
            verdicts.append(judge(pool, [form["items"] for form in forms]))
            for form in forms:
                ogive("--db", database, "forms", "delete", form["form"])
    worst = Verdict(*(max(column) for column in zip(*verdicts)))
    print(f"| {name} | {len(pool.parameters):,} | {worst.shared} | {worst.breaches} | {worst.spread_by_points:.2f} | "
          f"{worst.spread_by_question:.2f} | {statistics.median(seconds):.2f} | {max(seconds):.2f} |", flush=True)


def main() -> None:
    science = freed_science()
    pools = {"science": science, "reading": real_pool("reading"), "tenfold": tenfold(science),
             "exact": first_questions(science, 120), "small": first_questions(science, 90)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--pools", nargs="+", choices=list(pools), default=list(pools))
    arguments = parser.parse_args()
    print("| pool | questions | shared | breaches | spread by points | by question | median s | longest s |")
    print("|---" * 8 + "|")
    for name in arguments.pools:
        report(name, pools[name], arguments.seeds)


if __name__ == "__main__":
    main()
