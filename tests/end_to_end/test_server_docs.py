"""Runs the two integrations of docs/http-api.md as they stand there."""

import json
import os
import re
import subprocess
from pathlib import Path

MANUAL = (Path(__file__).parents[2] / "docs" / "http-api.md").read_text()


def run_example(language, command, ogive, server, token):
    code, = re.findall(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL)
    environment = {"PATH": os.environ["PATH"], "OGIVE_URL": server.url, "OGIVE_TOKEN": token}
    result = subprocess.run([*command, code], cwd=ogive.folder, env=environment, capture_output=True, text=True,
                            timeout=120)
    assert result.returncode == 0, result.stdout + result.stderr
    return [line for line in result.stdout.splitlines() if line]


def test_the_curl_and_javascript_integrations(serve, ogive):
    server = serve()
    bank, calibration, responses, readiness, links = map(
        json.loads, run_example("sh", ["sh", "-ec"], ogive, server, server.owner_token))
    assert (bank["added"], calibration["calibration"], responses["added"], readiness["answers"]) == (4, 1, 2, 2)
    assert "9 is 3 x 3." in (ogive.folder / "ada.html").read_text()

    *misses, verdict = run_example("js", ["node", "--input-type=module", "--eval"], ogive, server,
                                   links["results"][0]["token"])
    assert sorted(misses) == ["Missed q1: Seven eights are 56.", "Missed q3: Hexa- means six.",
                              "Missed q4: 9 is 3 x 3."]
    assert re.fullmatch(r"Chance of passing: \d+% \(too_early\)", verdict)
    assert ogive.sql("SELECT exam, learner FROM readiness") == [("maths", "ada")]
