#!/usr/bin/env python3
"""Writes a pressure system as OUT.mtx and OUT_b.mtx for Thalweg, and as OUT.petsc for the peers.

The matrix is the Laplacian of linear elements with p = 0 on 'outlet', in reverse Cuthill-McKee order. The right-hand
side is the divergence of a smooth field plus a seeded rough one, so that it holds every wavelength.
"""

import argparse
import math

import meshio
import numpy as np
import scipy.io
import scipy.sparse as sp
from scipy.sparse.csgraph import reverse_cuthill_mckee


class Space:
    """The operators of linear elements on simplices, with lumped masses."""

    def __init__(self, points: np.ndarray, cells: np.ndarray, fixed: np.ndarray) -> None:
        size, dimension = points.shape
        self.points, self.free = points, np.ones(size, bool)
        self.free[fixed] = False
        self.stiffness, self.mass = sp.csr_matrix((size, size)), np.zeros(size)
        self.divergence = [sp.csr_matrix((size, size))] * dimension
        corners = dimension + 1
        for part in np.array_split(cells.astype(np.int32), 1 + len(cells) // 1_000_000):
            edges = points[part[:, 1:]] - points[part[:, :1]]
            volume = np.abs(np.linalg.det(edges)) / math.factorial(dimension)
            gradient = np.linalg.inv(edges).transpose(0, 2, 1)
            gradient = np.concatenate([-gradient.sum(1, keepdims=True), gradient], axis=1)
            weighted = volume[:, None, None] * gradient
            pairs = np.repeat(part, corners, axis=1).ravel(), np.tile(part, corners).ravel()
            self.stiffness += sp.csr_matrix(((weighted @ gradient.transpose(0, 2, 1)).ravel(), pairs), (size, size))
            self.mass += np.bincount(part.ravel(), np.repeat(volume / corners, corners), size)
            self.divergence = [
                old + sp.csr_matrix((np.repeat(weighted[:, :, axis] / corners, corners), pairs), (size, size))
                for axis, old in enumerate(self.divergence)
            ]

    def extrude(self, line: "Space") -> "Space":
        """Turns triangles into prisms, or lines into quadrilaterals and those into hexahedra, by corner quadrature."""
        mass, line_mass = sp.diags(self.mass), sp.diags(line.mass)
        self.stiffness = sp.kron(self.stiffness, line_mass, "csr") + sp.kron(mass, line.stiffness, "csr")
        along = sp.kron(mass, line.divergence[0], "csr")
        self.divergence = [*(sp.kron(across, line_mass, "csr") for across in self.divergence), along]
        self.points = np.hstack([np.repeat(self.points, len(line.mass), 0), np.tile(line.points, (len(self.mass), 1))])
        self.mass, self.free = np.kron(self.mass, line.mass), np.kron(self.free, line.free)
        return self


def line_through(points: np.ndarray, ends_in_outlet: bool = False) -> Space:
    numbers = np.arange(len(points))
    return Space(
        points[:, None], np.column_stack([numbers[:-1], numbers[1:]]), numbers[-1 : None if ends_in_outlet else 0]
    )


def read_mesh(path: str) -> Space:
    mesh = meshio.read(path, file_format="gmsh")
    cell, face, dimension = ("tetra", "triangle", 3) if "tetra" in mesh.cells_dict else ("triangle", "line", 2)
    outlet = mesh.cells_dict[face][mesh.cell_sets_dict["outlet"][face]]
    return Space(mesh.points[:, :dimension], mesh.cells_dict[cell], outlet)


def stretched_channel() -> Space:
    """Its wall cells are 1,300 times as long as they are high."""
    across = np.tanh(3.75 * np.linspace(-1, 1, 97)) / np.tanh(3.75)
    channel = line_through(np.linspace(0, 4 * np.pi, 97), ends_in_outlet=True)
    return channel.extrude(line_through(across)).extrude(line_through(np.linspace(0, np.pi, 49)))


def write_system(space: Space, out: str) -> None:
    size, dimension = space.points.shape
    place = (space.points - space.points.min(0)) / np.ptp(space.points, axis=0)
    velocity = np.sin(7 * np.roll(place, -1, 1) + 3 * place) + 0.1 * np.random.default_rng(1).normal(size=place.shape)
    rhs = sum((space.divergence[axis] @ velocity[:, axis] for axis in range(dimension)), np.zeros(size))
    kept = np.flatnonzero(space.free & (space.mass > 0))
    matrix = ((space.stiffness + space.stiffness.T) / 2).tocsr()[kept][:, kept]
    order = reverse_cuthill_mckee(matrix, symmetric_mode=True)
    matrix, rhs = matrix[order][:, order].sorted_indices(), rhs[kept][order]

    rows = len(rhs)
    petsc_matrix, petsc_vector = 1211216, 1211214
    with open(f"{out}.petsc", "wb") as file:
        np.concatenate([[petsc_matrix, rows, rows, matrix.nnz], np.diff(matrix.indptr), matrix.indices]).astype(
            ">i4"
        ).tofile(file)
        matrix.data.astype(">f8").tofile(file)
        np.array([petsc_vector, rows], ">i4").tofile(file)
        rhs.astype(">f8").tofile(file)
    scipy.io.mmwrite(f"{out}.mtx", matrix, symmetry="symmetric", precision=17)
    scipy.io.mmwrite(f"{out}_b.mtx", rhs[:, None], precision=17)
    print(f"{out}: {rows} rows, {matrix.nnz} entries")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mesh", help="a Gmsh mesh of triangles or tetrahedra, or 'channel' for stretched hexahedra")
    parser.add_argument("out")
    parser.add_argument(
        "--layers", type=int, help="extrude triangles into so many prism layers, from 1e-5 growing 1.2-fold"
    )
    arguments = parser.parse_args()
    space = stretched_channel() if arguments.mesh == "channel" else read_mesh(arguments.mesh)
    if arguments.layers:
        space.extrude(line_through(5e-5 * (1.2 ** np.arange(arguments.layers + 1) - 1)))
    write_system(space, arguments.out)


if __name__ == "__main__":
    main()
