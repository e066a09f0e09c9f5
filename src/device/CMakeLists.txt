find_package(Boost REQUIRED CONFIG COMPONENTS context)
thalweg_add_module(device PUBLIC thalweg_core PRIVATE Boost::context ${CMAKE_DL_LIBS})
thalweg_compile_for_gpus(thalweg_device ${CMAKE_CURRENT_SOURCE_DIR}/vendor/runtime.cu)
target_compile_definitions(thalweg_device PRIVATE ${THALWEG_GPU_DEFINITIONS})

# thalweg_vendor_part(name enabled source header hints...) compiles the source against a vendor's header, and defines
# THALWEG_<name>, if the back end is on and the header is found. The library itself is loaded at run time.
function(thalweg_vendor_part name enabled source header)
  if(enabled)
    find_path(THALWEG_${name}_INCLUDE_DIR ${header} HINTS ${ARGN})
  endif()
  if(enabled AND THALWEG_${name}_INCLUDE_DIR)
    target_include_directories(thalweg_device SYSTEM PRIVATE ${THALWEG_${name}_INCLUDE_DIR})
    target_compile_definitions(thalweg_device PRIVATE THALWEG_${name})
    # The two vendors' headers define the same names.
    set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  elseif(source MATCHES "^vendor/")
    set_source_files_properties(${source} PROPERTIES HEADER_FILE_ONLY ON)
  endif()
endfunction()

thalweg_vendor_part(NVTX ${THALWEG_CUDA} profiler_ranges.cpp nvtx3/nvToolsExt.h ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES})
thalweg_vendor_part(CUSPARSE ${THALWEG_CUDA} vendor/cusparse.cpp cusparse.h ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES})
thalweg_vendor_part(ROCSPARSE ${THALWEG_HIP} vendor/rocsparse.cpp rocsparse/rocsparse.h ${CMAKE_HIP_COMPILER_ROCM_ROOT}/include)
set_source_files_properties(vendor/rocsparse.cpp PROPERTIES COMPILE_DEFINITIONS __HIP_PLATFORM_AMD__)
if(THALWEG_HIP)
  target_include_directories(thalweg_device SYSTEM PRIVATE ${CMAKE_HIP_COMPILER_ROCM_ROOT}/include)
endif()
