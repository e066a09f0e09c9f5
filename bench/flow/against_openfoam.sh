#!/usr/bin/env bash
# Times OpenFOAM on 2 ranks and Thalweg on 2 threads, one after the other, on the same flow.
# usage: against_openfoam.sh cylinder|cavity DIR      with OpenFOAM, its mpirun and gmsh on PATH
# OpenFOAM is timed over the second half of its run, and Thalweg over all of its 200 steps.
# conda-forge's openfoam 2412 runs in parallel only after `ln -s mpich-3.3 lib/sys-mpich` in its prefix.
set -euo pipefail
name=$1 dir=$2 here=$(cd "$(dirname "$0")" && pwd)
thalweg=${THALWEG_PROGRAM:-$here/../../build/bin/thalweg}
[[ -d $dir/processor0 ]] || "$here/openfoam_case.sh" "$name" "$dir"
cd "$dir"

mesh=()
[[ -f mesh.msh ]] && mesh=(--set "mesh={file='$PWD/mesh.msh'}")
results=$(mktemp -d)
trap 'rm -rf "$results"' EXIT
mpirun -n 2 pimpleFoam -parallel >openfoam.log
OMP_NUM_THREADS=2 "$thalweg" run "$here/$name.toml" "${mesh[@]}" --device cpu --out "$results" --json >thalweg.json 2>thalweg.log

awk -F '[ :,]+' '
  function report(name, steps, span, wall) {
    printf "%-9s dt %.3g, %.2f ms a step, %.4g s a simulated second\n", name, span / steps, 1000 * wall / steps, wall / span
  }
  /^Time =/ { time[++n] = $3 }
  /^ExecutionTime/ { clock[n] = $3 }
  /^  "(steps|time|loop_s)"/ { own[$2] = $3 }
  END {
    m = int(n / 2); span = time[n] - time[m]; wall = clock[n] - clock[m]
    steps = own["\"steps\""]; own_span = own["\"time\""]; own_wall = own["\"loop_s\""]
    report("OpenFOAM", n - m, span, wall)
    report("Thalweg", steps, own_span, own_wall)
    printf "ratio     %.1f a step, %.1f a simulated second\n", wall / (n - m) / (own_wall / steps), wall / span / (own_wall / own_span)
  }' openfoam.log thalweg.json
