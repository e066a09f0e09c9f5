thalweg_add_tests(flow RANKS 1 3 EMULATED 2 EMULATED_FILTER "State.*")
