/* The PETSc preconditioner type "thalweg". PETSc loads it when given -dll_append with this library. */
#include <petsc/private/pcimpl.h>
#include <thalweg.h>

#if defined(PETSC_USE_COMPLEX) || !defined(PETSC_USE_REAL_DOUBLE)
#error "Thalweg needs a PETSc with real scalars in double precision"
#endif

typedef struct {
  thalweg_solver* solver;
  char device[32];
  PetscReal rtol; /* Zero applies one cycle; otherwise each application is a solve. */
} Context;

static PetscErrorCode check(PC pc, int status) {
  PetscFunctionBeginUser;
  PetscCheck(status == THALWEG_OK, PetscObjectComm((PetscObject)pc), PETSC_ERR_LIB, "Thalweg: %s",
             thalweg_last_error());
  PetscFunctionReturn(0);
}

static PetscErrorCode pass_rows(PC pc, int is_refresh) {
  const Context* context = pc->data;
  PetscInt first, last, length;
  const PetscInt* row_columns;
  const PetscScalar* row_values;
  int64_t *offsets, *columns;
  double* values;
  PetscBool is_half;
  PetscFunctionBeginUser;
  PetscCall(PetscObjectTypeCompareAny((PetscObject)pc->pmat, &is_half, MATSEQSBAIJ, MATMPISBAIJ, ""));
  Mat matrix = pc->pmat;
  if (is_half) PetscCall(MatConvert(pc->pmat, MATAIJ, MAT_INITIAL_MATRIX, &matrix));
  PetscCall(MatGetOwnershipRange(matrix, &first, &last));
  const PetscInt rows = last - first;
  PetscCall(PetscCalloc1(rows + 1, &offsets));
  for (PetscInt row = 0; row < rows; ++row) {
    PetscCall(MatGetRow(matrix, first + row, &length, NULL, NULL));
    offsets[row + 1] = offsets[row] + length;
    PetscCall(MatRestoreRow(matrix, first + row, &length, NULL, NULL));
  }
  PetscCall(PetscMalloc2(offsets[rows], &columns, offsets[rows], &values));
  for (PetscInt row = 0; row < rows; ++row) {
    PetscCall(MatGetRow(matrix, first + row, &length, &row_columns, &row_values));
    for (PetscInt k = 0; k < length; ++k) {
      columns[offsets[row] + k] = row_columns[k];
      values[offsets[row] + k] = row_values[k];
    }
    PetscCall(MatRestoreRow(matrix, first + row, &length, &row_columns, &row_values));
  }
  const int status =
      (is_refresh ? thalweg_refresh : thalweg_setup)(context->solver, rows, offsets, columns, values, 0, THALWEG_HOST);
  PetscCall(PetscFree2(columns, values));
  PetscCall(PetscFree(offsets));
  if (is_half) PetscCall(MatDestroy(&matrix));
  PetscFunctionReturn(check(pc, status));
}

static PetscErrorCode set_up(PC pc) {
  Context* context = pc->data;
  const int is_refresh = context->solver != NULL && pc->flag == SAME_NONZERO_PATTERN;
  PetscFunctionBeginUser;
  if (context->solver == NULL) {
    const char* prefix = ((PetscObject)pc)->prefix;
    PetscOptions options = ((PetscObject)pc)->options;
    PetscCall(
        PetscOptionsGetString(options, prefix, "-pc_thalweg_device", context->device, sizeof(context->device), NULL));
    PetscCall(PetscOptionsGetReal(options, prefix, "-pc_thalweg_rtol", &context->rtol, NULL));
    PetscCall(check(pc, thalweg_create(PetscObjectComm((PetscObject)pc), context->device, &context->solver)));
  }
  PetscFunctionReturn(pass_rows(pc, is_refresh));
}

static PetscErrorCode apply(PC pc, Vec in, Vec out) {
  const Context* context = pc->data;
  const PetscScalar* r;
  PetscScalar* z;
  PetscFunctionBeginUser;
  PetscCall(VecGetArrayRead(in, &r));
  PetscCall(VecGetArrayWrite(out, &z));
  const int status = context->rtol > 0 ? thalweg_solve(context->solver, r, z, context->rtol, 0, THALWEG_HOST, NULL)
                                       : thalweg_precondition(context->solver, r, z, THALWEG_HOST);
  PetscCall(VecRestoreArrayWrite(out, &z));
  PetscCall(VecRestoreArrayRead(in, &r));
  PetscFunctionReturn(check(pc, status));
}

static PetscErrorCode reset(PC pc) {
  Context* context = pc->data;
  const int status = thalweg_destroy(context->solver);
  context->solver = NULL;
  return check(pc, status);
}

static PetscErrorCode destroy(PC pc) {
  PetscFunctionBeginUser;
  PetscCall(reset(pc));
  PetscCall(PetscFree(pc->data));
  PetscFunctionReturn(0);
}

static PetscErrorCode create(PC pc) {
  Context* context;
  PetscFunctionBeginUser;
  PetscCall(PetscNew(&context));
  PetscCall(PetscStrncpy(context->device, "auto", sizeof(context->device)));
  pc->data = context;
  pc->ops->setup = set_up;
  pc->ops->apply = apply;
  pc->ops->applytranspose = apply;
  pc->ops->reset = reset;
  pc->ops->destroy = destroy;
  PetscFunctionReturn(0);
}

/* NOLINTNEXTLINE(readability-identifier-naming): PETSc derives this name from the library's. */
THALWEG_API PetscErrorCode PetscDLLibraryRegister_thalweg_petsc(void) { return PCRegister("thalweg", create); }
