"""A rod's system as a SciPy matrix."""

import numpy as np
import scipy.sparse
import thalweg

rows = 999
h = 1 / (rows + 1)
matrix = scipy.sparse.diags([-1.0, 2.0, -1.0], [-1, 0, 1], (rows, rows))

solver = thalweg.Solver(matrix)
u = solver.solve(np.full(rows, 2 * h * h))
print(f"{solver.iterations} iterations, u(1/2) = {u[rows // 2]:.8f}")
assert abs(u[rows // 2] - 0.25) < 1e-8
