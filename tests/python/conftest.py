"""These tests import the package that was built beside the program, in python/ogive."""

import sys

import pytest

from harness import BINARY

sys.path.insert(0, str(BINARY.parent / "python"))


def pytest_pycollect_makemodule():
    cache = BINARY.parent / "CMakeCache.txt"
    if cache.exists() and "OGIVE_SANITIZE:BOOL=ON" in cache.read_text():
        pytest.skip("a build with the sanitizers has no Python package")
