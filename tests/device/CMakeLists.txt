thalweg_add_tests(device RANKS 1 EMULATED 1)
