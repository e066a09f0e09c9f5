thalweg_add_tests(comm RANKS 2 3 4 5 8 EMULATED 2 3)
