#!/usr/bin/env python3
"""Records what $OGIVE_BINARY, or build/ogive, does, for the tests in tests/releases.

    tools/record_release.py promises    once for each release, into the folder named after the program's version
    tools/record_release.py python      the same for the Python package; run it with the package's interpreter
    tools/record_release.py figures     after a change that is meant to move the figures
"""

import sys
import tempfile
from pathlib import Path

from harness import ROOT
from release.figures import resumed_sessions, scenario_figures
from release.promises import observe_promises
from release.python_package import observe_package
from release.recording import Recording, write_recording
from release.scenario import Play, run_program, sql

RELEASES = ROOT / "tests" / "releases"


def recorded_releases() -> list[Path]:
    """Oldest first."""
    return sorted((path.parent for path in RELEASES.glob("*/promises.txt")),
                  key=lambda folder: [int(number) for number in folder.name.split(".")])


def played(releases: list[Path], folder: Path) -> Play:
    play = Play(folder)
    for release in releases:
        play.go_on(release)
    if play.faults:
        sys.exit("\n".join(play.faults))
    return play


def untried(promises: Recording, play: Play) -> list[str]:
    """The commands, flags and routes that the scenario leaves out."""
    missing = [subject for subject in promises if not subject.startswith(("SQL", "C++")) and subject != "ogive"
               and subject not in play.facts and subject not in play.values]
    return missing + [f"{subject} {flag}" for subject, aspects in promises.items() if subject != "ogive"
                      for flag in aspects.get("flags", {}) if flag.startswith("--") and flag not in play.tried[subject]]


def unrecorded(name: str, scratch: Path) -> tuple[Path, str]:
    """The file of this name for the program's release, and its heading."""
    version = run_program(scratch, "--version").stdout.split()[-1]
    path = RELEASES / version / name
    if path.exists():
        sys.exit(f"{path} is recorded, and a release's promises never change")
    return path, f"Recorded from ogive {version} by tools/record_release.py. It never changes."


def record_promises(scratch: Path) -> None:
    path, heading = unrecorded("promises.txt", scratch)
    release = path.parent
    if not (release / "scenario.txt").exists():
        sys.exit(f"{release} needs a scenario.txt and inputs/ for what is new in it")
    play = played([*recorded_releases(), release], scratch / "scenario")
    promises = observe_promises(play)
    if missing := untried(promises, play):
        sys.exit("The scenario never runs:\n  " + "\n  ".join(missing))
    [(database_format,)] = sql(play.folder / "ogive.db", "PRAGMA user_version")
    write_recording(release / "open-sessions.txt", resumed_sessions(f"format-{database_format}", scratch), heading)
    write_recording(path, promises, heading)


def record_python(scratch: Path) -> None:
    path, heading = unrecorded("python.txt", scratch)
    write_recording(path, observe_package(), heading)


def record_figures(scratch: Path) -> None:
    play = played(recorded_releases(), scratch / "scenario")
    write_recording(RELEASES / "figures.txt", scenario_figures(play.figures),
                    "Written by `tools/record_release.py figures`, from the releases' scenarios.")


if __name__ == "__main__":
    recorders = {"promises": record_promises, "python": record_python, "figures": record_figures}
    if len(sys.argv) != 2 or sys.argv[1] not in recorders:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as name:
        recorders[sys.argv[1]](Path(name))
