"""The pages word a forecast as the terminal and the reports do."""

import json
import re
import subprocess

from harness import ROOT, write_csv

ROWS_OF_THE_PAGES = """
const { VERDICTS, forecast, forecastRange } = await import(process.argv[1]);
const rows = JSON.parse(process.argv[2]).map((it) => [it.learner, VERDICTS[it.verdict].name].concat(
  it.verdict === "too_early" ? [] : [forecast(it.pass_probability), forecast(it.expected_score), forecastRange(it)]));
console.log(JSON.stringify(rows));
"""


def test_verdicts_and_rounded_forecasts_are_the_same_on_the_pages(ogive):
    ogive.text("import", "parameters", write_csv(ogive.folder / "p.csv", "item,a,b", (
        (f"q{n}", 1, 0) for n in range(100))))
    answers = [(f"right{right}", f"q{n}", int(n < right)) for right in (0, 62, 70, 78, 100) for n in range(100)]
    ogive.text("import", "responses", write_csv(ogive.folder / "r.csv", "learner,item,correct", [
        *answers, ("new", "q1", 1)]))

    table = ogive.text("readiness", "--all").split("\n\n")[0].splitlines()[1:]
    rows = [[cell for cell in re.split("  +", line)[:-1] if cell != "-"] for line in table]
    assert {row[1] for row in rows} == {"Ready", "Borderline", "Not yet", "Too early to tell"}
    assert {"1%", "99%"} <= {cell for row in rows for cell in row}

    module = (ROOT / "tools" / "web" / "shared" / "format.js").as_uri()
    pages = subprocess.run(["node", "--input-type=module", "--eval", ROWS_OF_THE_PAGES, module,
                            ogive.text("readiness", "--all", "--json")], capture_output=True, text=True, check=True)
    assert json.loads(pages.stdout) == rows
