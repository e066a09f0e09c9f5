"""The quick size of every case meets its own expectations, and mistakes in the physics tables are refused."""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest
from running import overrides

CASES = sorted((Path(__file__).resolve().parents[2] / "cases").glob("*/case.toml"))
CAVITY = next(case for case in CASES if case.parent.name == "cavity")


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.parent.name)
def test_quick_size_meets_its_expectations(thalweg, case):
    result = thalweg("run", case, *overrides("output.fields=[]", "output.final_checkpoint=false"))
    assert (result.stdout + result.stderr).count("Passed:") == case.read_text().count("[[expect]]") > 0


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.parent.name)
def test_full_size_is_a_valid_case(thalweg, case):
    full = case.with_name("full.toml")
    small = "mesh.parameters.h=0.08" if "cylinder" in full.read_text() else "mesh.parameters.h=0.012"
    if "box = " in full.read_text():
        small = "mesh.box.cells=" + ("[4, 4]" if "cavity" in case.parent.name else "[4, 4, 4]")
    result = thalweg("run", full, *overrides(small, "time.steps=0", "expect=[]", "output.fields=[]"), "--json")
    assert '"steps": 0' in result.stdout


def test_a_tight_steady_state_is_reached_at_defaults(thalweg):
    tight = overrides("mesh.box.cells=[16, 16]", "fluid.viscosity=0.01", "time.steady=1e-8", "expect=[]")
    assert 10 < thalweg.json("run", CAVITY, *tight)["time"] < 100


def test_threads_do_not_change_the_bits(thalweg):
    channel = next(case for case in CASES if case.parent.name == "channel")
    run = ["run", channel, *overrides("time.steps=40", "statistics.start=0", "mesh.box.element='tet'", "expect=[]")]
    one, two = (thalweg.json(*run, "--out", f"out{threads}", threads=threads) for threads in (1, 2))
    assert one["checksum"] == two["checksum"]


@pytest.mark.parametrize(
    ("assignment", "cause"),
    [
        ("fluid.viscosity=-1", "fluid.viscosity"),
        ("fluid.viscosty=1", "did you mean 'viscosity'"),
        ("boundary.xmin.type='wal'", "did you mean 'wall'"),
        ("boundary.xmin={type='inlet'}", "velocity"),
        ("boundary.xmin={type='inlet', flow_rate='y'}", "only on t"),
        ("boundary.xmin={type='inlet', flow_rate=1}", "no outlet"),
        ("boundary.xmin={type='slip', velocity=[1, 0]}", "velocity"),
        ("boundary.xmin.scalars.T=1", "boundary.xmin.scalars.T"),
        ("initial.velocity=['sin(q)', 0]", "unknown name 'q'"),
        ("initial.velocity=[0, 0, 1]", "two-dimensional"),
        ("probes=[{name='a', at=[2, 2]}]", "outside the mesh"),
        ("lines.0.name='../a'", "no slash"),
        ("lines.0.name='horizontal'", "used twice"),
        ("scalar.pressure.diffusivity=1", "uses the name"),
        ("les.constant=0.1", "no constant"),
        ("pressure.method='multigrid'", "pressure.method"),
    ],
)
def test_mistakes_are_refused_before_the_first_step(thalweg, assignment, cause):
    assert cause in thalweg.error("run", CAVITY, "--out", "out", *overrides(assignment))
    assert not (thalweg.folder / "out/history.csv").exists()


def code_blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)


def test_the_first_case_of_the_manual_runs_as_written(thalweg, repository):
    page = repository / "docs/first-case.md"
    (thalweg.folder / "pipe.geo").write_text(code_blocks(page, "c")[0])
    environment = {**os.environ, "PATH": f"{Path(thalweg.path).parent}:{os.environ['PATH']}", "OMP_NUM_THREADS": "1"}
    for commands in code_blocks(page, "sh"):
        subprocess.run(["sh", "-ec", commands], cwd=thalweg.folder, env=environment, check=True)
        if "thalweg init" in commands:
            (thalweg.folder / "pipe.toml").write_text(code_blocks(page, "toml")[0])
    summary = json.loads((thalweg.folder / "results/pipe/summary.json").read_text())
    assert summary["time"] == 4 and summary["first_step"] > 0 and summary["expectations"][0]["passed"]


def test_the_example_of_the_case_reference_is_valid(thalweg, repository):
    (thalweg.folder / "case.toml").write_text(code_blocks(repository / "docs/case-file.md", "toml")[0])
    mesh = f"mesh.file={repository}/cases/vortex-street/cylinder2d.geo"
    assert thalweg.json("check", "case.toml", *overrides(mesh))["inflow"]["inlet"] == pytest.approx(0.41, rel=0.01)
