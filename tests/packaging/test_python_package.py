"""pip builds the last commit from its git URL, once. CMAKE_ARGS and CMake's own variables can make that cheaper."""

import json
import os
import re
import shutil
import subprocess
import sys
import zipfile

import pytest

from harness import ROOT, ogive

ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}


def run(*words, cwd, **variables):
    result = subprocess.run(list(map(str, words)), cwd=cwd, env=ENVIRONMENT | variables, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """It holds the wheel, and a new environment with that and the system's pandas."""
    folder = tmp_path_factory.mktemp("python")
    run(sys.executable, "-m", "venv", "--system-site-packages", "env", cwd=folder)
    commit = run("git", "rev-parse", "HEAD", cwd=ROOT).strip()
    run("env/bin/pip", "wheel", "--no-index", "--no-deps", "--no-build-isolation", f"git+{ROOT.as_uri()}@{commit}",
        cwd=folder, TMPDIR=str(folder), CCACHE_BASEDIR=str(folder))
    run("env/bin/pip", "install", "--no-index", *folder.glob("*.whl"), cwd=folder)
    return folder


def test_the_wheel_has_the_programs_version_and_its_types(folder):
    [wheel] = folder.glob(f"ogive-{ogive('--version')['version']}-cp*.whl")
    names = set(zipfile.ZipFile(wheel).namelist())
    assert {"ogive/py.typed", "ogive/_core.pyi", "ogive/_operations.py"} <= names
    assert "ogive/_operations.pyi" not in names and not any("__pycache__" in name for name in names)


def test_the_installed_package_fits_as_the_command_does_and_opens_a_database(folder):
    (folder / "log.csv").write_text("learner,item,correct\n" + "".join(
        f"u{learner},q{item},{int((learner * 7 + item * learner) % 11 + learner % 9 > 6 + item)}\n"
        for learner in range(200) for item in range(5)))
    script = """if True:
        import json, ogive, pandas
        log = pandas.read_csv("log.csv")
        added = ogive.Workspace("new.db", create=True).import_responses(log).added
        print(json.dumps([ogive.__file__, ogive.__version__, ogive.fit(log, model="2pl").loglik, added]))"""
    file, version, loglik, added = json.loads(run("env/bin/python", "-c", script, cwd=folder))
    assert file.startswith(str(folder / "env")) and version == ogive("--version")["version"] and added == 1000
    assert loglik == pytest.approx(ogive("fit", folder / "log.csv", "--model", "2pl")["loglik"], abs=1e-3)


def test_the_manuals_example_runs_in_r(folder):
    if not shutil.which("Rscript") or subprocess.run(["Rscript", "-e", "library(reticulate)"]).returncode != 0:
        pytest.skip("R with reticulate is not installed")
    [example] = re.findall(r"^```r\n(.*?)^```", (ROOT / "docs/python.md").read_text(), re.MULTILINE | re.DOTALL)
    (folder / "example.R").write_text(example + "stopifnot(fit$responses == 9900, is.data.frame(fit$items))\n"
                                                'write.csv(marks, "marks.csv"); cat(sprintf("%.6f", fit$loglik))\n')
    output = run("Rscript", "example.R", cwd=folder, RETICULATE_PYTHON=str(folder / "env/bin/python"))
    expected = ogive("fit", folder / "marks.csv", "--model", "2pl", "--prior", "none")
    assert float(output.split()[-1]) == pytest.approx(expected["loglik"], abs=1e-3)
