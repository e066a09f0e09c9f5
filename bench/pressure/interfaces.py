#!/usr/bin/env python3
"""Times one solve through `thalweg solve`, C, Fortran and Python, turn about. Needs the Python package installed."""

import argparse
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import scipy.io
import scipy.sparse
from timing import best_of, thalweg_solve

HERE = Path(__file__).resolve().parent
REPEAT = 10


def write_arrays(system: str, path: str) -> None:
    matrix, rhs = scipy.io.mmread(f"{system}.mtx").tocsr(), scipy.io.mmread(f"{system}_b.mtx")
    with open(path, "wb") as file:
        np.concatenate([[len(rhs), matrix.nnz], matrix.indptr, matrix.indices]).astype(np.int64).tofile(file)
        np.concatenate([matrix.data, rhs.ravel()]).tofile(file)


def time_python(path: str) -> None:
    import thalweg

    with open(path, "rb") as file:
        rows, entries = np.fromfile(file, np.int64, 2)
        offsets, columns = np.fromfile(file, np.int64, rows + 1), np.fromfile(file, np.int64, entries)
        values, rhs = np.fromfile(file, np.float64, entries), np.fromfile(file, np.float64, rows)
    solver = thalweg.Solver(scipy.sparse.csr_matrix((values, columns, offsets)), device="cpu")
    seconds = []
    for _ in range(REPEAT):
        start = time.perf_counter()
        solver.solve(rhs)
        seconds.append(time.perf_counter() - start)
    print(f"solve_s={min(seconds)} residual={solver.residual}")


def compile_callers(folder: str) -> None:
    def pkg_config(question: str) -> list[str]:
        return shlex.split(subprocess.check_output(["pkg-config", question, "thalweg"], text=True))

    link = [*pkg_config("--libs"), f"-Wl,-rpath,{pkg_config('--variable=libdir')[0]}"]
    module = f"{pkg_config('--variable=includedir')[0]}/thalweg.f90"
    subprocess.run(
        ["mpicc", "-O2", HERE / "time_solve.c", *pkg_config("--cflags"), *link, "-o", "c"], check=True, cwd=folder
    )
    subprocess.run(["mpifort", "-O2", module, HERE / "time_solve.f90", *link, "-o", "fortran"], check=True, cwd=folder)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("system", help="as named to make_system.py")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--as-python-caller", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.as_python_caller:
        return time_python(arguments.system)
    with tempfile.TemporaryDirectory() as folder:
        compile_callers(folder)
        arrays = f"{folder}/arrays"
        write_arrays(arguments.system, arrays)
        callers = {
            "C": [f"{folder}/c"],
            "Fortran": [f"{folder}/fortran"],
            "Python": [sys.executable, __file__, "--as-python-caller"],
        }
        runs = {name: ["env", "OMP_NUM_THREADS=2", *caller, arrays] for name, caller in callers.items()}
        best = best_of({"thalweg solve": thalweg_solve(arguments.system, repeat=REPEAT)} | runs, arguments.rounds)
    for name, figures in best.items():
        print(
            f"{name:14} {figures['solve_s']:8.4f} s {figures['solve_s'] / best['thalweg solve']['solve_s'] - 1:+6.0%}"
        )


if __name__ == "__main__":
    main()
