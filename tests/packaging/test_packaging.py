"""The ways in which ogive reaches other machines and programs. Needs the build that tools/test.sh makes."""

import gzip
import json
import os
import re
import sqlite3
import subprocess
from contextlib import closing

import pytest

from harness import BINARY, ROOT
from server_process import ServerProcess

BUILD = BINARY.parent
EXAMPLES = ROOT / "docs" / "examples"
WITHOUT_SQLITE = "-DCMAKE_DISABLE_FIND_PACKAGE_SQLite3=ON"


def run(*words, cwd=None, status=0):
    result = subprocess.run(list(map(str, words)), cwd=cwd, capture_output=True, text=True)
    assert result.returncode == status, result.stdout + result.stderr
    return result.stdout + result.stderr


def build(source, folder, *options):
    run("cmake", "-S", source, "-B", folder, "-G", "Ninja", *options)
    run("cmake", "--build", folder, "--parallel", os.cpu_count())


def check_fit_and_score(folder):
    output = run(folder / "fit_and_score")
    pairs = re.findall(r"(-?[\d.]+) \(true (-?[\d.]+)\)", output)
    assert len(pairs) == 12 and all(abs(float(found) - float(true)) < 0.2 for found, true in pairs)
    assert float(re.search(r"ability (\S+),", output)[1]) > 0.5
    assert "sqlite" not in run("ldd", folder / "fit_and_score").lower()


def check_adaptive_exam(folder):
    output = run(folder / "adaptive_exam", folder / "exam.db", EXAMPLES / "questions.csv", EXAMPLES / "votes.csv")
    with closing(sqlite3.connect(folder / "exam.db")) as database:
        [(answers, chance)] = database.execute("SELECT answers, pass_probability FROM readiness").fetchall()
    assert answers == 10 and chance < 0.5
    assert float(output.split()[-1]) == pytest.approx(chance, abs=1e-4)


def check_program(prefix, folder):
    """The demo and the server, from a folder that holds nothing."""
    folder.mkdir()
    program = prefix / "bin" / "ogive"
    assert run(program, "--version") == run(BINARY, "--version")
    demo = json.loads(subprocess.check_output([program, "demo", "--json"], cwd=folder))
    assert 0 < demo["readiness"]["pass_probability"] < 1
    server = ServerProcess([program, "--db", demo["database"], "serve"], folder)
    try:
        assert [server.request("GET", path).status for path in ("/healthz", "/", "/owner")] == [200, 200, 200]
    finally:
        assert server.stop() == 0


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    """An installation that was moved afterwards, so that it cannot rest on its own path."""
    folder = tmp_path_factory.mktemp("installed")
    run("cmake", "--install", BUILD, "--prefix", folder / "first")
    return (folder / "first").rename(folder / "moved")


def test_the_installed_program_runs_and_brings_its_manual(prefix, tmp_path):
    check_program(prefix, tmp_path / "empty")
    for path, words in [("man/man1/ogive.1", ["manual"]), ("bash-completion/completions/ogive", ["completion", "bash"]),
                        ("zsh/site-functions/_ogive", ["completion", "zsh"])]:
        assert (prefix / "share" / path).read_text() == run(BINARY, *words)
    assert [path for path in prefix.rglob("*.cmake") if str(ROOT) in path.read_text()] == []


def test_the_installed_headers_are_those_that_the_two_entry_points_need(prefix):
    reached, waiting = set(), ["ogive/irt/irt.hpp", "ogive/engine/engine.hpp"]
    while waiting:
        header = waiting.pop()
        if header not in reached:
            reached.add(header)
            text = (prefix / "include" / header).read_text()
            assert re.findall(r"#include <(.*[./].*)>", text) == [], f"{header} needs more than the standard library"
            waiting += re.findall(r'#include "(.*)"', text)
    assert {str(path.relative_to(prefix / "include")) for path in (prefix / "include").rglob("*.hpp")} == reached


def test_find_package_gives_both_libraries(prefix, tmp_path):
    build(prefix / "share/doc/ogive/docs/examples", tmp_path, f"-DCMAKE_PREFIX_PATH={prefix}")
    check_fit_and_score(tmp_path)
    check_adaptive_exam(tmp_path)


def test_find_package_gives_the_mathematics_where_there_is_no_sqlite(prefix, tmp_path):
    build(EXAMPLES, tmp_path, f"-DCMAKE_PREFIX_PATH={prefix}", WITHOUT_SQLITE)
    check_fit_and_score(tmp_path)
    assert not (tmp_path / "adaptive_exam").exists()


@pytest.mark.parametrize("component, message", [("engine", "SQLite3"), ("server", 'no component "server"')])
def test_a_component_that_cannot_be_had_is_refused_with_the_cause(prefix, tmp_path, component, message):
    (tmp_path / "CMakeLists.txt").write_text("cmake_minimum_required(VERSION 3.21)\nproject(user CXX)\n"
                                             f"find_package(ogive 0.1 REQUIRED COMPONENTS {component})\n")
    output = run("cmake", "-S", tmp_path, "-B", tmp_path / "build", f"-DCMAKE_PREFIX_PATH={prefix}", WITHOUT_SQLITE,
                 status=1)
    assert message in " ".join(output.split())


def test_fetching_the_last_commit_gives_the_mathematics_without_sqlite_and_then_the_engine(tmp_path):
    commit = run("git", "rev-parse", "HEAD", cwd=ROOT).strip()
    build(EXAMPLES, tmp_path, f"-DOGIVE_GIT_URL={ROOT.as_uri()}", f"-DOGIVE_GIT_TAG={commit}", WITHOUT_SQLITE,
          "-DOGIVE_WHOLE_UNITS=ON")
    check_fit_and_score(tmp_path)
    assert [path.name for path in tmp_path.rglob("libogive_*")] == ["libogive_irt.a"]

    build(EXAMPLES, tmp_path, WITHOUT_SQLITE.replace("=ON", "=OFF"))
    check_adaptive_exam(tmp_path)
    assert "CMAKE_BUILD_TYPE:STRING=\n" in (tmp_path / "CMakeCache.txt").read_text()


def test_the_debian_package_runs_and_depends_on_every_library_that_it_loads(tmp_path):
    run("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", tmp_path)
    [package] = tmp_path.glob("ogive_*.deb")
    run("dpkg-deb", "--extract", package, tmp_path / "root")
    prefix = tmp_path / "root" / "usr"
    check_program(prefix, tmp_path / "empty")
    assert gzip.decompress((prefix / "share/man/man1/ogive.1.gz").read_bytes()).decode() == run(BINARY, "manual")
    assert (prefix / "share/zsh/vendor-completions/_ogive").exists()

    depends = {entry.split()[0] for entry in run("dpkg-deb", "--field", package, "Depends").split(",")}
    libraries = re.findall(r"NEEDED +(\S+)", run("objdump", "-p", prefix / "bin/ogive"))
    assert any("sqlite" in library for library in libraries)
    for library in libraries:
        owners = {line.split(":")[0] for line in run("dpkg", "--search", f"*/{library}").splitlines()}
        assert owners & depends, library
