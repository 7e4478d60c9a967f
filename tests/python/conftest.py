"""These tests import the package that was built beside the program, in python/ogive."""

import sys

from harness import BINARY

sys.path.insert(0, str(BINARY.parent / "python"))

# A build with the sanitizers has no Python package.
CACHE = BINARY.parent / "CMakeCache.txt"
if CACHE.exists() and "OGIVE_SANITIZE:BOOL=ON" in CACHE.read_text():
    collect_ignore_glob = ["test_*.py"]
