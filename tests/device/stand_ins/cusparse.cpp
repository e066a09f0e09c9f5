// Plays cuSPARSE for the emulated device, from the real header and the layouts that its manual gives.
#include <cusparse.h>

#include <algorithm>

// NOLINTBEGIN(readability-identifier-naming): the vendor's names
struct cusparseContext {
  bool has_stream = false;
};
struct cusparseDnVecDescr {
  int64_t size;
  double* values;
};
struct cusparseSpMatDescr {
  int64_t rows, columns, entries, slots, slice_height;
  bool is_sliced;
  const int *starts, *slot_columns;
  const double* values;
};

namespace {

cusparseStatus_t status_if(bool valid) { return valid ? CUSPARSE_STATUS_SUCCESS : CUSPARSE_STATUS_INVALID_VALUE; }

template <class Handle>
cusparseStatus_t destroy(Handle* handle) {
  delete handle;
  return CUSPARSE_STATUS_SUCCESS;
}

bool fits(cusparseConstSpMatDescr_t a, cusparseConstDnVecDescr_t x, cusparseDnVecDescr_t y,
          cusparseSpMVAlg_t algorithm) {
  return x->size == a->columns && y->size == a->rows && a->is_sliced == (algorithm == CUSPARSE_SPMV_SELL_ALG1);
}

constexpr size_t workspace_bytes = 1000;

}  // namespace

cusparseStatus_t cusparseCreate(cusparseHandle_t* handle) {
  return status_if((*handle = new cusparseContext) != nullptr);
}
cusparseStatus_t cusparseDestroy(cusparseHandle_t handle) { return destroy(handle); }
cusparseStatus_t cusparseDestroySpMat(cusparseConstSpMatDescr_t matrix) { return destroy(matrix); }
cusparseStatus_t cusparseDestroyDnVec(cusparseConstDnVecDescr_t vector) { return destroy(vector); }
cusparseStatus_t cusparseSetStream(cusparseHandle_t handle, cudaStream_t /*stream*/) {
  return status_if(handle->has_stream = true);
}

cusparseStatus_t cusparseCreateDnVec(cusparseDnVecDescr_t* vector, int64_t size, void* values, cudaDataType type) {
  *vector = new cusparseDnVecDescr{size, static_cast<double*>(values)};
  return status_if(type == CUDA_R_64F && values != nullptr);
}

cusparseStatus_t cusparseDnVecSetValues(cusparseDnVecDescr_t vector, void* values) {
  return status_if((vector->values = static_cast<double*>(values)) != nullptr);
}

cusparseStatus_t cusparseCreateSlicedEll(cusparseSpMatDescr_t* matrix, int64_t rows, int64_t columns, int64_t entries,
                                         int64_t slots, int64_t slice_height, void* starts, void* slot_columns,
                                         void* values, cusparseIndexType_t start_type, cusparseIndexType_t column_type,
                                         cusparseIndexBase_t base, cudaDataType type) {
  *matrix = new cusparseSpMatDescr{rows,
                                   columns,
                                   entries,
                                   slots,
                                   slice_height,
                                   true,
                                   static_cast<int*>(starts),
                                   static_cast<int*>(slot_columns),
                                   static_cast<double*>(values)};
  return status_if(start_type == CUSPARSE_INDEX_32I && column_type == CUSPARSE_INDEX_32I &&
                   base == CUSPARSE_INDEX_BASE_ZERO && type == CUDA_R_64F);
}

cusparseStatus_t cusparseCreateCsr(cusparseSpMatDescr_t* matrix, int64_t rows, int64_t columns, int64_t entries,
                                   void* starts, void* slot_columns, void* values, cusparseIndexType_t start_type,
                                   cusparseIndexType_t column_type, cusparseIndexBase_t base, cudaDataType type) {
  const auto status = cusparseCreateSlicedEll(matrix, rows, columns, entries, entries, 1, starts, slot_columns, values,
                                              start_type, column_type, base, type);
  (*matrix)->is_sliced = false;
  return status;
}

cusparseStatus_t cusparseSpMV_bufferSize(cusparseHandle_t /*handle*/, cusparseOperation_t /*operation*/,
                                         const void* /*alpha*/, cusparseConstSpMatDescr_t a,
                                         cusparseConstDnVecDescr_t x, const void* /*beta*/, cusparseDnVecDescr_t y,
                                         cudaDataType /*type*/, cusparseSpMVAlg_t algorithm, size_t* bytes) {
  *bytes = workspace_bytes;
  return status_if(fits(a, x, y, algorithm));
}

cusparseStatus_t cusparseSpMV_preprocess(cusparseHandle_t handle, cusparseOperation_t operation, const void* /*alpha*/,
                                         cusparseConstSpMatDescr_t a, cusparseConstDnVecDescr_t x, const void* /*beta*/,
                                         cusparseDnVecDescr_t y, cudaDataType type, cusparseSpMVAlg_t algorithm,
                                         void* workspace) {
  std::fill_n(static_cast<char*>(workspace), workspace_bytes, 1);
  const int64_t slots = a->starts[(a->rows + a->slice_height - 1) / a->slice_height];
  return status_if(handle->has_stream && operation == CUSPARSE_OPERATION_NON_TRANSPOSE && type == CUDA_R_64F &&
                   fits(a, x, y, algorithm) && slots == a->slots &&
                   slots - std::count(a->slot_columns, a->slot_columns + slots, -1) == a->entries);
}

cusparseStatus_t cusparseSpMV(cusparseHandle_t handle, cusparseOperation_t operation, const void* alpha,
                              cusparseConstSpMatDescr_t a, cusparseConstDnVecDescr_t x, const void* beta,
                              cusparseDnVecDescr_t y, cudaDataType type, cusparseSpMVAlg_t algorithm, void* workspace) {
  for (int64_t row = 0; row < a->rows; ++row) {
    const int* const slice = a->starts + row / a->slice_height;
    double sum = 0;
    for (int64_t slot = slice[0] + row % a->slice_height; slot < slice[1]; slot += a->slice_height)
      if (a->slot_columns[slot] >= 0) sum += a->values[slot] * x->values[a->slot_columns[slot]];
    const double kept = *static_cast<const double*>(beta);
    y->values[row] = *static_cast<const double*>(alpha) * sum + (kept == 0 ? 0 : kept * y->values[row]);
  }
  return cusparseSpMV_preprocess(handle, operation, alpha, a, x, beta, y, type, algorithm, workspace);
}
// NOLINTEND(readability-identifier-naming)
