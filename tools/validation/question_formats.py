#!/usr/bin/env python3
"""Checks the question readers: time and memory at two sizes, and refusals under a memory cap.

Usage: python3 tools/validation/question_formats.py
"""

import resource
import sys
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from harness import BINARY, Cost, measure  # noqa: E402

MEBIBYTE = 1 << 20
STEM = "Which of these settings suits the service numbered {n} best?"
OPTIONS = [f"The {word} setting of service {{n}}" for word in ("first", "second", "third", "fourth")]


def each_option(pattern: str) -> str:
    return "".join(pattern.replace("@", letter).replace("TEXT", text) for letter, text in zip("ABCD", OPTIONS))


# What stands before the questions, one question, and what stands after them.
FORMATS = {
    "pages": ("", f"EX · Question #{{n}}\nThe correct answer is A.\nQuestion\n{STEM}\nOptions\n"
              + each_option("• @TEXT\n") + "How the community answered\n" + each_option("• @\n25% (3)\n"), ""),
    "aiken": ("", f"{STEM}\n" + each_option("@) TEXT\n") + "ANSWER: A\n\n", ""),
    "gift": ("", f"[html]<p>{STEM}</p>{{=Right\n" + each_option("~TEXT\n") + "}\n\n", ""),
    "markdown": ("", f"#### Q{{n}}. {STEM}\n\n- [x] `Right`\n" + each_option("- [ ] TEXT\n") + "\n", ""),
    "json": ("", f'{{"question": "{STEM}", "key": "A", "options": [' + each_option('"TEXT", ') + '"None"]}\n', ""),
    "moodle-xml": ("<quiz>", f'<question type="multichoice"><questiontext format="html"><text>&lt;p>{STEM}</text>'
                   '</questiontext><answer fraction="100"><text>Right</text></answer>'
                   + each_option("<answer><text>TEXT</text></answer>") + "</question>\n", "</quiz>"),
    "qti": ("<questestinterop>", f'<item ident="{{n}}"><presentation><mattext>{STEM}</mattext><response_lid>'
            "<render_choice>" + each_option('<response_label ident="@"><mattext>TEXT</mattext></response_label>')
            + "</render_choice></response_lid></presentation><respcondition><conditionvar><varequal>A</varequal>"
            "</conditionvar><setvar>1</setvar></respcondition></item>\n", "</questestinterop>"),
}


def write(path: Path, head: str, parts: Iterator[str], tail: str = "") -> None:
    """Piece by piece, since a child's peak memory starts at its parent's."""
    with path.open("w") as file:
        file.write(head)
        file.writelines(parts)
        file.write(tail)


def run(path: Path, capped: bool) -> Cost:
    """Imports a file into a new database."""
    def cap() -> None:
        resource.setrlimit(resource.RLIMIT_AS, (512 * MEBIBYTE, 512 * MEBIBYTE))

    with tempfile.TemporaryDirectory() as folder:
        return measure(BINARY, "--db", f"{folder}/bank.db", "import", "questions", path, check=False,
                       preexec_fn=cap if capped else None)


def check_growth(path: Path) -> bool:
    print("format      1,000 questions    10,000 questions")
    passed = True
    for name, (head, question, tail) in FORMATS.items():
        figures = []
        for count in (1000, 10000):
            write(path, head, (question.replace("{n}", str(n)) for n in range(count)), tail)
            _, seconds, memory, status, messages = run(path, capped=False)
            passed &= status == 0 and f"{count:,} new" in messages
            figures.append((seconds, memory))
        passed &= figures[1][0] < 15 * figures[0][0] and figures[1][1] < 10 * figures[0][1]
        print(f"{name:10}" + "".join(f"  {seconds:5.2f} s {memory:5.0f} MiB" for seconds, memory in figures))
    return passed


def repeating(head: str, part: str, times: int, tail: str = "") -> Callable[[Path], None]:
    return lambda path: write(path, head, (part * 1000 for _ in range(times // 1000)), tail)


def zip_of_spaces(path: Path) -> None:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        with archive.open("item.xml", "w") as entry:
            for _ in range(300):
                entry.write(b" " * MEBIBYTE)


def check_refusals(path: Path) -> bool:
    html = "<quiz><question type='multichoice'><questiontext format='html'><text><![CDATA["
    html_end = "]]></text></questiontext></question></quiz>"
    boxes = "#### Q1. Why?\n\n- [x] a\n- [ ] b\n\n"
    cases = {
        "XML of 130 MiB": repeating("<quiz>", " ", 130 * MEBIBYTE),
        "XML 1,000,000 deep": repeating("<quiz>", "<a>", 10**6),
        "XML of 20,000,000 elements": repeating("<quiz>", "<a/>", 20 * 10**6),
        "JSON 1,000,000 deep": repeating("", "[", 10**6),
        "JSON of 20,000,000 values": repeating('{"a": [', "0,", 20 * 10**6),
        "HTML 1,000,000 deep": repeating(html, "<div>", 10**6, html_end),
        "a table of 6,000,000 cells": repeating(boxes + "|a" * 100 + "\n" + "|---" * 100, "\n|b", 60_000),
        "100,000,000 lines": repeating("Why?{T}", "\n", 10**8),
        "a stem of 100 MB": repeating("::Title::", "x", 10**8, "{T}"),
        "an Aiken stem of 100 MB": repeating("Why?\nA. a\nB. b\nANSWER: A\n", "x", 10**8, "\nA. a\nB. b\nANSWER: A\n"),
        "1,000,000 options": repeating("Why?{=a", " ~b", 10**6, "}"),
        "a zip of 300 MiB unpacked": zip_of_spaces,
    }
    passed = True
    for name, make in cases.items():
        make(path)
        _, seconds, memory, status, messages = run(path, capped=True)
        refused = status == 1 and "limit" in messages and seconds < 1
        passed &= refused
        print(f"{name:28} {seconds:5.2f} s {memory:5.0f} MiB  {'refused' if refused else 'FAILED: ' + messages[:200]}")
    return passed


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        results = [check(Path(folder) / "bank") for check in (check_growth, check_refusals)]
    sys.exit(0 if all(results) else 1)


if __name__ == "__main__":
    main()
