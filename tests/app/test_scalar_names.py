import pytest
from running import run


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ("c2 = 1", "'c1' is missing"),
        ("c1 = 1", "'c2' is missing"),
        ("c2 = 1, c3 = 1", "c3: unknown key; did you mean 'c1'"),
    ],
)
def test_an_inlet_that_leaves_out_one_of_two_like_scalars(thalweg, out, values, message):
    scalars = ("scalar.c1.diffusivity=0", "scalar.c2.diffusivity=0")
    assert message in thalweg.error(*run(*scalars, f"boundary.xmin.scalars={{{values}}}"))


@pytest.mark.parametrize("name", ["y", "uv", "flux_imbalance", "mean_c", "c_variance"])
def test_a_scalar_cannot_take_a_name_of_the_flows_own(thalweg, out, name):
    assert f"uses the name '{name}'" in thalweg.error(*run(f"scalar.{name}.diffusivity=0"))


def test_dots_in_names_make_no_levels_in_the_summary(thalweg, out):
    summary = thalweg.json(
        *run(
            'scalar."Y.flux.O2"={diffusivity=0, initial=3}',
            'boundary.xmin.scalars={"Y.flux.O2"=3}',
            'probes=[{name="p.1", at=[1, 0.5]}]',
            'lines=[{name="l.1", from=[1, 0], to=[1, 1]}]',
        )
    )
    assert summary["probes"]["p.1"]["Y.flux.O2"] == pytest.approx(3)
    assert summary["lines"]["l.1"]["Y.flux.O2_max"] == pytest.approx(3)
    assert summary["scalars"]["Y.flux.O2"]["flux"] == {"xmin": pytest.approx(0, abs=1e-9)}
