thalweg_add_tests(core RANKS 1)
