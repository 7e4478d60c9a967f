#!/usr/bin/env python3
"""Times `ogive fit` beside mirt and TAM on simulated logs, and checks that its likelihood is no worse.

The peers are installed from conda-forge with micromamba, unless the prefix has them. All four rows take about ten
minutes, nearly all of it the peers' on row 3.
"""

import argparse
import json
import math
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
import harness  # noqa: E402

PACKAGES = ["r-base", "r-mirt", "r-tam"]


class Row(NamedTuple):
    model: str
    learners: int
    items: int
    answers_each: int
    peers: tuple[str, ...]


ROWS = [Row("2pl", 20_000, 50, 50, ("mirt", "tam")), Row("2pl", 5_000, 300, 40, ("mirt", "tam")),
        Row("2pl", 20_000, 1_000, 50, ("mirt", "tam")), Row("3pl", 5_000, 300, 40, ("mirt",))]


class Run(NamedTuple):
    fit_seconds: float
    cpu_seconds: float  # A peer's is of its fit; ours is of the whole command.
    command_seconds: float
    loglik: float


def install_peers(prefix: Path) -> None:
    if not all((prefix / "lib/R/library" / name).exists() for name in ("mirt", "TAM")):
        subprocess.run(["micromamba", "install" if (prefix / "conda-meta").exists() else "create", "--yes", "--prefix",
                        str(prefix), "--channel", "conda-forge", *PACKAGES], check=True)


def run_peer(prefix: Path, peer: str, model: str, log: Path, parameters: Path) -> Run:
    script = Path(__file__).with_name("fit_peer.R")
    started = time.perf_counter()
    output = subprocess.check_output([prefix / "bin/Rscript", script, peer, model, log, parameters], text=True)
    seconds, cpu_seconds, loglik = map(float, output.split()[-3:])
    return Run(seconds, cpu_seconds, time.perf_counter() - started, loglik)


def run_ogive(model: str, log: Path) -> Run:
    with tempfile.TemporaryFile() as output:
        cost = harness.measure(harness.BINARY, "fit", log, "--model", model, "--prior", "none", "--json", stdout=output)
        output.seek(0)
        result = json.load(output)
    if not result["converged"]:
        sys.exit(f"ogive did not converge on {log}")
    return Run(result["fit_seconds"], cost.cpu_seconds, cost.seconds, result["loglik"])


def exact_loglik(log: Path, parameters: Path) -> float:
    """On 81 nodes in double precision. A peer's own figure carries the error of its grid, in either direction."""
    nodes = [step * 0.15 for step in range(-40, 41)]
    table = {}
    for row in harness.read_csv(parameters):
        item = harness.Item(row["item"], float(row["a"]), float(row["b"]), float(row["c"]))
        chances = [min(max(item.probability(node), 1e-15), 1 - 1e-15) for node in nodes]
        table[item.name, "1"] = [math.log(chance) for chance in chances]
        table[item.name, "0"] = [math.log1p(-chance) for chance in chances]
    prior = [math.log(0.15 / math.sqrt(2 * math.pi)) - node * node / 2 for node in nodes]
    terms: dict[str, list[list[float]]] = {}
    for row in harness.read_csv(log):
        terms.setdefault(row["learner"], [prior]).append(table[row["item"], row["correct"]])
    total = 0.0
    for rows in terms.values():
        joint = list(map(sum, zip(*rows)))
        top = max(joint)
        total += top + math.log(sum(math.exp(value - top) for value in joint))
    return total


def measure(row: Row, prefix: Path, repeats: int, folder: Path) -> bool:
    """Prints one row's table, and says whether our likelihood was no worse."""
    generator = random.Random(1)
    bank = harness.simulated_bank(row.items, row.model == "3pl", generator)
    log = harness.write_csv(folder / "log.csv", "learner,item,correct",
                            harness.simulated_log(bank, row.learners, row.answers_each, generator))
    harness.ogive("fit", log, "--model", row.model, "--prior", "none", "-o", folder / "ogive.csv")
    # Our runs are spread between the peers', so that a busy moment cannot spoil them all.
    ours = [run_ogive(row.model, log) for _ in range(repeats)]
    runs = {}
    for peer in row.peers:
        runs[peer] = run_peer(prefix, peer, row.model, log, folder / f"{peer}.csv")
        ours += [run_ogive(row.model, log) for _ in range(repeats)]
    runs["ogive"] = best = Run._make(min(column) for column in zip(*ours))
    exact = {name: exact_loglik(log, folder / f"{name}.csv") for name in runs}

    print(f"\n{row.model}, {row.learners:,} learners x {row.items:,} items x {row.answers_each} answers each")
    print(f"{'':6}{'fit s':>10}{'CPU s':>10}{'command s':>11}{'own loglik':>14}{'exact loglik':>14}")
    for name, run in runs.items():
        print(f"{name:6}{run.fit_seconds:10.4f}{run.cpu_seconds:10.3f}{run.command_seconds:11.3f}{run.loglik:14.3f}"
              f"{exact[name]:14.3f}")
    # Time that a peer spent waiting for a core is not held against it.
    fastest = min(min(runs[peer].fit_seconds, runs[peer].cpu_seconds) for peer in row.peers)
    no_worse = all(exact["ogive"] >= exact[peer] - 0.01 for peer in row.peers)
    print(f"{fastest / best.fit_seconds:,.0f} times the faster peer's speed; likelihood "
          f"{'no worse' if no_worse else 'WORSE'}", flush=True)
    return no_worse


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--prefix", type=Path, default=harness.ROOT / "build" / "peers", help="where the peers live")
    parser.add_argument("--rows", type=int, nargs="+", choices=range(1, len(ROWS) + 1), default=[1, 2, 3, 4])
    parser.add_argument("--repeats", type=int, default=10, help="runs of ogive before and after each peer")
    parser.add_argument("--faster-peer-only", action="store_true", help="leave out mirt where TAM runs")
    arguments = parser.parse_args()
    install_peers(arguments.prefix)
    rows = [ROWS[number - 1] for number in arguments.rows]
    if arguments.faster_peer_only:
        rows = [row._replace(peers=row.peers[-1:]) for row in rows]
    with tempfile.TemporaryDirectory() as folder:
        passed = [measure(row, arguments.prefix, arguments.repeats, Path(folder)) for row in rows]
    sys.exit(0 if all(passed) else 1)


if __name__ == "__main__":
    main()
