#!/usr/bin/env bash
# Sets up a benchmark for OpenFOAM's pimpleFoam (PISO mode, GAMG, CFL 0.9) on 2 ranks.
# usage: openfoam_case.sh cylinder|cavity DIR      with OpenFOAM and gmsh on PATH
set -euo pipefail
name=$1 dir=$2 here=$(cd "$(dirname "$0")" && pwd)
mkdir -p "$dir"/{0,constant,system} && cd "$dir"
dict() { { echo "FoamFile { version 2.0; format ascii; class ${2:-dictionary}; object ${1##*/}; }" && cat; } >"$1"; }

# usage: controls END_TIME FIRST_STEP CONVECTION NON_ORTHOGONAL_CORRECTION
controls() {
  dict system/controlDict <<END
application pimpleFoam; startFrom startTime; startTime 0; stopAt endTime; endTime $1; deltaT $2;
adjustTimeStep yes; maxCo 0.9; writeControl timeStep; writeInterval 1000000;
END
  dict system/fvSchemes <<END
ddtSchemes { default backward; }
gradSchemes { default Gauss linear; }
divSchemes { default Gauss linear; div(phi,U) Gauss $3; }
laplacianSchemes { default Gauss linear $4; }
interpolationSchemes { default linear; }
snGradSchemes { default $4; }
END
}

cylinder() {
  controls 0.015 1e-4 'LUST grad(U)' corrected
  dict 0/U volVectorField <<'END'
dimensions [0 1 -1 0 0 0 0]; internalField uniform (1 0 0);
boundaryField {
  inlet { type exprFixedValue; value uniform (1 0 0);
          valueExpr "vector(36*pos().y()*pos().z()*(0.41-pos().y())*(0.41-pos().z())/0.02825761, 0, 0)"; }
  outlet { type zeroGradient; }
  "(walls|cylinder)" { type noSlip; }
}
END
  dict 0/p volScalarField <<END
dimensions [0 2 -2 0 0 0 0]; internalField uniform 0;
boundaryField { outlet { type fixedValue; value uniform 0; } "(inlet|walls|cylinder)" { type zeroGradient; } }
END
  gmsh -3 -setnumber h 0.02 -format msh22 "$here/../../cases/cylinder-3d/cylinder3d.geo" -o mesh.msh
  gmshToFoam mesh.msh
  renumberMesh -overwrite
}

cavity() {
  controls 2 0.02 linear orthogonal
  dict 0/U volVectorField <<END
dimensions [0 1 -1 0 0 0 0]; internalField uniform (0 0 0);
boundaryField { lid { type fixedValue; value uniform (1 0 0); } walls { type noSlip; } }
END
  dict 0/p volScalarField <<END
dimensions [0 2 -2 0 0 0 0]; internalField uniform 0;
boundaryField { "(lid|walls)" { type zeroGradient; } }
END
  dict system/blockMeshDict <<END
vertices ((0 0 0) (1 0 0) (1 1 0) (0 1 0) (0 0 1) (1 0 1) (1 1 1) (0 1 1));
blocks (hex (0 1 2 3 4 5 6 7) (48 48 48) simpleGrading (1 1 1));
boundary (lid { type wall; faces ((3 7 6 2)); });
defaultPatch { name walls; type wall; }
END
  blockMesh
}

dict system/fvSolution <<END
solvers {
  p { solver GAMG; smoother DICGaussSeidel; tolerance 1e-6; relTol 0.05; }
  pFinal { \$p; relTol 0; }
  "U.*" { solver smoothSolver; smoother symGaussSeidel; tolerance 1e-6; relTol 0; }
}
PIMPLE { nOuterCorrectors 1; nCorrectors 2; nNonOrthogonalCorrectors 0; pRefCell 0; pRefValue 0; }
END
dict system/decomposeParDict <<<'numberOfSubdomains 2; method simple; coeffs { n (2 1 1); }'
dict constant/transportProperties <<<'transportModel Newtonian; nu 1e-3;'
dict constant/turbulenceProperties <<<'simulationType laminar;'
case $name in
  cylinder) cylinder ;;
  cavity) cavity ;;
  *) echo "usage: $0 cylinder|cavity DIR" >&2 && exit 2 ;;
esac >setup.log
decomposePar -force >>setup.log
