find_package(Boost REQUIRED CONFIG COMPONENTS context)
thalweg_add_module(device PUBLIC thalweg_core PRIVATE Boost::context ${CMAKE_DL_LIBS})
thalweg_compile_for_gpus(thalweg_device ${CMAKE_CURRENT_SOURCE_DIR}/vendor/runtime.cu)
target_compile_definitions(thalweg_device PRIVATE ${THALWEG_GPU_DEFINITIONS})
