#!/usr/bin/env python3
"""The trends of two-level deflation (Gava 2022): iterations against the graph's size, threads, and the variants."""

import argparse
import tempfile

import numpy as np
from timing import best_of, measure, thalweg_solve

VARIANTS = [
    "graph_solver=direct",
    "graph_solver=pcg",
    "graph_solver=pipelined",
    "ghost_layers=2",
    "ghost_layers=3",
    "gather=2 placement=compact",
    "gather=2 placement=scatter",
    "gather=2 placement=stride",
]


def two_level(settings: str) -> list[str]:
    return ["--method", "two-level", *(f"--set={setting}" for setting in settings.split())]


def sweep_graph_sizes(system: str, rounds: int) -> None:
    print("elements/vertex  vertices  iterations | host graph s: direct  PCG, 1 thread  PCG, 2 threads")
    sizes, iterations = [], []
    for elements in (16000, 4000, 1000, 250, 60):
        ways = {"direct": ("direct", 2), "one": ("pcg", 1), "two": ("pcg", 2)}
        runs = {
            name: thalweg_solve(
                system, *two_level(f"elements_per_vertex={elements} graph_solver={solver}"), threads=threads, repeat=1
            )
            for name, (solver, threads) in ways.items()
        }
        best = best_of(runs, rounds)
        sizes.append(best["direct"]["coarsest"])
        iterations.append(best["direct"]["iterations"])
        times = " ".join(f"{figures['graph_s']:15.4f}" for figures in best.values())
        print(f"{elements:15} {sizes[-1]:9} {iterations[-1]:11} |      {times}", flush=True)
    print(f"Iterations go as vertices^{np.polyfit(np.log(sizes), np.log(iterations), 1)[0]:.2f}")


def compare_variants(system: str, ranks: int) -> None:
    print(f"{'variant':28} iterations  difference from direct")
    with tempfile.TemporaryDirectory() as folder:
        solutions = []
        for variant in VARIANTS:
            options = [*two_level(variant), "--solution", f"{folder}/x.mtx"]
            figures = measure(thalweg_solve(system, *options, ranks=ranks, threads=1, repeat=1))
            solutions.append(np.loadtxt(f"{folder}/x.mtx", skiprows=2))
            difference = np.linalg.norm(solutions[-1] - solutions[0]) / np.linalg.norm(solutions[0])
            print(f"{variant:28} {figures['iterations']:10} {difference:11.1e}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("system", help="as named to make_system.py")
    parser.add_argument("--ranks", type=int, default=4, help="for the variants")
    parser.add_argument("--rounds", type=int, default=1)
    arguments = parser.parse_args()
    sweep_graph_sizes(arguments.system, arguments.rounds)
    compare_variants(arguments.system, arguments.ranks)


if __name__ == "__main__":
    main()
