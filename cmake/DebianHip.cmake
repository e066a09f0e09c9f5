# Toolchain file for Debian's ROCm packages, whose layout CMake's HIP support does not know.
# A ROCm tree from AMD or from Spack needs none of this.
set(libraries /usr/lib/x86_64-linux-gnu)
set(rocm_root ${CMAKE_BINARY_DIR}/rocm)
file(MAKE_DIRECTORY ${rocm_root}/lib/cmake)
file(CREATE_LINK ${libraries}/cmake/hip-lang ${rocm_root}/lib/cmake/hip-lang SYMBOLIC)
set(ENV{CMAKE_PREFIX_PATH} "${libraries}/cmake:$ENV{CMAKE_PREFIX_PATH}")

set(CMAKE_HIP_COMPILER_ROCM_ROOT ${rocm_root})
set(CMAKE_HIP_COMPILER /usr/lib/llvm-15/bin/clang++)
set(CMAKE_HIP_FLAGS_INIT "--rocm-path=/usr --hip-device-lib-path=${libraries}/amdgcn/bitcode")
