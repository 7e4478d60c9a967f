#!/usr/bin/env python3
"""Does the audit find what is wrong, and stay quiet about what is not? Real tests, then simulated logs."""

import argparse
import json
import math
import random
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from harness import Item, import_rows, ogive, read_csv, shared_file, simulated_bank, write_csv  # noqa: E402

OPTIONS = "ABCD"
GRID = [node / 4 for node in range(-12, 13)]
# Questions, learners and answers each: about 1,000 responses to a question, or 500 on each side.
DESIGNS = {"complete": (40, 1000, 40), "sparse": (150, 6000, 25), "adaptive": (100, 4000, 25)}
SHIFT = 0.8


def write_questions(folder: Path, keys: dict[str, str]) -> Path:
    rows = [(name, f"Question {name}", "one", "two", "three", "four", key) for name, key in keys.items()]
    return write_csv(folder / "questions.csv", "id,question,A,B,C,D,key", rows)


def load(folder: Path, questions: Path | None, responses: Path, *calibration: str) -> Path:
    database = Path(tempfile.mkdtemp(dir=folder)) / "ogive.db"
    if questions:
        ogive("--db", database, "import", "questions", questions)
    ogive("--db", database, "import", "responses", responses)
    ogive("--db", database, "calibrate", *calibration)
    return database


def disputes(database: Path) -> dict[str, str]:
    entries = ogive("--db", database, "audit")
    return {entry["item"]: "".join(entry["suggested_key"]) for entry in entries if entry["flag"] == "key_disputed"}


def sat12(folder: Path) -> None:
    database = load(folder, shared_file("real/sat12-questions.csv"), shared_file("real/sat12-answers.csv"))
    before = disputes(database)
    ogive("--db", database, "item", "set-key", "Item.32", "C")
    ogive("--db", database, "calibrate")
    print(f"SAT12: disputed {before}; after the fix {disputes(database)}")


def ecpe(folder: Path) -> None:
    theirs = json.loads(shared_file("reference/mirt-ecpe.json").read_text())
    database = load(folder, None, shared_file("real/ecpe.csv"), "--model", "2pl")
    compare_with_mirt("our calibration", ogive("--db", database, "statistics"), theirs)
    rows = [(item["item"], item["a"], item["b"]) for item in theirs["2pl"]["items"]]
    import_rows(database, "parameters", "item,a,b", rows)
    compare_with_mirt("mirt's parameters", ogive("--db", database, "statistics"), theirs)


def compare_with_mirt(label: str, ours: Any, theirs: Any) -> None:
    items = {item["item"]: item for item in ours["items"]}
    rest = max(abs(items[row["item"]]["rest_correlation"] - row["rest_correlation"])
               for row in theirs["classical"]["items"])
    fits = [(items[row["item"]]["s_x2"], row) for row in theirs["s_x2_2pl"]]
    print(f"ECPE, {label}: alpha {ours['alpha']:.5f} (mirt {theirs['classical']['alpha']}), marginal reliability "
          f"{ours['marginal_reliability']:.5f} (mirt {theirs['marginal_reliability_2pl']}); largest differences: "
          f"item-rest {rest:.6f}, S-X2 {max(abs(fit['chi_square'] - row['s_x2']) for fit, row in fits):.3f}, its p "
          f"{max(abs(fit['p'] - row['p']) for fit, row in fits):.3f}; the same degrees of freedom on "
          f"{sum(fit['df'] == row['df'] for fit, row in fits)} of {len(fits)}")


def licensure(folder: Path, runs: int) -> None:
    rows = [row for row in read_csv(shared_file("logs/credential.csv.gz")) if row["answer"]]
    keys = {row["item"]: row["answer"] for row in rows if row["correct"] == "1"}
    log = write_csv(folder / "log.csv", "learner,item,answer", [(r["learner"], r["item"], r["answer"]) for r in rows])
    database = load(folder, write_questions(folder, keys), log)
    found, others = Counter[int](), Counter[int]()
    for seed in range(runs):
        generator = random.Random(seed)
        swapped = generator.sample(sorted(keys), 10)
        wrong = {name: generator.choice(OPTIONS.replace(keys[name], "")) for name in swapped}
        ogive("--db", database, "import", "questions", write_questions(folder, keys | wrong))
        disputed = disputes(database)
        found[sum(disputed.get(name) == keys[name] for name in swapped)] += 1
        others[len(disputed.keys() - wrong.keys())] += 1
    print(f"Licensure exam, 10 of {len(keys)} keys swapped, {runs} runs: found with the right suggestion "
          f"{dict(found)}, others disputed {dict(others)} (count: runs)")


class AdaptiveTest:
    """Asks one of the five most informative unseen questions at the posterior mode."""

    def __init__(self, bank: list[Item]) -> None:
        def information(item: Item, ability: float) -> float:
            p = item.probability(ability)
            return (item.a * (p - item.c) / (1 - item.c)) ** 2 * (1 - p) / p

        self.ranked = [sorted(bank, key=lambda item: -information(item, node)) for node in GRID]
        self.curves = {item: [item.probability(node) for node in GRID] for item in bank}

    def sit(self, marks: dict[Item, bool], length: int, generator: random.Random) -> Iterator[Item]:
        """The caller stores each mark in `marks` before asking for the next question."""
        belief = [math.exp(-node * node / 2) for node in GRID]
        for _ in range(length):
            best = self.ranked[belief.index(max(belief))][:length + 5]
            item = generator.choice([item for item in best if item not in marks][:5])
            yield item
            belief = [weight * (p if marks[item] else 1 - p) for weight, p in zip(belief, self.curves[item])]


def simulate(design: str, bank: list[Item], shifts: dict[str, tuple[str, float]],
             generator: random.Random) -> Iterator[tuple[object, ...]]:
    """The second group is half a standard deviation weaker, and the later half of the learners that much stronger."""
    _, learners, length = DESIGNS[design]
    adaptive = AdaptiveTest(bank)
    for number in range(learners):
        side = {"dif": number % 2, "drift": int(number >= learners / 2)}
        ability = generator.gauss(0.5 * (side["drift"] - side["dif"]), 0.94)
        marks: dict[Item, bool] = {}
        for item in adaptive.sit(marks, length, generator) if design == "adaptive" else generator.sample(bank, length):
            flag, shift = shifts.get(item.name, ("dif", 0.0))
            marks[item] = generator.random() < item.probability(ability + shift * (side[flag] - 0.5) / item.a)
            yield (f"u{number}", item.name, "A" if marks[item] else generator.choice("BCD"), f"g{side['dif']}",
                   1_700_000_000 + 3600 * number)


def audit_simulated(folder: Path, design: str, bank: list[Item], shifts: dict[str, tuple[str, float]],
                    generator: random.Random) -> tuple[set[tuple[str, str]], list[Any]]:
    log = write_csv(folder / "log.csv", "learner,item,answer,group,time", simulate(design, bank, shifts, generator))
    database = load(folder, write_questions(folder, {item.name: "A" for item in bank}), log)
    flags = {(entry["item"], entry["flag"]) for entry in ogive("--db", database, "audit")}
    return flags, ogive("--db", database, "statistics")["items"]


def simulated(folder: Path, design: str, guessing: bool, runs: int) -> None:
    tally = Counter[str]()
    for seed in range(runs):
        generator = random.Random(f"{design} {guessing} {seed}")
        bank = simulated_bank(DESIGNS[design][0], guessing, generator)
        flags, items = audit_simulated(folder, design, bank, {}, generator)
        tally.update(questions=len(bank), flagged=len({name for name, _ in flags}))
        tally.update(f"fit {item['fit']['p'] < 0.05}" for item in items if item["fit"])
        if guessing:
            continue
        eligible = [item["item"] for item in items if item["responses"] >= 900 and 0.2 <= item["share_right"] <= 0.8]
        planted = generator.sample(eligible, min(len(eligible), len(bank) // 5))
        shifts = {name: (("dif", "drift")[place % 2], generator.choice((-SHIFT, SHIFT)))
                  for place, name in enumerate(planted)}
        flags, _ = audit_simulated(folder, design, bank, shifts, generator)
        tally.update(f"{flag} {(name, flag) in flags}" for name, (flag, _) in shifts.items())

    def rate(name: str) -> str:
        total = tally[f"{name} True"] + tally[f"{name} False"]
        return f"{tally[f'{name} True'] / total:.1%} of {total}" if total else "-"

    print(f"| {design} | {'3PL' if guessing else '2PL'} | {tally['flagged'] / tally['questions']:.1%} of "
          f"{tally['questions']} | {rate('fit')} | {rate('dif')} | {rate('drift')} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["real", "simulated"])
    parser.add_argument("--runs", type=int, default=10)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if arguments.part == "real":
            sat12(folder)
            ecpe(folder)
            licensure(folder, arguments.runs)
            return
        print("| log | truth | clean questions flagged | fit test rejects at 5% | DIF found | drift found |")
        for design in DESIGNS:
            for guessing in (False, True):
                simulated(folder, design, guessing, arguments.runs)


if __name__ == "__main__":
    main()
