#!/usr/bin/env python3
"""Weak and strong scaling of a time step over ranks, threads and placement. Prints one CSV row for each run."""

import argparse
import csv
import itertools
import json
import os
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Run:
    ranks: int
    threads: int
    placement: str
    threads_per_core: int

    @property
    def cores_per_rank(self) -> int:
        return self.threads // self.threads_per_core

    def launcher(self, kind: str) -> list[str]:
        compact = self.placement == "compact"
        if kind == "srun":
            return [
                "srun",
                f"--ntasks={self.ranks}",
                f"--cpus-per-task={self.threads}",
                f"--threads-per-core={self.threads_per_core}",
                "--cpu-bind=cores",
                "--distribution=" + ("block:block" if compact else "cyclic:cyclic"),
            ]
        mapping = f"{'slot' if compact else 'node'}:PE={self.cores_per_rank}"
        return ["mpirun", "-n", str(self.ranks), "--map-by", mapping]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=["strong", "weak"], help="weak keeps the nodes of each core, or of each GPU")
    parser.add_argument("--nodes", type=float, default=5e5, help="in all if strong, for each core or GPU if weak")
    parser.add_argument("--ranks", type=int, nargs="+", default=[1, 2])
    parser.add_argument("--threads", type=int, nargs="+", default=[1])
    parser.add_argument("--placement", choices=["compact", "spread"], nargs="+", default=["compact"])
    parser.add_argument("--threads-per-core", type=int, choices=[1, 2], nargs="+", default=[1])
    parser.add_argument("--cores", type=int, help="leave out runs that need more cores than this")
    parser.add_argument("--device", default="cpu")
    parser.add_argument("--steps", type=int, default=20)
    parser.add_argument("--launcher", choices=["mpirun", "srun"], default="mpirun", help="Open MPI's or Slurm's")
    built = Path(__file__).resolve().parents[1] / "build/bin/thalweg"
    parser.add_argument("--program", default=os.environ.get("THALWEG_PROGRAM", str(built)))
    return parser.parse_args()


def runs_of(options: argparse.Namespace) -> Iterator[Run]:
    for choice in itertools.product(options.ranks, options.threads, options.placement, options.threads_per_core):
        run = Run(*choice)
        fits = options.cores is None or run.ranks * run.cores_per_rank <= options.cores
        if fits and run.threads % run.threads_per_core == 0:
            yield run


def measure(run: Run, nodes: float, options: argparse.Namespace) -> dict[str, float] | None:
    bench = ["bench", "kernels", "--nodes", f"{nodes:.0f}", "--steps", str(options.steps), "--stream-mb", "1"]
    places = "threads" if run.threads_per_core == 2 else "cores"
    result = subprocess.run(
        [*run.launcher(options.launcher), options.program, *bench, "--device", options.device, "--json"],
        env={**os.environ, "OMP_NUM_THREADS": str(run.threads), "OMP_PLACES": places, "OMP_PROC_BIND": "close"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        check=False,
    )
    if result.returncode != 0:
        print(f"{run} failed:\n{result.stderr}", file=sys.stderr)
        return None
    figures: dict[str, float] = json.loads(result.stdout)
    return figures


def main() -> int:
    options = parse_arguments()
    table = csv.writer(sys.stdout)
    table.writerow([*Run.__annotations__, "nodes", "iterations", "step_ms", "rct_us", "efficiency"])
    first_rct, failures = None, 0
    for run in runs_of(options):
        workers = run.ranks * (run.cores_per_rank if options.device == "cpu" else 1)
        figures = measure(run, options.nodes * (workers if options.kind == "weak" else 1), options)
        if figures is None:
            failures += 1
            continue
        rct = 1e6 * figures["step_s"] * workers / figures["nodes"]
        first_rct = first_rct or rct
        numbers = [figures["pressure_iterations_mean"], 1e3 * figures["step_s"], rct, first_rct / rct]
        table.writerow([*vars(run).values(), figures["nodes"], *(f"{number:.4g}" for number in numbers)])
        sys.stdout.flush()
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
