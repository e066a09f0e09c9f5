"""Back ends as users choose them, and every case on the emulated device against the CPU."""

import json
import re
from pathlib import Path

import pytest
from running import CASES, CAVITY, shortened

DUCT = Path(__file__).with_name("every_model.toml").read_text()


def compare(thalweg, case, *arguments, ranks=1):
    warp = {"THALWEG_EMULATED_WARP": str(32 * ranks)}
    result = thalweg.json("compare", case, "--devices", "cpu,emulated", "--steps", 2, *arguments, ranks=ranks, env=warp)
    assert result["passed"]
    assert max(result["fields"].values()) <= 1e-6
    return result


@pytest.mark.parametrize("ranks", [1, 2])
def test_every_case_and_every_kernel_of_the_flow_agree_with_the_cpu(thalweg, repository, tmp_path, ranks):
    (tmp_path / "duct.toml").write_text(DUCT)
    results = [compare(thalweg, case, *shortened(case), ranks=ranks) for case in CASES.values()]
    results.append(compare(thalweg, "duct.toml", "--derived", ranks=ranks))
    assert len(results) > 1

    launched = {kernel for run in results for kernel in run["runs"][1]["kernels"]}
    sources = "".join(file.read_text() for file in (repository / "src/flow").rglob("*_kernels.cpp"))
    assert set(re.findall(r"THALWEG_INSTANTIATE\((.*)\);", sources)) - launched == set()


def test_the_kernel_log_lists_what_each_back_end_launched(thalweg, cavity, tmp_path):
    result = thalweg.json("compare", cavity, "--devices", "cpu,emulated", env={"THALWEG_KERNEL_LOG": "kernels"})
    launched = [f"{run['device']} {kernel}" for run in result["runs"] for kernel in run["kernels"]]
    assert sorted((tmp_path / "kernels").read_text().splitlines()) == sorted(launched) != []


def test_a_case_for_a_vendors_product_is_checked_and_compared_on_the_cpu(thalweg, cavity):
    product = ["--set", "pressure.product=csr"]
    assert "cuSPARSE" in thalweg.error("run", cavity, "--device", "cpu", *product)
    assert thalweg.json("check", cavity, *product)["nodes"] == 169
    assert thalweg.json("compare", cavity, "--devices", "cpu,cpu", *product)["passed"]


def test_compare_reports_a_mismatch(thalweg, cavity, tmp_path):
    arguments = ["--tolerance", "1e-30", "--out", "compared"]
    assert "not both" in thalweg.error("compare", cavity, "--devices", "cpu,cpu", "--device", "emulated")
    assert "differ by more than" in thalweg.error("compare", cavity, "--devices", "cpu,emulated", *arguments, expect=4)
    result = json.loads((tmp_path / "compared/compare.json").read_text())
    assert not result["passed"]
    assert [run["steps"] for run in result["runs"]] == [20, 20]
    assert "time loop/pressure" in result["runs"][1]["phases_s"]
    assert "velocity" in (tmp_path / "compared/compare.html").read_text()


@pytest.mark.parametrize("device", ["cuda", "hip"])
def test_without_a_driver_auto_takes_the_cpu_and_a_named_gpu_is_refused(thalweg, cavity, device):
    hidden = {"CUDA_VISIBLE_DEVICES": "-1", "HIP_VISIBLE_DEVICES": "-1"}
    assert f"there is no {device} device" in thalweg.error("run", cavity, "--device", device, env=hidden)
    assert thalweg.json("run", cavity, env=hidden)["device"] == "cpu"


def test_staged_and_direct_halos_give_the_same_bits(thalweg, cavity):
    def run(name, **env):
        result = thalweg("run", cavity, "--device", "emulated", "--out", name, "--json", ranks=2, env=env)
        return json.loads(result.stdout)["checksum"], result.stderr

    staged, staged_log = run("staged")
    direct, direct_log = run("direct", THALWEG_GPU_AWARE_MPI="on")
    assert "staged through the host, since this MPI is not GPU-aware" in staged_log
    assert "straight from device memory" in direct_log
    assert staged == direct == run("no-graphs", THALWEG_GRAPHS="off")[0]


def test_every_transport_gives_the_same_bits_on_a_periodic_mesh(thalweg):
    case = CASES["taylor-green"]
    arguments = ["run", case, *shortened(case), "--set", "time.steps=2", "--set", "expect=[]"]
    checksums = {
        thalweg.json(*arguments, "--out", transport, ranks=3, env={"THALWEG_HALO": transport})["checksum"]
        for transport in ["persistent", "neighbourhood", "fence", "pscw", "notify", "shared"]
    }
    assert len(checksums) == 1


@pytest.mark.parametrize(("text", "cells"), [(CAVITY, [100, 100]), (DUCT, [32, 16, 16])], ids=["plain", "everything"])
def test_a_mesh_too_large_for_the_device_is_refused_with_its_need(thalweg, tmp_path, text, cells):
    (tmp_path / "case.toml").write_text(text)
    arguments = ["run", "case.toml", "--set", f"mesh.box.cells={cells}", "--device", "emulated"]
    message = thalweg.error(*arguments, env={"THALWEG_EMULATED_MB": "2"})
    needed = re.search(r"needs about (\d+) MB on emulated device 0", message)[1]
    thalweg(*arguments, env={"THALWEG_EMULATED_MB": needed})


def test_a_misspelt_variable_is_refused(thalweg, cavity):
    assert "THALWEG_HALO is 'shard'" in thalweg.error("run", cavity, ranks=2, env={"THALWEG_HALO": "shard"})
