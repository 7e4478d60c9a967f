"""Fixtures for tests that drive the real binary."""

import os
from pathlib import Path

import pytest

from harness import ROOT
from program import Ogive
from serving import serve  # noqa: F401 (a fixture)


@pytest.fixture
def ogive(tmp_path):
    return Ogive(tmp_path)


@pytest.fixture(scope="session")
def shared():
    """Real data and peers' figures, which are not part of the project."""
    folder = Path(os.environ.get("OGIVE_SHARED", ROOT.parent / "shared"))
    if not folder.is_dir():
        pytest.skip("the shared data folder (../shared or $OGIVE_SHARED) is absent")
    return folder
