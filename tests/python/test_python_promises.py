"""Holds the package to what each release's had: tests/releases/*/python.txt."""

import pytest

import ogive
from harness import ROOT
from release.promises import broken_promises
from release.python_package import observe_package
from release.recording import read_recording


@pytest.mark.parametrize("release", sorted(path.parent.name for path in ROOT.glob("tests/releases/*/python.txt")))
def test_every_released_name_and_parameter_is_still_there(release):
    assert broken_promises(read_recording(ROOT / "tests/releases" / release / "python.txt"), observe_package()) == []


def test_a_lost_moved_or_newly_required_parameter_is_noticed_and_an_added_one_is_not(monkeypatch):
    def changed(items, parameters, *, ax, colour=None) -> "Axes":  # noqa: F821
        pass

    before = observe_package()
    monkeypatch.setattr(ogive, "plot_curves", changed)
    monkeypatch.delattr(ogive.Report, "save")
    assert sorted(broken_promises(before, observe_package())) == [
        "ogive.Report.save is gone", "ogive.plot_curves: ax is now required",
        "ogive.plot_curves: in arguments, 1 was parameters and is items",
        "ogive.plot_curves: in arguments, 2 was items and is parameters", "ogive.plot_curves: items is now required"]
