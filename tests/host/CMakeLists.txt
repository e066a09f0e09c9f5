thalweg_add_tests(host RANKS 1 3 7)
