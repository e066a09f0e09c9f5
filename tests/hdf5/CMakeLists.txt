thalweg_add_tests(hdf5 RANKS 1 2 4)
