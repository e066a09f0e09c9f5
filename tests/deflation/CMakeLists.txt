thalweg_add_tests(deflation RANKS 1 2 4 EMULATED 1 2 EMULATED_FILTER "EveryKernel.*")
