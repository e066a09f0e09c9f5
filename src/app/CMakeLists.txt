file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(thalweg ${sources})
target_link_libraries(thalweg PRIVATE thalweg_bench CLI11::CLI11)
# Libraries from Spack or conda are outside the loader's own path.
set_target_properties(thalweg PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS thalweg)

# CLI11 is slow to optimise, and runs once.
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_OPTIONS -O0
                                                        COMPILE_DEFINITIONS THALWEG_VERSION="${PROJECT_VERSION}")
