#!/usr/bin/env python3
"""Measures adaptive exams: usage: exams.py [catr] [known] [votes] [loop] [replay]. With no argument it runs all.

`loop` also redraws docs/validation/closed-loop.svg. `catr` and `replay` need the real data.
"""

import json
import random
import statistics
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from harness import ROOT, Item, import_rows, ogive, read_csv, shared_file, simulated_bank, write_csv  # noqa: E402

WEIGHTS = (13, 14, 18, 20, 22, 13)
LEARNERS = 10_000


def true_bank() -> list[Item]:
    return simulated_bank(775, True, random.Random(1))


def write_truth(folder: Path, bank: list[Item] | None = None) -> Path:
    return write_csv(folder / "truth.csv", "item,a,b,c", bank or true_bank())


def new_database(path: Path) -> tuple[str, Path]:
    """The bank's questions in six weighted domains; returns the flag that names the database."""
    rows = ((item.name, f"Question {item.name}", "w", "x", "y", "z", "A", f"d{number % 6}")
            for number, item in enumerate(true_bank()))
    import_rows(path, "questions", "id,question,A,B,C,D,key,domain", rows)
    blueprint = path.with_suffix(".toml")
    blueprint.write_text("[domains]\n" + "".join(f"d{number} = {weight}\n" for number, weight in enumerate(WEIGHTS)))
    ogive("--db", path, "import", "blueprint", blueprint)
    return "--db", path


def known_database(folder: Path) -> tuple[str, Path]:
    database = new_database(folder / "known.db")
    ogive(*database, "import", "parameters", write_truth(folder))
    return database


def voted_database(folder: Path, seed: int, bank: list[Item] | None = None) -> tuple[str, Path]:
    """Calibrated from 20 to 60 standard normal voters a question."""
    generator = random.Random(seed)
    rows: list[tuple[str, str, int]] = []
    for item in bank or true_bank():
        voters = generator.randint(20, 60)
        right = sum(generator.random() < item.probability(generator.gauss(0, 1)) for _ in range(voters))
        rows += [(item.name, "A", right), (item.name, "B", voters - right)]
    database = new_database(folder / f"votes{seed}.db")
    import_rows(database[1], "votes", "item,answer,votes", rows)
    ogive(*database, "calibrate")
    return database


def print_results(label: str, result: Any) -> None:
    for rule in result.get("rules", [result]):
        print(f"{label:24} {rule['select']:7} length {rule['mean_length']:4.1f}  RMSE {rule['rmse']:.3f}  "
              f"reported {rule['reported_se']:.3f}  coverage {rule['coverage']:.1%}  "
              f"exposure {rule['max_exposure']:.3f}  violations {rule['content_violations']}  "
              f"pass/fail {rule['pass_fail_accuracy']:.1%}")


def compare_with_catr(folder: Path) -> None:
    cases = json.loads(shared_file("reference/catr-tcals.json").read_text())
    rows = ((number, item, correct) for number, case in enumerate(cases)
            for item, correct in zip(case["items"], case["correct"]))
    files = shared_file("real/tcals-parameters.csv"), write_csv(folder / "cases.csv", "learner,item,correct", rows)
    for method, field, name in (("eap", "ability", "eap"), ("eap", "ability_se", "eap_se"), ("map", "ability", "map")):
        scores = ogive("score", *files, "--method", method)
        print(f"{name}: largest difference {max(abs(s[field] - case[name]) for s, case in zip(scores, cases)):.5f}")
    for rule in ("mfi", "mpwi", "mepv"):
        picks = ogive("next", *files, "--select", rule)
        print(f"{rule}: {sum(p['item'] == case['next_item'][rule] for p, case in zip(picks, cases))} of {len(cases)}")


def measure_known_parameters(folder: Path) -> None:
    simulate = (*known_database(folder), "simulate", "--learners", LEARNERS)
    for flags in ("--length 15 --compare", "--length 20", "--length 50 --select random", "--mode mock", "",
                  "--confidence 0.9"):
        print_results(flags.replace("--", "") or "default", ogive(*simulate, *flags.split()))


def measure_votes(folder: Path) -> None:
    simulate = (*voted_database(folder, 2), "simulate", "--learners", LEARNERS)
    truth = ("--truth", write_truth(folder))
    print_results("true parameters", ogive(*simulate, *truth, "--length", 25, "--compare"))
    for length in (30, 40):
        print_results("true parameters", ogive(*simulate, *truth, "--length", length, "--select", "random"))
    flat = [item._replace(a=item.a / 2) for item in true_bank()]
    print_results("slopes halved", ogive(*voted_database(folder, 3, flat), "simulate", "--learners", LEARNERS,
                                         "--truth", write_truth(folder, flat), "--length", 25))


def draw_curve(points: list[tuple[int, float]], floor: float) -> str:
    """The error after each recalibration, above a line for the known parameters."""
    def x(step: float) -> str:
        return f"{70 + 450 * step / (len(points) - 1):.1f}"

    def y(error: float) -> str:
        return f"{210 - 180 * (error - 0.25) / 0.2:.1f}"

    marks = [f'<path d="M50 {y(tick)}H540" stroke="#ddd"/><text x="42" y="{y(tick - 0.004)}" text-anchor="end">'
             f"{tick:.2f}</text>" for tick in (0.25, 0.3, 0.35, 0.4, 0.45)]
    marks.append(f'<path d="M50 {y(floor)}H540" stroke="#555" stroke-dasharray="5 4"/>'
                 f'<text x="56" y="{y(floor + 0.006)}">known parameters</text>')
    line = " ".join(f"{x(step)},{y(error)}" for step, (_, error) in enumerate(points))
    marks.append(f'<polyline points="{line}" fill="none" stroke="#1f5fa8" stroke-width="2"/>')
    for step, (sessions, error) in enumerate(points):
        marks.append(f'<circle cx="{x(step)}" cy="{y(error)}" r="3.5" fill="#1f5fa8"/>'
                     f'<text x="{x(step)}" y="228" text-anchor="middle">{sessions:,}</text>')
    return "\n".join(['<svg xmlns="http://www.w3.org/2000/svg" width="560" height="260" viewBox="0 0 560 260" '
                      'font-family="sans-serif" font-size="12" fill="#222" role="img">',
                      f"<title>The error falls from {points[0][1]:.2f} to {points[-1][1]:.2f}</title>",
                      '<rect width="560" height="260" fill="#fff"/>',
                      '<text x="16" y="18" font-weight="bold">Error of ability (RMSE) after 25 questions</text>',
                      '<text x="295" y="250" text-anchor="middle">Simulated sessions behind the calibration</text>',
                      *marks, "</svg>\n"])


def run_rounds(folder: Path, design: tuple[object, ...]) -> list[tuple[int, float]]:
    """Each round's sessions are chosen by the calibration that the rounds before it gave."""
    database = voted_database(Path(tempfile.mkdtemp(dir=folder)), 2)
    points, sessions = [], 0
    for seed, batch in enumerate((250, 250, 500, 1000, 2000, 4000, 8000, 0), start=100):
        result = ogive(*database, *design, "--learners", 4000)
        bands = result["by_ability"]
        print(f"{sessions:6} sessions  RMSE {result['rmse']:.3f}  bias {result['bias']:+.3f}  "
              f"coverage {result['coverage']:.1%}  unused {result['unused_items']}  "
              f"bias low {bands[0]['bias']:+.2f} high {bands[-1]['bias']:+.2f}  {describe_scale(database)}")
        points.append((sessions, result["rmse"]))
        if batch:
            ogive(*database, *design, "--learners", batch, "--seed", seed, "--write-log", folder / "round.csv")
            ogive(*database, "import", "responses", folder / "round.csv")
            ogive(*database, "calibrate")
            sessions += batch
    return points


def close_the_loop(folder: Path) -> None:
    design = ("simulate", "--truth", write_truth(folder), "--length", 25)
    points = run_rounds(folder, design)
    floor = ogive(*known_database(folder), *design, "--learners", 4000)["rmse"]
    print(f"known parameters: RMSE {floor:.3f}")
    (ROOT / "docs" / "validation" / "closed-loop.svg").write_text(draw_curve(points, floor))


def describe_scale(database: tuple[str, Path]) -> str:
    """How the difficulties of the questions with 200 responses stand to the true ones."""
    pairs = [(true.b, item["b"]) for true, item in zip(true_bank(), ogive(*database, "items"))
             if item["responses"] >= 200]
    if len(pairs) < 20:
        return ""
    true, estimated = zip(*pairs)
    return (f"b of {len(pairs)} questions: shift {statistics.mean(estimated) - statistics.mean(true):+.3f}, "
            f"stretch {statistics.stdev(estimated) / statistics.stdev(true):.3f}")


def replay_licensure_exam(folder: Path) -> None:
    """Calibrates on every other candidate and replays the rest, on the 170 questions that all of them sat."""
    rows = [(row["learner"], row["item"], row["correct"]) for row in read_csv(shared_file("logs/credential.csv.gz"))
            if row["item"] <= "i170"]
    held_out = set(sorted({row[0] for row in rows})[::2])
    database = ("--db", folder / "licensure.db")
    header = "learner,item,correct"
    import_rows(database[1], "responses", header, (row for row in rows if row[0] not in held_out))
    ogive(*database, "calibrate")
    log = write_csv(folder / "b.csv", header, (row for row in rows if row[0] in held_out))
    for rule in ("auto", "random"):
        result = ogive(*database, "simulate", "--replay", log, "--length", 170, "--max-exposure", 1, "--select", rule)
        by_marks = [point["with_marks"] for point in result["agreement"]]
        needed = [next((n + 1 for n in range(170) if min(by_marks[n:]) >= share), None) for share in (0.9, 0.95)]
        print(f"{rule}: {result['learners']} candidates; 90% after {result['questions_for_90']} questions, 95% after "
              f"{result['questions_for_95']}; against 70% right, {needed[0]} and {needed[1]}, "
              f"and {by_marks[-1]:.1%} after all")


def main() -> None:
    studies: dict[str, Callable[[Path], None]] = {
        "catr": compare_with_catr, "known": measure_known_parameters, "votes": measure_votes, "loop": close_the_loop,
        "replay": replay_licensure_exam}
    if not set(sys.argv[1:]) <= set(studies):
        sys.exit(__doc__)
    for name in sys.argv[1:] or studies:
        print(f"== {name}")
        with tempfile.TemporaryDirectory() as folder:
            studies[name](Path(folder))


if __name__ == "__main__":
    main()
