thalweg_add_module(comm PUBLIC thalweg_device MPI::MPI_CXX PRIVATE ${CMAKE_DL_LIBS})
