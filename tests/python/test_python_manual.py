"""Runs the examples of docs/python.md, and the Python part of the walk beside mirt."""

import doctest
import re

import pytest

from harness import ROOT


def test_the_examples_run_and_say_what_they_print(tmp_path, monkeypatch, capsys):
    (tmp_path / "docs").symlink_to(ROOT / "docs")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "agg")
    page, names = (ROOT / "docs/python.md").read_text(), {}
    for example in re.findall(r"^```python\n(.*?)^```", page, re.MULTILINE | re.DOTALL):
        exec(example, names)
    assert names["fit"].items["b"].to_numpy() == pytest.approx(names["np"].linspace(-1.5, 1.5, 10), abs=0.3)
    assert names["workspace"].status().responses == 10 and "<svg" in (tmp_path / "bank.html").read_text()
    assert f"# {capsys.readouterr().out.splitlines()[0]} ..." in page


def test_the_walk_beside_mirt_shows_what_python_prints(monkeypatch):
    monkeypatch.chdir(ROOT / "docs/examples")
    [session] = re.findall(r"^```pycon\n(.*?)^```", (ROOT / "docs/walks/mirt.md").read_text(), re.MULTILINE | re.DOTALL)
    result = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(session, {}, "mirt.md", None, 0))
    assert (result.failed, result.attempted) == (0, session.count(">>> "))
