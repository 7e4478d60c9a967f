#!/usr/bin/env python3
"""Do the chances of passing come true on real exams?

Each exam's questions are dealt by difficulty into a practice half and an exam half. The bank is calibrated on the
even-numbered learners' practice answers, as logs or as 39 votes a question. Each odd-numbered learner then gives 25
random practice answers, and ogive forecasts whether they reach the median score on the exam half.

The constants behind forecasts from votes were chosen on the licensure exam and ECPE. Keep the other exams out of any
such choice, or they stop being a test.
"""

import argparse
import random
import statistics
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from harness import import_rows, ogive, read_csv, shared_file  # noqa: E402
from validation.real_tests import import_questions, load_test, placeholder_question  # noqa: E402

ANSWERS = 25
VOTES = 39
BINS = 5
DRAWN = ("licensure", "ECPE", "medical")
LIMITS = {("licensure", "logs"): (0.19, 0.05), ("licensure", "votes"): (0.21, 0.06)}  # Brier, calibration error.

Forecasts = list[tuple[float, bool]]  # The chance that was forecast, and whether the learner passed.


class SplitExam(NamedTuple):
    practice: list[dict[str, str]]  # Its questions.
    questions: int
    needed: int
    calibrating: dict[str, dict[str, int]]  # By learner, their marks on the practice half.
    forecast: dict[str, dict[str, int]]
    passed: dict[str, bool]


def split_exam(rows: list[dict[str, str]], questions: list[dict[str, str]]) -> SplitExam:
    """A question that was left out counts as wrong."""
    marks: dict[str, dict[str, int]] = defaultdict(lambda: defaultdict(int))
    by_item: dict[str, list[int]] = defaultdict(list)
    for row in rows:
        marks[row["learner"]][row["item"]] = int(row["correct"])
        by_item[row["item"]].append(int(row["correct"]))
    ordered = sorted(by_item, key=lambda item: (statistics.fmean(by_item[item]), item))
    practice = [item for rank, item in enumerate(ordered) if rank % 4 in (0, 3)]
    exam = [item for rank, item in enumerate(ordered) if rank % 4 in (1, 2)]
    scores = {learner: sum(answers[item] for item in exam) for learner, answers in marks.items()}
    needed = statistics.median_high(scores.values())
    even, odd = ({learner: {item: answers[item] for item in practice} for learner, answers in marks.items()
                  if int("".join(filter(str.isdigit, learner))) % 2 == parity} for parity in (0, 1))
    by_id = {question["id"]: question for question in questions}
    return SplitExam([by_id[item] for item in practice], len(exam), needed, even, odd,
                     {name: scores[name] >= needed for name in odd})


def split_marks(rows: list[dict[str, str]], letters: str) -> SplitExam:
    """For a test of single answers, whose keys make no difference here."""
    return split_exam(rows, [placeholder_question(item, "A", letters) for item in {row["item"] for row in rows}])


def real_exams() -> dict[str, SplitExam]:
    licensure = [row for row in read_csv(shared_file("logs/credential.csv.gz")) if row["item"] <= "i170"]
    medical = load_test("medical")
    return {"licensure": split_marks(licensure, "ABCD"),
            "ECPE": split_marks(read_csv(shared_file("real/ecpe.csv")), "ABCD"),
            "medical": split_exam(medical.marks(), medical.questions),
            "SAT12": split_marks(read_csv(shared_file("real/sat12.csv")), "ABCDE"),
            "FIMS": split_marks(read_csv(shared_file("real/fims.csv")), "ABCDE")}


def calibrate(exam: SplitExam, basis: str, database: Path, generator: random.Random) -> None:
    import_questions(database, exam.practice)
    blueprint = database.with_name("blueprint.toml")
    blueprint.write_text(f"questions = {exam.questions}\npass_mark = {exam.needed / exam.questions}\n")
    ogive("--db", database, "import", "blueprint", blueprint)
    if basis == "logs":
        log = ((learner, *answer) for learner, answers in exam.calibrating.items() for answer in answers.items())
        import_rows(database, "responses", "learner,item,correct", log)
    else:
        voters = list(exam.calibrating.values())
        votes = []
        for item, key in ((question["id"], question["key"]) for question in exam.practice):
            right = sum(voter[item] for voter in generator.sample(voters, VOTES))
            wrong = key.translate(str.maketrans("ABCD", "BCDA")) if len(key) < 4 else "ABC"
            votes += [(item, key, right), (item, wrong, VOTES - right)]
        import_rows(database, "votes", "item,answer,votes", votes)
    ogive("--db", database, "calibrate")


def draw_answers(exam: SplitExam, seed: int) -> dict[str, list[tuple[str, int]]]:
    generator = random.Random(seed)
    return {learner: generator.sample(list(answers.items()), min(ANSWERS, len(answers)))
            for learner, answers in exam.forecast.items()}


def forecasts(exam: SplitExam, basis: str, seed: int) -> Forecasts:
    drawn = draw_answers(exam, seed)
    if basis == "percent right":
        return [(float(statistics.fmean(mark for _, mark in answers) >= exam.needed / exam.questions),
                 exam.passed[learner]) for learner, answers in drawn.items()]
    with tempfile.TemporaryDirectory() as folder:
        database = Path(folder, "ogive.db")
        calibrate(exam, basis, database, random.Random(-1 - seed))
        log = ((learner, *answer) for learner, answers in drawn.items() for answer in answers)
        import_rows(database, "responses", "learner,item,correct", log)
        return [(row["pass_probability"], exam.passed[row["learner"]])
                for row in ogive("--db", database, "readiness", "--all") if row["learner"] in drawn]


def binned(results: Forecasts, bins: int) -> list[tuple[float, float, int]]:
    """The mean forecast, the share that passed and the count, for each bin that is not empty."""
    groups: dict[int, Forecasts] = defaultdict(list)
    for result in results:
        groups[min(bins - 1, int(result[0] * bins))].append(result)
    return [(statistics.fmean(chance for chance, _ in group), statistics.fmean(passed for _, passed in group),
             len(group)) for _, group in sorted(groups.items())]


def calibration_error(results: Forecasts) -> float:
    return sum(abs(chance - share) * count for chance, share, count in binned(results, BINS)) / len(results)


def error_by_chance(results: Forecasts, generator: random.Random) -> float:
    """The calibration error that so few learners would show if each passed with exactly the chance forecast."""
    return statistics.fmean(calibration_error([(chance, generator.random() < chance) for chance, _ in results])
                            for _ in range(5))


def reliability_diagram(curves: dict[str, dict[str, Forecasts]]) -> str:
    """One square panel for each exam, in ten bins."""
    side, left, top, step = 280, 64, 40, 370
    styles = {"logs": 'stroke="#3446c4" fill="#3446c4"', "votes": 'stroke="#b35c00" fill="#fff" stroke-dasharray="6 3"'}
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {step * len(curves)} 372" role="img" '
             'font-family="sans-serif" font-size="12" text-anchor="middle" fill="#171b26">',
             "<title>The share of learners who passed, against the chance that was forecast</title>",
             '<rect width="100%" height="100%" fill="#fff"/>']
    for panel, (name, by_basis) in enumerate(curves.items()):
        parts += [f'<g transform="translate({left + panel * step} {top})">',
                  f'<text x="{side / 2}" y="-16" font-size="14" font-weight="bold">{name}</text>',
                  f'<text x="{side / 2}" y="{side + 38}">Forecast chance of passing</text>',
                  f'<text transform="translate(-44 {side / 2}) rotate(-90)">Share that passed</text>']
        for percent in range(0, 101, 20):
            at = side * percent // 100
            parts += [f'<path d="M{at} 0V{side}M0 {at}H{side}" stroke="#dfe2ea"/>',
                      f'<text x="{at}" y="{side + 18}">{percent}%</text>',
                      f'<text x="-6" y="{side - at + 4}" text-anchor="end">{percent}%</text>']
        parts.append(f'<path d="M0 {side}L{side} 0" stroke="#555d70"/>')
        for row, (basis, style) in enumerate(styles.items()):
            points = [(round(side * chance, 1), round(side * (1 - share), 1))
                      for chance, share, count in binned(by_basis[basis], 10) if count >= 50]
            line = " ".join(f"{x},{y}" for x, y in points)
            parts += [f'<g {style} stroke-width="2"><path d="M{line}M14 {18 + 20 * row}h36" fill="none"/>',
                      *(f'<circle cx="{x}" cy="{y}" r="3.5" stroke-dasharray="none"/>' for x, y in points),
                      f'</g><text x="58" y="{22 + 20 * row}" text-anchor="start">from {basis}</text>']
        parts.append("</g>")
    return "\n".join(parts) + "\n</svg>\n"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--diagram", type=Path, help="write the reliability diagram to this SVG file")
    options = parser.parse_args()
    print("| exam | forecast | Brier | calibration error | by chance | told 90% or more | their mean forecast "
          "| passed |\n" + "|---" * 8 + "|")
    curves: dict[str, dict[str, Forecasts]] = defaultdict(dict)
    missed = False
    for name, exam in real_exams().items():
        for basis in ("percent right", "logs", "votes"):
            runs = [forecasts(exam, basis, seed) for seed in range(options.seeds)]
            pooled = curves[name][basis] = [result for run in runs for result in run]
            brier = statistics.fmean((chance - passed) ** 2 for chance, passed in pooled)
            error = statistics.fmean(map(calibration_error, runs))
            chance = statistics.fmean(error_by_chance(run, random.Random(seed)) for seed, run in enumerate(runs))
            sure = binned([result for result in pooled if result[0] >= 0.9], 1)
            told = " | ".join(f"{share:.1%}" for share in (sure[0][2] / len(pooled), *sure[0][:2])) if sure else "0 | |"
            print(f"| {name} | {basis} | {brier:.3f} | {error:.3f} | {chance:.3f} | {told} |", flush=True)
            most_brier, most_error = LIMITS.get((name, basis), (1, 1))
            missed |= brier > most_brier or error > most_error
    if options.diagram:
        options.diagram.write_text(reliability_diagram({name: curves[name] for name in DRAWN}))
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
