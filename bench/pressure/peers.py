#!/usr/bin/env python3
"""Times `thalweg solve` against tuned hypre and GAMG on two cores, turn about."""

import argparse
import shlex

from timing import best_of, thalweg_solve

B = "-pc_hypre_boomeramg"
HYPRE = (
    f"-pc_type hypre {B}_coarsen_type HMIS {B}_interp_type ext+i {B}_P_max 4 {B}_no_CF "
    f"{B}_relax_type_down l1-Gauss-Seidel {B}_relax_type_up backward-l1-Gauss-Seidel"
)
PEERS = {"hypre": HYPRE, "hypre, aggressive": f"{HYPRE} {B}_agg_nl 1 {B}_agg_num_paths 2", "GAMG": "-pc_type gamg"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("systems", nargs="+", help="as named to make_system.py")
    parser.add_argument("--petsc", required=True, help="how to start petsc_solve.c: 'mpirun -n 2 ./petsc_solve'")
    parser.add_argument("--plugin", help="libthalweg_petsc.so, to time Thalweg within PETSc instead")
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    for system in arguments.systems:
        petsc = ["env", "OMP_NUM_THREADS=1", *shlex.split(arguments.petsc), f"{system}.petsc"]
        if arguments.plugin:
            cycle = [*petsc, "-dll_append", arguments.plugin, "-pc_type", "thalweg"]
            ours = {"-pc_type thalweg": cycle, "with -pc_thalweg_rtol": [*cycle, "-pc_thalweg_rtol", "1e-8"]}
        else:
            ours = {
                "Thalweg, 2 threads": thalweg_solve(system),
                "Thalweg, 2 ranks": thalweg_solve(system, ranks=2, threads=1),
            }
        best = best_of(ours | {name: petsc + options.split() for name, options in PEERS.items()}, arguments.rounds)
        peer_setup, peer_solve = (min(best[name][time] for name in PEERS) for time in ("setup_s", "solve_s"))
        print(f"{system:24} iterations  set-up s  solve s  set-up gain  solve gain")
        for name, figures in best.items():
            setup, solve = figures["setup_s"], figures["solve_s"]
            gains = f"{peer_setup / setup:12.1f} {peer_solve / solve:11.1f}" if name in ours else ""
            print(f"{name:24} {figures['iterations']:10.0f} {setup:9.4f} {solve:8.4f} {gains}", flush=True)


if __name__ == "__main__":
    main()
