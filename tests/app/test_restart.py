import os
import random
import resource
import shutil
import signal
import time

import h5py
import numpy as np
import pytest
from running import (
    FOREVER,
    all_files,
    checkpoints,
    rank_pids,
    read_table,
    results,
    run,
    signal_ranks,
    snapshots,
    wait_until,
)

KILLS = int(os.environ.get("THALWEG_TEST_KILLS", "4"))


def figures(summary):
    """Without those of the job, such as its timings."""
    of_the_job = ("first_step", "setup_s", "loop_s", "peak_memory_bytes")
    return {name: value for name, value in summary.items() if name not in of_the_job}


@pytest.mark.parametrize("ranks", [1, 3])
def test_ten_and_ten_steps_are_twenty(thalweg, out, ranks):
    unbroken = thalweg.json(*run(out="unbroken"), ranks=ranks)
    thalweg(*run("time.steps=10"), ranks=ranks)
    resumed = thalweg.json(*run(restart=True), ranks=ranks)
    assert resumed["first_step"] == 10
    assert figures(resumed) == figures(unbroken)
    assert results(out) == results(out.parent / "unbroken")


@pytest.mark.parametrize("ranks", [1, 2])
def test_a_script_restarts_on_its_first_mesh_though_gmsh_would_make_another(thalweg, out, tmp_path, ranks):
    (tmp_path / "size.txt").write_text("size = 0.2;\n")
    (tmp_path / "disk.geo").write_text(
        'SetFactory("OpenCASCADE"); DefineConstant[ r = 1 ]; Include "size.txt"; Disk(1) = {0, 0, 0, r};\n'
        'Mesh.MeshSizeMax = size; Physical Curve("rim") = {1}; Physical Surface("fluid") = {1};\n'
    )
    (tmp_path / "disk.toml").write_text(
        'mesh.file = "disk.geo"\nfluid.viscosity = 0.1\nboundary.rim = { type = "wall", velocity = ["-y", "x"] }\n'
    )

    def job(steps, *settings, folder="out"):
        return run(f"time.steps={steps}", *settings, case="disk.toml", out=folder, restart=True)

    unbroken = thalweg.json(*job(4, folder="unbroken"), ranks=ranks)
    thalweg.error(*job(2, "boundary.lid.type=wall", "mesh.parameters.r=2"), ranks=ranks)
    thalweg(*job(2), ranks=ranks)
    (tmp_path / "size.txt").write_text("size = 0.3;\n")
    before = all_files(out)
    assert "another mesh" in thalweg.error(*job(4, "mesh.parameters.r=2"), ranks=ranks)
    assert all_files(out) == before
    assert figures(thalweg.json(*job(4), ranks=ranks)) == figures(unbroken)
    assert thalweg.json("check", out / "mesh_as_run.msh")["nodes"] == unbroken["nodes"]
    assert thalweg.json(*job(1, folder="new"), ranks=ranks)["nodes"] < unbroken["nodes"]


def test_restart_on_other_ranks_and_devices(thalweg, out):
    thalweg(*run(out="unbroken"))
    thalweg(*run("time.steps=7"), ranks=3)
    thalweg(*run("time.steps=14", restart=True), "--device", "emulated", ranks=2)
    assert thalweg.json(*run(restart=True))["first_step"] == 14
    for (t, arrays), (wanted_t, wanted) in zip(snapshots(out), snapshots(out.parent / "unbroken"), strict=True):
        assert t == pytest.approx(wanted_t)
        for name in wanted:
            np.testing.assert_allclose(arrays[name], wanted[name], atol=1e-7)


def test_restart_serves_the_first_and_the_last_job_too(thalweg, out):
    assert "starting from step 0" in thalweg(*run(restart=True)).stdout
    finished = results(out)
    assert thalweg.json(*run(restart=True))["first_step"] == 20
    assert results(out) == finished


def flip_a_bit_of_velocity(path):
    with h5py.File(path) as file:
        offset = file["nodal/velocity"].id.get_offset()
    content = bytearray(path.read_bytes())
    content[offset + 1000] ^= 1
    path.write_bytes(content)


@pytest.mark.parametrize("damage", [flip_a_bit_of_velocity, lambda path: os.truncate(path, path.stat().st_size // 2)])
def test_a_damaged_checkpoint_falls_back_to_the_one_before(thalweg, out, damage):
    thalweg(*run("output.checkpoint_every_steps=5"), ranks=3)
    unbroken = results(out)
    assert [path.stem for path in checkpoints(out)] == ["step_00000015", "step_00000020"]
    damage(checkpoints(out)[-1])
    log = thalweg(*run(restart=True), ranks=3).stdout
    assert "step_00000020.h5 is damaged" in log and "after step 15" in log
    assert results(out) == unbroken

    for path in checkpoints(out):
        damage(path)
    before = all_files(out)
    assert "damaged" in thalweg.error(*run(restart=True))
    assert all_files(out) == before


@pytest.mark.parametrize(("number", "ranks"), [(signal.SIGTERM, 1), (signal.SIGUSR1, 2)])
def test_a_signal_to_one_rank_gives_a_checkpoint_and_exit_75(thalweg, out, number, ranks):
    with thalweg.start(*run(FOREVER, "output={}"), ranks=ranks) as process:
        history = out / "history.csv"
        wait_until(lambda: history.exists() and history.read_text().count("\n") > 1, process)
        os.kill(rank_pids(process)[-1], number)
        assert number.name in process.communicate(timeout=60)[1]
    assert process.returncode == 75
    steps = len(read_table(history)["step"])
    more = ("output={}", f"time.steps={steps + 3}")
    resumed = thalweg.json(*run(*more, restart=True), ranks=ranks)
    assert resumed["first_step"] == steps
    assert resumed["checksum"] == thalweg.json(*run(*more, out="unbroken"), ranks=ranks)["checksum"]


def test_the_wall_limit_gives_a_checkpoint_and_exit_75(thalweg, out):
    summary = thalweg.json(*run(FOREVER, "time.wall_limit=0.3"), ranks=2, expect=75)
    assert summary["status"] == "stopped"
    assert checkpoints(out)[-1].stem == f"step_{summary['steps']:08}"


def test_checkpoints_come_by_the_clock(thalweg, out):
    thalweg(*run("time.steps=4", "output.checkpoint_every_wall=1e-9"))
    assert [path.stem for path in checkpoints(out)] == ["step_00000003", "step_00000004"]


def assert_finished_output_opens(out):
    for path in [*checkpoints(out), *out.glob("fields/*.h5")]:
        h5py.File(path).close()
    if (out / "fields.xdmf").exists():
        snapshots(out)


@pytest.mark.parametrize("ranks", [1, 2])
def test_kills_at_random_moments_lose_nothing(thalweg, out, ranks):
    busy = ("output.fields_every_steps=1", "output.checkpoint_every_steps=2")
    chance = random.Random(ranks)
    for kill in range(KILLS):
        cue = "step" if kill % 4 else "Mesh"  # Some kills come while a restart sets up.
        with thalweg.start(*run(*busy, FOREVER, restart=True), ranks=ranks) as process:
            while not process.stdout.readline().startswith(cue):
                assert process.poll() is None, process.communicate()
            time.sleep(chance.uniform(0, 0.04))
            signal_ranks(process, signal.SIGKILL)
            process.communicate(timeout=60)
        assert process.returncode in (-9, 9, 137)
        assert_finished_output_opens(out)
    reached = int(checkpoints(out)[-1].stem.removeprefix("step_")) if checkpoints(out) else 0
    print(f"{KILLS} kills on {ranks} ranks reached step {reached}")
    steps = f"time.steps={reached + 5}"
    resumed = thalweg.json(*run(*busy, steps, restart=True), ranks=ranks)
    assert resumed["first_step"] == reached
    assert figures(resumed) == figures(thalweg.json(*run(*busy, steps, out="unbroken"), ranks=ranks))
    assert results(out) == results(out.parent / "unbroken")
    assert sorted(os.listdir(out / "fields")) == sorted(os.listdir(out.parent / "unbroken/fields"))


@pytest.mark.parametrize("ranks", [1, 2])
@pytest.mark.parametrize("room", [12_000, 60_000], ids=["in a snapshot", "in a checkpoint"])
def test_running_out_of_room_loses_nothing(thalweg, out, ranks, room):
    busy = ("output.fields_every_steps=2", "output.checkpoint_every_steps=3")
    with thalweg.start(*run(*busy, FOREVER), ranks=ranks) as process:
        wait_until(lambda: checkpoints(out), process)
        for pid in rank_pids(process):
            resource.prlimit(pid, resource.RLIMIT_FSIZE, (room, room))
        errors = process.communicate(timeout=60)[1]
    assert process.returncode == 1 and errors.count("thalweg: ") == 1, errors
    assert_finished_output_opens(out)
    reached = int(checkpoints(out)[-1].stem.removeprefix("step_"))
    assert thalweg.json(*run(f"time.steps={reached + 1}", restart=True))["first_step"] == reached
    assert list(read_table(out / "history.csv")["step"]) == list(range(1, reached + 2))


def test_a_checkpoint_of_format_1_is_read(thalweg, out, repository):
    sample = repository / "tests/app/checkpoint_format_1"
    shutil.copytree(sample, out)
    case = str(sample / "case.toml")
    resumed = thalweg.json(*run("time.steps=4", case=case, restart=True), ranks=2)
    assert resumed["first_step"] == 2
    with h5py.File(checkpoints(sample)[0]) as file:
        assert file.attrs["format_version"] == 1
    # Plane Couette flow, which the sample holds and the case's own start does not.
    assert resumed["kinetic_energy"] == pytest.approx(0.171875)
