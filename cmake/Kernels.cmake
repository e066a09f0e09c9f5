# Compiles kernel instantiation files for each back end.
function(thalweg_add_kernels target)
  set_source_files_properties(${ARGN} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -ffp-contract=fast)
endfunction()
