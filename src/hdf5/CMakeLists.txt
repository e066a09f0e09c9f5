thalweg_add_module(hdf5 PUBLIC thalweg_comm PRIVATE HDF5::HDF5)
