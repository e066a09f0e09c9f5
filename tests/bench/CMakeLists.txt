thalweg_add_tests(bench RANKS 1 2)
target_sources(test_bench PRIVATE ${PROJECT_SOURCE_DIR}/src/app/compare.cpp)
thalweg_run_tests(bench.ranks32 test_bench 32 GTEST_FILTER=Traffic.*)
