# Compiles kernel instantiation files for each back end. The host compiler builds the CPU and the emulated device.
# nvcc 13.0 and Debian's ROCm stop at C++20, so kernels and what they include keep to that.
option(THALWEG_CUDA "Build the CUDA back end" OFF)
option(THALWEG_HIP "Build the HIP back end" OFF)

set(THALWEG_GPU_LANGUAGES "")
if(THALWEG_CUDA)
  if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
    set(CMAKE_CUDA_ARCHITECTURES "80-real;90" CACHE STRING "CUDA architectures")
  endif()
  set(CMAKE_CUDA_RUNTIME_LIBRARY Static)
  set(CMAKE_CUDA_STANDARD 20)
  enable_language(CUDA)
  option(THALWEG_FORBID_SPILLS "Fail the build when ptxas spills a kernel's registers" OFF)
  target_compile_options(thalweg_options INTERFACE
    "$<$<COMPILE_LANGUAGE:CUDA>:--expt-relaxed-constexpr;-Werror=cross-execution-space-call;-diag-suppress=554;-Xcompiler=-fvisibility=hidden>"
    "$<$<AND:$<COMPILE_LANGUAGE:CUDA>,$<BOOL:${THALWEG_FORBID_SPILLS}>>:-Xptxas=--warn-on-spills,--warning-as-error>")
  list(APPEND THALWEG_GPU_LANGUAGES CUDA)
endif()
if(THALWEG_HIP)
  set(CMAKE_HIP_ARCHITECTURES gfx90a CACHE STRING "HIP architectures")
  set(CMAKE_HIP_STANDARD 20)
  set(CMAKE_HIP_VISIBILITY_PRESET hidden)
  enable_language(HIP)
  # The host compiler links, with its own OpenMP runtime.
  set(CMAKE_HIP_LINKER_PREFERENCE_PROPAGATES 0)
  list(APPEND THALWEG_GPU_LANGUAGES HIP)
endif()
# A GPU compiler may sit on an older GCC, whose C++ library must not be linked in place of ours.
foreach(language IN LISTS THALWEG_GPU_LANGUAGES)
  list(FILTER CMAKE_${language}_IMPLICIT_LINK_DIRECTORIES EXCLUDE REGEX "/gcc/")
endforeach()
list(TRANSFORM THALWEG_GPU_LANGUAGES PREPEND THALWEG_ OUTPUT_VARIABLE THALWEG_GPU_DEFINITIONS)

# CMake gives a file one language, so each GPU compiler gets a file of its own that includes the source.
function(thalweg_compile_for_gpus target)
  foreach(language IN LISTS THALWEG_GPU_LANGUAGES)
    foreach(source IN LISTS ARGN)
      cmake_path(GET source STEM stem)
      set(wrapper ${CMAKE_CURRENT_BINARY_DIR}/${language}/${stem}.cu)
      file(CONFIGURE OUTPUT ${wrapper} CONTENT "#include \"device/vendor/api.hpp\"\n#include \"${source}\"\n")
      set_source_files_properties(${wrapper} PROPERTIES LANGUAGE ${language} SKIP_UNITY_BUILD_INCLUSION ON)
      target_sources(${target} PRIVATE ${wrapper})
      set_target_properties(${target} PROPERTIES LINKER_LANGUAGE CXX)
    endforeach()
  endforeach()
endfunction()

function(thalweg_add_kernels target)
  set_source_files_properties(${ARGN} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -ffp-contract=fast
                                                 COMPILE_DEFINITIONS "${THALWEG_GPU_DEFINITIONS}")
  thalweg_compile_for_gpus(${target} ${ARGN})
endfunction()
