"""Native meshes that were edited or damaged are refused, with one message that names the cause."""

import shutil
from pathlib import Path

import h5py
import numpy as np
import pytest

SAMPLE = Path(__file__).resolve().parents[1] / "meshes/strip-v1.h5"


def edited(folder, name, change):
    """The sample, with change(values) in place of a dataset or an attribute; None removes it."""
    with h5py.File(shutil.copy(SAMPLE, folder / "mesh.h5"), "r+") as file:
        place = file.attrs if name in file.attrs else file
        values = change(np.array(place[name]) if name in place else None)
        place.pop(name, None)
        if values is not None:
            place[name] = values
    return "mesh.h5"


def last_is(value):
    """The last value is one that only the last rank reads."""
    return lambda values: np.append(values.flat[:-1], value).reshape(values.shape)


@pytest.mark.parametrize("ranks", [1, 2])
@pytest.mark.parametrize(
    ("name", "change", "cause"),
    [
        ("thalweg_mesh_version", lambda _: 2, "has version 2"),
        ("dimension", lambda _: 3, "line/corners are neither cells nor faces"),
        ("dimension", lambda _: 2.5, "dimension: it must hold whole numbers"),
        ("nodes", lambda x: x[:, :2], "nodes has 2 columns, and must have 3"),
        ("nodes", lambda x: x[:-1], "holds 5, which is not in [0, 5)"),
        ("nodes", last_is(np.nan), "not a finite position"),
        ("triangle/corners", last_is(-1), "triangle/corners holds -1"),
        ("triangle/corners", lambda c: c + 0.5, "triangle/corners: it must hold whole numbers"),
        ("triangle/corners", lambda c: c.T, "triangle/corners has 2 columns"),
        ("triangle/corners", lambda c: c[:1], "triangle/labels has 2 rows, but triangle/corners has 1"),
        ("triangle/corners", lambda _: None, "cannot read triangle/corners"),
        ("line/labels", last_is(3), "line/labels holds 3"),
        ("boundary_names", lambda _: np.frombuffer(b"a\nb\na\n", np.uint8), "an earlier one's name"),
        ("periodic_pairs", lambda _: [[0, 6]], "periodic_pairs holds 6"),
    ],
)
def test_an_inconsistent_file_is_refused(thalweg, tmp_path, name, change, cause, ranks):
    message = thalweg.error("check", edited(tmp_path, name, change), ranks=ranks)
    assert message.startswith("thalweg: mesh.h5: ")
    assert cause in message


def test_narrower_numbers_in_the_other_byte_order_give_the_same_mesh(thalweg, tmp_path):
    mesh = edited(tmp_path, "triangle/corners", lambda corners: corners.astype(">u2"))
    assert thalweg.json("check", mesh) == thalweg.json("check", SAMPLE)


def test_a_truncated_file_is_refused_on_all_ranks(thalweg, tmp_path):
    (tmp_path / "cut.h5").write_bytes(SAMPLE.read_bytes()[:-1])
    assert "cut.h5: cannot read the file: truncated" in thalweg.error("check", "cut.h5", ranks=3)
