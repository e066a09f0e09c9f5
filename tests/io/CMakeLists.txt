thalweg_add_tests(io RANKS 1 3)
