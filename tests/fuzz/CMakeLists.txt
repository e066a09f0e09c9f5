# Needs Clang, and everything compiled with -fsanitize=fuzzer-no-link.
if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
  add_executable(mesh_fuzzer mesh_fuzzer.cpp)
  target_link_libraries(mesh_fuzzer PRIVATE thalweg_host)
  target_link_options(mesh_fuzzer PRIVATE -fsanitize=fuzzer)
endif()
