"""tools/check_includes.py, on small trees."""

import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "tools/check_includes.py"

CLEAN = {
    "data/error.hpp": [],
    "data/store/database.hpp": ["data/error.hpp"],
    "data/records/item.hpp": ["data/error.hpp"],
    "engine/workspace.hpp": ["data/store/database.hpp"],
    "engine/exam/loop.hpp": ["data/records/item.hpp"],
    "engine/exam/loop.cpp": ["engine/exam/loop.hpp"],
    "engine/session/session.hpp": ["engine/exam/loop.hpp", "engine/workspace.hpp"],
    "engine/engine.hpp": ["engine/session/session.hpp"],
}


def check(root, changes):
    for name, headers in (CLEAN | changes).items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        lines = (f'#include "{header if header.startswith(".") else "ogive/" + header}"\n' for header in headers)
        (root / name).write_text("#include <string>\n" + "".join(lines))
    result = subprocess.run([sys.executable, SCRIPT, root], capture_output=True, text=True)
    return result.returncode, result.stderr.splitlines()


def test_a_clean_tree_passes_though_its_umbrella_header_includes_a_subfolder(tmp_path):
    assert check(tmp_path, {}) == (0, [])


def test_a_cycle_through_three_folders_is_named_once_with_its_includes(tmp_path):
    ring = {"irt/a/x.cpp": ["irt/b/x.hpp"], "irt/b/y.cpp": ["irt/c/x.hpp"], "irt/c/z.hpp": ["irt/a/x.hpp"]}
    assert check(tmp_path, ring) == (1, ["include cycle: irt/a -> irt/b -> irt/c -> irt/a",
                                         "  irt/a/x.cpp:2 includes irt/b/x.hpp",
                                         "  irt/b/y.cpp:2 includes irt/c/x.hpp",
                                         "  irt/c/z.hpp:2 includes irt/a/x.hpp"])


@pytest.mark.parametrize("header", ["data/records/item.hpp", "./records/item.hpp"])
def test_a_subfolder_counts_against_its_parent(tmp_path, header):
    status, lines = check(tmp_path, {"data/error.cpp": [header]})
    assert (status, lines[0]) == (1, "include cycle: data -> data/records -> data")


@pytest.mark.parametrize("header", ["data/store/database.hpp", "engine/workspace.hpp", "engine/readiness/plan.hpp"])
def test_the_exam_may_not_see_the_store_even_through_another_header(tmp_path, header):
    changes = {"engine/exam/loop.cpp": ["engine/between/bank.hpp"], "engine/between/bank.hpp": [header]}
    assert check(tmp_path, changes) == (1, [f"engine/exam/ must not see {header}",
                                            "  engine/exam/loop.cpp:2 includes engine/between/bank.hpp",
                                            f"  engine/between/bank.hpp:2 includes {header}"])


def test_what_a_neighbour_includes_in_its_source_file_is_not_seen(tmp_path):
    changes = {"engine/exam/loop.cpp": ["engine/between/bank.hpp"], "engine/between/bank.hpp": [],
               "engine/between/bank.cpp": ["data/store/database.hpp"]}
    assert check(tmp_path, changes) == (0, [])
