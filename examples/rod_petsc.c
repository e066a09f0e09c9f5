/* A PETSc program that knows nothing of Thalweg. Run it with
 *   -dll_append PREFIX/lib/libthalweg_petsc.so -pc_type thalweg -ksp_type cg */
#include <petscksp.h>

int main(int argc, char** argv) {
  const PetscInt rows = 999;
  PetscInt first, last, iterations;
  PetscReal highest;
  Mat a;
  Vec b, u;
  KSP ksp;
  PetscCall(PetscInitialize(&argc, &argv, NULL, NULL));
  PetscCall(MatCreateAIJ(PETSC_COMM_WORLD, PETSC_DECIDE, PETSC_DECIDE, rows, rows, 3, NULL, 2, NULL, &a));
  PetscCall(MatGetOwnershipRange(a, &first, &last));
  for (PetscInt row = first; row < last; ++row)
    for (PetscInt column = PetscMax(0, row - 1); column <= PetscMin(rows - 1, row + 1); ++column)
      PetscCall(MatSetValue(a, row, column, column == row ? 2 : -1, INSERT_VALUES));
  PetscCall(MatAssemblyBegin(a, MAT_FINAL_ASSEMBLY));
  PetscCall(MatAssemblyEnd(a, MAT_FINAL_ASSEMBLY));
  PetscCall(MatCreateVecs(a, &u, &b));
  PetscCall(VecSet(b, 2e-6));

  PetscCall(KSPCreate(PETSC_COMM_WORLD, &ksp));
  PetscCall(KSPSetOperators(ksp, a, a));
  PetscCall(KSPSetTolerances(ksp, 1e-9, PETSC_DEFAULT, PETSC_DEFAULT, 30));
  PetscCall(KSPSetFromOptions(ksp));
  PetscCall(KSPSolve(ksp, b, u));
  PetscCall(KSPGetIterationNumber(ksp, &iterations));
  PetscCall(VecMax(u, NULL, &highest));
  PetscCall(PetscPrintf(PETSC_COMM_WORLD, "%d iterations, u(1/2) = %.8f\n", (int)iterations, highest));

  PetscCall(KSPDestroy(&ksp));
  PetscCall(VecDestroy(&u));
  PetscCall(VecDestroy(&b));
  PetscCall(MatDestroy(&a));
  PetscCall(PetscFinalize());
  return PetscAbs(highest - 0.25) < 1e-7 ? 0 : 1;
}
