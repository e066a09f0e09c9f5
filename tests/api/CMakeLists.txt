thalweg_add_tests(api RANKS 1 3 EMULATED 2)
