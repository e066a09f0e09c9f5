find_package(GTest REQUIRED)

add_library(thalweg_test_support STATIC support/main.cpp)
target_include_directories(thalweg_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(thalweg_test_support PUBLIC thalweg_comm GTest::gtest)

# More ranks than cores must yield, not spin, and stay on shared memory.
set(THALWEG_TEST_ENVIRONMENT
    OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_rmaps_base_oversubscribe=1
    PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe OMPI_MCA_hwloc_base_binding_policy=none
    OMPI_MCA_odls_base_sigkill_timeout=0
    OMPI_MCA_mpi_yield_when_idle=1 OMPI_MCA_pml=ob1 OMPI_MCA_btl=^tcp,openib,ofi,uct OMP_WAIT_POLICY=passive)

# thalweg_run_tests(name program ranks [VARIABLE=value...]) adds one ctest entry.
function(thalweg_run_tests name program ranks)
  add_test(NAME ${name} COMMAND ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG} ${ranks} $<TARGET_FILE:${program}>)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${THALWEG_TEST_ENVIRONMENT};${ARGN}" TIMEOUT 900)
endfunction()

# thalweg_add_tests(name RANKS counts... [EMULATED counts... [EMULATED_FILTER pattern]] [LINK targets...])
# builds test_<name> from the current folder and runs all of it on each number of ranks. On the EMULATED numbers
# it runs again on the emulated device, at warp 32 for odd numbers and warp 64 for even ones.
function(thalweg_add_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "EMULATED_FILTER" "RANKS;EMULATED;LINK")
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(test_${name} ${sources})
  target_link_libraries(test_${name} PRIVATE thalweg_${name} thalweg_test_support ${arg_LINK})
  list(FILTER sources INCLUDE REGEX "_kernels\\.cpp$")
  thalweg_add_kernels(test_${name} ${sources})
  foreach(ranks IN LISTS arg_RANKS)
    thalweg_run_tests(${name}.ranks${ranks} test_${name} ${ranks})
  endforeach()
  if(NOT arg_EMULATED_FILTER)
    set(arg_EMULATED_FILTER *)
  endif()
  foreach(ranks IN LISTS arg_EMULATED)
    math(EXPR warp "64 - 32 * (${ranks} % 2)")
    thalweg_run_tests(${name}.emulated${ranks} test_${name} ${ranks} THALWEG_TEST_DEVICE=emulated
                      THALWEG_EMULATED_WARP=${warp} GTEST_FILTER=${arg_EMULATED_FILTER})
  endforeach()
endfunction()

file(GLOB folders CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(folder IN LISTS folders)
  cmake_path(GET folder PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
