"""Thalweg's pressure solver, for symmetric (semi-)definite SciPy matrices."""

import ctypes
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import scipy.sparse
from numpy.typing import ArrayLike, NDArray

__all__ = ["NotConverged", "Solver", "solve"]

_HOST = 0
_library = ctypes.CDLL(str(Path(__file__).with_name("libthalweg.so")))
_library.thalweg_last_error.restype = ctypes.c_char_p


class NotConverged(RuntimeError):
    """The tolerance was not reached."""


class _Report(ctypes.Structure):
    _fields_ = (("iterations", ctypes.c_int), ("residual", ctypes.c_double))


def _check(status: int) -> None:
    if status != 0:
        kind = {2: ValueError, 3: NotConverged}.get(status, RuntimeError)
        raise kind(_library.thalweg_last_error().decode(errors="replace"))


def _doubles(values: ArrayLike) -> NDArray[np.float64]:
    """Refuses complex numbers, where a plain conversion would drop their imaginary parts."""
    return np.asarray(values).astype(np.float64, order="C", casting="same_kind", copy=False)


class Solver:
    """Sets up once, for any number of solves.

    With an mpi4py communicator, each rank gives its consecutive rows of the matrix and of every vector.
    Other keywords are solver options, such as recycled_solutions=8.
    """

    iterations: int = 0
    residual: float = 0.0

    def __init__(self, matrix: Any, *, comm: Any = None, device: str = "auto", **options: int | str) -> None:
        self._comm = comm
        self._handle = ctypes.c_void_p()
        if comm is None:
            _check(_library.thalweg_create_serial(device.encode(), ctypes.byref(self._handle)))
        else:
            _check(_library.thalweg_create_f(comm.py2f(), device.encode(), ctypes.byref(self._handle)))
        self._destroy = weakref.finalize(self, _library.thalweg_destroy, self._handle)
        for name, value in options.items():
            _check(_library.thalweg_set_option(self._handle, name.encode(), str(value).encode()))
        self._pass(_library.thalweg_setup, matrix)

    def refresh(self, matrix: Any) -> None:
        """Takes new values for the same rows; cheaper than a new solver while they change little."""
        self._pass(_library.thalweg_refresh, matrix)

    def solve(self, b: ArrayLike, rtol: float = 1e-8, atol: float = 0.0) -> NDArray[np.float64]:
        """Returns x with |b - A x| <= max(rtol |b|, atol), and sets `iterations` and `residual`."""
        with self._on_all_ranks():
            given = _doubles(b)
            if given.shape not in ((self._rows,), (self._rows, 1)):
                raise ValueError(f"b has shape {given.shape}, but the matrix has {self._rows} rows")
        x, report = np.empty_like(given), _Report()
        tolerances = ctypes.c_double(rtol), ctypes.c_double(atol)
        status = _library.thalweg_solve(self._handle, given.ctypes, x.ctypes, *tolerances, _HOST, ctypes.byref(report))
        self.iterations, self.residual = report.iterations, report.residual
        _check(status)
        return x

    def close(self) -> None:
        """Frees the solver now. With a communicator, all ranks should do so together."""
        self._destroy()
        self._handle = ctypes.c_void_p()

    @contextmanager
    def _on_all_ranks(self) -> Iterator[None]:
        """If the block raises on some rank, the others raise too, where they would otherwise wait for it."""
        try:
            yield
        except Exception as fault:
            _library.thalweg_agree(self._handle, str(fault).encode(errors="replace"))
            raise
        _check(_library.thalweg_agree(self._handle, None))

    def _pass(self, call: Callable[..., int], matrix: Any) -> None:
        with self._on_all_ranks():
            rows = scipy.sparse.csr_matrix(matrix)
            offsets, columns = (np.ascontiguousarray(indices, np.int64) for indices in (rows.indptr, rows.indices))
            values = _doubles(rows.data)
        count, width = rows.shape
        total = count if self._comm is None else self._comm.allreduce(count)
        with self._on_all_ranks():
            if width != total:
                raise ValueError(f"the matrix is {total} by {width}, not square")
        _check(call(self._handle, ctypes.c_int64(count), offsets.ctypes, columns.ctypes, values.ctypes, 0, _HOST))
        self._rows = count


def solve(matrix: Any, b: ArrayLike, rtol: float = 1e-8, **options: Any) -> NDArray[np.float64]:
    """Sets up, and solves once."""
    return Solver(matrix, **options).solve(b, rtol)
