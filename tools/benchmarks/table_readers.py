#!/usr/bin/env python3
"""Times each table reader at two sizes, and the refusal of files past a limit under a memory cap of 512 MB."""

import csv
import gzip
import io
import sys
import tempfile
import zipfile
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from harness import BINARY, measure, ogive, write_csv  # noqa: E402

Cells = Sequence[object]
QUESTIONS = range(1, 21)


def each(cells: Callable[[int], Cells]) -> list[object]:
    return [cell for question in QUESTIONS for cell in cells(question)]


def question_row(n: int) -> Cells:
    return f"q{n}", f"What is the meaning of term {n}?", "one", "two", "three", "four", "ABCD"[n % 4]


def response_row(n: int) -> Cells:
    return f"u{n // 20}", f"q{n % 20}", n % 3 % 2


# By name: the kind of import, the usual number of rows, the header, and row n.
TABLES: dict[str, tuple[str, int, Cells, Callable[[int], Cells]]] = {
    "questions": ("questions", 1000, "id question A B C D key".split(), question_row),
    "votes": ("votes", 4000, "item answer votes".split(), lambda n: (f"q{n // 4}", "ABCD"[n % 4], n % 50)),
    "parameters": ("parameters", 1000, "item a b".split(), lambda n: (f"q{n}", 1.1, n % 7 / 3)),
    "long": ("responses", 20_000, "learner item correct".split(), response_row),
    "xlsx": ("responses", 10_000, "learner item correct".split(), response_row),
    "wide": ("responses", 1000, ["learner", *each(lambda q: [f"q{q}"])], lambda n: [n, *each(lambda q: [(n + q) % 2])]),
    "moodle": ("responses", 1000, ["Email address", "State", "Completed", *each(lambda q: [f"Q. {q} /1.00"])],
               lambda n: [f"{n}@example.org", "Finished", f"2 May 2026 9:{n % 60:02}", *each(lambda q: [(n + q) % 2])]),
    "canvas": ("responses", 1000, ["id", *each(lambda q: [f"{q}: Text {q}", 1])],
               lambda n: [n, *each(lambda q: ["one", (n + q) % 2])]),
    "google-forms": ("responses", 1000, ["Name", *each(lambda q: [f"T{q}", f"T{q} [Score]", f"T{q} [Feedback]"])],
                     lambda n: [n, *each(lambda q: ["one", f"{(n + q) % 2} / 1", ""])]),
    "zipgrade": ("responses", 1000, ["StudentID", *each(lambda q: [f"Stu{q}", f"Points{q}"])],
                 lambda n: [n + 1, *each(lambda q: ["A", (n + q) % 2])]),
    "kahoot": ("responses", 2000, ["Player", "Question", "Correct / Incorrect"], response_row),
}


def write_workbook(path: Path, sheet: Iterable[bytes]) -> None:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book:
        book.writestr("xl/workbook.xml", '<workbook><sheet r:id="s"/></workbook>')
        book.writestr("xl/_rels/workbook.xml.rels", '<r><Relationship Id="s" Type="/worksheet" Target="s.xml"/></r>')
        with book.open("xl/s.xml", "w") as part:
            part.write(b"<worksheet><sheetData>")
            part.writelines(sheet)
            part.write(b"</sheetData></worksheet>")


def write_table(path: Path, name: str, size: int) -> Path:
    _, _, header, row = TABLES[name]
    rows = (row(n) if n >= 0 else header for n in range(-1, size))
    if name == "xlsx":
        cells = ("".join(f'<c t="str"><v>{cell}</v></c>' for cell in cells) for cells in rows)
        write_workbook(path, (f"<row>{text}</row>".encode() for text in cells))
    else:
        with path.open("w", newline="") as file:
            csv.writer(file).writerows(rows)
    return path


def compare_sizes(folder: Path) -> None:
    bank = folder / "bank.db"
    ogive("--db", bank, "import", "questions", write_table(folder / "bank.csv", "questions", 10_000))
    print("| reader | rows | time | memory | time at 10× | memory at 10× |\n|---|---|---|---|---|---|")
    for name, (kind, size, _, _) in TABLES.items():
        database = bank if kind == "votes" else folder / "none.db"
        command = (BINARY, "--db", database, "import", kind, "--dry-run")
        costs = [measure(*command, write_table(folder / "table", name, rows))
                 for rows in (size, 10 * size)]
        figures = " | ".join(f"{cost.cpu_seconds:.2f} s | {cost.mebibytes:.0f} MiB" for cost in costs)
        print(f"| {name} | {size:,} | {figures} |", flush=True)


def time_refusals(folder: Path) -> None:
    def repeat(file: io.BufferedIOBase, piece: bytes, mebibytes: int) -> None:
        with file:
            file.write(b"learner,item,correct\n")
            file.writelines(piece * ((1 << 20) // len(piece)) for _ in range(mebibytes))

    repeat((folder / "a 100 MB cell").open("wb"), b"x", 100)
    repeat((folder / "40 million columns").open("wb"), b",", 40)
    repeat(gzip.open(folder / "gzip that unpacks to 300 MB", "wb"), b"a,b,1\n", 300)
    write_workbook(folder / "xlsx that unpacks to 300 MB", (b" " * (1 << 20) for _ in range(300)))
    with write_csv(folder / "a 3 GB file", "learner,item,correct", []).open("r+b") as sparse:
        sparse.truncate(3 << 30)
    print("\n| file | refused in |\n|---|---|")
    for path in sorted(folder.iterdir()):
        # Running out of memory also ends with status 1, so the message must name the limit.
        script = 'ulimit -v 524288; "$0" --db "$1.db" import responses "$1" 2>&1 | grep -q limit'
        print(f"| {path.name} | {measure('sh', '-c', script, BINARY, path).cpu_seconds:.2f} s |", flush=True)


if __name__ == "__main__":
    for part in (compare_sizes, time_refusals):
        with tempfile.TemporaryDirectory() as scratch:
            part(Path(scratch))
