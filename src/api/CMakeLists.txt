include(GNUInstallDirs)

add_library(thalweg_api OBJECT c_interface.cpp library_solver.cpp)
target_include_directories(thalweg_api PUBLIC include)
target_link_libraries(thalweg_api PUBLIC thalweg_deflation)

add_library(thalweg_library SHARED)
target_include_directories(thalweg_library INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                                                     $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(thalweg_library PRIVATE thalweg_api INTERFACE MPI::MPI_C)
# Open MPI's header would otherwise bring its C++ bindings, which need a library of their own.
target_compile_definitions(thalweg_library INTERFACE OMPI_SKIP_MPICXX MPICH_SKIP_MPICXX)
target_link_options(thalweg_library PRIVATE LINKER:--exclude-libs,ALL)
set_target_properties(thalweg_library PROPERTIES OUTPUT_NAME thalweg EXPORT_NAME thalweg LINKER_LANGUAGE CXX
                                                 LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

# The Python package carries its own copy, and a wheel cannot hold the links of a versioned name.
if(SKBUILD)
  install(TARGETS thalweg_library DESTINATION thalweg COMPONENT python)
  return()
endif()
set_target_properties(thalweg_library PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
install(TARGETS thalweg_library EXPORT ThalwegTargets)
install(DIRECTORY include/ TYPE INCLUDE)

include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Thalweg)
configure_package_config_file(ThalwegConfig.cmake.in ThalwegConfig.cmake INSTALL_DESTINATION ${package_folder}
                              PATH_VARS CMAKE_INSTALL_INCLUDEDIR)
write_basic_package_version_file(ThalwegConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT ThalwegTargets NAMESPACE Thalweg:: DESTINATION ${package_folder})
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/ThalwegConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/ThalwegConfigVersion.cmake
        DESTINATION ${package_folder})

file(RELATIVE_PATH include_from_pkgconfig ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(thalweg.pc.in thalweg.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/thalweg.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

option(THALWEG_PETSC "Build the PETSc preconditioner" OFF)
if(THALWEG_PETSC)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(PETSC REQUIRED IMPORTED_TARGET PETSc>=3.18)
  add_library(thalweg_petsc MODULE petsc/preconditioner.c)
  target_link_libraries(thalweg_petsc PRIVATE thalweg_library PkgConfig::PETSC)
  set_target_properties(thalweg_petsc PROPERTIES INSTALL_RPATH $ORIGIN INSTALL_RPATH_USE_LINK_PATH ON
                                                 LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
  install(TARGETS thalweg_petsc DESTINATION ${CMAKE_INSTALL_LIBDIR})
endif()
