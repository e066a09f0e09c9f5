#!/usr/bin/env python3
"""Draws the plots of docs/validation.md from runs of the full cases. It needs numpy, h5py and matplotlib."""

import argparse
import json
from collections.abc import Callable
from pathlib import Path

import h5py
import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes

PUBLISHED = {"color": "black", "linestyle": "--", "linewidth": 1}


def table(path: Path) -> np.ndarray:
    return np.genfromtxt(path, delimiter=",", names=True)


def vortex_street(run: Path, _reference: Path, left: Axes, right: Axes) -> None:
    forces = table(run / "forces_cylinder.csv")
    late = forces[forces["time"] > 6.5]
    for axes, name, extremes in ((left, "cd", (3.1643, 3.2274)), (right, "cl", (-1.0213, 0.9866))):
        axes.plot(late["time"], late[name], label="Thalweg")
        axes.hlines(extremes, 6.5, 8, label="FeatFlow extremes", **PUBLISHED)
        axes.set(xlabel="t", ylabel=name)


def cavity(run: Path, reference: Path, left: Axes, right: Axes) -> None:
    extremes = np.genfromtxt(reference / "botella_peyret1998_re1000_extrema.csv", delimiter=",", names=True)
    for axes, line, along, name, rows in ((left, "vertical", "y", "u", [0]), (right, "horizontal", "x", "v", [1, 2])):
        samples = table(run / f"line_{line}.csv")
        axes.plot(samples[along], samples[name], label="Thalweg")
        axes.plot(extremes[along][rows], extremes["value"][rows], "ko", label="Botella and Peyret")
        axes.set(xlabel=along, ylabel=name)


def heated_cavity(run: Path, _reference: Path, left: Axes, right: Axes) -> None:
    samples = table(run / "line_horizontal.csv")
    for axes, name in ((left, "v"), (right, "T")):
        axes.plot(samples["x"], samples[name], label="Thalweg")
        axes.set(xlabel="x", ylabel=f"{name} at half height")
    left.plot(0.066, 68.59, "ko", label="de Vahl Davis")


def taylor_green(run: Path, reference: Path, left: Axes, right: Axes) -> None:
    history, spectral = table(run / "history.csv"), table(reference / "tgv_re1600_spectral512.csv")
    left.plot(history["time"], history["kinetic_energy"], label="Thalweg")
    right.plot(history["time"] - history["dt"] / 2, history["energy_loss_rate"], label="Thalweg")
    for axes, name, label in ((left, "kinetic_energy", "E"), (right, "dissipation_minus_dEdt", "-dE/dt")):
        axes.plot(spectral["t"], spectral[name], label="spectral, 512³", **PUBLISHED)
        axes.set(xlabel="t", ylabel=label, xlim=(0, 12))


def channel(run: Path, reference: Path, left: Axes, right: Axes) -> None:
    viscosity = 3.5805e-4
    friction = np.sqrt(json.loads((run / "summary.json").read_text())["forces"]["walls"]["cd_mean"] / 2)
    profile = table(run / "planes_profile.csv")
    half = len(profile) // 2 + 1
    y_plus = (1 + profile["y"][:half]) * friction / viscosity

    def folded(name: str) -> np.ndarray:
        return (profile[name] + (-1 if name == "uv" else 1) * profile[name][::-1])[:half] / 2

    means, stresses = (table(reference / f"mkm1999_chan180_{part}.csv") for part in ("means", "reystress"))
    left.semilogx(y_plus[1:], folded("mean_u")[1:] / friction, label="Thalweg")
    left.semilogx(means["y_plus"], means["U_plus"], label="Moser, Kim and Mansour", **PUBLISHED)
    left.set(xlabel="y+", ylabel="U+", xlim=(0.8, 200))
    for name in ("uu", "vv", "ww", "uv"):
        right.plot(y_plus, folded(name) / friction**2, label=name)
        right.plot(stresses["y_plus"], stresses[name], **PUBLISHED)
    right.set(xlabel="y+", ylabel="Reynolds stress in wall units")


def burner(run: Path, _reference: Path, left: Axes, right: Axes) -> None:
    with h5py.File(run / "fields/volume_mesh.h5") as mesh, h5py.File(max(run.glob("fields/step_*.h5"))) as last:
        x, y, z = 1000 * mesh["points"][...].T
        axial = last["volume/mean_velocity"][:, 2]
    cut = (np.abs(y) < 1.5) & (z >= 0) & (z <= 110)
    shades = left.tricontourf(z[cut], x[cut], axial[cut], np.linspace(-30, 30, 25), cmap="RdBu_r", extend="both")
    left.tricontour(z[cut], x[cut], axial[cut], [0], colors="black", linewidths=0.7)
    left.set(xlabel="z (mm)", ylabel="x (mm)", aspect="equal")
    plt.colorbar(shades, ax=left, label="mean axial velocity (m/s)")
    samples = table(run / "line_across.csv")
    for name, label in (("mean_w", "axial"), ("mean_v", "swirl")):
        right.plot(1000 * samples["x"], samples[name], label=label)
    right.set(xlabel="x (mm), 15 mm into the chamber", ylabel="mean velocity (m/s)")


PLOTS: list[Callable[[Path, Path, Axes, Axes], None]] = [
    vortex_street,
    cavity,
    heated_cavity,
    taylor_green,
    channel,
    burner,
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path, help="holds a folder of results for each case, under the case's name")
    parser.add_argument("reference", type=Path, help="holds the published data")
    parser.add_argument("--out", type=Path, default=Path(__file__).resolve().parents[1] / "docs/plots")
    options = parser.parse_args()
    options.out.mkdir(exist_ok=True)
    for plot in PLOTS:
        name = plot.__name__.replace("_", "-")
        if not (options.results / name).is_dir():
            print(f"no results for {name}")
            continue
        figure, both = plt.subplots(1, 2, figsize=(9, 3.2), layout="constrained")
        plot(options.results / name, options.reference, *both)
        for axes in both:
            if axes.get_legend_handles_labels()[0]:
                axes.legend(fontsize="small")
        figure.savefig(options.out / f"{name}.png", dpi=80)


if __name__ == "__main__":
    main()
