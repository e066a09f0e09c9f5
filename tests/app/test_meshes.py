"""Meshes as users bring them, through check, init and convert."""

import csv
import os
import random
import shutil
import subprocess
from pathlib import Path

import pytest
from running import read_table

HAS_CGNS = os.environ.get("THALWEG_CGNS") != "0"
SAMPLES = Path(__file__).resolve().parents[1] / "meshes"


def gmsh(script, output, *flags):
    subprocess.run(["gmsh", "-3", "-v", "0", *flags, "-o", output, SAMPLES / script], check=True)
    return output


def figures(checked):
    return checked["nodes"], checked["shapes"], round(checked["volume"], 9), checked["boundaries"]


def test_every_format_gives_the_same_mesh(thalweg, tmp_path):
    expected = thalweg.json("check", SAMPLES / "mixed.geo", ranks=2)
    assert set(expected["shapes"]) == {"tetrahedron", "pyramid", "prism", "hexahedron"}
    assert expected["volume"] == pytest.approx(1.75)
    assert set(expected["boundaries"]) == {"inlet", "outlet", "walls"}
    for flags in ["msh22", "msh22 -bin", "msh41 -save_all -save_parametric", "msh41 -bin -save_all"]:
        saved = gmsh("mixed.geo", tmp_path / "mesh.any", "-format", *flags.split())
        assert thalweg.json("check", saved)["fingerprint"] == expected["fingerprint"], flags
    for name, flags in [("mesh.su2", []), ("curved.msh", ["-order", "2"])]:
        checked = thalweg.json("check", gmsh("mixed.geo", tmp_path / name, *flags))
        assert figures(checked) == figures(expected), name
    assert "cells of higher order are taken by their corners" in checked["notes"]


def test_msh2_with_save_all_has_the_cells_and_says_that_it_lost_the_groups(thalweg, tmp_path):
    checked = thalweg.json("check", gmsh("mixed.geo", tmp_path / "all.msh", "-format", "msh22", "-save_all"))
    assert checked["volume"] == pytest.approx(1.75)
    assert list(checked["boundaries"]) == ["untagged"]
    assert any("Mesh.SaveAll" in note for note in checked["notes"])


def test_fluent_cells_are_rebuilt_from_faces(thalweg):
    house = thalweg.json("check", SAMPLES / "house.cas")
    assert figures(house) == (10, {"tetrahedron": 1, "pyramid": 1, "hexahedron": 1}, 1.5, {"walls": 5, "roof": 6})
    assert house["notes"] == []
    strip = thalweg.json("check", SAMPLES / "strip.cas", "--set", "mesh.periodic=file")
    assert figures(strip) == (4, {"triangle": 2, "quadrilateral": 1}, 2, {"walls": 4})


@pytest.mark.skipif(not HAS_CGNS, reason="built without CGNS")
@pytest.mark.parametrize("name", ["strip", "house"])
def test_cgns_in_adf_and_hdf5_names_boundaries_by_condition_family_or_section(thalweg, name):
    checked = thalweg.json("check", SAMPLES / f"{name}.cgns", ranks=2)
    assert checked["fingerprint"] == thalweg.json("check", SAMPLES / f"{name}.cas")["fingerprint"]


GAPPED = """$MeshFormat
2.2 0 8
$EndMeshFormat
$PhysicalNames
2
1 1 "inlet"
1 2 "everything"
$EndPhysicalNames
$Nodes
5
9000000000 0 0 0
7 1 0 0
12 5 5 0
40 1 1 0
3 0 1 0
$EndNodes
$Elements
7
1 1 2 1 1 3 9000000000
2 1 2 2 1 3 9000000000
3 1 2 2 2 9000000000 7
4 1 2 2 3 7 40
5 2 2 3 1 9000000000 7 40
6 2 2 4 1 9000000000 7 40
7 2 2 3 1 9000000000 3 40
$EndElements
"""


def test_what_is_dropped_or_repaired_is_reported(thalweg, tmp_path):
    (tmp_path / "gapped.msh").write_text(GAPPED)
    checked = thalweg.json("check", "gapped.msh", ranks=3)
    assert figures(checked) == (4, {"triangle": 2}, 1, {"inlet": 1, "everything": 2, "untagged": 1})
    notes = "\n".join(checked["notes"])
    for part in ["dropped 1 nodes", "dropped 1 repeated", "turned 1 cells", "smaller group", "(0, 1) and (1, 1)"]:
        assert part in notes


@pytest.mark.parametrize(
    "text",
    [GAPPED, (SAMPLES / "strip.su2").read_text(), (SAMPLES / "strip.cas").read_text()],
    ids=["gmsh", "su2", "fluent"],
)
def test_text_as_windows_saves_it(thalweg, tmp_path, text):
    text = text.replace("inlet", "entrée-入口")
    (tmp_path / "clean").write_bytes(text.encode())
    (tmp_path / "mål").write_bytes(text.replace("\n", " \t\r\n\r\n").encode("utf-8-sig"))
    clean = thalweg.json("check", "clean")
    assert clean["boundaries"]["entrée-入口"] == 1
    assert thalweg.json("check", "mål") == clean
    (tmp_path / "latin").write_bytes(text.encode("latin-1", "ignore"))
    assert "UTF-8" in thalweg.error("check", "latin")
    (tmp_path / "mac").write_bytes(text.replace("\n", "\r").encode())
    assert "carriage return" in thalweg.error("check", "mac")
    (tmp_path / "cut").write_bytes(text.encode()[: len(text) * 3 // 4])
    assert thalweg.error("check", "cut").startswith("thalweg: cut:")


def test_counts_beyond_the_file_and_damaged_files_are_refused(thalweg, tmp_path):
    (tmp_path / "huge.msh").write_text(GAPPED.replace("$Nodes\n5", "$Nodes\n5000000000"))
    assert "huge.msh:11: a count of 5000000000" in thalweg.error("check", "huge.msh", ranks=2)
    for sample in ["strip-v1.h5", *(["strip.cgns", "house.cgns"] if HAS_CGNS else [])]:
        cause = "damaged: cannot be read as CGNS" if sample.endswith(".cgns") else "damaged: cannot read"
        whole = (SAMPLES / sample).read_bytes()
        noise = random.Random(1).randbytes(len(whole) // 2)
        for damaged in [whole[: len(whole) // 2], whole[: -len(noise)] + noise]:
            (tmp_path / "damaged").write_bytes(damaged)
            assert cause in thalweg.error("check", "damaged")


def test_a_script_takes_parameters_and_no_shell_sees_its_name(thalweg, tmp_path):
    script = shutil.copy(SAMPLES / "periodic.geo", tmp_path / "a b;$x'.geo")
    assert thalweg.json("check", script, "--set", "mesh.parameters.h=0.1")["boundaries"]["top"] == 10
    assert "no parameter 'size'" in thalweg.error("check", script, "--set", "mesh.parameters.size=0.1")
    (tmp_path / "bad.geo").write_text("Point(1) = {0, 0;\n")
    assert "bad.geo: gmsh failed" in thalweg.error("check", "bad.geo")
    (tmp_path / "gmsh").write_text("#!/bin/sh\nkill -9 $$\n")
    (tmp_path / "gmsh").chmod(0o700)
    killed = thalweg.error("check", script, env={"PATH": f"{tmp_path}:{os.environ['PATH']}"})
    assert "gmsh failed with signal 9" in killed


def test_convert_keeps_the_mesh_and_its_periodic_pairs_and_overwrites_nothing(thalweg):
    joined = ["--set", "mesh.periodic=file", "--set", "mesh.refine=1"]
    source = thalweg.json("check", SAMPLES / "periodic.geo", *joined)
    assert (source["boundaries"], len(source["periods"]), source["cells"]) == ({}, 2, 2 * source["nodes"])
    thalweg("convert", SAMPLES / "periodic.geo", "square.h5", ranks=2)
    assert thalweg.json("check", "square.h5", *joined, ranks=3)["fingerprint"] == source["fingerprint"]
    assert "square.h5 exists" in thalweg.error("convert", SAMPLES / "strip.su2", "square.h5")


def test_native_format_version_1_stays_readable(thalweg):
    assert thalweg.json("check", SAMPLES / "strip-v1.h5") == thalweg.json("check", SAMPLES / "strip.su2")


def test_init_keeps_the_choice_of_partition(thalweg):
    choice = ("--set", "mesh.partitioner=metis", "--set", "mesh.even_neighbours=true")
    assert 'partitioner = "metis"\neven_neighbours = true' in thalweg("init", SAMPLES / "strip.su2", *choice).stdout


def test_init_prints_a_case_that_runs(thalweg, tmp_path):
    (tmp_path / "strip.su2").write_text((SAMPLES / "strip.su2").read_text().replace("walls", '<b>&"x.é'), "utf-8")
    (tmp_path / "case.toml").write_text(thalweg("init", "strip.su2", "--set", "mesh.refine=2").stdout, "utf-8")
    # The walls keep the inlet's two end nodes at rest.
    assert thalweg.json("check", "case.toml")["inflow"] == {"inlet": pytest.approx(0.75)}
    assert thalweg.json("run", "case.toml")["steps"] == 100
    for override, cause in [
        ("mesh.refin=1", "did you mean 'refine'"),
        ("boundary.outlt.type=outlet", "did you mean 'outlet'"),
        ("boundary.outlet.type=wall", "there is no outlet"),
        ("fluid.viscosity=-1", "must not be negative"),
        ('probes=[{name = "far", at = [3, 0.5]}]', "outside"),
        ('mesh.periodic=[["inlet", "outlt"]]', "did you mean 'outlet'"),
    ]:
        assert cause in thalweg.error("check", "case.toml", "--set", override)


def test_even_neighbours_lowers_the_most_neighbours(thalweg):
    preview = ["check", SAMPLES / "mixed.geo", "--set", "mesh.refine=3", "--parts", 64]
    plain = thalweg.json(*preview)["partition"]
    even = thalweg.json(*preview, "--set", "mesh.even_neighbours=true")["partition"]
    assert even["most_neighbours"] < plain["most_neighbours"]
    assert even["imbalance"] < 1.05


def third_party_meshes(test_data):
    with (test_data / "meshes/INDEX.tsv").open() as index:
        for name, _, dimension, _, cells, volume, boundaries, *_, notes in list(csv.reader(index, delimiter="\t"))[1:]:
            if name.endswith(".cgns") and not HAS_CGNS:
                continue
            faces = dict(pair.lstrip("#").split(":") for pair in boundaries.split() if pair != "-")
            if "untagged" in notes:
                faces["untagged"] = notes.split("untagged ")[1].split(";")[0]
            yield (
                test_data / "meshes" / name,
                "MULTIZONE" in notes,
                {
                    "dimension": int(dimension),
                    "cells": sum(int(pair.split(":")[1]) for pair in cells.split()),
                    "volume": pytest.approx(float(volume), rel=1e-3 if "bend" in name or "slice" in name else 1e-6),
                    "boundaries": {name: int(count) for name, count in faces.items() if count != "0"},
                },
            )


def test_third_party_meshes_match_their_index(thalweg, test_data):
    for mesh, multi_zone, expected in third_party_meshes(test_data):
        if multi_zone:
            assert "multi-zone" in thalweg.error("check", mesh)
        else:
            checked = thalweg.json("check", mesh)
            assert {key: checked[key] for key in expected} == expected, mesh.name
    sector = test_data / "meshes/mfem_periodic-annulus-sector.msh"
    assert "rotational periodicity" in thalweg.error("check", sector, "--set", "mesh.periodic=file")
    cube = thalweg.json("check", test_data / "meshes/firedrake_p3d.msh", "--set", "mesh.periodic=file")
    assert (len(cube["periods"]), sorted(cube["boundaries"])) == (1, ["3", "4", "5", "6"])


@pytest.mark.parametrize("ranks", [1, 3])
def test_a_swirl_between_slip_walls_gains_no_energy(thalweg, test_data, tmp_path, ranks):
    for mesh, multi_zone, expected in third_party_meshes(test_data):
        if multi_zone:
            continue
        low, high = thalweg.json("check", mesh)["bounds"]
        x, y = (f"({axis} - ({(a + b) / 2})) / {b - a}" for axis, a, b in zip("xy", low, high, strict=False))
        swirl = [f"-{y}", x, "0"][: expected["dimension"]]
        case = f"mesh.file = '{mesh}'\nfluid.viscosity = 0\ninitial.velocity = {swirl}\ntime.steps = 10\n"
        case += "".join(f"boundary.{name}.type = 'slip'\n" for name in expected["boundaries"])
        (tmp_path / "swirl.toml").write_text(case)
        summary = thalweg.json("run", "swirl.toml", "--out", mesh.name, "--set", "pressure.rtol=1e-7", ranks=ranks)
        history = read_table(tmp_path / mesh.name / "history.csv")
        start = history["kinetic_energy"][0] + history["dt"][0] * history["energy_loss_rate"][0]
        assert summary["steps"] == 10
        assert summary["flux_imbalance_max"] < 1e-6, mesh.name
        assert all(0 < energy <= start for energy in history["kinetic_energy"]), mesh.name
