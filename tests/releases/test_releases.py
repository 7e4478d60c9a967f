"""Today's program against what was recorded from each release. README.md explains the recordings."""

import pytest

from record_release import RELEASES, recorded_releases
from release.figures import moved_figures, resumed_sessions, scenario_figures
from release.promises import broken_promises, observe_promises
from release.recording import read_recording
from release.scenario import Play


def assert_none(faults, advice):
    if faults:
        pytest.fail("\n".join([advice, *faults]), pytrace=False)


def test_every_command_route_and_column_is_as_promised_and_the_figures_have_not_drifted(tmp_path):
    play = Play(tmp_path / "scenario")
    for release in recorded_releases():
        play.go_on(release)
        assert_none(play.faults + broken_promises(read_recording(release / "promises.txt"), observe_promises(play)),
                    f"Release {release.name} promised otherwise:")
    assert_none(moved_figures(read_recording(RELEASES / "figures.txt"), scenario_figures(play.figures)),
                "If these are meant to move, run `tools/record_release.py figures` and say why in the commit:")


@pytest.mark.parametrize("release", recorded_releases(), ids=lambda folder: folder.name)
def test_open_sessions_end_as_they_would_have(release, tmp_path):
    recorded = read_recording(release / "open-sessions.txt")
    assert {session["end"]["mode"] for session in recorded.values()} >= {"adaptive", "mock", "practice"}
    [database_format] = {subject.split()[0] for subject in recorded}
    assert_none(moved_figures(recorded, resumed_sessions(database_format, tmp_path)),
                f"Release {release.name} went on differently:")
