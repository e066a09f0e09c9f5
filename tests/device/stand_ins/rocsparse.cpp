// Plays rocSPARSE for the emulated device, from the real header and the loops that it documents.
#include <rocsparse/rocsparse.h>

// NOLINTBEGIN(readability-identifier-naming,bugprone-reserved-identifier): the vendor's names
struct _rocsparse_handle {
  bool has_stream = false;
};
struct _rocsparse_mat_descr {};
struct _rocsparse_mat_info {
  const rocsparse_int* analysed = nullptr;
};

namespace {

rocsparse_status status_if(bool valid) { return valid ? rocsparse_status_success : rocsparse_status_invalid_value; }

template <class Handle>
rocsparse_status create(Handle** handle) {
  *handle = new Handle;
  return rocsparse_status_success;
}

template <class Handle>
rocsparse_status destroy(Handle* handle) {
  delete handle;
  return rocsparse_status_success;
}

}  // namespace

rocsparse_status rocsparse_create_handle(rocsparse_handle* handle) { return create(handle); }
rocsparse_status rocsparse_create_mat_descr(rocsparse_mat_descr* descriptor) { return create(descriptor); }
rocsparse_status rocsparse_create_mat_info(rocsparse_mat_info* info) { return create(info); }
rocsparse_status rocsparse_destroy_handle(rocsparse_handle handle) { return destroy(handle); }
rocsparse_status rocsparse_destroy_mat_descr(rocsparse_mat_descr descriptor) { return destroy(descriptor); }
rocsparse_status rocsparse_destroy_mat_info(rocsparse_mat_info info) { return destroy(info); }
rocsparse_status rocsparse_set_stream(rocsparse_handle handle, hipStream_t /*stream*/) {
  return status_if(handle->has_stream = true);
}

rocsparse_status rocsparse_dcsrmv_analysis(rocsparse_handle handle, rocsparse_operation /*operation*/,
                                           rocsparse_int rows, rocsparse_int /*columns*/, rocsparse_int entries,
                                           rocsparse_mat_descr /*descriptor*/, const double* /*values*/,
                                           const rocsparse_int* starts, const rocsparse_int* /*entry_columns*/,
                                           rocsparse_mat_info info) {
  info->analysed = starts;
  return status_if(handle->has_stream && starts[rows] == entries);
}

rocsparse_status rocsparse_dcsrmv(rocsparse_handle handle, rocsparse_operation operation, rocsparse_int rows,
                                  rocsparse_int columns, rocsparse_int entries, const double* alpha,
                                  rocsparse_mat_descr descriptor, const double* values, const rocsparse_int* starts,
                                  const rocsparse_int* entry_columns, rocsparse_mat_info info, const double* x,
                                  const double* beta, double* y) {
  for (int row = 0; row < rows; ++row) {
    y[row] = *beta == 0 ? 0 : *beta * y[row];
    for (int entry = starts[row]; entry < starts[row + 1]; ++entry) {
      if (entry_columns[entry] < 0 || entry_columns[entry] >= columns) return status_if(false);
      y[row] += *alpha * values[entry] * x[entry_columns[entry]];
    }
  }
  return status_if(handle->has_stream && operation == rocsparse_operation_none && descriptor != nullptr &&
                   starts[rows] == entries && (info == nullptr || info->analysed == starts));
}

rocsparse_status rocsparse_dellmv(rocsparse_handle handle, rocsparse_operation operation, rocsparse_int rows,
                                  rocsparse_int columns, const double* alpha, rocsparse_mat_descr descriptor,
                                  const double* values, const rocsparse_int* slot_columns, rocsparse_int width,
                                  const double* x, const double* beta, double* y) {
  for (int row = 0; row < rows; ++row) {
    y[row] = *beta == 0 ? 0 : *beta * y[row];
    for (int slot = row; slot < width * rows; slot += rows)
      if (slot_columns[slot] >= 0 && slot_columns[slot] < columns)
        y[row] += *alpha * values[slot] * x[slot_columns[slot]];
  }
  return status_if(handle->has_stream && operation == rocsparse_operation_none && descriptor != nullptr);
}
// NOLINTEND(readability-identifier-naming,bugprone-reserved-identifier)
