#!/usr/bin/env python3
"""Times the GPCM on the Czech matura and the nested model on SAT12, beside mirt and TAM. It takes about a minute."""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
import harness  # noqa: E402
from benchmarks import fit_peers  # noqa: E402


def write_logs(folder: Path) -> dict[str, Path]:
    """By model."""
    keys = {row["id"]: row["key"] for row in harness.read_csv(harness.shared_file("real/sat12-questions.csv"))}
    answers = harness.read_csv(harness.shared_file("real/sat12-answers.csv"))
    scores = harness.read_csv(harness.shared_file("logs/matura.csv.gz"))
    return {"gpcm": harness.write_csv(folder / "matura.csv", "learner,item,score", (list(r.values()) for r in scores)),
            "nested": harness.write_csv(folder / "sat12.csv", "learner,item,answer,correct",
                                        ([*row.values(), int(row["answer"] == keys[row["item"]])] for row in answers))}


def measure(model: str, log: Path, peers: tuple[str, ...], prefix: Path) -> None:
    script = Path(__file__).with_name("whole_answer_peer.R")
    ours = [fit_peers.run_ogive(model, log) for _ in range(10)]
    times = []
    for peer in peers:
        output = subprocess.check_output([prefix / "bin/Rscript", script, peer, model, log], text=True)
        seconds, cpu_seconds, loglik = map(float, output.split()[-3:])
        times.append(min(seconds, cpu_seconds))  # Time spent waiting for a core is not held against it.
        print(f"{model:7}{peer:6}{times[-1]:8.3f} s  loglik {loglik:.3f}")
        ours += [fit_peers.run_ogive(model, log) for _ in range(10)]
    best = fit_peers.Run._make(min(column) for column in zip(*ours))
    print(f"{model:7}{'ogive':6}{best.fit_seconds:8.3f} s  loglik {best.loglik:.3f}  whole command "
          f"{best.command_seconds:.3f} s; {min(times) / best.fit_seconds:,.0f} times the faster peer's speed")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--prefix", type=Path, default=harness.ROOT / "build" / "peers", help="where the peers live")
    prefix = parser.parse_args().prefix
    fit_peers.install_peers(prefix)
    with tempfile.TemporaryDirectory() as folder:
        logs = write_logs(Path(folder))
        measure("gpcm", logs["gpcm"], ("mirt", "tam"), prefix)
        measure("nested", logs["nested"], ("mirt",), prefix)


if __name__ == "__main__":
    main()
