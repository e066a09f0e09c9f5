"""Tests of the installed Python package; scripts/test-library runs them."""

import subprocess
import sys

import numpy as np
import pytest
import scipy.sparse as sp
import thalweg

CHAIN = sp.diags([-1.0, 2.0, -1.0], [-1, 0, 1], (30, 30))
GRID = sp.kronsum(CHAIN, CHAIN).tocsr()
EXACT = np.random.default_rng(1).normal(size=900)


@pytest.mark.parametrize(
    "form",
    [sp.csr_matrix, sp.csc_array, sp.coo_matrix, sp.lil_matrix, lambda a: a.toarray(), lambda a: a.astype(np.int32)],
)
def test_takes_any_form_of_matrix(form):
    assert thalweg.solve(form(GRID), GRID @ EXACT, rtol=1e-12) == pytest.approx(EXACT, abs=1e-9)


def test_takes_strided_vectors_and_columns():
    b = np.column_stack([GRID @ EXACT, EXACT])
    solver = thalweg.Solver(GRID, method="two-level", elements_per_vertex=20)
    assert solver.solve(b[:, 0]) == pytest.approx(EXACT, abs=1e-5)
    assert solver.solve(b[:, :1]).shape == (900, 1)
    solver.refresh(2 * GRID)
    assert solver.solve(b[:, 0]) == pytest.approx(EXACT / 2, abs=1e-5)


def test_faults_are_exceptions():
    with pytest.raises(ValueError, match="not symmetric"):
        thalweg.Solver(sp.triu(GRID) + 0.5 * sp.tril(GRID, -1))
    with pytest.raises(ValueError, match="not square"):
        thalweg.Solver(GRID[:10])
    with pytest.raises(TypeError):
        thalweg.Solver(GRID * 1j)
    solver = thalweg.Solver(GRID, max_iterations=2)
    with pytest.raises(ValueError, match="900 rows"):
        solver.solve(np.ones(5))
    with pytest.raises(thalweg.NotConverged):
        solver.solve(EXACT)
    solver.close()
    with pytest.raises(ValueError, match="null"):
        solver.solve(EXACT)


def test_ranks_give_their_own_rows():
    program = """
import numpy as np, pytest, scipy.sparse as sp, thalweg
from mpi4py import MPI
own = slice(500 * MPI.COMM_WORLD.rank, 500 * MPI.COMM_WORLD.rank + 500)
matrix, exact = sp.diags([-1.0, 2.0, -1.0], [-1, 0, 1], (1000, 1000)).tocsr(), np.arange(1000.0)
x = thalweg.solve(matrix[own], (matrix @ exact)[own], rtol=1e-12, comm=MPI.COMM_WORLD)
assert abs(x - exact[own]).max() < 1e-5
short_on_one = slice(1000 - MPI.COMM_WORLD.rank)
with pytest.raises(ValueError, match="1000 by 999"):
    thalweg.Solver(matrix[own, short_on_one], comm=MPI.COMM_WORLD)
with pytest.raises(ValueError, match="499"):
    thalweg.solve(matrix[own], exact[short_on_one][own], comm=MPI.COMM_WORLD)
"""
    subprocess.run(["mpirun", "-n", "2", sys.executable, "-c", program], check=True, timeout=120)
