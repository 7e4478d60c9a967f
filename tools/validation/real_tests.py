"""The real tests that record which options each learner chose: medical, credential (a licensure exam) and sat12."""

from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import harness

Answers = dict[str, str]  # By question.


class RealTest(NamedTuple):
    questions: list[dict[str, str]]
    learners: dict[str, Answers]

    def keys(self) -> Answers:
        return {question["id"]: question["key"] for question in self.questions}

    def marks(self) -> list[dict[str, str]]:
        """As the rows of a log of right and wrong."""
        keys = self.keys()
        return [{"learner": learner, "item": item, "correct": str(int(answer == keys[item]))}
                for learner, answers in self.learners.items() for item, answer in answers.items()]


def load_test(name: str) -> RealTest:
    """The credential log has no list of questions, but its right answers show the keys."""
    log = {"sat12": "real/sat12-answers.csv"}.get(name, f"logs/{name}.csv.gz")
    rows = [row for row in harness.read_csv(harness.shared_file(log)) if row["answer"]]
    learners: dict[str, Answers] = defaultdict(dict)
    for row in rows:
        learners[row["learner"]][row["item"]] = row["answer"]
    if name != "credential":
        folder = "real" if name == "sat12" else "logs"
        return RealTest(harness.read_csv(harness.shared_file(f"{folder}/{name}-questions.csv")), learners)
    keys = {row["item"]: row["answer"] for row in rows if row["correct"] == "1"}
    return RealTest([placeholder_question(item, key) for item, key in keys.items()], learners)


def placeholder_question(item: str, key: str, letters: str = "ABCD") -> dict[str, str]:
    return {"id": item, "question": f"Question {item}", **{letter: f"{letter} of {item}" for letter in letters},
            "key": key}


def import_questions(database: Path, questions: list[dict[str, str]]) -> None:
    harness.import_rows(database, "questions", ",".join(questions[0]), (list(row.values()) for row in questions))


def import_answers(database: Path, learners: dict[str, Answers]) -> None:
    harness.import_rows(database, "responses", "learner,item,answer",
                        ((learner, *answer) for learner, answers in learners.items() for answer in answers.items()))
