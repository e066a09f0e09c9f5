thalweg_add_tests(device RANKS 1 EMULATED 1 2)

# Libraries that play the vendors' own. The tests find them in lib/stand-ins, beside the folder of the program.
function(thalweg_add_stand_in name part)
  add_library(stand_in_${name} MODULE stand_ins/${name}.cpp)
  set_target_properties(stand_in_${name} PROPERTIES OUTPUT_NAME ${name} CXX_VISIBILITY_PRESET default
                                                    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/stand-ins)
  add_dependencies(test_device stand_in_${name})
  if(THALWEG_${part}_INCLUDE_DIR)
    target_include_directories(stand_in_${name} SYSTEM PRIVATE ${THALWEG_${part}_INCLUDE_DIR})
    target_compile_definitions(stand_in_${name} PRIVATE THALWEG_${part} __HIP_PLATFORM_AMD__)
    target_compile_definitions(test_device PRIVATE THALWEG_${part})
  endif()
endfunction()

thalweg_add_stand_in(profiler NVTX)
target_link_options(stand_in_profiler PRIVATE LINKER:-soname,librocprofiler-sdk-roctx.so)
foreach(part CUSPARSE ROCSPARSE)
  string(TOLOWER ${part} name)
  if(THALWEG_${part}_INCLUDE_DIR)
    thalweg_add_stand_in(${name} ${part})
  endif()
endforeach()
