"""What the pressure benchmarks share: running contenders turn about, and keeping each one's best."""

import json
import os
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

Figures = dict[str, float]
PROGRAM = os.environ.get("THALWEG_PROGRAM", str(Path(__file__).resolve().parents[2] / "build/bin/thalweg"))


def thalweg_solve(system: str, *options: str, ranks: int = 1, threads: int = 2, repeat: int = 3) -> list[str]:
    launcher = ["env", f"OMP_NUM_THREADS={threads}", *(["mpirun", "-n", str(ranks)] if ranks > 1 else [])]
    files = [f"{system}.mtx", "--rhs", f"{system}_b.mtx"]
    return [*launcher, PROGRAM, "solve", *files, "--device", "cpu", "--repeat", str(repeat), "--json", *options]


def measure(command: Sequence[str]) -> Figures:
    """Runs a command that prints JSON or name=value pairs."""
    output = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    if output.startswith("{"):
        figures = json.loads(output)
        return {**figures, "coarsest": figures["levels"][-1]}
    return {name: float(value) for name, value in (pair.split("=") for pair in output.split() if "=" in pair)}


def best_of(contenders: Mapping[str, Sequence[str]], rounds: int) -> dict[str, Figures]:
    best: dict[str, Figures] = {}
    for _ in range(rounds):
        for name, command in contenders.items():
            figures = measure(command)
            # PETSc judges by its recurrence, so its true residual may end a little above the tolerance.
            if not figures["residual"] <= 2e-8:
                raise SystemExit(f"{name} left a residual of {figures['residual']}")
            kept = best.setdefault(name, figures)
            kept.update(
                {time: min(kept[time], figures[time]) for time in ("setup_s", "solve_s", "graph_s") if time in figures}
            )
    return best
