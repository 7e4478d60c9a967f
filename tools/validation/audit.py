#!/usr/bin/env python3
"""Does the audit find what is wrong, and stay quiet about what is not? Real tests, then simulated logs."""

import argparse
import json
import math
import random
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from benchmarks.fit_peers import install_peers  # noqa: E402
from harness import ROOT, Item, import_rows, ogive, read_csv, shared_file, simulated_bank, write_csv  # noqa: E402
from validation.real_tests import import_answers, import_questions, load_test  # noqa: E402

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


def compare_rasch_statistics(folder: Path, peers: Path) -> None:
    install_peers(peers)
    log, fits = shared_file("real/ecpe.csv"), folder / "fits.csv"
    script = Path(__file__).with_name("rasch_statistics.R")
    printed = subprocess.check_output([peers / "bin/Rscript", script, log, fits])
    variance, theirs, by_formula = map(float, printed.split()[-3:])
    ours = ogive("--db", load(folder, None, log, "--model", "rasch"), "statistics")
    items = {item["item"]: item for item in ours["items"]}
    gap = max(abs(items[row["item"]][name] - float(row[name])) for row in read_csv(fits)
              for name in ("infit", "outfit"))
    print(f"ECPE, Rasch with variance {variance:.2f}: marginal reliability {ours['marginal_reliability']:.4f}, our "
          f"formula on mirt's fit {by_formula:.4f}, marginal_rxx {theirs:.4f}; infit and outfit within {gap:.4f} "
          "of TAM's")


def swap_keys(folder: Path, name: str, runs: int) -> None:
    """Each run gives ten single-answer questions a distractor for their key."""
    test, database = load_test(name), folder / f"{name}.db"
    keys = test.keys()
    import_questions(database, test.questions)
    import_answers(database, test.learners)
    ogive("--db", database, "calibrate")
    before = disputes(database)
    found = others = 0
    for seed in range(runs):
        generator = random.Random(seed)
        swapped = generator.sample(sorted(item for item, key in keys.items() if len(key) == 1), 10)
        wrong = {item: generator.choice(OPTIONS.replace(keys[item], "")) for item in swapped}
        import_questions(database, [row | {"key": wrong.get(row["id"], row["key"])} for row in test.questions])
        disputed = disputes(database)
        found += sum(disputed.get(item) == keys[item] for item in swapped)
        others += len(disputed.keys() - wrong.keys() - before.keys())
    print(f"{name}: of {len(keys)} published keys, disputed {before}; {found} of {10 * runs} swapped keys found with "
          f"the right suggestion; {others} further disputes in all {runs} runs")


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
    parser.add_argument("part", choices=["real", "peers", "simulated"])
    parser.add_argument("--runs", type=int, default=10)
    parser.add_argument("--peers", type=Path, default=ROOT / "build" / "peers", help="where mirt and TAM live")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if arguments.part == "real":
            sat12(folder)
            ecpe(folder)
            for test in ("credential", "medical"):
                swap_keys(folder, test, arguments.runs)
            return
        if arguments.part == "peers":
            compare_rasch_statistics(folder, arguments.peers)
            return
        print("| log | truth | clean questions flagged | fit test rejects at 5% | DIF found | drift found |")
        for design in DESIGNS:
            for guessing in (False, True):
                simulated(folder, design, guessing, arguments.runs)


if __name__ == "__main__":
    main()
