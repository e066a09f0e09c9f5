thalweg_add_module(host PUBLIC thalweg_comm thalweg_hdf5)
